//! One TOML entry for the rows of a table, such as `[[champion]]` or `[[monster]]`.

use super::reader::{Entry, Reader, Written};
use crate::diagnostic::Code;
use crate::edit::changes::{Action, Assignment, Operation, Source, TableEdit, Was};
use crate::extract::export::{ALL, REPLACES, WAS};
use crate::game::{Column, ColumnKind, Condition, OR, Picture, PortraitSource, Table, list_checksum};
use crate::text::{Mistake, Mistakes, Node, Placed, TomlTable, fold, quote};

const WHERE: &str = "where";

impl Reader<'_> {
    /// Reads an entry of the file `text`.
    pub(super) fn toml_entry(&mut self, table: &'static Table, keys: &TomlTable, text: &str) -> Result<(), Mistake> {
        if let Some(rows) = keys.get(ALL).filter(|_| table.has_slots()) {
            return self.whole_list(table, keys, rows, text);
        }
        self.toml_row(table, keys, None, text)
    }

    /// `new_in` is the key `tower` of the whole list that the row is part of.
    fn toml_row(
        &mut self,
        table: &'static Table,
        keys: &TomlTable,
        new_in: Option<&Node>,
        text: &str,
    ) -> Result<(), Mistake> {
        self.warn_of_plus_signs(table, keys, text);
        let mut entry = Entry::new(Source::Entry, keys.span.clone(), Vec::new());
        let plain = Mistakes::all(keys.nodes.iter().chain(new_in).map(|node| {
            Ok(if self.read_compound(table, node, &mut entry)? { None } else { Some((node, value_of(node)?)) })
        }))?;
        entry.pairs = Vec::from_iter(plain.iter().flatten().map(|(node, text)| {
            (Written { text: &node.key, span: node.key_span.clone() }, Written { text, span: node.span.clone() })
        }));
        let count = self.changes.edits.len();
        self.entry(table, entry);
        if new_in.is_some() && self.changes.edits[count..].iter().any(|edit| !matches!(edit.action, Action::Add)) {
            self.changes.edits.pop();
            let cause = format!("each row of `{ALL}` is a new {}", table.row_name);
            return Err(Mistake::of(Code::Missing, cause, "give its place, and no `slot`").at(&keys.span));
        }
        Ok(())
    }

    /// Reads a value that is more than a line of text into `entry`, and returns whether `node` is one.
    fn read_compound(&self, table: &Table, node: &Node, entry: &mut Entry<'_>) -> Result<bool, Mistake> {
        let column = table.column(&node.key, self.game.edition()).ok();
        let operation = match (fold(&node.key).as_str(), column.map(|column| &column.kind)) {
            (WHERE, _) => {
                entry.conditions = Some(self.conditions(table, node)?);
                return Ok(true);
            }
            (WAS, _) if table.has_slots() => {
                let description = self.description(table, node)?;
                entry.was =
                    Some(Was { description, other_values: Vec::new(), unedited: Vec::new(), span: node.span.clone() });
                return Ok(true);
            }
            (_, Some(ColumnKind::Teammate)) if node.table().is_ok() => Operation::Join(self.description(table, node)?),
            (_, Some(ColumnKind::Portrait)) if node.text().is_ok_and(Picture::is_in_digits) => {
                Operation::SetPortrait(PortraitSource::Inks(node.parse_within(Picture::portrait_from_digits)?))
            }
            _ => return Ok(false),
        };
        let (key_span, span) = (node.key_span.clone(), node.span.clone());
        entry.assignments.extend(column.map(|column| Assignment {
            column,
            operation,
            written: String::new(),
            key_span,
            span,
        }));
        Ok(true)
    }

    /// Reads `{ form = "crab", level = "1..5" }`. A list gives values, of which a row needs any one.
    fn conditions(&self, table: &Table, node: &Node) -> Result<Vec<Condition>, Mistake> {
        let example = |_| format!("write it as `{} = {{ level = 3 }}`", fold(&node.key)).into();
        Mistakes::all(node.table().map_err(|mistake| mistake.or_help(example))?.nodes.iter().map(|node| {
            let values = node.items().iter().map(Node::text).collect::<Result<Vec<_>, _>>()?.join(&OR.to_string());
            Condition::parse(table, self.game, (&node.key, node.key_span.clone()), (&values, node.span.clone()))
        }))
    }

    fn description(&self, table: &Table, node: &Node) -> Result<Vec<Condition>, Mistake> {
        let empty = || {
            node.mistake(
                Code::Missing,
                format!("{} describes nothing", quote(&node.key)),
                "give some of the row's values",
            )
        };
        Some(self.conditions(table, node)?).filter(|conditions| !conditions.is_empty()).ok_or_else(empty)
    }

    /// Reads an entry that replaces a tower's whole list with `rows`.
    fn whole_list(&mut self, table: &'static Table, keys: &TomlTable, rows: &Node, text: &str) -> Result<(), Mistake> {
        let name = keys.only(&["tower", REPLACES, ALL])?.require("tower")?;
        table.require_own(self.game).at(&keys.span)?;
        let tower = name.parse(|name| self.game.edition().find_tower(name))?;
        if let Some(checksum) = keys.get(REPLACES)
            && fold(checksum.text()?) != list_checksum(&table.rows_in(self.game, Some(tower)))
        {
            let tower = &self.game.edition().towers()[tower];
            let cause = format!(
                "this replaces all the {} of {tower}, but they are not the ones that it was made from",
                table.name
            );
            let help = format!(
                "apply this file first, to the original; or delete `{REPLACES}` to discard the other changes to them"
            );
            return Err(checksum.mistake(Code::WrongSource, cause, help));
        }
        self.changes.edits.push(TableEdit::new(table, Some(tower), Action::Clear, Source::Entry, keys.span.clone()));
        for row in rows.items() {
            let outcome = row.table().and_then(|row| self.toml_row(table, row, Some(name), text));
            self.changes.mistakes.keep(outcome);
            if self.changes.mistakes.is_full() {
                break;
            }
        }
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
}

/// A value as text. A list is joined with ` + `, so that a spell book can be written as one.
fn value_of(node: &Node) -> Result<String, Mistake> {
    let items = node.items().iter().map(Node::text).collect::<Result<Vec<_>, _>>()?;
    Ok(if items.is_empty() { "none".to_owned() } else { items.join(" + ") })
}
