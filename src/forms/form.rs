//! The types of a form.

use serde::{Deserialize, Serialize};

use crate::edit::{Problem, RowEdit};
use crate::game::world::{Position, Tower};

/// The fields of one champion, piece of equipment, monster or item.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Form {
    /// The keys that say which row it is.
    pub row: RowEdit,
    /// Its fields.
    pub inputs: Vec<Input>,
    /// What the checks find in the row, other than in those.
    pub problems: Vec<Problem>,
}

/// One field.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Input {
    /// Its key in an edit.
    pub key: &'static str,
    /// Its value, as an edit would give it.
    pub value: String,
    /// What it takes.
    pub takes: Takes,
    /// Why it cannot be set in this copy, if it cannot.
    pub why_fixed: Option<String>,
    /// What the checks find in it.
    pub problems: Vec<Problem>,
}

/// The values that a field takes. A front end must be able to show every kind, so none can be added unnoticed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Takes {
    /// A whole number.
    Number {
        /// The least that fits.
        least: i64,
        /// The most.
        most: i64,
    },
    /// Text.
    Text {
        /// Values that it would take.
        examples: Vec<String>,
    },
    /// An object's code, in decimal; 0 is none.
    Object {
        /// Whether none is allowed.
        is_optional: bool,
    },
    /// One of these.
    OneOf {
        /// The present value is among them.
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
    /// As an edit gives it.
    pub value: String,
    /// As people read it.
    pub label: String,
}

/// One floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Storey {
    /// Its tower's id.
    pub tower: String,
    /// Its number, from 0.
    pub floor: u8,
}

/// One cell of a floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cell {
    /// Its floor.
    #[serde(flatten)]
    pub storey: Storey,
    /// Its column.
    pub x: u8,
    /// Its row.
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
    /// Gives each problem to the input that it concerns.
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
        Self { key, value: value.to_string(), takes, why_fixed: None, problems: Vec::new() }
    }

    /// One of `choices`, which are numbers with their labels. A value that is none of them joins them.
    pub(super) fn one_of(key: &'static str, value: i64, choices: impl IntoIterator<Item = (i64, String)>) -> Self {
        let mut choices = Vec::from_iter(choices);
        if choices.iter().all(|(number, _)| *number != value) {
            choices.push((value, value.to_string()));
        }
        let choices = choices.into_iter().map(|(number, label)| Choice { value: number.to_string(), label }).collect();
        Self::new(key, value, Takes::OneOf { choices })
    }
}

impl Place {
    pub(super) fn in_tower(tower: &Tower, position: Position) -> Self {
        let storey = Storey { tower: tower.name.id.to_owned(), floor: position.floor };
        Self::Cell(Cell { storey, x: position.x, y: position.y })
    }
}
