//! Places, moves, changes and removes the objects that lie in the towers.

use std::ops::Range;

use super::WorldEdits;
use super::entry::{Entry, Rows, in_slot};
use crate::diagnostic::{Code, Term, message};
use crate::game::ITEMS;
use crate::game::world::{Item, Tower};
use crate::text::{Mistake, Placed, plural};

const PLACE: [&str; 3] = ["floor", "x", "y"];
/// Two names of one column.
const OBJECT: [&str; 2] = ["object", "code"];

impl WorldEdits<'_> {
    pub(super) fn edit_items(&mut self, mut entry: Entry<'_>) -> Result<(), Mistake> {
        self.require(&ITEMS)?;
        let selection = entry.select(self.game, &ITEMS, &[&PLACE[..], &OBJECT].concat())?;
        let tower = selection.towers.start;
        match selection.rows {
            Rows::Slot(slot, span) => {
                let item = in_slot(&ITEMS, &self.towers[tower], &self.items[tower], slot).at(&span)?;
                if !selection.is_removal {
                    return self.change_named_item(tower, slot, item, &entry);
                }
                self.named(&ITEMS, tower, slot).require_match(&item, &entry.pairs)?;
                self.items[tower][slot] = None;
                Ok(())
            }
            Rows::New => {
                let object = OBJECT.into_iter().find(|key| entry.sets(key)).unwrap_or(OBJECT[0]);
                entry.require(&[&PLACE[..], &[object]].concat(), "a new item")?;
                let slot = self.items[tower].len();
                self.items[tower].push(None);
                self.change_named_item(tower, slot, Item { count: 1, ..Item::default() }, &entry)
            }
            Rows::Every if selection.is_removal => self.remove_items(selection.towers, &entry),
            Rows::Every => self.change_every_item(selection.towers, &entry),
        }
    }

    /// The items of these towers, each with its tower and slot.
    fn items_of(&self, towers: Range<usize>) -> Vec<(usize, usize, Item)> {
        let of_tower = |tower: usize| {
            self.items[tower].iter().enumerate().filter_map(move |(slot, item)| Some((tower, slot, (*item)?)))
        };
        towers.flat_map(of_tower).collect()
    }

    fn change_named_item(&mut self, tower: usize, slot: usize, before: Item, entry: &Entry<'_>) -> Result<(), Mistake> {
        let mut item = before;
        self.named(&ITEMS, tower, slot).assign(&mut item, &entry.pairs)?;
        let is_replaced = before.position.is_some() && item.position != before.position && item.code != before.code;
        if entry.is_from_a_sheet() && is_replaced {
            self.note_stale_sheet(&ITEMS, tower);
        }
        self.items[tower][slot] = Some(placed(item, before, &self.towers[tower], entry)?);
        Ok(())
    }

    fn change_every_item(&mut self, towers: Range<usize>, entry: &Entry<'_>) -> Result<(), Mistake> {
        let items = self.items_of(towers);
        self.note_many(&ITEMS, entry, items.len());
        for (tower, slot, before) in items {
            let mut item = before;
            self.one_of_many(&ITEMS, tower, slot).assign(&mut item, &entry.pairs)?;
            self.items[tower][slot] = Some(placed(item, before, &self.towers[tower], entry)?);
        }
        Ok(())
    }

    /// The other keys narrow it. Of the same object in one cell, only the topmost goes.
    fn remove_items(&mut self, towers: Range<usize>, entry: &Entry<'_>) -> Result<(), Mistake> {
        let mut found = Vec::new();
        for (tower, slot, item) in self.items_of(towers) {
            if self.one_of_many(&ITEMS, tower, slot).mismatch(&item, &entry.pairs)?.is_none() {
                found.push((tower, slot));
            }
            // Each row would repeat what there is to say of an object's name.
            self.notes.dedup();
        }
        if found.is_empty() {
            let help = message![Term::List(ITEMS.name), " says where each lies"];
            return Err(Mistake::of(Code::OutOfRange, "no item is as this entry says, so none can be removed", help));
        }
        if OBJECT.iter().any(|key| entry.sets(key)) && PLACE.iter().all(|key| entry.sets(key)) {
            let others = found.drain(..found.len() - 1).count();
            if others > 0 && entry.get("corner").is_none() {
                self.notes.push(format!("the cell keeps {} of that object", plural(others, "other item")));
            }
        }
        for (tower, slot) in found {
            self.items[tower][slot] = None;
        }
        Ok(())
    }

    /// An item that was moved goes on top of its new pile.
    pub(super) fn finished_items(&self, tower: usize) -> Vec<Item> {
        let originals = &self.towers[tower].items;
        let has_stayed = |(_, slot, item): &(usize, usize, Item)| {
            originals.get(*slot).is_some_and(|original| (original.index, original.corner) == (item.index, item.corner))
        };
        let (stayed, came): (Vec<_>, Vec<_>) = self.items_of(tower..tower + 1).into_iter().partition(has_stayed);
        stayed.into_iter().chain(came).map(|(.., item)| item).collect()
    }
}

/// Gives an item that has a new position its index, and on a shelf a corner that is a board.
fn placed(mut item: Item, before: Item, tower: &Tower, entry: &Entry<'_>) -> Result<Item, Mistake> {
    let Some(position) = item.position.filter(|_| item.position != before.position) else { return Ok(item) };
    tower.require_sound_map()?;
    let is_new = before.position.is_none();
    if is_new {
        entry.require(&PLACE, "an item that is on no floor")?;
    }
    item.index = tower.map.index(position).ok_or_else(|| {
        let (cause, help) = tower.map.why_outside(position);
        Mistake::of(Code::OutOfRange, cause, help)
    })?;
    let Some([upper, lower]) = tower.map.cell(position).and_then(|cell| cell.shelf_corners()) else { return Ok(item) };
    let is_corner_chosen = entry.get("corner").is_some() && (is_new || item.corner != before.corner);
    let is_on_lower_board = !is_new && item.corner == lower;
    if !is_corner_chosen && !is_on_lower_board {
        item.corner = upper;
    }
    Ok(item)
}
