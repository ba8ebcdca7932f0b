//! The tables of weapons and armour, and where each piece is found.

use serde::Serialize;

use super::{Form, Place};
use crate::diagnostic::Diagnose;
use crate::edit::draft::Draft;
use crate::game::world::{Position, Tower};
use crate::game::{FormColumns, Game, Row, RowKind, TABLES, Table};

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

/// Where an object is.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sighting {
    /// A description of the place.
    pub words: String,
    /// The champion or cell to show.
    pub place: Place,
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

fn sightings(game: &Game, code: u8) -> Vec<Sighting> {
    let in_tower = |tower: &Tower, position: Position, how: String| Sighting {
        words: format!("{}, floor {} ({}, {}){how}", tower.name.title, position.floor, position.x, position.y),
        place: Place::in_tower(tower, position),
    };
    let mut found = Vec::new();
    for tower in &game.world().towers {
        let lying = tower.items.iter().filter(|item| item.code == code).filter_map(|item| item.position);
        found.extend(lying.map(|position| in_tower(tower, position, String::new())));
        for (_, monster) in tower.creatures().filter(|(_, monster)| monster.carries(game.edition()) == Some(code)) {
            let how = format!(", left by {}", monster.creature_name(game.edition()));
            found.extend(tower.standing_place(monster).map(|position| in_tower(tower, position, how)));
        }
    }
    for index in game.holders_of(code) {
        found.push(Sighting { words: game.names().champion(index), place: Place::Champion(index as u8) });
    }
    found
}
