//! One cell of a map: a detail byte, then a byte of flags whose low three bits are its kind.

use serde::Serialize;

use super::CellKind;
use crate::game::objects::{KEYS, SOCKET_OBJECTS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    pub detail: u8,
    pub flags: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    North,
    East,
    South,
    West,
}

/// The kind of a cell, in as much detail as a floor plan shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Terrain {
    Floor,
    Wall,
    Shelf,
    /// A wall with a sign, a switch or a socket.
    Fixture,
    Bed,
    Pillar,
    StairsUp,
    StairsDown,
    OpenDoor,
    ShutDoor,
    LockedDoor,
    Pit,
    Pad,
    /// An illusion that only looks like a wall.
    Mindrock,
    Formwall,
}

/// A wooden wall or door along one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Partition {
    Wall,
    OpenDoor,
    ShutDoor,
}

impl Direction {
    pub const NAMES: [&str; 4] = ["north", "east", "south", "west"];
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The direction that the low two bits of `code` select.
    pub fn from_code(code: u8) -> Self {
        Self::ALL[usize::from(code & 3)]
    }

    pub fn opposite(self) -> Self {
        Self::from_code(self as u8 + 2)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The two corners on this side of a cell. For a shelf on this side, they stand for its upper and its lower board.
    pub fn corners(self) -> [u8; 2] {
        [[1, 0], [3, 1], [2, 3], [0, 2]][self as usize]
    }
}

impl Cell {
    pub const HAS_OBJECTS: u8 = 0x40;
    /// Marks an occupied cell. In a stone wall, the bit instead means that the wall has a feature.
    pub const IS_OCCUPIED: u8 = 0x80;
    /// The flag bits that depend on a cell's contents.
    pub const CONTENTS: u8 = Self::HAS_OBJECTS | Self::IS_OCCUPIED;
    pub const IS_LOCKED: u8 = 0x10;
    pub const IS_CONCEALED: u8 = 0x08;
    /// The flag bits that say on which side a wall has its feature.
    pub const SIDE: u8 = 0x30;
    /// The flag bits that say whether a cell is floor, stone, wood, furniture, stairs, a door, in the floor, or magic.
    pub const BASIC_KIND: u8 = 0x07;
    const STONE: u8 = 1;
    const WOODEN: u8 = 2;

    // The bits of the detail.
    pub const IS_SHUT: u8 = 0x01;
    pub const LEADS_DOWN: u8 = 0x01;
    pub const IS_EMPTY_SOCKET: u8 = 0x04;
    pub const OBEYS_ONLY_SWITCHES: u8 = 0x08;

    pub fn from_word(word: u16) -> Self {
        let [detail, flags] = word.to_be_bytes();
        Self { detail, flags }
    }

    pub fn word(self) -> u16 {
        u16::from_be_bytes([self.detail, self.flags])
    }

    #[inline]
    pub fn kind(self) -> CellKind {
        CellKind::of(self.detail, self.flags)
    }

    /// A new cell of this kind. It keeps the contents, and whatever means the same in both kinds.
    pub fn with_kind(self, kind: CellKind) -> Self {
        let [detail, flags] = kind.new_bytes();
        let new = Self { detail, flags };
        let are_both = |kinds: &[CellKind]| kinds.contains(&kind) && kinds.contains(&self.kind());
        let mut kept_flags = Self::HAS_OBJECTS | Self::IS_CONCEALED;
        if are_both(CellKind::FEATURES) {
            kept_flags |= Self::SIDE;
        } else if !self.is_stone() && !new.is_stone() {
            kept_flags |= Self::IS_OCCUPIED;
        }
        let kept_detail = if are_both(CellKind::IN_THE_FLOOR) { !3 } else { 0 };
        Self { detail: detail | self.detail & kept_detail, flags: flags | self.flags & kept_flags }
    }

    /// This cell without the marks for who and what is in it.
    pub fn without_contents(self) -> Self {
        Self { flags: self.flags & !if self.is_stone() { Self::HAS_OBJECTS } else { Self::CONTENTS }, ..self }
    }

    /// What fills the cell, if nobody can stand there.
    pub fn obstacle(self) -> Option<&'static str> {
        if self.is_stone() { Some("a wall") } else { (self.kind() == CellKind::Pillar).then_some("a pillar") }
    }

    /// Whether this is switch 0, whose record the game never reads.
    pub fn is_a_dummy_switch(self) -> bool {
        self.kind() == CellKind::Switch && self.slot() == 0
    }

    pub fn is_wooden(self) -> bool {
        self.flags & Self::BASIC_KIND == Self::WOODEN
    }

    pub fn is_stone(self) -> bool {
        self.flags & Self::BASIC_KIND == Self::STONE
    }

    /// Whether the cell is more than bare floor or a bare wall.
    pub fn is_notable(self) -> bool {
        !matches!(self.kind(), CellKind::Floor | CellKind::Wall) || self.flags & Self::IS_CONCEALED != 0
    }

    pub fn is_locked(self) -> bool {
        self.flags & Self::IS_LOCKED != 0
    }

    /// The slot of a switch or of a pad's trigger.
    pub fn slot(self) -> usize {
        usize::from(self.detail >> 3)
    }

    /// The object that a large door needs, if it needs one.
    pub fn key(self) -> Option<u8> {
        (self.kind() == CellKind::Door && self.detail >> 4 != 0).then(|| KEYS.start() - 1 + (self.detail >> 4))
    }

    /// The one object that fits a socket.
    pub fn socket_object(self) -> Option<u8> {
        (self.kind() == CellKind::Socket).then(|| SOCKET_OBJECTS.start() + (self.detail >> 3))
    }

    /// The object that is in a socket.
    pub fn socketed(self) -> Option<u8> {
        self.socket_object().filter(|_| self.detail & Self::IS_EMPTY_SOCKET == 0)
    }

    /// The side of a wall that has a shelf, a sign, a switch or a socket.
    pub fn feature_side(self) -> Option<Direction> {
        (self.is_stone() && self.flags & Self::IS_OCCUPIED != 0).then(|| Direction::from_code(self.flags >> 4))
    }

    pub fn terrain(self) -> Terrain {
        match self.kind() {
            CellKind::Wall => Terrain::Wall,
            CellKind::Shelf => Terrain::Shelf,
            CellKind::Sign | CellKind::Switch | CellKind::Socket => Terrain::Fixture,
            CellKind::Pillar => Terrain::Pillar,
            CellKind::Bed => Terrain::Bed,
            CellKind::Stairs if self.detail & Self::LEADS_DOWN != 0 => Terrain::StairsDown,
            CellKind::Stairs => Terrain::StairsUp,
            CellKind::Door if self.detail & Self::IS_SHUT == 0 => Terrain::OpenDoor,
            CellKind::Door if self.is_locked() => Terrain::LockedDoor,
            CellKind::Door => Terrain::ShutDoor,
            CellKind::Pit => Terrain::Pit,
            CellKind::Pad | CellKind::HiddenPad => Terrain::Pad,
            CellKind::Mindrock => Terrain::Mindrock,
            CellKind::Formwall => Terrain::Formwall,
            CellKind::Floor | CellKind::Wooden | CellKind::Fizzle | CellKind::SpentMagic | CellKind::Firepath => {
                Terrain::Floor
            }
        }
    }

    #[inline]
    pub fn partition(self, side: Direction) -> Option<Partition> {
        let kinds = [None, Some(Partition::Wall), Some(Partition::OpenDoor), Some(Partition::ShutDoor)];
        if self.is_wooden() { kinds[usize::from(self.detail >> (2 * side as u8) & 3)] } else { None }
    }

    /// Whether a partition bars this side.
    pub fn is_shut_at(self, side: Direction) -> bool {
        matches!(self.partition(side), Some(Partition::Wall | Partition::ShutDoor))
    }

    /// Whether a step can end here, and stay on this floor.
    pub fn can_be_entered_from(self, side: Direction) -> bool {
        matches!(self.terrain(), Terrain::Floor | Terrain::OpenDoor | Terrain::Pad | Terrain::Mindrock)
            && !self.is_shut_at(side)
    }

    /// The side of the wall that a shelf is on.
    pub fn shelf_side(self) -> Option<Direction> {
        self.feature_side().filter(|_| self.kind() == CellKind::Shelf)
    }

    /// The corners that stand for a shelf's upper board and its lower one.
    pub fn shelf_corners(self) -> Option<[u8; 2]> {
        self.shelf_side().map(Direction::corners)
    }
}
