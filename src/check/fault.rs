//! Where a check found something wrong, from which it makes a [`Problem`].

use super::{Problem, Severity};
use crate::diagnostic::Message;
use crate::game::world::Tower;
use crate::game::{ITEMS, MONSTERS, TOWERS, Table, objects};

/// A faulty field, and the row that it belongs to.
pub struct Fault {
    pub table: &'static str,
    pub tower: Option<&'static str>,
    pub index: usize,
    pub name: String,
    pub field: &'static str,
    pub value: i64,
}

impl Fault {
    pub fn of_tower(tower: &Tower, field: &'static str, value: usize) -> Self {
        let name = tower.name.title.to_owned();
        Self { tower: Some(tower.name.id), ..Self::of_row(&TOWERS, tower.number, name, field, value as i64) }
    }

    pub fn of_monster(tower: &Tower, slot: usize, field: &'static str, value: u8) -> Self {
        Self {
            table: MONSTERS.name,
            index: slot,
            name: tower.row_title("monster", slot),
            ..Self::of_tower(tower, field, value.into())
        }
    }

    pub fn of_item(tower: &Tower, slot: usize, field: &'static str, value: u8) -> Self {
        let name = tower.row_title(ITEMS.row_name, slot);
        Self { table: ITEMS.name, index: slot, name, ..Self::of_tower(tower, field, value.into()) }
    }

    /// A fault in a row of a table that is not divided by tower.
    pub fn of_row(table: &Table, index: usize, name: String, field: &'static str, value: i64) -> Self {
        Self { table: table.name, tower: None, index, name, field, value }
    }

    pub fn error(self, rule: &'static str, reason: impl Into<String>, fix: impl Into<Message>) -> Problem {
        let help = fix.into();
        Problem {
            severity: Severity::Error,
            rule,
            table: self.table,
            tower: self.tower,
            index: self.index.try_into().unwrap_or(u8::MAX),
            champion: self.name,
            field: self.field,
            value: self.value,
            reason: reason.into(),
            fix: help.to_string(),
            is_new: false,
            help,
        }
    }

    pub fn warning(self, rule: &'static str, reason: impl Into<String>, fix: impl Into<Message>) -> Problem {
        Problem { severity: Severity::Warning, ..self.error(rule, reason, fix) }
    }

    /// An error unless the field's value is a valid object code.
    pub fn invalid_object_error(self) -> Option<Problem> {
        let code = self.value as u8;
        (code == 0 || !objects::ALL.contains(&code)).then(|| {
            self.error("unknown_object", format!("the game has no object {code}"), "choose an object by its name")
        })
    }
}
