//! Edits from TOML: `[[champion]]`, an entry such as `[[weapon]]` for a row of any table, `[[monster]]`, `[[item]]`,
//! `[rules]` and `[laws]`.

use super::cell::Subject;
use super::edits::{Edits, PORTRAIT, Written};
use super::rule_edits;
use super::world::{Entry, Kind, Source};
use crate::diagnostic::Code;
use crate::game::{Descriptor, ITEMS, MONSTERS};
use crate::text::{Mistake, Mistakes, Node, Table, fold, parse_toml};

/// Says which edition the slots and the places in a file are those of.
pub const TOWERS_OF: &str = "towers_of";

pub fn read(edits: &mut Edits<'_>, text: &str) -> Result<(), Mistake> {
    let root = parse_toml(text)?;
    rule_edits::require_heading(&root)?;
    let tables = Descriptor::in_order_of_edits();
    let of_the_world = [(MONSTERS.row_name, Kind::Monsters), (ITEMS.row_name, Kind::Items)];
    let mut headings: Vec<&str> = tables.iter().map(|table| table.row_name).collect();
    headings.extend(of_the_world.map(|(heading, _)| heading));
    headings.extend(["champion", "rules", "laws", TOWERS_OF]);
    require_edition(edits, &root)?;
    let mut mistakes = Mistakes::default();
    mistakes.keep(root.only(&headings));
    mistakes.keep(read_entries(&root, "champion", |entry| read_champion(edits, entry)));
    for table in tables {
        mistakes.keep(read_entries(&root, table.row_name, |entry| read_row(edits, table, entry)));
    }
    for (heading, kind) in of_the_world {
        mistakes.keep(read_entries(&root, heading, |entry| read_world_entry(edits, kind, entry)));
    }
    mistakes.keep(rule_edits::read_toml(edits, &root));
    mistakes.finish()
}

fn require_edition(edits: &Edits<'_>, root: &Table) -> Result<(), Mistake> {
    let edition = edits.game.edition();
    let Some(node) = root.get(TOWERS_OF) else { return Ok(()) };
    if fold(node.text()?) == fold(edition.id()) {
        return Ok(());
    }
    let cause = format!("these edits are for other towers than those of {}", edition.title());
    Err(node.mistake(
        Code::WrongSource,
        cause,
        "to apply the rest, delete this line and each `[[monster]]` and `[[item]]`",
    ))
}

/// The files that its champions' portraits are to come from. It has none if it is no sound TOML.
pub fn picture_names(text: &str) -> Vec<String> {
    let Ok(root) = parse_toml(text) else { return Vec::new() };
    let champions = root.tables("champion").unwrap_or_default();
    champions.iter().filter_map(|entry| Some(entry.get(PORTRAIT)?.text().ok()?.to_owned())).collect()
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
    let name = entry.require("name")?;
    let found = table.find(edits.game, name.text()?, &name.span)?;
    let subject = edits.row(table, found);
    assign_rest(edits, subject, entry, &["name"])
}

fn read_world_entry(edits: &mut Edits<'_>, kind: Kind, entry: &Table) -> Result<(), Mistake> {
    let pairs = Mistakes::all(entry.nodes.iter().map(|node| Ok((key(node), written(node)?))))?;
    edits.edit_world(kind, Entry { source: Source::Toml, span: entry.span.clone(), pairs })
}

fn key(node: &Node) -> Written<'_> {
    Written { text: &node.key, span: node.key_span.clone() }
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
    edits.assign(subject, &key(node), &Written { text: &text, span: node.span.clone() })
}
