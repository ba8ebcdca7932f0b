//! Where each row of the quest's tables has its bytes.

use super::Control;
use crate::release::{ACTION_BYTES, Layout, Resource};

/// A table of the quest. Each has a fixed set of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum QuestTable {
    Switches,
    Triggers,
    Entrances,
    Gems,
    FixedCells,
}

/// A way from one tower to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    /// Into the tower.
    In,
    /// From the tower to the Keep.
    Out,
    /// In the Extended Levels, from the tower to the one before it, and to the one after it.
    Back,
    Onward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gem {
    Bluish,
    Tan,
}

/// The cells that the game's code names.
pub(crate) const FIXED_CELLS: [Resource; 9] = [
    Resource::SerpentCrystalCell,
    Resource::ChaosCrystalCell,
    Resource::EntropyCell,
    Resource::DragonCrystalCell,
    Resource::SecondDragonCrystalCell,
    Resource::MoonCrystalCell,
    Resource::SecondMoonCrystalCell,
    Resource::WoodTrapCell,
    Resource::SecondWoodTrapCell,
];
pub(crate) const FIXED_CELL_NAMES: [&str; FIXED_CELLS.len()] = [
    "serpent crystal",
    "chaos crystal",
    "entropy",
    "dragon crystal",
    "dragon crystal 2",
    "moon crystal",
    "moon crystal 2",
    "wood trap 1",
    "wood trap 2",
];

/// The size of two cells, as x, y, x, y.
pub(super) const PAIR_BYTES: usize = 4;
/// Where the Extended Levels' entrances have their floors.
const FLOORS_OF_ENTRANCES: usize = 7 * PAIR_BYTES;

impl Way {
    pub const NAMES: [&str; 4] = ["in", "out", "back", "onward"];
    pub const ALL: [Self; 4] = [Self::In, Self::Out, Self::Back, Self::Onward];

    /// The tower in which a party arrives by this way of `tower`.
    pub fn destination(self, tower: usize) -> usize {
        match self {
            Self::In => tower,
            Self::Out => 0,
            Self::Back => tower.saturating_sub(1),
            Self::Onward => tower + 1,
        }
    }
}

impl Gem {
    pub const NAMES: [&str; 2] = ["bluish", "tan"];
}

impl QuestTable {
    pub fn of(control: Control) -> Self {
        if control == Control::Switch { Self::Switches } else { Self::Triggers }
    }

    /// The part of a file that holds the table, or its first part.
    pub fn resource(self) -> Resource {
        match self {
            Self::Switches => Resource::Switches,
            Self::Triggers => Resource::Triggers,
            Self::Entrances => Resource::Entrances,
            Self::Gems => Resource::TanGem,
            Self::FixedCells => Resource::SerpentCrystalCell,
        }
    }

    /// Every row's number is below this.
    pub fn numbers(self) -> usize {
        match self {
            Self::Switches => Control::Switch.slots(),
            Self::Triggers => Control::Trigger.slots(),
            Self::Entrances => Way::ALL.len(),
            Self::Gems => Gem::NAMES.len(),
            Self::FixedCells => FIXED_CELLS.len(),
        }
    }

    /// The file offset of each of a row's values. `None` if the copy has no such row.
    ///
    /// An entrance has two cells and then a floor, except that the way in always leads to floor 0.
    pub fn offsets(self, layout: &Layout, tower: usize, number: usize) -> Option<Vec<usize>> {
        let start = |resource| Some(layout.table(resource)?.start);
        let pair = |resource, row: usize| Some((start(resource)? + row * PAIR_BYTES..).take(PAIR_BYTES));
        let is_a_row = layout.edition().has_towers_in_a_row();
        let in_a_row = |row| {
            Some(pair(Resource::Entrances, row)?.chain([start(Resource::Entrances)? + FLOORS_OF_ENTRANCES + row]))
        };
        if number >= self.numbers() {
            return None;
        }
        Some(match self {
            Self::Switches | Self::Triggers => (start(self.resource())?
                + (tower * self.numbers() + number) * ACTION_BYTES..)
                .take(ACTION_BYTES)
                .collect(),
            Self::Entrances => match Way::ALL[number] {
                Way::In if !is_a_row => pair(Resource::Entrances, tower)?.collect(),
                Way::Out if !is_a_row && tower > 0 => {
                    pair(Resource::Returns, tower)?.chain([start(Resource::ReturnFloors)? + tower]).collect()
                }
                Way::Back if is_a_row && tower > 0 => in_a_row(2 * tower)?.collect(),
                Way::Onward if is_a_row && tower + 1 < layout.edition().towers().len() => {
                    in_a_row(2 * tower + 1)?.collect()
                }
                _ => return None,
            },
            Self::Gems => pair([Resource::BluishGem, Resource::TanGem][number], tower)?.collect(),
            // The code has x and y as words, whose high bytes no map needs.
            Self::FixedCells => start(FIXED_CELLS[number]).map(|start| vec![start + 1, start + 3])?,
        })
    }
}
