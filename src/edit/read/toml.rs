//! Edits from TOML: an entry such as `[[champion]]` or `[[monster]]` for a row of any table, `[rules]` and `[laws]`.

use super::entry::{Entry, Reader, Written};
use super::rules::require_heading;
use crate::diagnostic::Code;
use crate::edit::changes::Source;
use crate::extract::TOWERS_OF;
use crate::game::{CHAMPION_TABLE, Column, ColumnKind, PORTRAIT, Table, tables_in_file_order};
use crate::text::{Mistake, Mistakes, Node, TomlTable, fold, parse_toml, require_decoded};

/// The tables that have a heading in TOML, which are those with anything to edit.
pub fn tables_with_headings() -> Vec<&'static Table> {
    tables_in_file_order().into_iter().filter(|table| table.all_columns().any(Column::is_editable)).collect()
}

/// The portrait files that a TOML text names. Invalid TOML names none.
pub fn pictures_in_toml(text: &str) -> Vec<String> {
    let root = text.to_lowercase().contains(PORTRAIT).then(|| parse_toml(text));
    let Some(Ok(root)) = root else { return Vec::new() };
    let champions = root.tables(CHAMPION_TABLE.row_name).unwrap_or_default();
    champions
        .iter()
        .filter_map(|entry| Some(entry.get(PORTRAIT)?.text().ok()?.to_owned()))
        .filter(|name| require_decoded(name).is_ok())
        .collect()
}

impl Reader<'_> {
    pub(super) fn toml(&mut self, text: &str) -> Result<(), Mistake> {
        let root = parse_toml(text)?;
        require_heading(&root)?;
        self.require_edition(&root)?;
        self.changes.is_exported = root.get(TOWERS_OF).is_some();
        let tables = tables_with_headings();
        let mut headings = Vec::from_iter(tables.iter().map(|table| table.row_name));
        headings.rotate_left(1);
        headings.extend(["rules", "laws", TOWERS_OF]);
        self.changes.mistakes.keep(root.only(&headings));
        for table in tables {
            for entry in self.changes.mistakes.keep(root.tables(table.row_name)).unwrap_or_default() {
                if self.changes.mistakes.is_full() {
                    return Ok(());
                }
                self.warn_of_plus_signs(table, entry, text);
                let outcome = self.toml_entry(table, entry);
                self.changes.mistakes.keep(outcome);
            }
        }
        self.toml_rules(&root)
    }

    fn toml_entry(&mut self, table: &'static Table, entry: &TomlTable) -> Result<(), Mistake> {
        let values = Mistakes::all(entry.nodes.iter().map(value_of))?;
        let pairs = entry.nodes.iter().zip(&values).map(|(node, text)| {
            (Written { text: &node.key, span: node.key_span.clone() }, Written { text, span: node.span.clone() })
        });
        self.entry(table, Entry { source: Source::Entry, span: entry.span.clone(), pairs: pairs.collect() });
        Ok(())
    }

    /// TOML reads `level = +2` as the number 2, but the user probably meant to add 2.
    fn warn_of_plus_signs(&mut self, table: &Table, entry: &TomlTable, text: &str) {
        for node in &entry.nodes {
            if let Some(amount) = text[node.span.clone()].strip_prefix('+')
                && let Ok(Column { name, kind, .. }) = table.column(&node.key, self.game.edition())
                && *kind != ColumnKind::Signed
            {
                let warning = format!("`{name} = +{amount}` sets the value; to add, write `{name} = \"+={amount}\"`");
                self.changes.notes.warnings.push(warning);
            }
        }
    }

    fn require_edition(&self, root: &TomlTable) -> Result<(), Mistake> {
        let edition = self.game.edition();
        let Some(node) = root.get(TOWERS_OF) else { return Ok(()) };
        if fold(node.text()?) == fold(edition.id()) {
            return Ok(());
        }
        let cause = format!("these edits are not for the towers of {}", edition.title());
        let help = "to apply the rest, delete this line and each `[[monster]]` and `[[item]]`";
        Err(node.mistake(Code::WrongSource, cause, help))
    }
}

/// A value as text. A list is joined with ` + `, so that a spell book can be written as one.
fn value_of(node: &Node) -> Result<String, Mistake> {
    let items = node.items().iter().map(Node::text).collect::<Result<Vec<_>, _>>()?;
    Ok(if items.is_empty() { "none".to_owned() } else { items.join(" + ") })
}
