//! The tables of weapons and armour, and where each piece is found.

use serde::Serialize;

use super::search::sightings;
use super::{Form, Sighting};
use crate::diagnostic::Diagnose;
use crate::edit::draft::Draft;
use crate::game::{FormColumns, Row, RowKind, TABLES, Table};

/// One table of weapons or armour.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pieces {
    /// The table's name, such as `weapons`.
    pub name: &'static str,
    /// The table's rows.
    pub rows: Vec<Piece>,
    /// Why this copy lacks the table, if it does.
    pub why_missing: Option<String>,
}

/// One weapon or piece of armour.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Piece {
    /// The piece's object code.
    pub code: u8,
    /// The piece's name and values, as a form.
    pub form: Form,
    /// Each place where the piece is found.
    pub found: Vec<Sighting>,
}

impl Draft {
    /// The weapons, the body armour, the gloves and the shields.
    pub fn equipment(&self) -> Vec<Pieces> {
        let game = self.copy().game();
        let pieces = |table: &&Table| {
            let why_missing =
                table.require(game).err().map(|why| self.copy().wording.message(&why.diagnostic().sentence()));
            let piece = |row: &Row<'_>| {
                let code = row.number as u8;
                Piece { code, form: self.form(table, row), found: sightings(game, code) }
            };
            let rows = table.all_rows(game).iter().filter(|_| why_missing.is_none()).map(piece).collect();
            Pieces { name: table.name, rows, why_missing }
        };
        let has_forms = |table: &&&Table| matches!(table.rows, RowKind::Objects(_)) && table.form != FormColumns::None;
        TABLES.iter().filter(has_forms).map(pieces).collect()
    }
}
