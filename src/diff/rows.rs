//! The rows that differ, in any table.

use super::changes::{Change, Described};
use super::comparison::Comparison;
use super::pairing::{PairRows, are_same};
use super::words::{describe_columns, describe_item, describe_whole_row};
use crate::game::world::Tower;
use crate::game::{Column, Row, RowKind, Store, Table};
use crate::text::fold;

impl Comparison<'_> {
    /// Compares a table that has the same rows in every copy.
    pub fn compare_fixed_rows(&mut self, table: &Table) {
        let (old_rows, new_rows) = (table.all_rows(self.old), table.all_rows(self.new));
        // A build that is read by signature may lack some of the quest's rows.
        for (old, new) in old_rows.iter().zip(&new_rows).filter(|_| old_rows.len() == new_rows.len()) {
            for column in shared_columns(table, old, new).filter(|column| column.number(old) == column.number(new)) {
                let note = renamed_object(column, old, new).filter(|note| !self.diff.notes.contains(note));
                self.diff.notes.extend(note);
            }
            let mut columns = changed_columns(table, old, new);
            // Skip word-index columns whose change was already reported as a rename.
            let is_explained =
                |column: &Column| table.offsets(new, column).is_some_and(|at| self.explained.contains(&at.start));
            columns.retain(|column| !matches!(table.store, Store::Bytes(_)) || !is_explained(column));
            self.add_changes(table, [old, new], &columns);
            self.explained.extend(columns.iter().filter_map(|column| table.offsets(new, column)).flatten());
        }
    }

    /// Compares a table's rows in one tower, where rows may have been added and removed.
    pub fn compare_slots(&mut self, table: &Table, [before, after]: [&Tower; 2], pair: PairRows<'_>) {
        let [old, new] = [table.rows_of(self.old, Some(before)), table.rows_of(self.new, Some(after))];
        let pairing = pair(table, after.number, [&old, &new]);
        // A row keyed by map position, not by slot, is listed as removed and added if anything in it changes.
        let is_kept = |new: &Row<'_>, slot: &usize| !table.rows_are_keyed_by_position() || are_same(&old[*slot], new);
        let kept = Vec::from_iter(new.iter().zip(&pairing).map(|(row, slot)| slot.filter(|slot| is_kept(row, slot))));
        let removed = Vec::from_iter(old.iter().filter(|row| !kept.contains(&Some(row.number))));

        let count = self.diff.changes.len();
        for row in &removed {
            let is_gone = !pairing.contains(&Some(row.number));
            self.add_whole_row(table, row, false, is_gone.then(|| describe_whole_row(table, row, false)));
        }
        for (row, slot) in new.iter().zip(&kept).filter(|_| !table.rows_are_keyed_by_position()) {
            if let Some(slot) = *slot {
                self.compare_slot(table, [&old[slot], row]);
            }
        }
        for (row, _) in new.iter().zip(&kept).filter(|(_, slot)| slot.is_none()) {
            let former = pairing[row.number].map(|slot| describe_item(table, [&old[slot], row]));
            self.add_whole_row(table, row, true, former.or_else(|| Some(describe_whole_row(table, row, true))));
        }
        if old.len() == new.len() {
            for (old, new) in
                table.unused_rows_of(self.old, Some(before)).iter().zip(&table.unused_rows_of(self.new, Some(after)))
            {
                self.compare_slot(table, [old, new]);
            }
        }
        if self.diff.changes.len() > count {
            self.explained.extend(table.places_in(self.new, after).into_iter().flatten());
        }
    }

    fn compare_slot(&mut self, table: &Table, [old, new]: [&Row<'_>; 2]) {
        self.add_changes(table, [old, new], &changed_columns(table, old, new));
    }

    fn add_changes(&mut self, table: &Table, rows @ [old, new]: [&Row<'_>; 2], columns: &[&'static Column]) {
        if columns.is_empty() {
            return;
        }
        for (column, described) in columns.iter().zip(describe_columns(table, rows, columns)) {
            let texts = rows.map(|row| column.format(row.game, column.number(row)));
            let offset = table.offsets(new, column).unwrap_or_default().start;
            let subject = table.row_id(if table.has_slots() { old } else { new });
            self.diff.changes.push(Change {
                index: (table.rows == RowKind::Champions).then_some(new.number),
                values: rows.map(|row| column.number(row).unwrap_or(0)),
                described,
                is_in_a_tower: table.belongs_to_one_edition(),
                ..Change::of(subject, column.name, texts, offset, self.new)
            });
        }
    }

    fn add_whole_row(&mut self, table: &Table, row: &Row<'_>, is_added: bool, described: Option<Described>) {
        let place = row.place().filter(|_| table.rows_are_keyed_by_position());
        let subject =
            place.map_or_else(|| table.row_id(row), |(tower, position)| format!("{} {position}", tower.name.id));
        let mut texts = ["none".to_owned(), row.in_words()];
        let mut values = [0, row.record.item().map_or(1, |item| item.code.into())];
        if !is_added {
            texts.reverse();
            values.reverse();
        }
        let offset = table.offsets(row, &table.key_columns()[0]).unwrap_or_default().start;
        self.diff.changes.push(Change {
            values,
            described,
            is_in_a_tower: true,
            ..Change::of(subject, table.row_name, texts, offset, self.new)
        });
    }
}

/// The stored columns that an edit can set in both rows.
fn shared_columns(table: &Table, old: &Row<'_>, new: &Row<'_>) -> impl Iterator<Item = &'static Column> {
    let is_shared = |column: &&Column| {
        column.is_in(old.game.edition()) && column.why_fixed(old).or(column.why_fixed(new)).is_none()
    };
    table.stored_columns(new.game.edition()).filter(is_shared)
}

/// The columns that differ between two rows, and that an edit can set.
pub fn changed_columns(table: &Table, old: &Row<'_>, new: &Row<'_>) -> Vec<&'static Column> {
    if old.record == new.record {
        return Vec::new();
    }
    shared_columns(table, old, new).filter(|column| column.number(old) != column.number(new)).collect()
}

/// The note for a champion's slot whose code is the same in both copies, but whose object is not.
fn renamed_object(column: &Column, old: &Row<'_>, new: &Row<'_>) -> Option<String> {
    let code = column.number(new).filter(|code| *code != 0 && column.holds_an_object())? as u8;
    let (before, after) = (old.game.names().object(code)?, new.game.names().object(code)?);
    (fold(before) != fold(after))
        .then(|| format!("a champion holds object {code:#04X}, which changes from {before} to {after}"))
}
