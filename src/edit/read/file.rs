//! Edits from a text file, which is TOML or CSV, and from a form.

use indexmap::IndexMap;

use super::reader::{Entry, Reader, Written};
use super::sheet;
use super::toml::{is_toml_of_edits, tables_with_headings};
use crate::diagnostic::{Code, Term, message};
use crate::edit::changes::{Changes, Source};
use crate::text::{Mistake, choose};

/// Whether a text is meant as edits: a sheet whose heading names fields, or TOML that is broken or has a known heading.
pub fn looks_like_edits(name: &str, text: &str) -> bool {
    sheet::sniff(text).is_some() || name.to_lowercase().ends_with(".toml") && is_toml_of_edits(text)
}

impl Reader<'_> {
    /// Reads TOML or CSV, whichever `text` is.
    pub fn text_file(mut self, text: &str) -> Changes {
        self.changes.is_from_a_file = true;
        let outcome = match sheet::sniff(text) {
            Some(shape) => self.csv(text, shape),
            None if text.trim().is_empty() => {
                Err(Mistake::of(Code::Missing, "the file is empty", "write some edits in it"))
            }
            None if text.trim_start().starts_with('{') => Err(Mistake::of(
                Code::WrongKind,
                "this file is JSON, which is only an export format and is not read as edits",
                "edit champions.toml, champions.csv or tables.toml",
            )),
            None if text.contains(['=', '[']) => self.toml(text),
            None => Err(Mistake::of(
                Code::Syntax,
                "this is neither TOML nor a sheet whose heading names any fields",
                message!["start from the champions.toml or champions.csv that ", Term::Extract, " writes"],
            )),
        };
        self.finish(outcome)
    }

    pub fn toml_file(mut self, text: &str) -> Changes {
        self.changes.is_from_a_file = true;
        let outcome = self.toml(text);
        self.finish(outcome)
    }

    /// Reads the keys of a form, for the table whose rows are called `row_name`.
    pub fn form(mut self, row_name: &str, keys: &IndexMap<String, String>) -> Changes {
        self.changes.is_from_a_form = true;
        let table = choose("table", row_name, tables_with_headings().into_iter().map(|table| (table.row_name, table)));
        let written = |text| Written { text, span: 0..0 };
        let pairs = keys.iter().map(|(key, value)| (written(key), written(value))).collect();
        let outcome = table.map(|table| self.entry(table, Entry::new(Source::Entry, 0..0, pairs)));
        self.finish(outcome)
    }
}
