//! Places, moves, changes and removes the objects that lie in the towers.

use super::WorldEdits;
use super::entry::{Entry, Rows, Target, in_slot};
use crate::diagnostic::{Code, Term, message};
use crate::game::ITEMS;
use crate::game::world::Item;
use crate::text::{Mistake, Placed, fold, plural};

const PLACE: [&str; 3] = ["floor", "x", "y"];

impl WorldEdits<'_> {
    pub(super) fn edit_items(&mut self, mut entry: Entry<'_>) -> Result<(), Mistake> {
        self.require(&ITEMS)?;
        let selection = entry.select(self.game, &["floor", "x", "y", "object", "code"])?;
        let tower = selection.towers.start;
        match selection.rows {
            Rows::Slot(slot, span) => {
                let item = in_slot(&ITEMS, &self.world.towers[tower], &self.items[tower], slot).at(&span)?;
                self.items[tower][slot] =
                    if selection.is_removal { None } else { Some(self.changed_item(tower, slot, item, &entry, true)?) };
            }
            Rows::New => {
                let object = if entry.get("code").is_some() { "code" } else { "object" };
                entry.require(&[&PLACE[..], &[object]].concat(), "a new item")?;
                let slot = self.items[tower].len();
                let item = self.changed_item(tower, slot, Item { count: 1, ..Item::default() }, &entry, true)?;
                self.items[tower].push(Some(item));
            }
            Rows::Every if selection.is_removal => self.remove_items(selection.towers, &entry)?,
            Rows::Every => {
                for tower in selection.towers {
                    for slot in 0..self.items[tower].len() {
                        if let Some(item) = self.items[tower][slot] {
                            self.items[tower][slot] = Some(self.changed_item(tower, slot, item, &entry, false)?);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn changed_item(
        &mut self,
        number: usize,
        slot: usize,
        before: Item,
        entry: &Entry<'_>,
        is_named: bool,
    ) -> Result<Item, Mistake> {
        let tower = &self.world.towers[number];
        let mut target = Target { game: self.game, table: &ITEMS, tower, slot, notes: &mut self.notes };
        let mut item = before;
        target.assign(&mut item, &entry.pairs, |_| None)?;
        if is_named {
            target.give_once(&mut self.given, &item, &entry.pairs)?;
        }
        let Some(position) = item.position.filter(|_| item.position != before.position) else { return Ok(item) };
        if !tower.has_own_map() {
            let cause = format!("{} has no sound map, so nothing can be placed in it", tower.name.id);
            return Err(Mistake::of(Code::Damaged, cause, message!["in a save, ", Term::Repair, " restores it"]));
        }
        if before.position.is_none() {
            entry.require(&PLACE, "an item that is on no floor")?;
        }
        item.index = tower.map.index(position).ok_or_else(|| {
            let (cause, help) = tower.map.why_outside(position);
            Mistake::of(Code::OutOfRange, cause, help)
        })?;
        // An object in another corner of a shelf's cell would be inside the wall.
        let is_corner_chosen =
            entry.get("corner").is_some() && (before.position.is_none() || item.corner != before.corner);
        if let Some([upper, lower]) = tower.map.cell(position).and_then(|cell| cell.shelf_corners())
            && !is_corner_chosen
            && (before.position.is_none() || item.corner != lower)
        {
            item.corner = upper;
        }
        Ok(item)
    }

    /// The other keys narrow it. Of the same object in one cell, only the topmost goes.
    fn remove_items(&mut self, towers: std::ops::Range<usize>, entry: &Entry<'_>) -> Result<(), Mistake> {
        let mut found = Vec::new();
        for number in towers {
            let tower = &self.world.towers[number];
            for (slot, item) in self.items[number].iter().enumerate() {
                let mut target = Target { game: self.game, table: &ITEMS, tower, slot, notes: &mut Vec::new() };
                if item.map_or(Ok(false), |item| target.matches(&item, &entry.pairs))? {
                    found.push((number, slot));
                }
            }
        }
        if found.is_empty() {
            let help = message![Term::List(ITEMS.name), " says where each lies"];
            return Err(Mistake::of(Code::OutOfRange, "no item is as this entry says, so none can be removed", help));
        }
        let names_an_object = entry.pairs.iter().any(|(key, _)| ["object", "code"].contains(&fold(key.text).as_str()));
        if names_an_object && PLACE.iter().all(|key| entry.sets(key)) {
            let others = found.drain(..found.len() - 1).count();
            if others > 0 && entry.get("corner").is_none() {
                self.notes
                    .push(format!("the cell has {} of that object, and keeps those", plural(others, "other item")));
            }
        }
        for (tower, slot) in found {
            self.items[tower][slot] = None;
        }
        Ok(())
    }

    /// An item that was moved goes on top of its new pile.
    pub(super) fn finished_items(&self, tower: usize) -> Vec<Item> {
        let originals = &self.world.towers[tower].items;
        let items =
            self.items[tower].iter().enumerate().filter_map(|(slot, item)| Some((originals.get(slot), (*item)?)));
        let (stayed, came): (Vec<_>, Vec<_>) = items.partition(|(original, item)| {
            original.is_some_and(|original| (original.index, original.corner) == (item.index, item.corner))
        });
        stayed.into_iter().chain(came).map(|(_, item)| item).collect()
    }
}
