//! What the game's own fights give to programs.

use indexmap::IndexMap;
use serde::Serialize;

use crate::api::{EngineKind, MappingUsed};
use crate::classic::harm::Side;
use crate::fight::{Ending, Finished, SECONDS_PER_TICK, Tally};
use crate::report::own_fight::Lineup;
use crate::seed::wilson_interval;

/// One fight, or the rates of many.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Fought {
    /// Without `runs`.
    One(Box<Fight>),
    /// With them.
    Many(Box<Rates>),
}

/// One fight, as it ended.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fight {
    /// How many ticks it took.
    pub ticks: u32,
    /// `None` if nobody won.
    pub winner: Option<Side>,
    /// Why it ended.
    pub ending: Ending,
    /// In the order given.
    pub party: Vec<MemberAfter>,
    /// In the order given.
    pub foes: Vec<FoeAfter>,
    /// The first generator's state afterwards.
    pub rng_after: u8,
    /// The second's.
    pub die_after: u16,
    /// The law's name.
    pub law: String,
    /// The mapping that it was given.
    pub mapping: MappingUsed,
    /// What ran the ticks.
    pub engine: EngineKind,
    /// What happened. The copy's code tells nothing of that.
    pub log: Vec<LogLine>,
    /// What a reader must know to trust it.
    pub caveats: Vec<String>,
}

/// A member at the end of a fight.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MemberAfter {
    /// From 0 to 15.
    pub index: u8,
    /// Its name.
    pub name: String,
    /// Its hit points. One with 0 may be alive.
    pub hp: u16,
    /// Whether it lives.
    pub alive: bool,
}

/// A monster at the end of a fight.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FoeAfter {
    /// What the log calls it.
    pub name: String,
    /// Its level.
    pub level: u8,
    /// Its hit points. One with 0 may be alive.
    pub hp: u16,
    /// Whether it lives.
    pub alive: bool,
}

/// One action, with all that came of it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LogLine {
    /// From 1.
    pub tick: u32,
    /// In words.
    pub text: String,
}

/// The figures of each law. They are sampled, not exact.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Rates {
    /// The seed.
    pub seed: u64,
    /// How many fights each law had.
    pub runs: u64,
    /// What ran the ticks.
    pub engine: EngineKind,
    /// The mapping that the laws were given.
    pub mapping: MappingUsed,
    /// Each law's figures, by its name.
    pub laws: IndexMap<String, LawRates>,
    /// What a reader must know to trust them.
    pub caveats: Vec<String>,
}

/// The runs of one fight under one law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawRates {
    /// Their sums.
    #[serde(flatten)]
    pub tally: Tally,
    /// The share that the party won.
    pub win_rate: f64,
    /// Wilson's 95% interval for that.
    pub win_interval: [f64; 2],
    /// The ticks of a fight.
    pub mean_ticks: f64,
    /// The same, on a PAL Amiga.
    pub mean_seconds: f64,
    /// The hit points that the party loses in one.
    pub mean_wounds: f64,
    /// The members who die in one.
    pub mean_deaths: f64,
}

impl Fight {
    pub(super) fn new(
        lineup: &Lineup<'_>,
        mapping: MappingUsed,
        engine: EngineKind,
        finished: &Finished,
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
