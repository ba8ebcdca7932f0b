//! What one fight and a whole campaign share: their rules, their laws and their referee.

use crate::classic::Rules;
use crate::classic::harm::HarmRules;
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::fight::{DEFAULT_TICKS, Foe, Party, Referee, Tally};
use crate::game::world::LAST_TYPE;
use crate::law::{Law, Mapping};
use crate::open::GameCopy;
use crate::sampling::Sampler;
use crate::text::{plural, require_within};

/// The highest tick limit that a fight may have.
pub const MAX_TICKS: i64 = 1_000_000;

/// A copy's rules, for the game's own fights.
#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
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
    pub(crate) fn rulebook(&self, ticks: Option<u32>) -> Fallible<Rulebook> {
        let most_ticks = ticks.unwrap_or(DEFAULT_TICKS);
        require_within(Term::Ticks, most_ticks.into(), 0..=MAX_TICKS)?;
        Ok(Rulebook { blow_rules: self.rules()?, harm: HarmRules::of(&self.game).about(self.name())?, most_ticks })
    }

    /// Adds a note for each party member who is dead in the save, since a request may still name one.
    pub(crate) fn note_dead_members(&self, party: &Party, warnings: &mut Warnings) {
        let world = self.game.world();
        let Some(saved) = &world.party else { return };
        for index in party.members.iter().map(|(id, _)| usize::from(*id)) {
            let mut members = saved.players.iter().flat_map(|player| &player.members);
            if world.has_fallen(&self.game, index) || members.any(|member| member.index == index && member.is_dead) {
                let name = self.game.names().champion(index);
                let cause = format!("{name} is dead in this save, but fights here anyway");
                warnings.push(Diagnostic::note(Code::Partial, cause).about(Term::Party));
            }
        }
    }

    /// Warns of monsters whose type the game has no rule for, as can happen in a mod.
    pub(crate) fn warn_of_broken_types<'a>(&self, foes: impl Iterator<Item = &'a Foe>, warnings: &mut Warnings) {
        let broken = foes.filter(|foe| foe.creature.kind > LAST_TYPE).count();
        if broken > 0 {
            let cause = format!(
                "the type of {} is above {LAST_TYPE}, which would crash the game; wych uses its low three bits, and types 5 to 7 never cast",
                plural(broken, "monster")
            );
            let help = message![Term::List("monsters"), " gives each type"];
            warnings.push(Diagnostic::warning(Code::Partial, cause).with_help(help).about(self.name()));
        }
    }
}

/// The error of a fight in which a copy's code did not return.
pub(crate) fn code_failed(fault: &str) -> Diagnostic {
    Diagnostic::error(
        Code::ChangedCode,
        format!("the fight cannot go on: {fault}"),
        "choose a law other than `own`, so that wych's native rules play the fight",
    )
}

/// A sampler of the game's own fights. A run fails, with the fault as text, if the copy's code does not return.
pub(crate) type FightSampler = Sampler<Tally, String>;

impl FightSampler {
    /// The totals of each series, unless a fight failed.
    pub(crate) fn tallies(&self) -> Fallible<&[Tally]> {
        self.failure.as_ref().map_or_else(|| self.totals(), |(_, fault)| Err(code_failed(fault)))
    }
}
