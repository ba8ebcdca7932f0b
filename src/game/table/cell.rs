//! A table's cells and headings, as lists and JSON give them.

use indexmap::IndexMap;
use serde::Serialize;

/// The audience of a listing, which decides its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    People,
    Programs,
    /// A CSV file that is read back as edits.
    Sheet,
}

/// One cell of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum TableValue {
    /// A number.
    Number(i64),
    /// An object's code, which people read in hexadecimal.
    Code(u8),
    /// Text, or `None` for an empty cell.
    Text(Option<String>),
    /// Several numbers.
    Numbers(Vec<i64>),
}

/// The name and the type of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// The column's name.
    pub name: &'static str,
    /// Whether the column holds text, and not numbers.
    pub is_text: bool,
}

/// One row of a table: each column's name and cell.
pub type TableRow = IndexMap<&'static str, TableValue>;

impl TableValue {
    /// An empty cell.
    pub(crate) const NONE: Self = Self::Text(None);

    pub(crate) fn of_text(text: impl Into<String>) -> Self {
        Self::Text(Some(text.into()))
    }

    pub(crate) fn of_number(number: Option<impl Into<i64>>) -> Self {
        number.map_or(Self::NONE, |number| Self::Number(number.into()))
    }

    pub(crate) fn of_count(count: usize) -> Self {
        Self::Number(count as i64)
    }

    pub(crate) fn number(&self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Code(code) => Some((*code).into()),
            Self::Text(_) | Self::Numbers(_) => None,
        }
    }

    /// The cell as text; `None` if it is empty.
    pub(crate) fn text(&self) -> Option<String> {
        match self {
            Self::Number(number) => Some(number.to_string()),
            Self::Code(code) => Some(format!("{code:#04X}")),
            Self::Text(text) => text.clone(),
            Self::Numbers(numbers) => Some(numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")),
        }
    }
}
