//! A save's one or two players, and their champions.

use std::ops::Range;

use record::*;

use super::bytes::word;
use super::{Direction, Position};

/// How the party is stored, in a save and in memory.
pub mod record {
    /// The offset of the word after the current tower, which is 0 in a two-player game.
    pub const IS_ALONE: usize = 0x02;
    /// The charges of the rings.
    pub const RINGS: usize = 0x04;
    pub const PLAYERS: [usize; 2] = [0x4E, 0xB0];

    // The field offsets in a player's record.
    pub const LEADER: usize = 0x06;
    pub const MEMBERS: usize = 0x18;
    pub const X: usize = 0x1C;
    pub const Y: usize = 0x1E;
    pub const FACING: usize = 0x20;
    pub const FORMATION: usize = 0x26;
    /// Words: how many objects the player has picked up and not yet put away, and their code.
    pub const HELD_COUNT: usize = 0x2C;
    pub const HELD: usize = 0x2E;
    pub const FLOOR: usize = 0x58;
    pub const PLACES: usize = 4;

    // The bits of a member's byte.
    pub const CHAMPION: u8 = 0x0F;
    pub const IS_LEADER: u8 = 0x10;
    pub const IS_APART: u8 = 0x20;
    pub const IS_DEAD: u8 = 0x40;
    /// Marks an empty member slot, and also a free place in the formation.
    pub const IS_EMPTY: u8 = 0x80;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Party {
    /// The current tower's number. In a damaged save it may be out of range.
    pub tower: usize,
    pub players: Vec<Player>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Player {
    /// The file offset of the player's record.
    offset: usize,
    pub leader: usize,
    /// The members, leader first.
    pub members: Vec<Member>,
    pub position: Position,
    pub facing: Direction,
    /// The object that the player has picked up and not yet put away, or 0.
    pub held: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Member {
    /// The file offset of the member's byte.
    pub offset: usize,
    pub index: usize,
    /// Whether the member was told to wait elsewhere, or lies where it died.
    pub is_apart: bool,
    /// Whether the member is dead. Having 0 hit points does not imply this.
    pub is_dead: bool,
}

impl Member {
    pub fn walks_with_the_party(&self) -> bool {
        !self.is_dead && !self.is_apart
    }
}

impl Party {
    /// Finds a champion in a party. Returns the player's number from 0, the player and the member.
    pub fn member(&self, index: usize) -> Option<(usize, &Player, Member)> {
        self.players.iter().enumerate().find_map(|(number, player)| {
            Some((number, player, *player.members.iter().find(|member| member.index == index)?))
        })
    }
}

impl Player {
    pub(super) fn read(bytes: &[u8], offset: usize) -> Self {
        let low_byte = |place| word(bytes, offset + place) as u8;
        let member = |offset: usize| Member {
            offset,
            index: (bytes[offset] & CHAMPION).into(),
            is_apart: bytes[offset] & IS_APART != 0,
            is_dead: bytes[offset] & IS_DEAD != 0,
        };
        let places = offset + MEMBERS..offset + MEMBERS + PLACES;
        Self {
            offset,
            leader: (low_byte(LEADER) & CHAMPION).into(),
            members: places.filter(|place| bytes[*place] & IS_EMPTY == 0).map(member).collect(),
            position: Position { floor: low_byte(FLOOR), x: low_byte(X), y: low_byte(Y) },
            facing: Direction::from_code(low_byte(FACING)),
            held: low_byte(HELD),
        }
    }

    /// Whether anyone is left to walk with the party.
    pub fn is_alive(&self) -> bool {
        self.members.iter().any(Member::walks_with_the_party)
    }

    /// The file offsets of the formation, which says who stands where in the party's cell.
    pub fn formation(&self) -> Range<usize> {
        self.offset + FORMATION..self.offset + FORMATION + PLACES
    }

    /// Marks a dead member as alive in `bytes`. One who is carried takes the last free place in the formation.
    pub fn raise(&self, member: Member, bytes: &mut [u8]) {
        if member.is_apart {
            bytes[member.offset] &= !IS_DEAD;
            return;
        }
        bytes[member.offset] &= CHAMPION;
        let formation = &mut bytes[self.formation()];
        if !formation.contains(&(member.index as u8)) {
            let place = formation.iter().rposition(|champion| champion & IS_EMPTY != 0).unwrap_or(0);
            formation[place] = member.index as u8;
        }
    }
}
