//! A player's party: who is in it, and where each member stands.

use crate::game::world::Position;
use crate::game::world::player_record::{CHAMPION, IS_APART, IS_DEAD, IS_EMPTY, PLACES};

// The bits of a player's mode.
pub const PLAYER_NUMBER: u8 = 1;
pub const ATTACK: u8 = 2;
pub const ASLEEP: u8 = 4;
pub const DEFEND: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    pub mode: u8,
    pub leader: u8,
    /// The screen page being shown. Pages 2 and above cover the view.
    pub page: u8,
    /// The champion in each slot, with its status bits.
    pub roster: [u8; PLACES],
    /// The champions by place: 0 and 1 in front, 2 behind 1, and 3 behind 0.
    pub places: [u8; PLACES],
    pub position: Position,
    pub facing: u8,
    /// A bit for each slot whose member has guarded since its last action.
    pub guards: u8,
}

impl Player {
    pub fn absent(number: u8) -> Self {
        Self {
            mode: number,
            leader: 0,
            page: 0,
            roster: [NONE; PLACES],
            places: [NONE; PLACES],
            position: Position { floor: 0, x: NONE, y: NONE },
            facing: 0,
            guards: 0,
        }
    }

    /// The member in a slot, if it is alive and with the party.
    #[inline]
    pub fn active(&self, slot: usize) -> Option<u8> {
        Some(self.roster[slot]).filter(|byte| byte & (IS_APART | IS_DEAD | IS_EMPTY) == 0).map(|byte| byte & CHAMPION)
    }

    pub fn is_alive(&self) -> bool {
        (0..PLACES).any(|slot| self.active(slot).is_some())
    }

    pub fn slot_of(&self, id: u8) -> Option<usize> {
        self.roster.iter().rposition(|byte| byte & IS_EMPTY == 0 && byte & CHAMPION == id)
    }

    pub fn place_of(&self, id: u8) -> Option<usize> {
        self.places.iter().rposition(|place| *place == id)
    }

    pub(super) fn is_fighting(&self) -> bool {
        self.mode & (ATTACK | DEFEND) != 0
    }
}

/// The marker for no champion, team, owner or spell. As an x coordinate, it means no position of its own.
pub const NONE: u8 = 0xFF;
