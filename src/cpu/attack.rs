//! One blow's inputs, and the results that both engines give.

use serde::Serialize;

use crate::classic::{Generator, Rules, Stance};
use crate::command_line::attack_arguments;
use crate::game::{Fighter, Game};

/// Everything that one blow depends on, apart from the copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    /// The attacking fighter.
    pub attacker: Fighter,
    /// The defending fighter.
    pub defender: Fighter,
    /// The flags before the blow.
    pub stance: Stance,
    /// The generator's state before the blow.
    pub rng: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Attacker,
    Defender,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];
}

/// What a blow leaves in the game's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Added to the attacker's roll.
    pub attack_score: u16,
    /// Added to the defender's roll.
    pub defence_score: u16,
    /// The defender's effective armour.
    pub armour: u8,
    /// The hit's quality; `None` for a miss.
    pub quality: Option<u16>,
    /// The hit points that the defender loses.
    pub damage: u16,
    /// The generator's state after the blow.
    pub rng_after: u8,
    /// The attacker's vitality after the blow; `None` for a monster.
    pub attacker_vitality: Option<u8>,
    /// The defender's vitality after the blow; `None` for a monster.
    pub defender_vitality: Option<u8>,
}

impl Attack {
    /// The outcome under the native rules.
    #[inline]
    pub fn resolve(&self, rules: &Rules) -> Outcome {
        let matchup = rules.matchup(&self.attacker, &self.defender, self.stance);
        let mut generator = Generator::new(self.rng);
        let blow = rules.strike(&matchup, &mut generator);
        Outcome {
            attack_score: matchup.attack_score,
            defence_score: matchup.defence_score,
            armour: matchup.defender.armour,
            quality: blow.hit.map(|hit| hit.quality.into()),
            damage: blow.damage,
            rng_after: generator.state(),
            attacker_vitality: matchup.attacker.vitality,
            defender_vitality: matchup.defender.vitality,
        }
    }

    /// The attack's inputs, as command-line arguments.
    pub(super) fn arguments(&self, game: &Game) -> String {
        let [attacker, defender] = [&self.attacker, &self.defender].map(|fighter| game.fighter_phrase(fighter));
        attack_arguments(&attacker, &defender, self.rng, self.stance)
    }

    pub(super) fn side(&mut self, side: Side) -> &mut Fighter {
        match side {
            Side::Attacker => &mut self.attacker,
            Side::Defender => &mut self.defender,
        }
    }
}
