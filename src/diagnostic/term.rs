//! The options and jobs that messages refer to.

use std::fmt;

/// An option or a job, which each front end has its own words for. It displays as [`api`](crate::api) names it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the text of each, below, is its meaning")]
pub enum Term {
    // Options.
    ArmourScale,
    Backstab,
    Blows,
    Cases,
    CpuEngine,
    Define,
    DiskLayer,
    DoubleDamage,
    Fix,
    Force,
    Floor,
    Game,
    GameLayer,
    Guard,
    Hex,
    IdealDice,
    Ips,
    Json,
    Law,
    Laws,
    Layer,
    Legal,
    Object,
    Output,
    Plot,
    Release,
    Repair,
    Resume,
    Revive,
    Rules,
    /// One of a scenario's fights, by its number.
    Run(u64),
    Runs,
    Set,
    Toml,
    Tower,
    Trace,
    Unfix,
    Unwrap,
    Vary,

    // Copies.
    Copy,
    /// One of the copies in a container.
    Inside {
        file: String,
        path: String,
    },

    // Jobs.
    ApplyPatch,
    Armour,
    Compare,
    CpuArmour,
    CpuAttack,
    DiffAsEdits,
    Extract,
    Identify,
    /// The list of one table, by the table's name.
    List(&'static str),
    Patch,
    SaveFight,
    Verify,
}

impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::ArmourScale => "`armour_scale`",
            Self::Backstab => "`backstab`",
            Self::Blows => "`blows`",
            Self::Cases => "`cases`",
            Self::CpuEngine => "the engine `cpu`",
            Self::Define => "`define`",
            Self::DiskLayer => "the layer `disk`",
            Self::DoubleDamage => "`double_damage`",
            Self::Fix => "`fix`",
            Self::Force => "`force`",
            Self::Floor => "`floor`",
            Self::Game => "`game`",
            Self::GameLayer => "the layer `game`",
            Self::Guard => "`guard`",
            Self::Hex => "`hex`",
            Self::IdealDice => "the choice of `ideal` dice",
            Self::Ips => "`ips`",
            Self::Json => "the JSON",
            Self::Law => "`law`",
            Self::Laws => "`laws`",
            Self::Layer => "`layer`",
            Self::Legal => "`legal`",
            Self::Object => "`object`",
            Self::Output => "an `output`",
            Self::Plot => "`plot`",
            Self::Release => "`release`",
            Self::Repair => "`repair`",
            Self::Revive => "`revive`",
            Self::Resume => "`resume`",
            Self::Rules => "`rules`",
            Self::Run(number) => return write!(formatter, "`run` {number}"),
            Self::Runs => "`runs`",
            Self::Set => "`set`",
            Self::Toml => "`toml`",
            Self::Tower => "`tower`",
            Self::Trace => "`trace`",
            Self::Unfix => "`unfix`",
            Self::Unwrap => "`unwrap`",
            Self::Vary => "`vary`",
            Self::Copy => "the path `inside`",
            Self::Inside { path, .. } => path,
            Self::ApplyPatch | Self::Patch => "the job `patch`",
            Self::Armour => "the job `armour`",
            Self::Compare => "the job `compare`",
            Self::CpuArmour => "the job `armour` with the engine `cpu`",
            Self::CpuAttack => "an attack with the engine `cpu`",
            Self::DiffAsEdits => "the job `diff`, with `toml`,",
            Self::Extract => "the job `extract`",
            Self::Identify => "the job `identify`",
            Self::List(table) => return write!(formatter, "the table `{table}`"),
            Self::SaveFight => "saving a fight",
            Self::Verify => "the job `verify`",
        })
    }
}
