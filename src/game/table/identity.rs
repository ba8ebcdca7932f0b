//! How a monster or an item is described so that it can be found again after its slot has changed.

use super::column::Column;
use super::condition::Condition;
use super::model::{RowKind, Table};
use super::row::Row;

impl Table {
    /// The columns that say what a row is and where it is. Empty for a table whose rows never change their numbers.
    pub fn identifying_columns(&self) -> Vec<&'static Column> {
        let RowKind::Slots { identified_by, .. } = self.rows else { return Vec::new() };
        self.columns_named(identified_by)
    }

    /// The values that set a row apart from the `others` of its tower: what and where it is, and more if it has a twin.
    pub fn description(&self, row: &Row<'_>, others: &[Row<'_>]) -> Vec<(&'static Column, Option<i64>)> {
        let RowKind::Slots { told_apart_by, .. } = self.rows else { return Vec::new() };
        let value = |column: &Column, row: &Row<'_>| column.listed_number(row).or(column.number(row));
        let mut columns = self.identifying_columns();
        let is_twin = |other: &Row<'_>| {
            other.number != row.number && columns.iter().all(|column| value(column, other) == value(column, row))
        };
        if others.iter().any(is_twin) {
            columns.extend(self.columns_named(told_apart_by));
        }
        columns.into_iter().map(|column| (column, value(column, row))).collect()
    }

    /// Whether two states of a row are so alike that they are surely one monster or item.
    pub fn is_recognisable(&self, old: &Row<'_>, new: &Row<'_>) -> bool {
        let has_same = |column: &&Column| column.number(old) == column.number(new);
        let (what, place) = match &self.identifying_columns()[..] {
            [what, place @ ..] => (has_same(what), place.iter().all(has_same)),
            [] => return true,
        };
        let RowKind::Slots { told_apart_by, .. } = self.rows else { return true };
        what && place || (what || place) && self.columns_named(told_apart_by).first().is_none_or(has_same)
    }

    fn columns_named(&self, names: &[&str]) -> Vec<&'static Column> {
        names.iter().filter_map(|name| self.columns.iter().find(|column| column.name == *name)).collect()
    }
}

/// The rows that a description fits. A team's leader stores the team's cell, so it comes before its followers.
pub fn rows_described<'r, 'a>(description: &[Condition], rows: &'r [Row<'a>]) -> Vec<&'r Row<'a>> {
    let fitting = |holds: fn(&Condition, &Row<'_>) -> bool| {
        Vec::from_iter(rows.iter().filter(|row| description.iter().all(|condition| holds(condition, row))))
    };
    Some(fitting(Condition::holds))
        .filter(|rows| !rows.is_empty())
        .unwrap_or_else(|| fitting(Condition::holds_as_listed))
}

/// A checksum of a tower's whole list of monsters or items. Files of edits store it, so it must never change.
pub fn list_checksum(rows: &[Row<'_>]) -> String {
    let mut crc = crc32fast::Hasher::new();
    for row in rows {
        if let Some(monster) = row.record.monster() {
            crc.update(&monster.packed().to_bytes());
            crc.update(&[monster.carried.unwrap_or(0)]);
        } else if let Some(item) = row.record.item() {
            crc.update(&(item.index as u16).to_be_bytes());
            crc.update(&[item.corner, item.code, item.count]);
        }
    }
    format!("{:08x}", crc.finalize())
}
