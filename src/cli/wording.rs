//! The command's words for the options and jobs that the library's messages refer to.

use wych::diagnostic::{Term, Wording};
use wych::text::shell_word;

/// Between a container's path and a path inside it.
pub const INSIDE: &str = "::";

pub const COMMAND_LINE: Wording = Wording::new(|term| {
    let words = match term {
        Term::ArmourScale => "--armour-scale",
        Term::Backstab => "--backstab",
        Term::Blows => "--blows",
        Term::Cases => "--cases",
        Term::CpuEngine => "--engine cpu",
        Term::Define => "--define",
        Term::DiskLayer => "--layer disk",
        Term::DoubleDamage => "--double-damage",
        Term::Fix => "--fix",
        Term::Force => "--force",
        Term::Floor => "--floor",
        Term::Game => "--game",
        Term::GameLayer => "--layer game",
        Term::Guard => "--guard",
        Term::Hex => "--hex",
        Term::IdealDice => "--dice ideal",
        Term::Ips => "--ips",
        Term::Json => "--json",
        Term::Law => "--law",
        Term::Laws => "--laws",
        Term::Layer => "--layer",
        Term::Legal => "--legal",
        Term::Object => "--object",
        Term::Output => "-o FILE",
        Term::Plot => "--plot",
        Term::Release => "--release",
        Term::Repair => "--repair",
        Term::Revive => "--revive",
        Term::Resume => "--resume",
        Term::Rules => "--rules",
        Term::Run(number) => &format!("--run {number}"),
        Term::Runs => "--runs N",
        Term::Set => "--set",
        Term::Toml => "--toml",
        Term::Tower => "--tower",
        Term::Trace => "--trace",
        Term::Unfix => "--unfix",
        Term::Unwrap => "--unwrap",
        Term::Vary => "--vary",
        Term::Copy => "the COPY",
        Term::Inside { file, path } => &shell_word(&format!("{file}{INSIDE}{path}")),
        Term::ApplyPatch => "`wych patch COPY PATCH -o FILE`",
        Term::Armour => "`wych armour`",
        Term::Compare => "`wych compare`",
        Term::CpuArmour => "`wych armour --engine cpu`",
        Term::CpuAttack => "`wych attack --engine cpu`",
        Term::DiffAsEdits => "`wych diff COPY COPY --toml`",
        Term::Extract => "`wych extract`",
        Term::Identify => "`wych identify`",
        Term::List(table) => &format!("`wych show COPY {table}`"),
        Term::Patch => "`wych patch`",
        Term::SaveFight => "`wych skirmish --save`",
        Term::Verify => "`wych verify`",
        _ => return None,
    };
    Some(words.to_owned())
});
