//! Rules for placing and moving the objects that lie in the towers.

use super::row_rules::{RowRules, require_columns};
use super::rows::{Editing, Rows};
use crate::diagnostic::Code;
use crate::edit::changes::TableEdit;
use crate::game::world::{Item, Tower, World, in_pile_order};
use crate::game::{Record, Row};
use crate::text::Mistake;

const PLACE: [&str; 3] = ["floor", "x", "y"];
/// Two names for one column.
const OBJECT: [&str; 2] = ["object", "code"];

pub struct Items;

impl RowRules for Items {
    fn change<'a>(&self, editing: &mut Editing<'_, 'a>, row: Row<'a>) -> Result<(), Mistake> {
        let changed = editing.assign(row, |_| true)?;
        let (Record::Item(before), Record::Item(item), Some(tower)) = (row.record, changed.record, row.tower) else {
            unreachable!("an item's row holds an item, in a tower")
        };
        editing.rows.put(row.with(Record::Item(placed(item, before, tower, editing.edit)?)));
        Ok(())
    }

    fn add(&self, editing: &mut Editing<'_, '_>) -> Result<(), Mistake> {
        let Editing { edit, rows, .. } = editing;
        let object = OBJECT.into_iter().find(|column| edit.sets(column)).unwrap_or(OBJECT[0]);
        require_columns(edit, &[&PLACE[..], &[object]].concat(), "a new item")?;
        let blank = rows.row(rows.records.len(), Record::Item(Item { count: 1, ..Item::default() }));
        rows.records.push(None);
        self.change(editing, blank)
    }

    /// Without `where`, if a cell holds several of the same object, only the topmost is removed.
    fn removes_only_the_last(&self, edit: &TableEdit) -> bool {
        let has = |column: &&str| edit.conditions.iter().any(|condition| condition.column.name == *column);
        !edit.has_where && OBJECT.iter().any(has) && PLACE.iter().all(has)
    }

    /// An item that was moved goes on top of its new pile.
    fn finish(&self, rows: &Rows<'_>, world: &mut World) -> Option<Vec<usize>> {
        let tower = rows.tower?;
        let has_stayed = |(slot, item): &(usize, Item)| {
            tower
                .items
                .get(*slot)
                .is_some_and(|original| (original.index, original.corner) == (item.index, item.corner))
        };
        let present = rows.present().filter_map(|row| Some((row.number, row.record.item()?)));
        let (stayed, came): (Vec<_>, Vec<_>) = present.partition(has_stayed);
        let (slots, items): (Vec<usize>, Vec<Item>) = stayed.into_iter().chain(came).unzip();
        // An unchanged list is not written again, so it keeps its order.
        let order = if items == tower.items { (0..items.len()).collect() } else { in_pile_order(&items) };
        world.towers[tower.number].items = items;
        Some(order.into_iter().map(|index| slots[index]).collect())
    }
}

/// Sets a moved item's map index and, on a shelf, a corner that stands for one of the boards.
fn placed(mut item: Item, before: Item, tower: &Tower, edit: &TableEdit) -> Result<Item, Mistake> {
    let Some(position) = item.position.filter(|_| item.position != before.position) else { return Ok(item) };
    tower.require_intact_map()?;
    let is_new = before.position.is_none();
    if is_new {
        require_columns(edit, &PLACE, "an item that is on no floor")?;
    }
    item.index = tower.map.index(position).ok_or_else(|| {
        let (cause, help) = tower.map.why_outside(position);
        Mistake::of(Code::OutOfRange, cause, help)
    })?;
    let Some([upper, lower]) = tower.map.cell(position).and_then(|cell| cell.shelf_corners()) else { return Ok(item) };
    let is_corner_chosen =
        edit.get("corner").is_some() && (is_new || !edit.is_from_a_sheet() || item.corner != before.corner);
    let is_on_lower_board = !is_new && item.corner == lower;
    if !is_corner_chosen && !is_on_lower_board {
        item.corner = upper;
    }
    Ok(item)
}
