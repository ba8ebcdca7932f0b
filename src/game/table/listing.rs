//! A table as a list: its headings, and the cells of the rows that were asked for.

use super::cell::{Heading, TableRow, View};
use super::column::{Column, ColumnKind};
use super::condition::Condition;
use super::model::{RowKind, Store, Table};
use super::row::{Record, Row};
use crate::game::world::{Tower, World};
use crate::game::{Game, Unavailable};
use crate::release::Edition;

/// Which rows of a table to list. The default is all of them.
#[derive(Clone, Debug, Default)]
pub struct RowFilter {
    pub tower: Option<usize>,
    pub floor: Option<u8>,
    pub objects: Option<Vec<u8>>,
    pub conditions: Vec<Condition>,
}

impl RowFilter {
    pub fn towers<'a>(&self, world: &'a World) -> impl Iterator<Item = &'a Tower> {
        world.towers.iter().filter(|tower| self.tower.is_none_or(|number| number == tower.number))
    }

    pub fn keeps(&self, table: &Table, row: &Row<'_>) -> bool {
        let number = |column: Option<&Column>| column?.number(row).map(|number| number as u8);
        let object = || number(table.object_column());
        self.tower.is_none_or(|wanted| row.tower.is_some_and(|tower| tower.number == wanted))
            && self.floor.is_none_or(|wanted| number(table.floor_column()) == Some(wanted))
            && self.objects.as_ref().is_none_or(|wanted| object().is_some_and(|code| wanted.contains(&code)))
            && self.conditions.iter().all(|condition| condition.holds_as_listed(row))
    }
}

impl Table {
    /// The column that a list is filtered on by floor.
    pub fn floor_column(&self) -> Option<&'static Column> {
        self.all_columns().find(|column| column.name == "floor" && (self.has_slots() || self.rows == RowKind::Cells))
    }

    /// The column that a list is filtered on by object.
    pub fn object_column(&self) -> Option<&'static Column> {
        let holds_it = |column: &&Column| match column.kind {
            ColumnKind::PlacedObject { .. } => true,
            ColumnKind::SocketObject => self.store == Store::Sockets,
            _ => false,
        };
        self.columns.iter().find(holds_it)
    }

    pub fn columns_in(&self, view: View, edition: Edition) -> Vec<&'static Column> {
        self.all_columns().filter(|column| column.views.contains(&view) && column.is_in(edition)).collect()
    }

    /// The columns that programs get.
    pub fn headings(&self, edition: Edition) -> Vec<Heading> {
        let is_text =
            |column: &Column| matches!(column.kind, ColumnKind::Text | ColumnKind::Name) || column.is_in_words();
        let heading = |column: &Column| Heading { name: column.name, is_text: is_text(column) };
        self.columns_in(View::Programs, edition).into_iter().map(heading).collect()
    }

    /// The rows that a list chooses from. Items include the objects in sockets. Bare floors and walls are left out,
    /// unless there are conditions to choose by.
    pub fn listed_rows<'a>(&self, game: &'a Game, filter: &RowFilter) -> Vec<Row<'a>> {
        let of_group = |tower: Option<&'a Tower>| {
            let mut rows = self.rows_of(game, tower);
            let socketed = tower.filter(|_| self.store == Store::Items).into_iter().flat_map(Tower::socketed);
            let numbered = socketed.zip(rows.len()..);
            rows.extend(numbered.map(|(item, number)| Row { game, tower, number, record: Record::Item(item) }));
            rows.retain(|row| !filter.conditions.is_empty() || row.is_notable());
            rows
        };
        self.groups(game).into_iter().flat_map(of_group).collect()
    }

    pub fn list(&self, game: &Game, view: View, filter: &RowFilter) -> Result<Vec<TableRow>, Unavailable> {
        self.require(game)?;
        let columns = self.columns_in(view, game.edition());
        let cell = |column: &Column, row: &Row<'_>| match column.for_people {
            Some(cell) if view == View::People => cell(row),
            _ => column.cell(row),
        };
        let cells = |row: Row<'_>| columns.iter().map(|column| (column.name, cell(column, &row))).collect();
        Ok(self.listed_rows(game, filter).into_iter().filter(|row| filter.keeps(self, row)).map(cells).collect())
    }
}
