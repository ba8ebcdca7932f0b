//! The results of each tower under each law, and where the laws diverge.

use super::{Damage, Visit};
use crate::fight::{Party, Tally};
use crate::game::Game;
use crate::release::TowerName;

/// Win rates diverge if they differ by this much. Sampling error seldom moves a tower's rate by a fifth of this.
pub const DIVERGENCE_THRESHOLD: f64 = 0.1;

/// One copy's campaign, played.
#[derive(Clone, Debug)]
pub struct Played<'a> {
    pub name: &'a str,
    pub game: &'a Game,
    pub visits: &'a [Visit],
    /// The outcomes, indexed by visit and then by law.
    pub outcomes: Vec<Vec<Outcome>>,
}

/// One tower under one law.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub damage: Damage,
    /// One tally per group.
    pub tallies: Vec<Tally>,
}

impl Played<'_> {
    pub fn parties(&self) -> impl Iterator<Item = &Party> {
        self.visits.iter().map(|visit| &visit.party)
    }

    /// The visit to a tower, with one outcome per law. `None` for a tower that a save has already left.
    pub fn in_tower(&self, tower: &TowerName) -> Option<(&Visit, &[Outcome])> {
        let number = self.visits.iter().position(|visit| visit.name == tower)?;
        Some((&self.visits[number], &self.outcomes[number]))
    }
}

impl Outcome {
    /// The share of fights won, with all groups weighted equally. `None` for a tower with no groups.
    pub fn win_rate(&self) -> Option<f64> {
        self.rate(|all| all.victories)
    }

    /// The share of fights that nobody won: draws and timeouts. `None` for a tower with no groups.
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
