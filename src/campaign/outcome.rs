//! What each law makes of each tower, and where the laws part.

use super::{Damage, Visit};
use crate::fight::{Party, Tally};
use crate::game::Game;
use crate::release::TowerName;

/// Win rates that differ by this much have parted. Sampling alone seldom moves a tower's by a fifth of it.
pub const PARTING: f64 = 0.1;

/// One copy's campaign, played.
#[derive(Clone, Debug)]
pub struct Played<'a> {
    pub name: &'a str,
    pub game: &'a Game,
    pub visits: &'a [Visit],
    /// By visit, and then by law.
    pub outcomes: Vec<Vec<Outcome>>,
}

/// One tower under one law.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub damage: Damage,
    /// One for each group.
    pub tallies: Vec<Tally>,
}

impl Played<'_> {
    pub fn parties(&self) -> impl Iterator<Item = &Party> {
        self.visits.iter().map(|visit| &visit.party)
    }

    /// With one outcome for each law. `None` for a tower that a save has left behind.
    pub fn in_tower(&self, tower: &TowerName) -> Option<(&Visit, &[Outcome])> {
        let number = self.visits.iter().position(|visit| visit.name == tower)?;
        Some((&self.visits[number], &self.outcomes[number]))
    }
}

impl Outcome {
    /// Over all groups, each of which counts the same. `None` in a tower without any.
    pub fn win_rate(&self) -> Option<f64> {
        self.rate(|all| all.victories)
    }

    /// The same for the fights that nobody won.
    pub fn undecided_rate(&self) -> Option<f64> {
        self.rate(|all| all.draws + all.out_of_time)
    }

    fn rate(&self, count: fn(&Tally) -> u64) -> Option<f64> {
        let mut all = Tally::default();
        for tally in &self.tallies {
            all += *tally;
        }
        (all.runs > 0).then(|| all.per_run(count(&all)))
    }

    /// The slots of the monsters that no member can wound.
    pub fn immune_slots(&self, visit: &Visit) -> Vec<usize> {
        let immune = visit.monsters().filter(|foe| self.damage.immune_levels.contains(&foe.creature.level));
        let mut slots: Vec<usize> = immune.filter_map(|foe| foe.origin).map(|(_, slot)| slot).collect();
        slots.sort_unstable();
        slots
    }
}
