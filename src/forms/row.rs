//! The form of one row of any table.

use indexmap::IndexSet;

use super::form::{Choice, Form, Input, Takes, label_of};
use crate::edit::draft::Draft;
use crate::edit::{Problem, RowEdit};
use crate::game::objects::{COLOURED_KEYS, CRYSTALS_AND_GEMS};
use crate::game::world::{CORNERS, Creature, Direction, FIRST_MISSILE, Item};
use crate::game::{Column, ColumnKind, FormColumns, Record, Row, RowKind, SWITCHES, Store, TRIGGERS, Table, spells};

impl Draft {
    pub(super) fn form(&self, table: &Table, row: &Row<'_>) -> Form {
        let edition = row.game.edition();
        let columns: Vec<&Column> = match table.form {
            FormColumns::None => Vec::new(),
            FormColumns::All => {
                let is_new_name = |column: &&Column| column.kind == ColumnKind::Name && column.is_editable();
                table.key_columns().iter().filter(is_new_name).chain(table.stored_columns(edition)).collect()
            }
            FormColumns::These(names) => names.iter().filter_map(|name| table.column(name, edition).ok()).collect(),
        };
        let inputs = columns.into_iter().filter_map(|column| {
            let why_fixed = self.why_fixed(table, column).or(column.why_fixed(row).map(str::to_owned));
            Some(Input { why_fixed, ..input(table, column, row)? })
        });
        let is_its_own = |problem: &&Problem| {
            (problem.table, problem.tower) == (table.name, row.tower.map(|tower| tower.name.id))
                && usize::from(problem.index) == row.number
        };
        Form::new(keys(table, row), inputs.collect(), self.problems().iter().filter(is_its_own))
    }

    /// Why a whole column is read-only in this copy, if it is.
    fn why_fixed(&self, table: &Table, column: &Column) -> Option<String> {
        let is_save = self.copy().game().is_save();
        match (&table.rows, table.store) {
            (RowKind::Objects(_) | RowKind::Numbered(_), _) if is_save => {
                Some("a save takes these tables from its game, so edit them there".into())
            }
            _ if is_save && column.kind == ColumnKind::Name => {
                Some("a save holds no names or portraits; edit them in its game".into())
            }
            (_, Store::ArmourCode(_)) if column.is_stored() => self.why_rules_are_fixed(),
            _ => None,
        }
    }
}

/// The keys that say which row a form is for.
pub(super) fn keys(table: &Table, row: &Row<'_>) -> RowEdit {
    let cell = |column: &Column| column.cell(row).text().unwrap_or_default();
    match (&table.rows, table.key_columns()) {
        (RowKind::Objects(_), [code, name, ..]) => RowEdit::new(table.row_name, [(name.name, cell(code))]),
        (RowKind::Champions, [index, ..]) => RowEdit::new(table.row_name, [(index.name, cell(index))]),
        (_, keys) => RowEdit::new(table.row_name, keys.iter().map(|key| (key.name, cell(key)))),
    }
}

/// The input for one column; `None` if the column has no value in this row and cannot be set there.
pub(super) fn input(table: &Table, column: &'static Column, row: &Row<'_>) -> Option<Input> {
    let (game, key) = (row.game, column.name);
    let any_text = Takes::Text { examples: Vec::new() };
    if !column.is_in_record() {
        // A copy without names gets no champion-name input. An unnamed object still gets an empty one.
        let text = column.cell(row).text().or((table.rows != RowKind::Champions).then(String::new))?;
        return Some(Input::new(key, text, any_text));
    }
    let value = column.number(row).or(column.why_fixed(row).is_none().then_some(0))?;
    let written = column.format(game, value);
    let range = column.range(game.edition());
    let one_of = |numbers: Vec<i64>| {
        Input::one_of(key, value, numbers.into_iter().map(|number| (number, column.in_words(game, Some(number)))))
    };
    let one_of_words = |numbers: Vec<i64>| {
        let words = numbers.into_iter().chain([value]).map(|number| column.format(game, number));
        let choices =
            IndexSet::<_>::from_iter(words).into_iter().map(|word| Choice { value: word.clone(), label: word });
        Input::new(key, &written, Takes::OneOf { choices: choices.collect() })
    };
    Some(match column.kind {
        ColumnKind::Words(_) => one_of_words(range.collect()),
        ColumnKind::Action(control) => {
            one_of_words(control.actions(game.edition()).map(|(code, _)| code.into()).collect())
        }
        ColumnKind::Key => one_of_words([0].into_iter().chain(COLOURED_KEYS).map(i64::from).collect()),
        ColumnKind::SocketObject => one_of_words(CRYSTALS_AND_GEMS.map(i64::from).collect()),
        ColumnKind::Object(_) => Input::new(key, value, Takes::Object { is_optional: true }),
        ColumnKind::PlacedObject { is_optional } => Input::new(key, value, Takes::Object { is_optional }),
        ColumnKind::Unknown => Input::new(key, written, any_text),
        ColumnKind::WornSpell => {
            let worn = spells::WORN.map(|spell| format!("{spell} 10"));
            Input::new(key, written, Takes::Text { examples: [&["none".to_owned()], &worn[..]].concat() })
        }
        ColumnKind::SpellBook => Input::new(key, written, Takes::SomeOf { names: spells::BOOK.into() }),
        ColumnKind::Spell => one_of([*range.end()].into_iter().chain(0..spells::BOOK.len() as i64).collect()),
        ColumnKind::Named(names) => one_of((0..names.len() as i64).collect()),
        ColumnKind::Facing => one_of(Direction::ALL.map(|direction| direction as i64).into()),
        ColumnKind::Corner => {
            let boards = row.place().and_then(|(tower, position)| tower.map.cell(position)?.shelf_corners());
            let corners = boards.map_or_else(|| (0..CORNERS.len() as u8).collect(), Vec::from);
            let at = |corner| row.with(Record::Item(Item { corner, ..row.record.item().unwrap_or_default() }));
            let mut corners = IndexSet::<_>::from_iter(corners);
            corners.insert(value as u8);
            let named =
                corners.into_iter().map(|corner| (corner.into(), at(corner).spot().unwrap_or_default().to_owned()));
            let label = label_of(if boards.is_some() { "shelf" } else { key });
            Input { label, ..Input::one_of(key, value, named) }
        }
        ColumnKind::Number
            if let Some(records) = [&SWITCHES, &TRIGGERS].into_iter().find(|records| records.row_name == key) =>
        {
            Input::one_of(
                key,
                value,
                records.rows_of(game, row.tower).iter().map(|record| record_choice(records, record)),
            )
        }
        ColumnKind::Form => {
            let name = |form: u8| Some(Creature::of(form, game.edition())?.name.to_lowercase());
            let mut drawable = Vec::from_iter((0..FIRST_MISSILE).filter(|form| name(*form).is_some()));
            drawable.sort_by_key(|form| name(*form));
            one_of(drawable.into_iter().map(i64::from).collect())
        }
        _ => Input::new(key, written, Takes::Number { least: *range.start(), most: *range.end() }),
    })
}

fn text_of(table: &Table, record: &Row<'_>, column: &str) -> Option<String> {
    table.column(column, record.game.edition()).ok()?.cell(record).text()
}

/// Whether a switch or a trigger has no action and no cell. The game never reads switch 0.
pub(super) fn is_free(table: &Table, record: &Row<'_>) -> bool {
    let action = table.column("action", record.game.edition()).ok().and_then(|action| action.number(record));
    record.number > 0 && action == Some(0) && text_of(table, record, "used_at").is_none()
}

/// A switch's or a trigger's slot, labelled with what it does and whether any cell uses it.
fn record_choice(table: &Table, record: &Row<'_>) -> (i64, String) {
    let state = if text_of(table, record, "used_at").is_some() { "in use" } else { "unused" };
    let effect = text_of(table, record, "effect").unwrap_or_default();
    (record.number as i64, format!("{} ({state}): {effect}", record.number))
}
