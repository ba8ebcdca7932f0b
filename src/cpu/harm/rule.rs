//! The rules of the rest of combat, each of which is one suite of the proof.

use crate::release::HarmSymbol::{self, *};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Dice,
    Spawn,
    Pick,
    MonsterBlow,
    MemberAction,
    Wound,
    Experience,
    Shoot,
    Arrow,
    Blast,
    Disrupt,
    Quality,
    Cast,
    MonsterCast,
    LevelUp,
    Fight,
}

/// Each rule, with its name and what its cases cover.
const RULES: [(Rule, &str, &str); 16] = [
    (Rule::Dice, "dice", "a random byte and a die, from any state"),
    (Rule::Spawn, "spawn", "a new monster's hit points and speed"),
    (Rule::Pick, "victim", "which party member is hit, and whether that member guards"),
    (
        Rule::MonsterBlow,
        "monster's blow",
        "a monster or a team striking a party, a lone champion or a summoned creature",
    ),
    (
        Rule::MemberAction,
        "member's action",
        "timers, guarding, striking, shooting and casting, with any target or none",
    ),
    (Rule::Wound, "wound", "wounds, death and loot, and who then leads a team or a party"),
    (Rule::Experience, "experience", "wounds and kills, with one player or two"),
    (Rule::Shoot, "shot", "any two objects in the hands"),
    (Rule::Arrow, "arrow", "arrows and Missiles against any target, with Deflect"),
    (Rule::Blast, "blast", "blasts against any target, with saving throws and Antimage"),
    (Rule::Disrupt, "Disrupt", "Disrupt and the other special spells against any target"),
    (Rule::Quality, "spell's quality", "each spell's cost and quality"),
    (Rule::Cast, "cast", "worn spells and projectile spells, from the cost to the hit"),
    (Rule::MonsterCast, "monster's spell", "whether a monster casts, the choice of a spell, and its power"),
    (Rule::LevelUp, "new level", "everything that a champion gains with a level"),
    (Rule::Fight, "fight", "whole fights on the tick routine, with teams, archers and casters"),
];

impl Rule {
    pub fn all() -> impl Iterator<Item = Self> {
        RULES.iter().map(|(rule, ..)| *rule)
    }

    pub fn name(self) -> &'static str {
        RULES[self as usize].1
    }

    pub fn covers(self) -> &'static str {
        RULES[self as usize].2
    }

    /// The routines and variables that the rule's cases need. A case played on a floor can reach any of them.
    pub fn needs(self) -> Vec<HarmSymbol> {
        match self {
            Self::Dice => vec![RandomByte, RollDie, Die, Party],
            Self::Pick => vec![Pick, Party],
            Self::Quality => vec![Cost, Quality, FindPractice, Party],
            Self::LevelUp => vec![LevelUp, Die, Party],
            _ => HarmSymbol::all().collect(),
        }
    }
}
