//! One cell of a map: a detail byte, then a byte of flags whose low three bits are its kind.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub detail: u8,
    pub flags: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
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
}

impl Cell {
    pub const HAS_OBJECTS: u8 = 0x40;
    /// Marks an occupied cell. In a stone wall, the bit instead means that the wall has a feature.
    pub const IS_OCCUPIED: u8 = 0x80;
    /// The flag bits that depend on a cell's contents.
    pub const CONTENTS: u8 = Self::HAS_OBJECTS | Self::IS_OCCUPIED;
    const IS_LOCKED: u8 = 0x10;

    const STONE: u8 = 1;
    const WOOD: u8 = 2;

    fn kind(self) -> u8 {
        self.flags & 7
    }

    /// What fills the cell, if nobody can stand there.
    pub fn obstacle(self) -> Option<&'static str> {
        if self.is_stone() { Some("a wall") } else { (self.terrain() == Terrain::Pillar).then_some("a pillar") }
    }

    pub fn is_stone(self) -> bool {
        self.kind() == Self::STONE
    }

    pub fn terrain(self) -> Terrain {
        let low_bits = self.detail & 3;
        let is_odd = self.detail & 1 != 0;
        match self.kind() {
            Self::STONE if self.flags & Self::IS_OCCUPIED == 0 => Terrain::Wall,
            Self::STONE if low_bits == 0 => Terrain::Shelf,
            Self::STONE => Terrain::Fixture,
            3 if is_odd => Terrain::Pillar,
            3 => Terrain::Bed,
            4 if is_odd => Terrain::StairsDown,
            4 => Terrain::StairsUp,
            5 if !is_odd => Terrain::OpenDoor,
            5 if self.flags & Self::IS_LOCKED != 0 => Terrain::LockedDoor,
            5 => Terrain::ShutDoor,
            6 if low_bits == 1 => Terrain::Pit,
            6 if low_bits > 1 => Terrain::Pad,
            7 if low_bits == 2 => Terrain::Mindrock,
            7 if low_bits == 3 => Terrain::Formwall,
            _ => Terrain::Floor,
        }
    }

    pub fn partition(self, side: Direction) -> Option<Partition> {
        let kinds = [None, Some(Partition::Wall), Some(Partition::OpenDoor), Some(Partition::ShutDoor)];
        kinds[usize::from(self.detail >> (2 * side as u8) & 3)].filter(|_| self.kind() == Self::WOOD)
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
        (self.terrain() == Terrain::Shelf).then(|| Direction::from_code(self.flags >> 4))
    }

    /// The corners that stand for a shelf's upper board and its lower one.
    pub fn shelf_corners(self) -> Option<[u8; 2]> {
        self.shelf_side().map(|side| [[1, 0], [3, 1], [2, 3], [0, 2]][side as usize])
    }
}
