//! A copy's champions and tables, as lists.

use super::place::{PLACE, place_in};
use super::{Document, Table};
use crate::game::{Champion, Descriptor, Field, Game, TableValue, Unavailable, View};

pub fn champions(game: &Game) -> Table {
    let row = |(index, champion): (usize, &Champion)| {
        [
            index.to_string(),
            game.names().whole(index),
            profession(game, index).unwrap_or("-".to_owned()),
            champion.level.to_string(),
            champion.strength.to_string(),
            champion.agility.to_string(),
            champion.hp.to_string(),
            champion.vitality.to_string(),
            game.names().object_label(champion.pockets.left),
            game.names().object_label(champion.pockets.right),
        ]
    };
    let headings = ["#", "name", "profession", "level", "strength", "agility", "hp", "vitality", "left", "right"];
    Table::new(&headings, game.champions().iter().enumerate().map(row))
}

/// Every field of one champion.
pub fn champion(game: &Game, index: usize) -> Document {
    let row = |field: &Field| {
        let [place, value] = place_and_value(game, index, field);
        [field.name.to_owned(), place, value]
    };
    let mut document = Document::from(heading(game, index));
    document.add(Table::new(&["field", PLACE, "value"], Field::all(game.edition()).map(row)));
    document
}

pub(super) fn place_and_value(game: &Game, index: usize, field: &Field) -> [String; 2] {
    let place = place_in(game, game.field_offsets(index, field).start);
    [place, game.format_value(field, field.get(&game.champions()[index]))]
}

pub(super) fn heading(game: &Game, index: usize) -> String {
    let heading = format!("{index}  {}  {}", game.names().whole(index), profession(game, index).unwrap_or_default());
    heading.trim_end().to_owned()
}

fn profession(game: &Game, index: usize) -> Option<String> {
    game.profession(index as u8, &game.champions()[index]).map(|profession| profession.to_string())
}

pub fn table(game: &Game, table: &Descriptor) -> Result<Table, Unavailable> {
    let rows = table.list(game, View::People)?;
    Ok(Table::new(&table.headings(View::People), rows.into_iter().map(|row| row.into_values().map(cell))))
}

fn cell(value: TableValue) -> String {
    match value {
        TableValue::Number(number) => number.to_string(),
        TableValue::Code(code) => format!("{code:#04X}"),
        TableValue::Text(text) => text.unwrap_or("-".to_owned()),
        TableValue::Numbers(numbers) => numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" "),
    }
}
