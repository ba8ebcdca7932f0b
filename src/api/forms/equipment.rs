//! The tables of weapons and armour, and where each piece is found.

use serde::Serialize;

use super::{Form, Input, Place, Takes};
use crate::api::draft::Draft;
use crate::diagnostic::Diagnose;
use crate::edit::{RENAME, RowEdit};
use crate::game::world::{Position, Tower};
use crate::game::{Descriptor, Game, Store, TABLES, TableRow, TableValue, View};

/// One table.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pieces {
    /// Its name, such as `weapons`.
    pub name: &'static str,
    /// Its rows.
    pub rows: Vec<Piece>,
    /// Why this copy has none, if so.
    pub why_missing: Option<String>,
}

/// One weapon, or one thing to wear.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Piece {
    /// Its object code.
    pub code: u8,
    /// Its name and its numbers.
    pub form: Form,
    /// Each place that has one.
    pub found: Vec<Sighting>,
}

/// Where an object is.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sighting {
    /// In words.
    pub words: String,
    /// Where to look.
    pub place: Place,
}

impl Draft {
    /// The weapons, the body armour, the gloves and the shields.
    pub fn equipment(&self) -> Vec<Pieces> {
        let pieces = |table: &Descriptor| match table.list(self.copy().game(), View::People) {
            Ok(rows) => {
                let rows = rows.iter().zip(table.rows.0.clone()).map(|(row, code)| self.piece(table, row, code));
                Pieces { name: table.name, rows: rows.collect(), why_missing: None }
            }
            Err(why) => {
                let why = self.copy().wording.message(&why.diagnostic().sentence());
                Pieces { name: table.name, rows: Vec::new(), why_missing: Some(why) }
            }
        };
        TABLES.iter().filter(|table| table.is_extracted_as_edits).map(pieces).collect()
    }

    fn piece(&self, table: &Descriptor, row: &TableRow, code: u8) -> Piece {
        let game = self.copy().game();
        let of_a_save =
            game.is_save().then(|| "a save takes these tables from its game, so edit them there".to_owned());
        let of_the_code = matches!(table.store, Store::Code(_)).then(|| self.why_rules_are_fixed()).flatten();
        let number = |column| {
            let value = row.get(column).and_then(TableValue::text).unwrap_or_default();
            let takes = Takes::Number { least: 0, most: u8::MAX.into() };
            Input::new(column, value, takes).fixed_if(of_a_save.clone().or(of_the_code.clone()))
        };
        let name = game.names().object(code).unwrap_or_default();
        let name = Input::new(RENAME, name, Takes::Text { examples: Vec::new() }).fixed_if(of_a_save.clone());
        let inputs = [name].into_iter().chain(table.stored_columns().map(number)).collect();
        let row = RowEdit::new(table.row_name, [("name", format!("{code:#04X}"))]);
        Piece { code, form: Form::new(row, inputs, [].iter()), found: sightings(game, code) }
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
