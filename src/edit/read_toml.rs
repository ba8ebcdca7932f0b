//! Edits from TOML: `[[champion]]`, `[[shield]]`, `[[weapon]]`, `[[object]]` and `[[monster]]`.

use super::cell::{MONSTERS_PER_TOWER, SHEETS, Subject};
use super::edits::{Edits, Written};
use crate::release::TOWERS;
use crate::text::{Mistake, Node, Table, choose, fold, parse_toml, plural};

pub fn read(edits: &mut Edits<'_>, text: &str) -> Result<(), Mistake> {
    let root = parse_toml(text)?;
    root.only(&SHEETS.iter().map(|sheet| sheet.key).chain(["champion"]).collect::<Vec<_>>())?;
    for table in root.tables("champion")? {
        let [index, name] = ["index", "name"].map(|key| table.get(key).map(written).transpose());
        let subject = edits.champion(index?.as_ref(), name?.as_ref(), &table.span)?;
        assign_rest(edits, subject, table, &["index", "name"])?;
    }
    let towers = edits.game.monsters();
    for sheet in &SHEETS {
        for table in root.tables(sheet.key)? {
            if sheet.objects.is_some() {
                let subject = edits.object_row(sheet, &written(table.require("name")?)?)?;
                assign_rest(edits, subject, table, &["name"])?;
            } else {
                let tower: usize =
                    table.require("tower")?.parse(|name| choose("tower", name, TOWERS.iter().zip(0..)))?;
                let slot: usize = table.require("slot")?.number(0..=MONSTERS_PER_TOWER as i64 - 1)?;
                let placed = towers.as_ref().map_or(MONSTERS_PER_TOWER, |towers| towers[tower].1.len());
                if slot >= placed {
                    let (name, monsters) = (TOWERS[tower], plural(placed, "monster"));
                    edits.notes.push(format!("{name} has {monsters}, so the game does not use its slot {slot}"));
                }
                assign_rest(edits, Subject::Row(sheet, tower * MONSTERS_PER_TOWER + slot), table, &["tower", "slot"])?;
            }
        }
    }
    Ok(())
}

fn written(node: &Node) -> Result<Written<'_>, Mistake> {
    Ok(Written { text: node.text()?, span: node.span.clone() })
}

fn assign_rest(edits: &mut Edits<'_>, subject: Subject, table: &Table, selectors: &[&str]) -> Result<(), Mistake> {
    for node in table.nodes.iter().filter(|node| !selectors.contains(&fold(&node.key).as_str())) {
        // A spell book reads naturally as a list.
        let items = node.items().iter().map(Node::text).collect::<Result<Vec<_>, _>>()?;
        let text = if items.is_empty() { "none".to_owned() } else { items.join(" + ") };
        let key = Written { text: &node.key, span: node.key_span.clone() };
        edits.assign(subject, &key, &Written { text: &text, span: node.span.clone() })?;
    }
    Ok(())
}
