//! Edits from TOML: `[[champion]]`, an entry such as `[[weapon]]` for a row of any table, `[rules]` and `[laws]`.

use super::cell::Subject;
use super::edits::{Edits, Written};
use super::rule_edits;
use crate::game::Descriptor;
use crate::text::{Mistake, Mistakes, Node, Table, fold, parse_toml};

pub fn read(edits: &mut Edits<'_>, text: &str) -> Result<(), Mistake> {
    let root = parse_toml(text)?;
    rule_edits::require_heading(&root)?;
    let tables = Descriptor::in_order_of_edits();
    let headings: Vec<&str> = tables.iter().map(|table| table.row_name).chain(["champion", "rules", "laws"]).collect();
    let mut mistakes = Mistakes::default();
    mistakes.keep(root.only(&headings));
    mistakes.keep(read_entries(&root, "champion", |entry| read_champion(edits, entry)));
    for table in tables {
        mistakes.keep(read_entries(&root, table.row_name, |entry| read_row(edits, table, entry)));
    }
    mistakes.keep(rule_edits::read_toml(edits, &root));
    mistakes.finish()
}

fn read_entries(root: &Table, heading: &str, read: impl FnMut(&Table) -> Result<(), Mistake>) -> Result<(), Mistake> {
    Mistakes::all(root.tables(heading)?.into_iter().map(read)).map(drop)
}

fn read_champion(edits: &mut Edits<'_>, entry: &Table) -> Result<(), Mistake> {
    let index = entry.get("index").map(written).transpose()?;
    let name = entry.get("name").map(written).transpose()?;
    let subject = edits.champion(index.as_ref(), name.as_ref(), &entry.span)?;
    assign_rest(edits, subject, entry, &["index", "name"])
}

fn read_row(edits: &mut Edits<'_>, table: &'static Descriptor, entry: &Table) -> Result<(), Mistake> {
    let found = table.rows.select(table, edits.game, entry)?;
    let subject = edits.row(table, found);
    assign_rest(edits, subject, entry, table.rows.selector_keys())
}

fn written(node: &Node) -> Result<Written<'_>, Mistake> {
    Ok(Written { text: node.text()?, span: node.span.clone() })
}

/// Applies every key of an entry but those that say whom it is for.
fn assign_rest(edits: &mut Edits<'_>, subject: Subject, entry: &Table, selectors: &[&str]) -> Result<(), Mistake> {
    let values = entry.nodes.iter().filter(|node| !selectors.contains(&fold(&node.key).as_str()));
    Mistakes::all(values.map(|node| assign(edits, subject, node))).map(drop)
}

fn assign(edits: &mut Edits<'_>, subject: Subject, node: &Node) -> Result<(), Mistake> {
    // A spell book reads naturally as a list.
    let items = node.items().iter().map(Node::text).collect::<Result<Vec<_>, _>>()?;
    let text = if items.is_empty() { "none".to_owned() } else { items.join(" + ") };
    let key = Written { text: &node.key, span: node.key_span.clone() };
    edits.assign(subject, &key, &Written { text: &text, span: node.span.clone() })
}
