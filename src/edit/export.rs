//! Fields as the TOML and CSV that are read back as edits.

use super::cell::{Cell, MONSTERS_PER_TOWER, Subject};
use crate::game::{Field, FieldKind, Game};
use crate::release::TOWERS;
use crate::text::{FORMAT, is_plain_words};

/// With `is_portable`, every object has its code as well as its name.
pub fn toml(game: &Game, heading: &str, cells: impl Iterator<Item = Cell>, is_portable: bool) -> String {
    let mut lines = vec![heading.to_owned(), format!("format = {FORMAT}")];
    let mut current = None;
    for cell in cells {
        let Some(value) = cell.get(game) else { continue };
        if current.replace(cell.subject()) != Some(cell.subject()) {
            lines.push(selector(cell.subject(), game));
        }
        let text = match cell {
            Cell::Field(_, Field { kind: FieldKind::Object(_), .. }) if is_portable => {
                game.names().object_and_code(value as u8)
            }
            _ => cell.format(game, value),
        };
        let is_reset = !game.is_save() && matches!(cell, Cell::Field(_, field) if field.reset_by_new_game);
        let comment = if is_reset { " # a new game overwrites this" } else { "" };
        let value = if text.parse::<i64>().is_ok() { text } else { string(&text) };
        lines.push(format!("{} = {value}{comment}", cell.name()));
    }
    lines.join("\n") + "\n"
}

fn selector(subject: Subject, game: &Game) -> String {
    match subject {
        Subject::Champion(index) => {
            let name = game.names().first(index).map(|_| format!("\nname = {}", string(&game.names().whole(index))));
            format!("\n[[champion]]\nindex = {index}{}", name.unwrap_or_default())
        }
        Subject::Row(sheet, _) if sheet.objects.is_some() => {
            format!("\n[[{}]]\nname = {}", sheet.key, string(&subject.name(game)))
        }
        Subject::Row(sheet, row) => {
            let (tower, slot) = (TOWERS[row / MONSTERS_PER_TOWER], row % MONSTERS_PER_TOWER);
            format!("\n[[{}]]\ntower = \"{tower}\"\nslot = {slot}", sheet.key)
        }
    }
}

fn string(text: &str) -> String {
    toml::Value::from(text).to_string()
}

/// One row for each champion. No cell holds a separator or a quote, so none is quoted.
pub fn csv(game: &Game) -> String {
    let fields = Field::all(game.edition());
    let mut lines =
        vec![["index", "name"].into_iter().chain(fields.clone().map(|field| field.name)).collect::<Vec<_>>().join(",")];
    for (index, champion) in game.champions().iter().enumerate() {
        let name = Some(game.names().whole(index)).filter(|name| is_plain_words(name)).unwrap_or_default();
        let cells = fields.clone().map(|field| game.format_cell(field, field.get(champion)));
        lines.push([index.to_string(), name].into_iter().chain(cells).collect::<Vec<_>>().join(","));
    }
    lines.join("\n") + "\n"
}
