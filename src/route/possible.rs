//! Every state that each cell of one tower may be in.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::change::Change;
use crate::game::world::{CELL_BYTES, Cell, Map};

pub(super) struct Possible {
    /// Each cell at the start, by half its map index. Whoever stands in a cell is taken to move or die.
    first: Vec<Cell>,
    /// For each cell that can change, its place in `changing` plus one.
    links: Vec<u16>,
    changing: Vec<Changing>,
    /// How many changes of a state have been tried.
    pub work: u64,
}

/// The changes that a party can make to one cell, and every state that they give in any order.
#[derive(Default)]
struct Changing {
    changes: Vec<Change>,
    states: Vec<Cell>,
}

impl Possible {
    pub fn new(map: &Map) -> Self {
        let cells = (0..map.room()).filter_map(|cell| map.cell_at(cell * CELL_BYTES));
        let first = Vec::from_iter(cells.map(Cell::without_contents));
        Self { links: vec![0; first.len()], first, changing: Vec::new(), work: 0 }
    }

    /// How many cells there is room for.
    pub fn len(&self) -> usize {
        self.first.len()
    }

    /// The states of the cell at a map index. There are none outside the map.
    #[inline]
    pub fn states(&self, index: usize) -> &[Cell] {
        let cell = index / CELL_BYTES;
        match self.links.get(cell) {
            None => &[],
            Some(0) => &self.first[cell..=cell],
            Some(link) => &self.changing[usize::from(*link) - 1].states,
        }
    }

    /// Allows a change of a cell from now on, and returns whether that gives the cell a new state.
    pub fn allow(&mut self, index: usize, change: Change) -> bool {
        let Some(link) = self.links.get_mut(index / CELL_BYTES) else { return false };
        if *link == 0 {
            self.changing.push(Changing { states: vec![self.first[index / CELL_BYTES]], ..Changing::default() });
            *link = self.changing.len() as u16;
        }
        let Changing { changes, states } = &mut self.changing[usize::from(*link) - 1];
        if changes.contains(&change) {
            return false;
        }
        changes.push(change);
        let mut all: IndexSet<Cell, FxBuildHasher> = states.iter().copied().collect();
        let mut done = 0;
        while let Some(&state) = all.get_index(done) {
            done += 1;
            all.extend(changes.iter().map(|change| change.apply(state)));
        }
        self.work += (done * changes.len()) as u64;
        let has_grown = all.len() > states.len();
        *states = all.into_iter().collect();
        has_grown
    }
}
