//! Every outcome of one blow under the game's generator, worked out once and then looked up.

use rustc_hash::FxHashMap;

use super::{ModelKey, Opposed};
use crate::classic::Generator;

/// The number of tables, of 1 KiB each, past which a cache is emptied.
const MOST_TABLES: usize = 4096;

/// For each state of the generator: the blow's damage, and the generator after it.
#[derive(Debug)]
struct BlowTable([(u16, Generator); 256]);

/// One law's tables. Fighters that differ only in what a blow ignores share a table.
#[derive(Debug, Default)]
pub struct BlowTables {
    numbers: FxHashMap<ModelKey, TableNumber>,
    tables: Vec<BlowTable>,
}

/// Says which of the [`BlowTables`] is meant, until they are next [trimmed](BlowTables::trim).
#[derive(Clone, Copy, Debug)]
pub struct TableNumber(u16);

impl BlowTables {
    pub fn find(&mut self, blow: &Opposed<'_>) -> TableNumber {
        *self.numbers.entry(blow.key()).or_insert_with(|| {
            self.tables.push(BlowTable(std::array::from_fn(|state| {
                let mut generator = Generator::new(state as u8);
                (blow.strike(&mut generator).unwrap_or(0), generator)
            })));
            TableNumber(self.tables.len() as u16 - 1)
        })
    }

    /// A blow's damage, and the generator after it.
    #[inline]
    pub fn strike(&self, number: TableNumber, generator: Generator) -> (u16, Generator) {
        self.tables[usize::from(number.0)].0[usize::from(generator.state())]
    }

    /// Empties the cache if it is full.
    pub fn trim(&mut self) {
        if self.tables.len() >= MOST_TABLES {
            self.numbers.clear();
            self.tables.clear();
        }
    }
}
