//! Each way in which the game changes a cell.

use crate::game::world::{Cell, CellKind, Direction, Partition};

/// A change of one cell. The game makes most of them whatever the cell is, which is how its puzzles work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// Keeps some bits of the cell's word, and then flips some.
    Bits {
        keep: u16,
        flip: u16,
    },
    Remove,
    ToggleWall,
    CreateWall,
    CreatePillar,
    TurnWall,
    TurnWood,
    ShutUnlessOccupied,
    /// The number is the direction of the party's step, which the game does not reduce to two bits.
    WallWithSwitch(u8),
    /// Opens or shuts a large door that is not locked.
    WorkDoor,
    WorkWoodenDoor(Direction),
    UseKey(u8),
    /// What Magelock does to a locked door.
    Unlock,
    /// What a common key does to a locked door.
    UnlockWood,
    Dispel,
}

const KIND: u16 = Cell::BASIC_KIND as u16;
/// The basic kind of pads, pits and floors on which spells fizzle.
const IN_THE_FLOOR: u16 = 6;
const DETAIL: u16 = 0xFF00;
const SHUT: u16 = 0x0100;

impl Change {
    pub const CLEAR: Self = Self::replace(DETAIL | KIND, 0);
    pub const OPEN: Self = Self::replace(SHUT, 0);
    pub const SHUT: Self = Self::set(SHUT);
    pub const TOGGLE_PILLAR: Self = Self::Bits { keep: !DETAIL, flip: 0x0103 };
    pub const PUT_PILLAR: Self = Self::replace(DETAIL | KIND, 0x0103);
    pub const REVEAL_PAD: Self = Self::set(IN_THE_FLOOR);
    pub const TOGGLE_PAD: Self = Self::flip(IN_THE_FLOOR);
    pub const SWAP_PIT_AND_PAD: Self = Self::flip(0x0300);
    /// Moves a switch's lever, and fills or empties a socket.
    pub const TOGGLE_FEATURE: Self = Self::flip(0x0400);
    pub const OCCUPY: Self = Self::set(Cell::IS_OCCUPIED as u16);
    pub const VACATE: Self = Self::replace(Cell::IS_OCCUPIED as u16, 0);
    pub const TOGGLE_LOCK: Self = Self::flip(Cell::IS_LOCKED as u16);
    /// A hidden pad with trigger 12.
    pub const BECOME_PAD: Self = Self::replace(!(Cell::HAS_OBJECTS as u16), 0x6306);

    pub const fn replace(mask: u16, bits: u16) -> Self {
        Self::Bits { keep: !mask, flip: bits }
    }

    pub const fn set(bits: u16) -> Self {
        Self::replace(bits, bits)
    }

    const fn flip(bits: u16) -> Self {
        Self::Bits { keep: u16::MAX, flip: bits }
    }

    /// Makes the cell the pad or the pit that has this detail.
    pub const fn create_pad(detail: u8) -> Self {
        Self::replace(DETAIL | KIND, (detail as u16) << 8 | IN_THE_FLOOR)
    }

    pub fn apply(self, cell: Cell) -> Cell {
        let Cell { detail, flags } = cell;
        let is_occupied = flags & Cell::IS_OCCUPIED != 0;
        let is_wooden = cell.is_wooden();
        let is_plain_door = cell.kind() == CellKind::Door && cell.key().is_none();
        let obeys_a_hand = detail & Cell::OBEYS_ONLY_SWITCHES == 0;
        let unlocked = Cell { detail, flags: flags & !Cell::IS_LOCKED };
        match self {
            Self::Bits { keep, flip } => Cell::from_word(cell.word() & keep ^ flip),
            Self::Remove if cell.is_stone() => Cell { detail, flags: flags & (Cell::HAS_OBJECTS | Cell::IS_CONCEALED) },
            Self::Remove => Cell { detail, flags: flags & !Cell::BASIC_KIND },
            Self::ToggleWall if !is_occupied => Cell { detail: 0, flags: flags & !6 ^ 1 },
            Self::CreateWall => Self::ToggleWall.apply(Self::Remove.apply(cell)),
            Self::CreatePillar => Self::TOGGLE_PILLAR.apply(Self::Remove.apply(cell)),
            Self::TurnWall => Cell { detail, flags: flags & !Cell::SIDE | flags.wrapping_add(0x10) & Cell::SIDE },
            Self::TurnWood => Cell { detail: detail.rotate_right(2), flags },
            Self::ShutUnlessOccupied if !is_occupied => Self::SHUT.apply(cell),
            Self::WallWithSwitch(direction) if !is_wooden => {
                Cell { detail: 0x4A, flags: flags & Cell::HAS_OBJECTS | 0x81 | direction << 4 }
            }
            Self::WorkDoor if is_plain_door && obeys_a_hand && !cell.is_locked() => Self::flip(SHUT).apply(cell),
            Self::WorkWoodenDoor(side) if has_wooden_door(cell, side) && !cell.is_locked() => {
                Cell { detail: detail ^ 1 << (2 * side as u8), flags }
            }
            Self::UseKey(key) if cell.key() == Some(key) && obeys_a_hand => {
                Cell { detail: detail & 0x0F, flags: flags ^ Cell::IS_LOCKED }
            }
            Self::Unlock if is_wooden || is_plain_door => unlocked,
            Self::UnlockWood if is_wooden => unlocked,
            Self::Dispel if flags & Cell::BASIC_KIND == 7 => Self::CLEAR.apply(cell),
            _ => cell,
        }
    }
}

pub(super) fn has_wooden_door(cell: Cell, side: Direction) -> bool {
    matches!(cell.partition(side), Some(Partition::OpenDoor | Partition::ShutDoor))
}
