//! One call of one of the game's routines. Both the test vectors and the proof express their cases as calls.

use super::scene::Target;
use super::{Play, Spell};
use crate::game::world::Position;

/// A routine and its arguments. A `slot` always refers to the first player's party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    /// Returns a random byte, and then a die roll.
    Dice,
    /// Unpacks a tower that holds a single monster.
    Spawn {
        position: Position,
        level: u8,
        form: u8,
    },
    /// Returns the member of the first player's party who is attacked, and whether that member guards.
    Pick {
        facing: u8,
        coin: u8,
    },
    MonsterBlow {
        index: usize,
        cell: Position,
    },
    MemberTick {
        slot: usize,
    },
    /// Runs ticks until one side is dead or `limit` is reached. Returns the number of ticks run.
    Ticks {
        limit: u16,
    },
    Wound {
        target: Target,
        damage: u16,
    },
    Shoot {
        id: u8,
    },
    Impact {
        index: usize,
        cell: Position,
    },
    /// Returns the selected spell's cost, and then its quality.
    Quality {
        id: u8,
    },
    Cast {
        id: u8,
    },
    MonsterCast {
        index: usize,
    },
    LevelUp {
        id: u8,
    },
}

/// The values that a call returns in registers. Unused entries are 0.
pub type Returned = [u16; 2];

impl Play<'_> {
    pub fn call(&mut self, call: Call) -> Returned {
        let scene = &mut *self.scene;
        match call {
            Call::Dice => return [scene.dice.byte().into(), scene.dice.die.roll().into()],
            Call::Pick { facing, coin } => {
                let (victim, guards) = scene.pick(0, facing, coin);
                return [victim.into(), guards.into()];
            }
            Call::Quality { id } => {
                let champion = &mut scene.champions[usize::from(id)];
                let spell = Spell(champion.spell_to_cast);
                let cost = self.rules.cost(spell, champion, scene.rings);
                let practice = scene.practice[usize::from(id)][usize::from(spell.0)];
                return [cost.into(), self.rules.quality(spell, id, champion, practice).total().into()];
            }
            Call::Ticks { limit } => {
                let mut ticks = 0;
                while ticks < limit && self.scene.winner().is_none() {
                    self.tick();
                    ticks += 1;
                }
                return [ticks, 0];
            }
            Call::Spawn { position, level, form } => scene.monsters = vec![self.rules.spawn(position, level, form)],
            Call::LevelUp { id } => self.rules.level_up(id, &mut scene.champions[usize::from(id)], &mut scene.dice),
            Call::MonsterBlow { index, cell } => self.monster_blow(index, cell),
            Call::MemberTick { slot } => self.member_tick(0, slot),
            Call::Wound { target, damage } => self.wound(target, damage),
            Call::Shoot { id } => self.shoot(0, id),
            Call::Impact { index, cell } => self.impact(index, cell),
            Call::Cast { id } => self.cast(0, id),
            Call::MonsterCast { index } => self.monster_cast(index),
        }
        Returned::default()
    }
}
