//! Edits from TOML: `[[champion]]`, and an entry such as `[[weapon]]` for a row of any table.

use super::cell::Subject;
use super::edits::{Edits, Written};
use crate::game::Descriptor;
use crate::text::{Mistake, Node, Table, fold, parse_toml};

pub fn read(edits: &mut Edits<'_>, text: &str) -> Result<(), Mistake> {
    let root = parse_toml(text)?;
    let tables = Descriptor::in_order_of_edits();
    let headings: Vec<&str> = tables.iter().map(|table| table.row_name).chain(["champion"]).collect();
    root.only(&headings)?;
    for entry in root.tables("champion")? {
        let index = entry.get("index").map(written).transpose()?;
        let name = entry.get("name").map(written).transpose()?;
        let subject = edits.champion(index.as_ref(), name.as_ref(), &entry.span)?;
        assign_rest(edits, subject, entry, &["index", "name"])?;
    }
    for table in tables {
        for entry in root.tables(table.row_name)? {
            let found = table.rows.select(table, edits.game, entry)?;
            let subject = edits.row(table, found);
            assign_rest(edits, subject, entry, table.rows.selector_keys())?;
        }
    }
    Ok(())
}

fn written(node: &Node) -> Result<Written<'_>, Mistake> {
    Ok(Written { text: node.text()?, span: node.span.clone() })
}

/// Applies every key of an entry but those that say whom it is for.
fn assign_rest(edits: &mut Edits<'_>, subject: Subject, entry: &Table, selectors: &[&str]) -> Result<(), Mistake> {
    for node in entry.nodes.iter().filter(|node| !selectors.contains(&fold(&node.key).as_str())) {
        // A spell book reads naturally as a list.
        let items = node.items().iter().map(Node::text).collect::<Result<Vec<_>, _>>()?;
        let text = if items.is_empty() { "none".to_owned() } else { items.join(" + ") };
        let key = Written { text: &node.key, span: node.key_span.clone() };
        edits.assign(subject, &key, &Written { text: &text, span: node.span.clone() })?;
    }
    Ok(())
}
