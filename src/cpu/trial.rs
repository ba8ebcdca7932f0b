//! A smoke test: runs a few blows on the core to check that a copy's combat code still runs.

use super::{Attack, Engine, Fault};
use crate::classic::Stance;
use crate::game::{Fighter, Game};

/// Each champion strikes and is struck once from each of these states of the generator.
const STATES: [u8; 6] = [1, 42, 77, 130, 201, 254];

/// The first fault in running each champion's armour and a few blows by and against each. Skips missing routines.
pub(crate) fn first_fault(game: &Game) -> Option<Fault> {
    let mut engine = Engine::load(game).ok()?;
    for (champion, index) in game.champions().iter().zip(0..) {
        if let Ok(Err(fault)) = engine.armour(index, champion) {
            return Some(fault);
        }
        let fighter = Fighter::Champion { index, champion: *champion };
        for (turn, rng) in STATES.into_iter().enumerate() {
            let monster = Fighter::monster(turn as u8 * 3);
            let stance = Stance { backstab: turn % 2 == 1, guard: turn % 3 == 1, double_damage: false };
            for (attacker, defender) in [(fighter, monster), (monster, fighter)] {
                if let Ok(Err(fault)) = engine.attack(&Attack { attacker, defender, stance, rng }) {
                    return Some(fault);
                }
            }
        }
    }
    None
}
