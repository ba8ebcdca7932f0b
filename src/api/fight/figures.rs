//! The result types of the game's own fights.

use indexmap::IndexMap;
use serde::Serialize;

use crate::api::{EngineKind, MappingUsed};
use crate::classic::harm::Side;
use crate::fight::{Ending, FinishedFight, SECONDS_PER_TICK, Tally};
use crate::report::fight::Lineup;
use crate::seed::wilson_interval;

/// One fight, or the rates of many.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Fought {
    /// One fight, when `runs` is not given.
    One(Box<Fight>),
    /// The rates of many fights, when `runs` is given.
    Many(Box<Rates>),
}

/// The final state of one fight.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fight {
    /// How many ticks the fight took.
    pub ticks: u32,
    /// The winning side; `None` if nobody won.
    pub winner: Option<Side>,
    /// Why the fight ended.
    pub ending: Ending,
    /// The party's members, in request order.
    pub party: Vec<MemberAfter>,
    /// The monsters, in request order.
    pub foes: Vec<FoeAfter>,
    /// The first generator's state afterwards.
    pub rng_after: u8,
    /// The second generator's state afterwards.
    pub die_after: u16,
    /// The law's name.
    pub law: String,
    /// The mapping that the law was given.
    pub mapping: MappingUsed,
    /// The engine that ran the ticks.
    pub engine: EngineKind,
    /// The fight's log. Empty if the copy's code ran the ticks, since that code reports no events.
    pub log: Vec<LogLine>,
    /// Caveats on this result.
    pub caveats: Vec<String>,
}

/// A member at the end of a fight.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MemberAfter {
    /// The champion's index, from 0 to 15.
    pub index: u8,
    /// The champion's name.
    pub name: String,
    /// Hit points left. A member with 0 may still be alive.
    pub hp: u16,
    /// Whether the member is alive.
    pub alive: bool,
}

/// A monster at the end of a fight.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FoeAfter {
    /// The monster's name in the log.
    pub name: String,
    /// The monster's level.
    pub level: u8,
    /// Hit points left. A monster with 0 may still be alive.
    pub hp: u16,
    /// Whether the monster is alive.
    pub alive: bool,
}

/// One action and its effects.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LogLine {
    /// The action's tick, counted from 1.
    pub tick: u32,
    /// A description of the action.
    pub text: String,
}

/// The figures of each law. They are sampled, not exact.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rates {
    /// The random seed.
    pub seed: u64,
    /// How many fights were played under each law.
    pub runs: u64,
    /// The engine that ran the ticks.
    pub engine: EngineKind,
    /// The mapping that the laws were given.
    pub mapping: MappingUsed,
    /// Each law's figures, keyed by law name.
    pub laws: IndexMap<String, LawRates>,
    /// Caveats on these figures.
    pub caveats: Vec<String>,
}

/// The runs of one fight under one law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawRates {
    /// Totals over all the runs.
    #[serde(flatten)]
    pub tally: Tally,
    /// The share of fights that the party won.
    pub win_rate: f64,
    /// The 95% Wilson interval of `win_rate`.
    pub win_interval: [f64; 2],
    /// The mean length of a fight, in ticks.
    pub mean_ticks: f64,
    /// The mean length of a fight, in seconds on a PAL Amiga.
    pub mean_seconds: f64,
    /// Mean hit points lost by the party per fight.
    pub mean_wounds: f64,
    /// Mean deaths in the party per fight.
    pub mean_deaths: f64,
}

impl Fight {
    pub(super) fn new(
        lineup: &Lineup<'_>,
        mapping: MappingUsed,
        engine: EngineKind,
        finished: &FinishedFight,
        log: Vec<(u32, String)>,
    ) -> Self {
        let member = |&(index, _): &(u8, _)| {
            let hp = finished.member_hp(index);
            MemberAfter {
                index,
                name: lineup.game.names().champion(index.into()),
                hp: hp.unwrap_or(0),
                alive: hp.is_some(),
            }
        };
        let foe = |number: usize| {
            let hp = finished.foe_hp(number);
            let level = lineup.group.foes[number].creature.level;
            FoeAfter { name: lineup.foe_name(number), level, hp: hp.unwrap_or(0), alive: hp.is_some() }
        };
        Self {
            ticks: finished.ticks,
            winner: finished.scene.winner(),
            ending: finished.ending,
            party: lineup.party.members.iter().map(member).collect(),
            foes: (0..lineup.group.foes.len()).map(foe).collect(),
            rng_after: finished.scene.dice.rng.state(),
            die_after: finished.scene.dice.die.0,
            law: lineup.laws[0].name.to_string(),
            mapping,
            engine,
            log: log.into_iter().map(|(tick, text)| LogLine { tick, text }).collect(),
            caveats: lineup.caveats(),
        }
    }
}

impl LawRates {
    pub(in crate::api) fn new(tally: Tally) -> Self {
        Self {
            tally,
            win_rate: tally.per_run(tally.victories),
            win_interval: wilson_interval(tally.victories, tally.runs),
            mean_ticks: tally.per_run(tally.total_ticks),
            mean_seconds: tally.per_run(tally.total_ticks) * SECONDS_PER_TICK,
            mean_wounds: tally.per_run(tally.total_wounds),
            mean_deaths: tally.per_run(tally.total_deaths),
        }
    }
}
