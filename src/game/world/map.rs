//! A tower's floors and their cells.

use std::fmt;

use indexmap::IndexSet;

use super::bytes::{put_word, word};
use super::{Cell, Direction};
use crate::release::LIST_OFFSET;

pub(crate) const FLOORS: usize = 8;
/// How far east and south a step in each direction goes.
const STEPS: [[i8; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const HEIGHTS: usize = 0x08;
const STARTS: usize = 0x10;
/// Two cells are above each other if their coordinates agree after each floor's shifts are added.
const X_SHIFTS: usize = 0x20;
const Y_SHIFTS: usize = 0x28;
pub(crate) const CELL_BYTES: usize = 2;

/// A cell of a tower. North is toward y = 0, and higher floors are higher up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub floor: u8,
    pub x: u8,
    pub y: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Floor {
    pub number: u8,
    pub width: u8,
    pub height: u8,
    /// The index of the floor's first cell.
    start: usize,
}

/// A tower's map. An *index* is a cell's offset in bytes from the map's first cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Map {
    floors: Vec<Floor>,
    header: Vec<u8>,
    cells: Vec<u8>,
}

impl fmt::Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {}) on floor {}", self.x, self.y, self.floor)
    }
}

impl Position {
    /// The adjacent position. `None` past the first row or column.
    pub fn step(self, direction: Direction) -> Option<Self> {
        let [east, south] = STEPS[direction as usize];
        Some(Self { x: self.x.checked_add_signed(east)?, y: self.y.checked_add_signed(south)?, ..self })
    }

    /// The adjacent position as the game computes it, in bytes that wrap.
    pub fn wrapping_step(self, direction: Direction) -> Self {
        let [east, south] = STEPS[direction as usize];
        Self { x: self.x.wrapping_add_signed(east), y: self.y.wrapping_add_signed(south), ..self }
    }
}

impl Floor {
    pub fn cells(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Every position on the floor, row by row.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Position { floor: self.number, x, y }))
    }

    pub fn size(&self) -> String {
        format!("{}×{}", self.width, self.height)
    }

    fn end(&self) -> usize {
        self.start + CELL_BYTES * self.cells()
    }
}

impl Map {
    /// The size of what comes before the cells.
    pub const HEADER_BYTES: usize = 0x38;

    /// Decodes the map from `tower`, which is all of a tower's stored bytes.
    pub fn from_bytes(tower: &[u8]) -> Self {
        let floor = |number: usize| Floor {
            number: number as u8,
            width: tower[number],
            height: tower[HEIGHTS + number],
            start: word(tower, STARTS + 2 * number).into(),
        };
        let floors = (0..FLOORS).map(floor).filter(|floor| floor.cells() > 0).collect();
        let (header, cells) = tower[..LIST_OFFSET].split_at(Self::HEADER_BYTES);
        Self { floors, header: header.to_vec(), cells: cells.to_vec() }
    }

    /// The floors that are in use.
    pub fn floors(&self) -> &[Floor] {
        &self.floors
    }

    pub fn floor(&self, number: u8) -> Option<Floor> {
        self.floors.iter().copied().find(|floor| floor.number == number)
    }

    /// Whether every floor fits within the space for cells.
    pub fn fits(&self) -> bool {
        self.floors.iter().all(|floor| floor.end() <= self.cells.len())
    }

    /// Whether the floors fit, and each starts where the one below ends, as in every release.
    pub fn is_tidy(&self) -> bool {
        let ends = [0].into_iter().chain(self.floors.iter().map(Floor::end));
        self.fits() && self.floors.iter().zip(ends).all(|(floor, end)| floor.start == end)
    }

    /// The width and the height of a floor; zeros for one that is not in use.
    pub fn size_of(&self, number: u8) -> [u8; 2] {
        self.floor(number).map_or([0; 2], |floor| [floor.width, floor.height])
    }

    /// How many cells all the floors together may have.
    pub fn room(&self) -> usize {
        self.cells.len() / CELL_BYTES
    }

    /// This map with other sizes of floors, packed one after the other. A cell keeps its position, and a new cell is
    /// empty. `None` if the floors do not fit.
    pub fn resized(&self, sizes: [[u8; 2]; FLOORS]) -> Option<Self> {
        let mut bytes = self.to_bytes();
        let mut start = 0;
        for (number, [width, height]) in sizes.into_iter().enumerate() {
            (bytes[number], bytes[HEIGHTS + number]) = (width, height);
            if width > 0 && height > 0 {
                put_word(&mut bytes, STARTS + 2 * number, u16::try_from(start).ok()?);
                start += CELL_BYTES * usize::from(width) * usize::from(height);
            }
        }
        let used = self.floors.iter().map(Floor::end).max().unwrap_or(0).min(self.cells.len());
        bytes[Self::HEADER_BYTES..][..used].fill(0);
        let mut map = Some(Self::from_bytes(&bytes)).filter(Self::fits)?;
        for position in map.floors.clone().into_iter().flat_map(Floor::positions) {
            map.set_cell(position, self.cell(position).unwrap_or(Cell { detail: 0, flags: 0 }));
        }
        Some(map)
    }

    /// Replaces a cell. A position outside the floors is ignored.
    pub fn set_cell(&mut self, position: Position, cell: Cell) {
        self.index(position).into_iter().for_each(|index| self.set_cell_at(index, cell));
    }

    /// Replaces the cell at an index. An index past the space for cells is ignored.
    pub fn set_cell_at(&mut self, index: usize, cell: Cell) {
        if let Some(bytes) = self.cells.get_mut(index..index + CELL_BYTES) {
            bytes.copy_from_slice(&[cell.detail, cell.flags]);
        }
    }

    /// Whether every cell of every floor has two bytes of its own.
    pub fn has_separate_floors(&self) -> bool {
        let is_apart =
            |one: &Floor, other: &Floor| one == other || one.end() <= other.start || other.end() <= one.start;
        let is_sound = |floor: &Floor| {
            floor.start.is_multiple_of(CELL_BYTES) && self.floors.iter().all(|other| is_apart(floor, other))
        };
        self.fits() && self.floors.iter().all(is_sound)
    }

    /// The index that the game computes for x and y on a floor. Original bug (docs/quirks.md#targets-are-not-checked):
    /// a cell past the floor's edge lands in the next row, on the next floor, or outside the map.
    pub fn unchecked_index(&self, floor: u8, [x, y]: [u16; 2]) -> usize {
        let (width, start) = self.floor(floor).map_or((0, 0), |floor| (floor.width, floor.start as u16));
        y.wrapping_mul(width.into()).wrapping_add(x).wrapping_mul(2).wrapping_add(start).into()
    }

    /// The position straight above or below `position` on another floor. It may be off that floor.
    pub fn straight_to(&self, floor: u8, position: Position) -> Position {
        let shifted = |coordinate: u8, shifts: usize| {
            let shift = |floor: u8| self.header[shifts + usize::from(floor) % FLOORS];
            coordinate.wrapping_add(shift(position.floor)).wrapping_sub(shift(floor))
        };
        Position { floor, x: shifted(position.x, X_SHIFTS), y: shifted(position.y, Y_SHIFTS) }
    }

    /// Every cell with its position, floor by floor and row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Position, Cell)> {
        let places = self.floors.iter().flat_map(|floor| floor.positions().zip((floor.start..).step_by(CELL_BYTES)));
        places.filter_map(|(position, index)| Some((position, self.cell_at(index)?)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.header[..], &self.cells].concat()
    }

    /// Whether this is the `stock` map with its floor sizes overwritten. A mod that resized floors would move them too.
    pub fn is_overwritten(&self, stock: &Self) -> bool {
        self.floors != stock.floors && self.header.get(STARTS..) == stock.header.get(STARTS..)
    }

    pub fn index(&self, position: Position) -> Option<usize> {
        let floor = self.floor(position.floor).filter(|floor| position.x < floor.width && position.y < floor.height)?;
        Some(floor.start + CELL_BYTES * (usize::from(position.y) * usize::from(floor.width) + usize::from(position.x)))
    }

    pub fn position(&self, index: usize) -> Option<Position> {
        let holds = |floor: &&Floor| (floor.start..floor.end()).contains(&index);
        let floor = self.floors.iter().find(holds).filter(|floor| (index - floor.start).is_multiple_of(CELL_BYTES))?;
        let cell = (index - floor.start) / CELL_BYTES;
        let width = usize::from(floor.width);
        Some(Position { floor: floor.number, x: (cell % width) as u8, y: (cell / width) as u8 })
    }

    /// The cell at a position. `None` outside the floors, which the game treats as wall.
    pub fn cell(&self, position: Position) -> Option<Cell> {
        self.cell_at(self.index(position)?)
    }

    /// The cell at an index. `None` past the space for cells.
    pub fn cell_at(&self, index: usize) -> Option<Cell> {
        self.cells.get(index..)?.first_chunk().map(|&[detail, flags]| Cell { detail, flags })
    }

    /// The cells of one floor reachable without opening a door, nearest first. A shelf is left by its open side.
    pub fn walk_from(&self, start: Position) -> IndexSet<Position> {
        let mut reached = IndexSet::from([start]);
        let mut done = 0;
        while let Some(&from) = reached.get_index(done) {
            done += 1;
            let Some(cell) = self.cell(from) else { continue };
            for side in Direction::ALL.into_iter().filter(|side| cell.shelf_side().is_none_or(|only| only == *side)) {
                let can_enter =
                    |to: &Position| self.cell(*to).is_some_and(|next| next.can_be_entered_from(side.opposite()));
                reached.extend(from.step(side).filter(|to| !cell.is_shut_at(side) && can_enter(to)));
            }
        }
        reached
    }

    /// The offset of a cell's flags from the start of its tower.
    pub fn flags_offset(&self, position: Position) -> Option<usize> {
        self.index(position).map(|index| Self::HEADER_BYTES + index + 1)
    }

    /// The name and the value of the coordinate that puts a position outside the map.
    pub fn coordinate_outside(&self, position: Position) -> (&'static str, u8) {
        match self.floor(position.floor) {
            None => ("floor", position.floor),
            Some(floor) if position.y >= floor.height => ("y", position.y),
            Some(_) => ("x", position.x),
        }
    }

    /// The cause and the help for a position that is outside the map.
    pub fn why_outside(&self, position: Position) -> (String, String) {
        match self.floor(position.floor) {
            Some(floor) => (
                format!("{position} is off that floor, which is {}", floor.size()),
                format!("give x from 0 to {}, and y from 0 to {}", floor.width - 1, floor.height - 1),
            ),
            None if self.floors.is_empty() => ("the tower has no map".to_owned(), "choose another".to_owned()),
            None => {
                let numbers: Vec<String> = self.floors.iter().map(|floor| floor.number.to_string()).collect();
                (format!("the tower has no floor {}", position.floor), format!("choose one of {}", numbers.join(", ")))
            }
        }
    }
}
