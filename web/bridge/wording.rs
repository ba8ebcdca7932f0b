//! The page's words for the options and jobs that the library's messages refer to.

use wych::api::forms::label_of;
use wych::diagnostic::{Term, Wording};

/// A control is named by its label. For what the page cannot do, messages name the command-line equivalent.
pub const PAGE: Wording = Wording::new(|term| {
    let words = match term {
        Term::Against => "“Compare with”",
        Term::ArmourScale => "“Armour scale”",
        Term::Assumptions | Term::Groups | Term::Outfits | Term::Stages => "“Details”",
        Term::Backstab => "a backstab",
        Term::Blows => "blows",
        Term::Cast => "a spell as “Attack”",
        Term::Define => "“Formula”",
        Term::DiskLayer => "“Apply to the whole disk”",
        Term::Fix => "“Fix”",
        Term::FixBug(bug) => &format!("the fix {bug}, with “Fix” on the Laws screen"),
        Term::Foe => "“Foes”",
        Term::Force => "“Apply anyway”",
        Term::Floor => "“Floor”",
        Term::Game => "“Choose its game”",
        Term::GameLayer => "“Apply to the game”",
        Term::Guard => "a guard",
        Term::Ips => "the IPS patch",
        Term::Law | Term::Laws => "the law",
        Term::Levels => "“Party’s level”",
        Term::MadeFor => "naming its release",
        Term::MadeForRelease(id) => &format!("“Made for {id}”"),
        Term::Party => "“Party”",
        Term::Repair => "“Repair the save”",
        Term::Revive => "“Revive”",
        Term::Rng => "“Generator”",
        Term::Rules => "the rules file",
        Term::Runs => "“Fights”",
        Term::Shoot => "“Shot”",
        Term::Team => "“Send to a fight”",
        Term::Tower => "“Tower”",
        Term::Unfix => "“Restore”",
        Term::Unwrap => "“alone”, under Changes,",

        Term::ApplyPatch => "drag and drop, once the game is open",
        Term::Armour => "a champion’s sheet",
        Term::Extract => "the extraction",
        Term::Identify => "the Open screen",
        Term::List("party") => "the Champions screen",
        Term::List("objects") => "any pocket on the Champions screen",
        Term::List("weapons" | "body" | "gloves" | "shields") => "the Equipment screen",
        Term::List("towers" | "monsters" | "items" | "cells" | "switches" | "triggers" | "sockets") => {
            "the Towers screen"
        }
        Term::List(_) => "the extraction",
        Term::Patch => "the Changes screen",
        Term::SetPortrait => "“Replace portrait” on a champion’s sheet",
        Term::Verify => "the proof on the Open screen",

        Term::Compare | Term::Fit => "“Fit”",
        Term::CpuArmour | Term::CpuAttack => "the law own, on the Laws screen,",
        Term::DiffAsEdits | Term::Toml => "“Save my work”",
        Term::Json => "“Your edits”",
        Term::Param => "“Make it a parameter”",
        Term::ShowTracks => "the track map",

        Term::Field(key) => &label_of(key).to_lowercase(),
        Term::Key(key) => &format!("“{}”", label_of(key)),
        Term::WhatToType(_) => "",

        Term::Release => "the command’s `--release`",
        Term::Set => "the command’s `--set`",
        _ => return None,
    };
    Some(words.to_owned())
});
