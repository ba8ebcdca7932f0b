//! One entry of a file of edits, as data.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// What a file of edits would say under one heading, such as `[[champion]]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RowEdit {
    /// The heading: `champion`, `weapon`, `monster`, `item` and so on.
    pub table: String,
    /// The keys that say which row it is for, and those that set its fields.
    pub keys: IndexMap<String, String>,
}

impl RowEdit {
    /// An entry with these keys and values.
    pub fn new<'a>(table: &str, keys: impl IntoIterator<Item = (&'a str, String)>) -> Self {
        Self { table: table.to_owned(), keys: keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect() }
    }

    pub(super) fn to_toml(&self) -> String {
        toml::to_string(&IndexMap::from([(&self.table, [&self.keys])])).expect("TOML can hold any text")
    }
}
