//! Edits from TOML: its headings, and what the file says about itself.

use super::reader::Reader;
use super::rules::require_heading;
use crate::diagnostic::Code;
use crate::edit::changes::Mod;
use crate::extract::export::{BYTES, FLOOR, MOD, TOWERS_OF};
use crate::game::{CHAMPION_TABLE, Column, PORTRAIT, Picture, Table, tables_in_file_order};
use crate::text::{Mistake, Node, TomlTable, fold, list_with, parse_edits, printable, require_decoded};

/// The most characters in a mod's name, version or author.
const LONGEST_TEXT: usize = 200;

/// The tables that have a heading in TOML, which are those with anything to edit.
pub fn tables_with_headings() -> Vec<&'static Table> {
    tables_in_file_order().into_iter().filter(|table| table.all_columns().any(Column::is_editable)).collect()
}

/// Every key that the top level of a file may have.
fn headings() -> Vec<&'static str> {
    let mut headings = Vec::from_iter(tables_with_headings().iter().map(|table| table.row_name));
    headings.rotate_left(1);
    headings.extend([FLOOR, BYTES, "rules", "laws", MOD, TOWERS_OF]);
    headings
}

fn parse(text: &str) -> Result<(TomlTable, Option<u32>), Mistake> {
    parse_edits(text, &[TOWERS_OF])
}

/// Whether a TOML file is meant as edits. One that cannot be read may be, and so must get its error.
pub fn is_toml_of_edits(text: &str) -> bool {
    let is_edit = |root: &TomlTable, heading: &str| heading != "laws" && root.get(heading).is_some();
    parse(text).ok().is_none_or(|(root, _)| headings().iter().any(|heading| is_edit(&root, heading)))
}

/// The portrait files that a TOML text names. Invalid TOML names none.
pub fn pictures_in_toml(text: &str) -> Vec<String> {
    let root = text.to_lowercase().contains(PORTRAIT).then(|| parse(text));
    let Some(Ok((root, _))) = root else { return Vec::new() };
    let champions = root.tables(CHAMPION_TABLE.row_name).unwrap_or_default();
    champions
        .iter()
        .filter_map(|entry| Some(entry.get(PORTRAIT)?.text().ok()?.to_owned()))
        .filter(|name| require_decoded(name).is_ok() && !Picture::is_in_digits(name))
        .collect()
}

/// The `[mod]` of a TOML text, if it has a valid one.
pub fn mod_in_toml(text: &str) -> Option<Mod> {
    read_mod(parse(text).ok()?.0.get(MOD)?).ok()
}

fn read_mod(heading: &Node) -> Result<Mod, Mistake> {
    let keys = heading.table()?.only(&["name", "version", "author"])?;
    let text = |node: &Node| {
        node.parse(|text| match text.trim().chars().count() {
            1..=LONGEST_TEXT => require_decoded(text).map(|()| printable(text.trim())),
            _ => Err(Mistake::of(
                Code::OutOfRange,
                "this is empty or too long",
                format!("give 1 to {LONGEST_TEXT} characters"),
            )),
        })
    };
    let [version, author] = ["version", "author"].map(|key| keys.get(key).map(text).transpose());
    Ok(Mod { name: text(keys.require("name")?)?, version: version?, author: author? })
}

impl Reader<'_> {
    pub(super) fn toml(&mut self, text: &str) -> Result<(), Mistake> {
        let root;
        (root, self.format) = parse(text)?;
        require_heading(&root)?;
        self.require_edition(&root)?;
        self.changes.is_exported = root.get(TOWERS_OF).is_some();
        self.changes.mistakes.keep(root.only(&headings()));
        self.changes.mod_info = root.get(MOD).and_then(|heading| self.changes.mistakes.keep(read_mod(heading)));
        self.each_entry(&root, FLOOR, Self::floor);
        for table in tables_with_headings() {
            self.each_entry(&root, table.row_name, |reader, entry| reader.toml_entry(table, entry, text));
        }
        let blocks = self.game.layout().blocks();
        self.each_entry(&root, BYTES, |reader, entry| reader.bytes(entry, &blocks));
        self.toml_rules(&root)
    }

    fn each_entry(
        &mut self,
        root: &TomlTable,
        heading: &str,
        read: impl Fn(&mut Self, &TomlTable) -> Result<(), Mistake>,
    ) {
        for entry in self.changes.mistakes.keep(root.tables(heading)).unwrap_or_default() {
            if self.changes.mistakes.is_full() {
                return;
            }
            let outcome = read(self, entry);
            self.changes.mistakes.keep(outcome);
        }
    }

    fn require_edition(&self, root: &TomlTable) -> Result<(), Mistake> {
        let edition = self.game.edition();
        let Some(node) = root.get(TOWERS_OF) else { return Ok(()) };
        if fold(node.text()?) == fold(edition.id()) {
            return Ok(());
        }
        let cause = format!("these edits are not for the towers of {}", edition.title());
        let of_towers = tables_with_headings().into_iter().filter(|table| table.belongs_to_one_edition());
        let present =
            of_towers.map(|table| table.row_name).chain([FLOOR, BYTES]).filter(|heading| root.get(heading).is_some());
        let headings = Vec::from_iter(present.map(|heading| format!("`[[{heading}]]`")));
        let parts =
            if headings.is_empty() { String::new() } else { format!(", and each {}", list_with("and", &headings)) };
        Err(node.mistake(Code::WrongSource, cause, format!("to apply the rest, delete this line{parts}")))
    }
}
