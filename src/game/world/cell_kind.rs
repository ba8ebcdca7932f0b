//! The kinds of cell, and how each is stored.

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellKind {
    Floor,
    Wall,
    Shelf,
    Sign,
    Switch,
    Socket,
    /// A floor with wooden walls or doors along its sides.
    Wooden,
    Bed,
    Pillar,
    Stairs,
    Door,
    /// A floor on which spells fail.
    Fizzle,
    Pit,
    Pad,
    HiddenPad,
    SpentMagic,
    Firepath,
    Mindrock,
    Formwall,
}

use CellKind::*;

/// Each kind, with its name, and the detail and flags of a new cell of that kind.
const KINDS: [(CellKind, &str, [u8; 2]); 19] = [
    (Floor, "floor", [0, 0]),
    (Wall, "wall", [0, 1]),
    (Shelf, "shelf", [0, 0x81]),
    (Sign, "sign", [1, 0x81]),
    (Switch, "switch", [2, 0x81]),
    (Socket, "socket", [7, 0x81]),
    (Wooden, "wooden", [0, 2]),
    (Bed, "bed", [0, 3]),
    (Pillar, "pillar", [1, 3]),
    (Stairs, "stairs", [0, 4]),
    (Door, "door", [1, 5]),
    (Fizzle, "fizzle", [0, 6]),
    (Pit, "pit", [1, 6]),
    (Pad, "pad", [2, 6]),
    (HiddenPad, "hidden pad", [3, 6]),
    (SpentMagic, "spent magic", [0, 7]),
    (Firepath, "firepath", [1, 7]),
    (Mindrock, "mindrock", [2, 7]),
    (Formwall, "formwall", [3, 7]),
];

impl CellKind {
    pub const NAMES: [&str; KINDS.len()] = {
        let mut names = [""; KINDS.len()];
        let mut index = 0;
        while index < names.len() {
            names[index] = KINDS[index].1;
            index += 1;
        }
        names
    };
    /// The stone walls that have something on one side.
    pub const FEATURES: &[Self] = &[Shelf, Sign, Switch, Socket];
    pub const PADS: &[Self] = &[Pad, HiddenPad];
    /// The kinds that can have a hole in the ceiling, and that a trigger can turn into each other.
    pub const IN_THE_FLOOR: &[Self] = &[Fizzle, Pit, Pad, HiddenPad];

    pub fn numbered(number: usize) -> Option<Self> {
        KINDS.get(number).map(|(kind, ..)| *kind)
    }

    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// The kind of a cell with this detail and these flags.
    #[inline]
    pub(super) fn of(detail: u8, flags: u8) -> Self {
        let variant = usize::from(detail & 3);
        match flags & 7 {
            0 => Floor,
            1 if flags & 0x80 == 0 => Wall,
            1 => Self::FEATURES[variant],
            2 => Wooden,
            3 => [Bed, Pillar][variant & 1],
            4 => Stairs,
            5 => Door,
            6 => Self::IN_THE_FLOOR[variant],
            _ => [SpentMagic, Firepath, Mindrock, Formwall][variant],
        }
    }

    pub(super) fn new_bytes(self) -> [u8; 2] {
        KINDS[self as usize].2
    }
}
