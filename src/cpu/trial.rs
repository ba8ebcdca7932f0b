//! A few blows on the core, to see whether a copy's combat code still runs at all.

use super::{Attack, Engine, Fault};
use crate::classic::Stance;
use crate::game::{Fighter, Game};

/// Each champion strikes and is struck once from each of these states of the generator.
const STATES: [u8; 6] = [1, 42, 77, 130, 201, 254];

/// The first fault in each champion's armour, and in some blows by and on each. Routines that the copy lacks pass.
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
