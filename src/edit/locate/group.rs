//! One tower's monsters or items, as the user knew them and as they are now.

use std::collections::HashMap;

use crate::diagnostic::{Code, Term, message};
use crate::diff::Pairing;
use crate::edit::changes::Was;
use crate::edit::row_ids::State;
use crate::game::{Condition, Row, Table, rows_described};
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

    /// The row in a slot. The slots after the last known one count this file's new rows, or else those of earlier edits.
    pub fn by_slot(&self, slot: usize) -> Result<Found, Mistake> {
        if let Some((found, _)) = self.claims.iter().find(|(_, written)| **written == Some(slot)) {
            return Ok(*found);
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

    /// The row that `was` describes: the one in `slot` if it fits, or else the only one that does.
    pub fn by_description(&mut self, slot: Option<usize>, was: &Was) -> Result<Found, Mistake> {
        let numbers = |rows| Vec::from_iter(rows_described(&was.description, rows).iter().map(|row| row.number));
        let known = numbers(&self.known);
        let in_its_slot = slot.filter(|slot| known.contains(slot)).and_then(|slot| self.follow(slot));
        let found = match in_its_slot {
            Some(found) => found,
            // The entry may have been made from the result of the earlier edits.
            None => match numbers(&self.present) {
                present if let Some(slot) = slot.filter(|slot| present.contains(slot)) => Found::At(slot),
                present => self.the_only(slot, was, &known, &present)?,
            },
        };
        match *self.claims.entry(found).or_insert(slot) {
            Some(other) if slot.is_some_and(|slot| slot != other) => {
                let cause = format!(
                    "this describes the same {} of {} as the entry for slot {other}",
                    self.table.row_name,
                    self.tower_name()
                );
                Err(Mistake::of(Code::Duplicate, cause, "keep one of them; to add a row, leave its slot out"))
            }
            _ => Ok(found),
        }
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
                let instead = slot.and_then(|slot| self.known.get(slot));
                let instead = instead.map(|row| format!(" (slot {} holds: {})", row.number, row.in_words()));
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
