//! Stable ids for monsters and items, which last for the whole draft even as other rows are added or removed.

use std::collections::HashMap;

use crate::diff::{Pairing, guess_pairing};
use crate::game::{Game, TABLES, Table};

/// One state of a draft: the game, and the ids of its rows.
#[derive(Clone, Copy)]
pub struct State<'a> {
    pub game: &'a Game,
    pub ids: &'a RowIds,
}

/// How one source of edits reordered a tower's rows.
#[derive(Debug)]
pub struct Reordering {
    pub table: &'static Table,
    pub tower: usize,
    /// For each slot, the slot that its row had before. A number past the earlier rows stands for a new row.
    pub order: Vec<usize>,
}

/// The id of each row. An original row's id is its original slot. An added row gets a higher id, never used before.
#[derive(Clone, Debug, Default)]
pub struct RowIds {
    /// The ids by table and tower, only for groups whose rows have changed.
    groups: HashMap<(&'static str, usize), Group>,
}

#[derive(Clone, Debug)]
struct Group {
    /// The id of the row in each slot.
    ids: Vec<usize>,
    next_id: usize,
    /// How often the rows were replaced as raw bytes, so that their ids had to be guessed.
    guesses: usize,
}

impl RowIds {
    /// Tracks the rows from `before` to `after`. Where no reordering is given, as after a binary patch, the most
    /// similar rows are assumed to be the same.
    pub fn follow(&mut self, before: &Game, after: &Game, reorderings: &[Reordering]) {
        for table in TABLES.iter().filter(|table| table.has_slots()) {
            for (old_tower, new_tower) in before.world().towers.iter().zip(&after.world().towers) {
                let [old, new] = [table.rows_of(before, Some(old_tower)), table.rows_of(after, Some(new_tower))];
                let known = reorderings.iter().find(|known| known.table == *table && known.tower == old_tower.number);
                let known = known.filter(|known| known.order.len() == new.len());
                let pairing = match known {
                    Some(known) => {
                        known.order.iter().map(|slot| Some(*slot).filter(|slot| *slot < old.len())).collect()
                    }
                    None if old.iter().map(|row| row.record).eq(new.iter().map(|row| row.record)) => continue,
                    None => guess_pairing(table, &old, &new),
                };
                let untouched = || Group { ids: (0..old.len()).collect(), next_id: old.len(), guesses: 0 };
                let group = self.groups.entry((table.name, old_tower.number)).or_insert_with(untouched);
                group.follow(&pairing);
                group.guesses += usize::from(known.is_none());
            }
        }
    }

    /// The id of the row with this number. In a table without slots, that is the number itself.
    pub fn id(&self, table: &Table, tower: Option<usize>, number: usize) -> usize {
        let group = tower.and_then(|tower| self.groups.get(&(table.name, tower)));
        group.and_then(|group| group.ids.get(number).copied()).unwrap_or(number)
    }

    /// Whether a tower's rows were replaced as raw bytes since an `earlier` state of the same draft.
    pub fn is_guessed_since(&self, earlier: &Self, table: &Table, tower: usize) -> bool {
        let guesses = |state: &Self| state.groups.get(&(table.name, tower)).map_or(0, |group| group.guesses);
        guesses(self) > guesses(earlier)
    }

    /// The slot that each of a tower's rows has in an `other` state of the same draft. `counts` has the number of rows
    /// in that state and in this one.
    pub fn pairing_with(&self, other: &Self, table: &Table, tower: usize, counts: [usize; 2]) -> Pairing {
        let ids = |state: &Self, count: usize| match state.groups.get(&(table.name, tower)) {
            Some(group) => group.ids.clone(),
            None => (0..count).collect(),
        };
        let other_slots: HashMap<usize, usize> = ids(other, counts[0]).into_iter().zip(0..counts[0]).collect();
        ids(self, counts[1]).iter().map(|id| other_slots.get(id).copied()).collect()
    }
}

impl Group {
    fn follow(&mut self, pairing: &Pairing) {
        let former = std::mem::take(&mut self.ids);
        for slot in pairing {
            let id = slot.and_then(|slot| former.get(slot).copied()).unwrap_or_else(|| {
                self.next_id += 1;
                self.next_id - 1
            });
            self.ids.push(id);
        }
    }
}
