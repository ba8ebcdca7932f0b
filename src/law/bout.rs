//! The input to a law: one fighter striking another.

use super::RangedAttack;
use crate::classic::{Matchup, Rules, Stance};
use crate::game::Fighter;

/// One fighter striking another.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bout<'a> {
    /// The copy's rules.
    pub rules: &'a Rules,
    /// The one who strikes.
    pub attacker: &'a Fighter,
    /// The one who is struck.
    pub defender: &'a Fighter,
    /// The flags of the blow.
    pub stance: Stance,
    /// Armour to use in place of the defender's, to study armour alone.
    pub armour: Option<u8>,
    /// A ranged attack (a shot or a spell) that replaces the melee blow.
    pub(crate) ranged: Option<&'a RangedAttack>,
}

impl<'a> Bout<'a> {
    /// A bout in which the defender has its own armour.
    pub fn new(rules: &'a Rules, attacker: &'a Fighter, defender: &'a Fighter, stance: Stance) -> Self {
        Self { rules, attacker, defender, stance, armour: None, ranged: None }
    }

    pub(crate) fn with_ranged_attack(self, ranged: Option<&'a RangedAttack>) -> Self {
        Self { ranged, ..self }
    }

    /// Both fighters, loaded and scored by the classic rules.
    #[inline]
    pub fn matchup(&self) -> Matchup {
        let mut matchup = self.rules.matchup(self.attacker, self.defender, self.stance);
        matchup.defender.armour = self.armour.unwrap_or(matchup.defender.armour);
        matchup
    }
}
