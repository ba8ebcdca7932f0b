//! A table's rows: one for each of some objects. A row is known by its number, from 0.

use std::ops::{Range, RangeInclusive};

use super::Descriptor;
use crate::diagnostic::{Code, Term, message};
use crate::game::Game;
use crate::text::{Mistake, Placed};

/// One row for each of these objects.
#[derive(Debug)]
pub struct Objects(pub RangeInclusive<u8>);

/// The row that a user named.
pub struct FoundRow {
    pub row: usize,
    /// Says that the name was written for another release. That can send two names to one row.
    pub note: Option<String>,
}

impl Objects {
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn code(&self, row: usize) -> u8 {
        self.0.start() + row as u8
    }
}

impl Descriptor {
    /// The row of the object that `written` names. `span` is its place in the user's text.
    pub fn find(&self, game: &Game, written: &str, span: &Range<usize>) -> Result<FoundRow, Mistake> {
        let object = game.names().choose_object(written).at(span)?;
        if !self.rows.0.contains(&object.code) {
            let cause = format!("{} is not in the {}", game.names().object_and_code(object.code), self.store.title());
            let help = message![Term::List(self.name), " lists those that are"];
            return Err(Mistake::of(Code::OutOfRange, cause, help).at(span));
        }
        Ok(FoundRow { row: usize::from(object.code - self.rows.0.start()), note: object.note })
    }
}
