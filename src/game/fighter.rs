//! One side of a blow.

use super::Champion;
use super::world::TowerMonster;
use crate::diagnostic::{Code, Term, message};
use crate::text::{Mistake, plural};

/// One side of a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fighter {
    /// A champion, perhaps with changed fields.
    Champion {
        /// The champion's index, from 0 to 15. In retail games it decides the profession.
        index: u8,
        /// The record to fight with.
        champion: Champion,
    },
    /// A monster, all of whose values come from its level.
    Monster {
        /// The monster's level byte.
        level: u8,
        /// Hit points that override the default for the level.
        hp: Option<u16>,
    },
}

impl Fighter {
    /// A monster with its level's hit points.
    pub fn monster(level: u8) -> Self {
        Self::Monster { level, hp: None }
    }

    /// One of a tower's monsters. A live one keeps its wounds.
    pub(crate) fn in_slot(monsters: &[TowerMonster], slot: usize) -> Result<Self, Mistake> {
        let cause = match monsters.get(slot) {
            Some(monster) if monster.is_creature() => {
                return Ok(Self::Monster { level: monster.level, hp: monster.hp });
            }
            Some(_) => format!("slot {slot} holds an arrow or a spell, not a creature"),
            None => format!("the tower has {}, so slot {slot} is empty", plural(monsters.len(), "monster")),
        };
        Err(Mistake::of(Code::OutOfRange, cause, message![Term::List("monsters"), " lists the slots"]))
    }
}
