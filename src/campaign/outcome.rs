//! What each law makes of each tower, and where the laws part.

use super::{Damage, Leg};
use crate::fight::Tally;
use crate::game::Game;
use crate::release::TowerName;

/// Win rates that differ by this much have parted. Sampling alone seldom moves a tower's by a fifth of it.
pub const PARTING: f64 = 0.1;

/// One copy's campaign, played.
#[derive(Clone, Debug)]
pub struct Played<'a> {
    pub name: &'a str,
    pub game: &'a Game,
    pub legs: &'a [Leg],
    /// By leg, and then by law.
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
    /// With one outcome for each law. `None` for a tower that a save has left behind.
    pub fn in_tower(&self, tower: &TowerName) -> Option<(&Leg, &[Outcome])> {
        let number = self.legs.iter().position(|leg| leg.name == tower)?;
        Some((&self.legs[number], &self.outcomes[number]))
    }
}

impl Outcome {
    /// Over all groups, each of which counts the same. `None` in a tower without any.
    pub fn win_rate(&self) -> Option<f64> {
        let mut all = Tally::default();
        for tally in &self.tallies {
            all += *tally;
        }
        (all.runs > 0).then(|| all.per_run(all.victories))
    }

    /// The slots of the monsters that no member can wound.
    pub fn immune_slots(&self, leg: &Leg) -> Vec<usize> {
        let immune = leg.monsters().filter(|foe| self.damage.immune_levels.contains(&foe.creature.level));
        let mut slots: Vec<usize> = immune.filter_map(|foe| foe.origin).map(|(_, slot)| slot).collect();
        slots.sort_unstable();
        slots
    }
}
