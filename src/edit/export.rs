//! Fields as the TOML and CSV that are read back as edits.

use super::cell::{Cell, Subject};
use crate::game::{Field, FieldKind, Game, Narrowing, TableValue, View, WorldTable};
use crate::text::{FORMAT, is_plain_words};

const OVERWRITTEN: &str = " # a new game overwrites this";

/// How the objects in a champion's slots are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Objects {
    ByShortestName,
    /// Such edits also suit other releases.
    ByNameAndCode,
}

pub fn toml(game: &Game, cells: impl Iterator<Item = Cell>, objects: Objects) -> String {
    let mut lines = vec![format!("format = {FORMAT}")];
    let mut subject = None;
    for cell in cells {
        let Some(value) = cell.get(game) else { continue };
        if subject != Some(cell.subject()) {
            subject = Some(cell.subject());
            lines.push(String::new());
            lines.extend(entry_start(cell.subject(), game));
        }
        lines.push(assignment(cell, value, game, objects));
    }
    lines.join("\n") + "\n"
}

/// An entry's heading, and the keys that say whom it is for.
fn entry_start(subject: Subject, game: &Game) -> Vec<String> {
    match subject {
        Subject::Champion(index) => {
            let mut lines = vec!["[[champion]]".to_owned(), format!("index = {index}")];
            if game.names().first(index).is_some() {
                lines.push(format!("name = {}", toml::Value::from(game.names().whole(index))));
            }
            lines
        }
        Subject::Row(table, row) => {
            let name = toml::Value::from(Subject::Row(table, row).name(game));
            vec![format!("[[{}]]", table.row_name), format!("name = {name}")]
        }
    }
}

fn assignment(cell: Cell, value: i64, game: &Game, objects: Objects) -> String {
    let is_slot = cell.field().is_some_and(|field| matches!(field.kind, FieldKind::Object(_)));
    let text = if is_slot && objects == Objects::ByNameAndCode {
        game.names().object_and_code(value as u8)
    } else {
        cell.format(game, value)
    };
    let text = if text.parse::<i64>().is_ok() { text } else { toml::Value::from(text).to_string() };
    let is_overwritten = !game.is_save() && cell.field().is_some_and(|field| field.is_reset_in(game.edition()));
    let comment = if is_overwritten { OVERWRITTEN } else { "" };
    format!("{} = {text}{comment}", cell.name())
}

/// One row for each champion. No cell holds a separator or a quote, so none is quoted.
pub fn csv(game: &Game) -> String {
    let fields: Vec<&Field> = Field::all(game.edition()).collect();
    let mut headings = vec!["index", "name"];
    headings.extend(fields.iter().map(|field| field.name));
    let mut lines = vec![headings.join(",")];
    for (index, champion) in game.champions().iter().enumerate() {
        let name = game.names().whole(index);
        let mut cells = vec![index.to_string(), if is_plain_words(&name) { name } else { String::new() }];
        cells.extend(fields.iter().map(|field| game.format_cell(field, field.get(champion))));
        lines.push(cells.join(","));
    }
    lines.join("\n") + "\n"
}

/// A table of the world; `None` if the file has no row of it.
pub fn world_csv<R>(game: &Game, table: &WorldTable<R>) -> Option<String> {
    let rows = table.list(game, View::Sheet, &Narrowing::default()).ok().filter(|rows| !rows.is_empty())?;
    let cell = |value: TableValue| match value {
        TableValue::Code(code) => game.names().object_cell(code),
        other => other.text().unwrap_or_default(),
    };
    let mut lines = vec![table.headings(View::Sheet).join(",")];
    // No cell holds a separator or a quote, or starts as a formula does.
    lines.extend(rows.into_iter().map(|row| row.into_values().map(cell).collect::<Vec<_>>().join(",")));
    Some(lines.join("\n") + "\n")
}
