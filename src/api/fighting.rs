//! What one fight and a whole campaign share: their rules, their laws and their referee.

use std::ops::Range;

use super::GameCopy;
use super::answer::require_within;
use crate::classic::Rules;
use crate::classic::harm::HarmRules;
use crate::diagnostic::{About, Code, Diagnostic, Term, message};
use crate::diagnostic::{Fallible, Warnings};
use crate::fight::{DEFAULT_TICKS, Foe, Party, Referee};
use crate::game::world::LAST_TYPE;
use crate::law::{Law, Mapping};
use crate::text::plural;

/// The most ticks that one fight is given.
pub const MAX_TICKS: i64 = 1_000_000;

/// A copy's rules, for the game's own fights.
#[derive(Clone, Debug)]
pub(super) struct Rulebook {
    pub blow_rules: Rules,
    pub harm: HarmRules,
    pub most_ticks: u32,
}

impl Rulebook {
    pub fn referee<'a>(&'a self, law: &'a Law, mapping: &'a Mapping) -> Referee<'a> {
        Referee::new(&self.harm, law.blows(&self.blow_rules, mapping), self.most_ticks)
    }
}

impl GameCopy {
    pub(super) fn rulebook(&self, ticks: Option<u32>) -> Fallible<Rulebook> {
        let most_ticks = ticks.unwrap_or(DEFAULT_TICKS);
        require_within(Term::Ticks, most_ticks.into(), 0..=MAX_TICKS)?;
        Ok(Rulebook { blow_rules: self.rules()?, harm: HarmRules::of(&self.game).about(self.name())?, most_ticks })
    }

    /// A member who is named may be one whom a save has dead.
    pub(super) fn note_the_dead(&self, party: &Party, warnings: &mut Warnings) {
        let world = self.game.world();
        let Some(saved) = &world.party else { return };
        for index in party.members.iter().map(|(id, _)| usize::from(*id)) {
            let mut members = saved.players.iter().flat_map(|player| &player.members);
            if world.has_fallen(&self.game, index) || members.any(|member| member.index == index && member.is_dead) {
                let name = self.game.names().champion(index);
                let cause = format!("{name} is dead in this save, and fights here all the same");
                warnings.push(Diagnostic::note(Code::Partial, cause).about(Term::Party));
            }
        }
    }

    /// A mod's monster may have a type that the game has no rule for.
    pub(super) fn warn_of_broken_types<'a>(&self, foes: impl Iterator<Item = &'a Foe>, warnings: &mut Warnings) {
        let broken = foes.filter(|foe| foe.creature.kind > LAST_TYPE).count();
        if broken > 0 {
            let cause = format!(
                "the type of {} is past {LAST_TYPE}, which would crash the game; here only its low three bits count, and 5 to 7 only strike",
                plural(broken, "monster")
            );
            let help = message![Term::List("monsters"), " gives each type"];
            warnings.push(Diagnostic::warning(Code::Partial, cause).with_help(help).about(self.name()));
        }
    }
}

/// Several series of fights, each of as many runs, in batches that are added in their order.
#[derive(Debug)]
pub(super) struct Schedule {
    series: usize,
    pub runs: u64,
    runs_in_a_batch: u64,
    /// The number of the batch that is to be added next.
    next: u64,
    /// What a copy's code did in place of returning.
    fault: Option<String>,
}

impl Schedule {
    pub fn new(series: usize, runs: u64, runs_in_a_batch: u64) -> Self {
        Self { series, runs, runs_in_a_batch, next: 0, fault: None }
    }

    pub fn batches(&self) -> u64 {
        self.runs.div_ceil(self.runs_in_a_batch) * self.series as u64
    }

    /// The number of a batch's series, and those of its runs.
    pub fn contents(&self, batch: u64) -> (usize, Range<u64>) {
        let for_each_series = self.runs.div_ceil(self.runs_in_a_batch);
        let first = batch % for_each_series * self.runs_in_a_batch;
        ((batch / for_each_series) as usize, first..self.runs.min(first + self.runs_in_a_batch))
    }

    /// Gives a batch's series and result, if its turn has come and it has one.
    pub fn accept<T>(&mut self, batch: u64, played: Result<T, String>) -> Option<(usize, T)> {
        if batch != self.next {
            return None;
        }
        self.next += 1;
        let result = played.map_err(|fault| self.fault.get_or_insert(fault)).ok()?;
        Some((self.contents(batch).0, result))
    }

    pub fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    pub fn require_finished(&self) -> Fallible<()> {
        match &self.fault {
            Some(fault) => Err(code_failed(fault)),
            None if self.next < self.batches() => Err(unfinished()),
            None => Ok(()),
        }
    }
}

/// The error of a fight in which a copy's code did not return.
pub(super) fn code_failed(fault: &str) -> Diagnostic {
    Diagnostic::error(
        Code::ChangedCode,
        format!("the fight cannot go on: {fault}"),
        "use the native rules, under another law",
    )
}

pub(super) fn unfinished() -> Diagnostic {
    Diagnostic::error(Code::Partial, "the fights are not finished", "add each batch in turn")
}
