//! Where a build keeps the routines that move a party and work its doors, switches, pads and sockets.

use std::collections::BTreeMap;

use QuestSymbol::*;

/// A routine that the proof of the quest's rules runs, or replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum QuestSymbol {
    Step,
    Click,
    End,
    /// Packs a tower's monsters away when the party leaves.
    LeaveTower,
    /// One of the routines that only draw.
    Drawing(u8),
}

impl QuestSymbol {
    /// The routine's description, for messages.
    pub fn title(self) -> &'static str {
        match self {
            Step => "routine that takes a step",
            Click => "routine for doors, switches and sockets",
            End => "routine that ends the game",
            LeaveTower => "routine that leaves a tower",
            Drawing(_) => "routines that draw the quest",
        }
    }

    /// Every routine that the Amiga releases have.
    pub fn all() -> impl Iterator<Item = Self> {
        ADDRESSES.iter().map(|(symbol, _)| *symbol)
    }
}

/// The addresses in one column of [`ADDRESSES`].
pub(super) fn addresses(column: Option<usize>) -> BTreeMap<QuestSymbol, u32> {
    let in_column = ADDRESSES.iter().filter_map(|(symbol, addresses)| Some((*symbol, addresses[column?])));
    in_column.filter(|(_, address)| *address != ABSENT).collect()
}

const ABSENT: u32 = 0;

/// Run-time addresses in SPS 439 and 1927, in SPS 102, in SPS 43, and in the demo.
#[rustfmt::skip]
const ADDRESSES: [(QuestSymbol, [u32; 4]); 12] = [
    (Step,       [0x6DFC, 0x6E6A, 0x7ACA, 0x1_7200]),
    (Click,      [0x5894, 0x58E6, 0x6536, 0x1_7204]),
    (End,        [0x751A, 0x7594, 0x81A2, 0x1_7208]),
    (LeaveTower, [0x7974, 0x79F6, 0x8614, ABSENT]),
    (Drawing(0), [0x6DA2, 0x6E10, 0x7A70, ABSENT]),
    (Drawing(1), [0x7B50, 0x7BD2, 0x8894, ABSENT]),
    (Drawing(2), [0x5D40, 0x5D92, 0x6962, ABSENT]),
    (Drawing(3), [0x6C42, 0x6CB0, 0x790E, ABSENT]),
    (Drawing(4), [0xCF96, 0xD036, 0xD9B4, ABSENT]),
    (Drawing(5), [0xD088, 0xD12A, 0xDA68, ABSENT]),
    (Drawing(6), [0x1DBC, 0x1DE6, 0x222A, ABSENT]),
    (Drawing(7), [0x7FF8, 0x8090, 0x8D52, ABSENT]),
];
