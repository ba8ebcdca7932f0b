//! The types of a form.

use serde::{Deserialize, Serialize};

use crate::diagnostic::{About, Fallible, Term};
use crate::edit::{Problem, RowEdit};
use crate::game::world::{Position, Tower};
use crate::game::{Game, field_in_words};

/// The fields of one champion, piece of equipment, monster, item, cell, switch or trigger.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Form {
    /// The keys that identify the form's row.
    pub row: RowEdit,
    /// The form's fields.
    pub inputs: Vec<Input>,
    /// The row's problems that belong to no single input.
    pub problems: Vec<Problem>,
}

/// One field.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Input {
    /// The field's key in an edit.
    pub key: &'static str,
    /// The field's name for people.
    pub label: String,
    /// The field's value, as it would be written in an edit.
    pub value: String,
    /// The values that the field accepts.
    pub takes: Takes,
    /// Why the field is read-only in this copy, if it is.
    pub why_fixed: Option<String>,
    /// The problems found in this field.
    pub problems: Vec<Problem>,
}

/// The values that a field accepts. Exhaustive on purpose: a front end must handle every kind.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Takes {
    /// A whole number.
    Number {
        /// The minimum value.
        least: i64,
        /// The maximum value.
        most: i64,
    },
    /// Text.
    Text {
        /// Examples of valid values.
        examples: Vec<String>,
    },
    /// An object's code, in decimal; 0 is none.
    Object {
        /// Whether the field may be empty.
        is_optional: bool,
    },
    /// One value from a list.
    OneOf {
        /// The choices, which include the current value.
        choices: Vec<Choice>,
    },
    /// Any of these names, joined by ` + `, or `none`.
    SomeOf {
        /// The names.
        names: Vec<&'static str>,
    },
}

/// One value of a list.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choice {
    /// The value as it is written in an edit.
    pub value: String,
    /// The label to show.
    pub label: String,
}

/// One floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Storey {
    /// The tower's id.
    pub tower: String,
    /// The floor's number, from 0.
    pub floor: u8,
}

/// One cell of a floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cell {
    /// The cell's floor.
    #[serde(flatten)]
    pub storey: Storey,
    /// The cell's column.
    pub x: u8,
    /// The cell's row.
    pub y: u8,
}

/// Where something can be looked at and edited.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Place {
    /// On the sheet of the champion with this index.
    Champion(u8),
    /// In a tower.
    Cell(Cell),
}

impl Form {
    /// Builds a form, and attaches each problem to the input that it concerns.
    pub(super) fn new<'a>(row: RowEdit, mut inputs: Vec<Input>, found: impl Iterator<Item = &'a Problem>) -> Self {
        let mut problems = Vec::new();
        for problem in found.cloned() {
            match inputs.iter_mut().find(|input| input.key == problem.field) {
                Some(input) => input.problems.push(problem),
                None => problems.push(problem),
            }
        }
        Self { row, inputs, problems }
    }
}

impl Input {
    pub(super) fn new(key: &'static str, value: impl ToString, takes: Takes) -> Self {
        Self { key, label: label_of(key), value: value.to_string(), takes, why_fixed: None, problems: Vec::new() }
    }

    /// An input that takes one of `choices`, which are labelled numbers. `value` is added if it is not among them.
    pub(super) fn one_of(key: &'static str, value: i64, choices: impl IntoIterator<Item = (i64, String)>) -> Self {
        let mut choices = Vec::from_iter(choices);
        if choices.iter().all(|(number, _)| *number != value) {
            choices.push((value, value.to_string()));
        }
        let choices = choices.into_iter().map(|(number, label)| Choice { value: number.to_string(), label }).collect();
        Self::new(key, value, Takes::OneOf { choices })
    }
}

impl Cell {
    /// The cell's tower, and its position there.
    pub(super) fn within<'a>(&self, game: &'a Game) -> Fallible<(&'a Tower, Position)> {
        let tower = &game.world().towers[game.edition().find_tower(&self.storey.tower).about(Term::Tower)?];
        Ok((tower, Position { floor: self.storey.floor, x: self.x, y: self.y }))
    }
}

/// The label of the field with this key, such as `Max hit points` for `max_hp`.
pub fn label_of(key: &str) -> String {
    let words = field_in_words(key);
    let (first, rest) = words.split_at(words.chars().next().map_or(0, char::len_utf8));
    first.to_uppercase() + rest
}

impl Place {
    pub(super) fn in_tower(tower: &Tower, position: Position) -> Self {
        let storey = Storey { tower: tower.name.id.to_owned(), floor: position.floor };
        Self::Cell(Cell { storey, x: position.x, y: position.y })
    }
}
