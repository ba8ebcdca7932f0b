//! One tower's monsters or items, as the user knew them and as they are now.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Code, Term, message};
use crate::diff::Pairing;
use crate::edit::changes::{Action, TableEdit, Was};
use crate::edit::row_ids::State;
use crate::game::{Condition, FOLLOWER, Row, Table, rows_described};
use crate::text::{Mistake, list_with};

pub struct Group<'a> {
    pub table: &'static Table,
    pub tower: usize,
    /// The copy whose slots the user means.
    pub known_state: State<'a>,
    pub known: Vec<Row<'a>>,
    pub present: Vec<Row<'a>>,
    /// For each present row, its slot among the known ones.
    pub known_slots: Pairing,
    /// Whether a patch or a raw block has replaced the rows.
    is_replaced: bool,
    /// The present slots of the rows that earlier edits added, oldest first.
    added_earlier: Vec<usize>,
    /// How many rows the entries so far add.
    pub added: usize,
    /// The slot that was written for each row that an entry has been found to mean.
    claims: HashMap<Found, Option<usize>>,
    /// The slots that a sheet's lines have given so far.
    slots_of_lines: HashSet<usize>,
}

/// The row that an entry means.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Found {
    /// The slot that the row has now.
    At(usize),
    /// An earlier edit has removed the row that had this slot.
    Removed(usize),
}

impl<'a> Group<'a> {
    pub fn new(table: &'static Table, tower: usize, known_state: State<'a>, now: State<'a>) -> Self {
        let [known, present] = [known_state, now].map(|state| table.rows_in(state.game, Some(tower)));
        let mut known_slots = now.ids.pairing_with(known_state.ids, table, tower, [known.len(), present.len()]);
        let is_replaced = now.ids.is_guessed_since(known_state.ids, table, tower);
        for (row, slot) in present.iter().zip(&mut known_slots).filter(|_| is_replaced) {
            slot.take_if(|slot| !table.is_recognisable(&known[*slot], row));
        }
        let mut added_earlier = Vec::from_iter((0..present.len()).filter(|slot| known_slots[*slot].is_none()));
        added_earlier.sort_by_key(|slot| now.ids.id(table, Some(tower), *slot));
        Self {
            table,
            tower,
            known_state,
            known,
            present,
            known_slots,
            is_replaced,
            added_earlier,
            added: 0,
            claims: HashMap::new(),
            slots_of_lines: HashSet::new(),
        }
    }

    pub fn tower_name(&self) -> String {
        self.known_state.game.edition().towers()[self.tower].to_string()
    }

    /// Where a known row is now. `None` if raw bytes have replaced it.
    fn follow(&self, slot: usize) -> Option<Found> {
        let present = self.known_slots.iter().position(|known| *known == Some(slot));
        present.map(Found::At).or((!self.is_replaced).then_some(Found::Removed(slot)))
    }

    /// The row as the user knew it, or as it is now if an earlier edit added it.
    pub fn row_as_known(&self, found: Found) -> Option<&Row<'a>> {
        match found {
            Found::At(slot) => {
                self.known_slots.get(slot)?.map_or(self.present.get(slot), |known| self.known.get(known))
            }
            Found::Removed(slot) => self.known.get(slot),
        }
    }

    /// The row in a slot. The slots after the last known one count this file's new rows, or else those of earlier
    /// edits.
    pub fn by_slot(&self, slot: usize) -> Result<Found, Mistake> {
        if let Some(found) = self.claimed_by(slot) {
            return Ok(found);
        }
        let earlier = self.added_earlier.len();
        let found = match slot.checked_sub(self.known.len()) {
            None => self.follow(slot),
            Some(new) if new < self.added => Some(Found::At(self.present.len() + new)),
            Some(new) if new < earlier => Some(Found::At(self.added_earlier[new])).filter(|_| !self.is_replaced),
            Some(new) if new - earlier < self.added => Some(Found::At(self.present.len() + new - earlier)),
            Some(_) => Some(Found::At(slot)),
        };
        found.ok_or_else(|| {
            let cause = format!(
                "an earlier edit has replaced the {} of {}, so it is not known which one slot {slot} means",
                self.table.name,
                self.tower_name()
            );
            Mistake::of(Code::Ambiguous, cause, "describe the row with `was`, or apply this edit to the patched copy")
        })
    }

    /// The row that an entry's `was` describes: the one in `slot` if it fits, or else the only one that does.
    pub fn by_description(&mut self, slot: Option<usize>, was: &Was, edit: &TableEdit) -> Result<Found, Mistake> {
        let numbers = |rows| Vec::from_iter(rows_described(&was.description, rows).iter().map(|row| row.number));
        let known = numbers(&self.known);
        let in_its_slot = slot.filter(|slot| known.contains(slot)).and_then(|slot| self.follow(slot));
        let found = match self.among_twins(slot, was, in_its_slot, edit).or(in_its_slot) {
            Some(found) => found,
            // The entry may have been made from the result of the earlier edits.
            None => match numbers(&self.present) {
                present if let Some(slot) = slot.filter(|slot| present.contains(slot)) => Found::At(slot),
                present => self.the_only(slot, was, &known, &present)?,
            },
        };
        // A TOML file may have several entries for one slot. In a sheet, the second is a copied row.
        let is_copied = edit.is_from_a_sheet() && slot.is_some_and(|slot| !self.slots_of_lines.insert(slot));
        // A sheet's unedited row changes nothing, and so leaves each of its twins free for an edited one.
        let has_twins = was.description.len() > self.table.identifying_columns().len();
        let claimant =
            if edit.is_unedited_sheet_row() && has_twins { None } else { self.claims.insert(found, slot).flatten() };
        match claimant.filter(|other| slot.is_some_and(|slot| slot != *other)).or(slot.filter(|_| is_copied)) {
            Some(other) => {
                let cause = format!(
                    "this describes the same {} of {} as the entry for slot {other}",
                    self.table.row_name,
                    self.tower_name()
                );
                Err(Mistake::of(Code::Duplicate, cause, "keep one of them; to add a row, leave its slot out"))
            }
            None => Ok(found),
        }
    }

    /// Chooses among the members of a team that differ only in their places in it, which shift just as slots do.
    ///
    /// A diff cannot tell which of them was removed, so a removal takes one that no earlier edit has changed.
    fn among_twins(
        &self,
        slot: Option<usize>,
        was: &Was,
        in_its_slot: Option<Found>,
        edit: &TableEdit,
    ) -> Option<Found> {
        let place = was.description.iter().find(|condition| condition.column.name == FOLLOWER)?;
        if let Some(found) = self.claimed_by(slot?) {
            return Some(found);
        }
        // A leader and its followers are not alike in how they move.
        if self.table.identifying_columns()[1..].iter().any(|column| edit.get(column.name).is_some()) {
            return None;
        }
        let is_free = |found: &Found| !self.claims.contains_key(found);
        let is_twin = |row: &&Row<'_>| {
            was.description.iter().all(|each| each.column == place.column || each.holds_as_listed(row))
        };
        match in_its_slot.filter(is_free) {
            Some(Found::At(own)) if !matches!(edit.action, Action::Remove(_)) || is_twin(&&self.present[own]) => {
                return in_its_slot;
            }
            _ => {}
        }
        let distance =
            |row: &&Row<'_>| place.column.number(row).zip(place.number()).map(|(own, wanted)| own.abs_diff(wanted));
        let twins = self.present.iter().filter(is_twin).filter(|row| is_free(&Found::At(row.number)));
        twins.min_by_key(distance).map(|row| Found::At(row.number))
    }

    /// The row that an earlier entry of this source has described under a slot.
    fn claimed_by(&self, slot: usize) -> Option<Found> {
        self.claims.iter().find(|(_, written)| **written == Some(slot)).map(|(found, _)| *found)
    }

    fn the_only(&self, slot: Option<usize>, was: &Was, known: &[usize], present: &[usize]) -> Result<Found, Mistake> {
        let mut fitting = Vec::from_iter(known.iter().filter_map(|slot| Some((*slot, self.follow(*slot)?))));
        if fitting.is_empty() {
            fitting.extend(present.iter().map(|slot| (*slot, Found::At(*slot))));
        }
        let (Table { name, row_name, .. }, tower) = (self.table, self.tower_name());
        let words = Condition::in_words(&was.description);
        match &fitting[..] {
            [(_, only)] => Ok(*only),
            [] => {
                let instead = slot.and_then(|slot| self.known.get(slot)).and_then(|row| {
                    let column = was.description.iter().find(|condition| !condition.holds_as_listed(row))?.column;
                    let value = column.in_words(row.game, column.listed_number(row).or(column.number(row)));
                    Some(format!("; the {} of slot {} is {value}", column.name, row.number))
                });
                let cause = format!("{tower} has no {row_name} with {words}{}", instead.unwrap_or_default());
                let help = message![
                    "it was removed or changed in this copy, so correct or delete this entry; ",
                    Term::List(name),
                    " lists the rows"
                ];
                Err(Mistake::of(Code::WrongSource, cause, help))
            }
            several => {
                let slots = list_with("and", &Vec::from_iter(several.iter().map(|(slot, _)| slot.to_string())));
                let cause = format!("{words} fits several {name} of {tower}, in slots {slots}");
                Err(Mistake::of(Code::Ambiguous, cause, "give the slot of the one that you mean"))
            }
        }
    }

    /// The only known row that is so described, if there is one.
    pub fn only_known(&self, description: &[Condition]) -> Option<Found> {
        let [only] = rows_described(description, &self.known)[..] else { return None };
        self.follow(only.number)
    }
}
