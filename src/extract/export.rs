//! Tables and rules as the TOML and CSV that are read back as edits.

use crate::formula::{Definition, Scale};
use crate::game::rule_mod::{Fix, RuleMod};
use crate::game::{CELLS, Column, Game, Names, Row, RowKind, Table, View};
use crate::law::CLASSIC;

/// The key that says which edition's towers a file of edits is for.
pub const TOWERS_OF: &str = "towers_of";
/// The key that describes a row, or the bytes that raw ones replace.
pub const WAS: &str = "was";
/// The keys of a tower's whole list of rows, and of the checksum of the list that it replaces.
pub const ALL: &str = "all";
pub const REPLACES: &str = "replaces";
/// The headings that are not those of a table.
pub const MOD: &str = "mod";
pub const FLOOR: &str = "floor";
pub const BYTES: &str = "bytes";
/// The keys that say what the offset of raw bytes counts from: a block, or the file of one release.
pub const BLOCK: &str = "block";
pub const MADE_FOR: &str = "made_for";
/// The key of raw bytes that lie after the end of a list.
pub const UNUSED: &str = "unused";
/// What stands for an unchanged cell in a grid, and for an unchanged byte.
pub const SAME_CELL: &str = "....";
pub const SAME_BYTE: &str = "..";

/// How the objects in a row are written.
#[derive(Clone, Copy)]
pub enum Objects<'a> {
    ByShortestName,
    /// By code, and by name as given here. Such edits also apply to other releases.
    ByNameAndCode(&'a Names),
}

/// A TOML entry: a blank line, the heading, and then `lines`.
pub fn entry(heading: &str, lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().fold(format!("\n[[{heading}]]\n"), |entry, line| entry + &line + "\n")
}

pub fn line(key: &str, value: impl Into<toml::Value>) -> String {
    format!("{key} = {}", value.into())
}

/// The lines that say which row an entry is for, in a copy that has these names.
pub fn key_lines(table: &Table, row: &Row<'_>, names: &Names) -> Vec<String> {
    match table.rows {
        RowKind::Champions => {
            let name = names.first(row.number).map(|_| line("name", names.whole(row.number)));
            [line("index", row.number as i64)].into_iter().chain(name).collect()
        }
        RowKind::Objects(_) => vec![line("name", names.object_and_code(row.number as u8))],
        RowKind::Towers | RowKind::Cells | RowKind::Numbered(_) | RowKind::Slots { .. } => table
            .key_columns()
            .iter()
            .map(|key| value_line(key.name, key.cell(row).text().unwrap_or_default()))
            .collect(),
    }
}

/// The TOML line that sets a column to its value in this row.
pub fn assignment(column: &Column, row: &Row<'_>, objects: Objects<'_>) -> String {
    let is_overwritten = !row.game.is_save() && column.is_reset_in(row.game.edition());
    pair(column, column.number(row), row.game, objects)
        + if is_overwritten { " # a new game overwrites this" } else { "" }
}

/// A column's name with a stored number, as in `level = 4`.
pub fn pair(column: &Column, number: Option<i64>, game: &Game, objects: Objects<'_>) -> String {
    let text = match (objects, number) {
        (Objects::ByNameAndCode(names), Some(code)) if column.holds_an_object() => names.object_and_code(code as u8),
        _ => column.format(game, number),
    };
    value_line(column.name, text)
}

fn value_line(key: &str, text: String) -> String {
    text.parse::<i64>().map_or_else(|_| line(key, text), |number| line(key, number))
}

/// An entry for each row, with every stored column.
pub fn table_toml(game: &Game, table: &Table) -> String {
    table.all_rows(game).iter().map(|row| whole_entry(table, row)).collect()
}

/// The entry that gives every stored column of a row.
pub fn whole_entry(table: &Table, row: &Row<'_>) -> String {
    let columns = table.stored_columns(row.game.edition()).filter(|column| column.why_fixed(row).is_none());
    let values = columns.map(|column| assignment(column, row, Objects::ByShortestName));
    entry(table.row_name, key_lines(table, row, row.game.names()).into_iter().chain(values))
}

/// The table as CSV; `None` if it has no rows. No cell holds a separator or a quote, so none is quoted.
pub fn table_csv(game: &Game, table: &Table) -> Option<String> {
    let columns = table.columns_in(View::Sheet, game.edition());
    let line = |cells: Vec<String>| cells.join(",") + "\n";
    let has_was = table.has_slots() || table.rows == RowKind::Cells;
    let mut sheet = String::new();
    for rows in table.groups(game).into_iter().map(|tower| table.rows_of(game, tower)) {
        sheet.extend(rows.iter().filter(|row| row.is_notable()).map(|row| {
            let was = has_was.then(|| was_cell(table, row, &rows));
            line(columns.iter().map(|column| column.sheet_cell(row)).chain(was).collect())
        }));
    }
    let heading = columns.iter().map(|column| column.name).chain(has_was.then_some(WAS));
    (!sheet.is_empty()).then(|| line(heading.map(str::to_owned).collect()) + &sheet)
}

/// How the column `was` names a cell: `mod0 0 9 2`.
pub fn place_of_cell(row: &Row<'_>) -> String {
    Vec::from_iter(CELLS.key_columns().iter().filter_map(|key| key.cell(row).text())).join(" ")
}

/// The values by which a row is found again, and in brackets its other values, which show the cells that were edited.
/// For a cell of a map, it is the cell's place and its two bytes.
fn was_cell(table: &Table, row: &Row<'_>, others: &[Row<'_>]) -> String {
    if let Some((_, cell)) = row.record.cell() {
        return format!("{} {:#06X}", place_of_cell(row), cell.word());
    }
    let description = table.description(row, others);
    let stored = table.stored_columns(row.game.edition()).map(|column| (column, column.number(row)));
    let rest = Vec::from_iter(stored.filter(|value| value.1.is_some() && !description.contains(value)));
    let in_words = |values: &[(&Column, Option<i64>)]| {
        let word = |(column, number): &(&Column, Option<i64>)| match number {
            Some(code) if column.holds_an_object() => format!("{}={code:#04X}", column.name),
            _ => format!("{}={}", column.name, column.format(row.game, *number)),
        };
        Vec::from_iter(values.iter().map(word)).join(" ")
    };
    if rest.is_empty() { in_words(&description) } else { format!("{} ({})", in_words(&description), in_words(&rest)) }
}

/// The TOML tables `[rules]` and `[laws]` that turn `old` into `new`, each after a blank line.
pub fn rules_toml(old: &RuleMod, new: &RuleMod) -> String {
    let mut rules = String::new();
    let mut laws = String::new();
    match &new.law {
        _ if new.law == old.law => {}
        None => rules += &format!("law = \"{}\"\n", CLASSIC.name),
        Some(law) => {
            let Definition { name, formula } = &law.definition;
            rules += &format!("law = \"{name}\"\n");
            if law.scale != Scale::default() {
                rules += &format!("armour_scale = {}\n", law.scale);
            }
            if law.definition != Definition::hybrid() {
                laws = format!("\n[laws]\n{name} = \"{formula}\"\n");
            }
        }
    }
    if new.monster_formula() != old.monster_formula() {
        rules += &format!("monster_armour = \"{}\"\n", new.monster_formula_text());
    }
    for (key, with, without) in [("fix", new, old), ("unfix", old, new)] {
        let names: Vec<&str> = with.fixes.iter().filter(|fix| !without.fixes.has(*fix)).map(Fix::name).collect();
        if !names.is_empty() {
            rules += &format!("{key} = {}\n", toml::Value::from(names));
        }
    }
    if rules.is_empty() { rules } else { format!("\n[rules]\n{rules}{laws}") }
}
