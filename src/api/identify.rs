//! Which release a copy is, where it was found, and what was changed in it.

use serde::Serialize;

use super::{Answer, GameCopy};
use crate::release::{CodeState, Edition, Kind, Resource};
use crate::report::{Document, identity};

/// What one copy is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Identified {
    /// What messages call it.
    pub path: String,
    /// Its path inside its container.
    pub inside: Option<String>,
    /// The kinds of container around it, outermost first.
    pub containers: Vec<&'static str>,
    /// Its release's id; `None` for a save and for an unknown build.
    pub release: Option<&'static str>,
    /// A few words that say what it is.
    pub title: String,
    /// Executable or save.
    pub kind: Kind,
    /// Its record layout and rule set.
    pub edition: Edition,
    /// Its size in bytes.
    pub size: usize,
    /// Its SHA-256, in hexadecimal.
    pub sha256: String,
    /// Its CRC-32, in hexadecimal.
    pub crc32: String,
    /// Whether an executable differs from every stock one.
    pub modified: bool,
    /// The tables that differ from the release's.
    pub changed_tables: Vec<Resource>,
    /// Whether the combat code is the release's.
    pub code: CodeState,
    /// What a signature search did not find.
    pub missing: Vec<&'static str>,
    /// Where its tables are.
    pub tables: Vec<TablePlace>,
    /// Where its routines and variables are.
    pub symbols: Vec<SymbolPlace>,
}

/// Where a table is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TablePlace {
    /// Which table.
    pub name: Resource,
    /// Its file offset.
    pub offset: usize,
    /// Its run-time address; `None` in a save.
    pub address: Option<u32>,
    /// Its size in bytes.
    pub size: usize,
}

/// Where a routine or a variable is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SymbolPlace {
    /// Its name.
    pub name: &'static str,
    /// Its file offset, if the file holds it.
    pub offset: Option<usize>,
    /// Its run-time address.
    pub address: u32,
}

impl GameCopy {
    /// Says what this copy is.
    pub fn identify(&self) -> Answer<Vec<Identified>> {
        all(std::slice::from_ref(self))
    }
}

/// Says what each of these copies is.
pub fn all(copies: &[GameCopy]) -> Answer<Vec<Identified>> {
    let mut text = Document::default();
    for copy in copies {
        text.add(format!("{}: {}", copy.name(), copy.game.identity().title()));
        text.add_below(identity::facts(&copy.game, &copy.origin.inside, &copy.origin.wrappings, copy.wording));
    }
    Answer::new(copies.iter().map(identified).collect(), text)
}

fn identified(copy: &GameCopy) -> Identified {
    let identity = copy.game.identity();
    let layout = copy.game.layout();
    let tables = layout.tables().map(|(name, table)| TablePlace {
        name,
        offset: table.start,
        address: layout.address(table.start),
        size: table.len(),
    });
    let symbols = layout.symbols().map(|(symbol, address)| SymbolPlace {
        name: symbol.name(),
        offset: layout.offset(address),
        address,
    });
    Identified {
        path: copy.name().to_owned(),
        inside: Some(copy.origin.inside.clone()).filter(|inside| !inside.is_empty()),
        containers: copy.origin.wrappings.iter().map(|wrapping| wrapping.name()).collect(),
        release: identity.release.map(|release| release.id),
        title: identity.title(),
        kind: identity.kind,
        edition: layout.edition(),
        size: copy.game.bytes().len(),
        sha256: identity.sha256.clone(),
        crc32: format!("{:08x}", crc32fast::hash(copy.game.bytes())),
        modified: identity.modified,
        changed_tables: identity.changed_tables.clone(),
        code: identity.code,
        missing: identity.missing.clone(),
        tables: tables.collect(),
        symbols: symbols.collect(),
    }
}
