//! Which release a copy is, where it was found, and what was changed in it.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Answer, GameCopy};
use crate::container::{BootBlock, FileHashes, Survey, TrackState};
use crate::edit::InstalledRules;
use crate::release::{CodeState, Edition, Kind, Resource};
use crate::report::{Document, identity};

/// The identity of one copy.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Identified {
    /// The copy's name in messages.
    pub path: String,
    /// The copy's path inside its container.
    pub inside: Option<String>,
    /// The kinds of container around the copy, outermost first.
    pub containers: Vec<&'static str>,
    /// The release's id; `None` for a save or an unknown build.
    pub release: Option<&'static str>,
    /// A short description of the copy.
    pub title: String,
    /// Executable or save.
    pub kind: Kind,
    /// The edition, which decides the record layout and the rules.
    pub edition: Edition,
    /// The copy's size in bytes.
    pub size: usize,
    /// The copy's SHA-256, in hexadecimal.
    pub sha256: String,
    /// The SHA-256 of the outermost file that the copy came in.
    pub file_sha256: String,
    /// The SHA-1 of the outermost file, by which MAME's lists go.
    pub file_sha1: String,
    /// The MD5 of the outermost file, by which TOSEC's lists go.
    pub file_md5: String,
    /// The copy's CRC-32, in hexadecimal.
    pub crc32: String,
    /// Whether an executable differs from every stock one, and is not damaged.
    pub modified: bool,
    /// Whether one of the copy's disk blocks has a bad checksum or header, unless the copy's hash proves it stock.
    /// Omitted from JSON when false.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub damaged: bool,
    /// The Amiga floppy that the copy is on, if any.
    pub disk: Option<Floppy>,
    /// The tables that differ from the release's.
    pub changed_tables: Vec<Resource>,
    /// Whether the combat code is the release's.
    pub code: CodeState,
    /// The rules that wych has installed in the copy, if any.
    pub rules: Option<InstalledRules>,
    /// What a signature search did not find.
    pub missing: Vec<&'static str>,
    /// Where the copy's tables are.
    pub tables: Vec<TablePlace>,
    /// Where the copy's routines and variables are.
    pub symbols: Vec<SymbolPlace>,
}

/// A summary of an Amiga floppy.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Floppy {
    /// The format of the floppy's image, such as `IPF`.
    pub format: &'static str,
    /// How many of the image's tracks are in each state.
    pub tracks: IndexMap<&'static str, usize>,
    /// Whether the boot block is one that AmigaDOS installs.
    pub boot_block: BootBlock,
    /// The SPS's release number that an IPF gives; `None` for an unofficial IPF, and for other formats.
    pub sps_number: Option<u32>,
    /// Whether the image has the size and CRC-32 of one of the SPS's four images of the game.
    pub is_known_sps_image: bool,
    /// The slots that hold a save.
    pub saves: Vec<&'static str>,
}

impl From<Survey> for Floppy {
    fn from(survey: Survey) -> Self {
        let states = [TrackState::Standard, TrackState::Bad, TrackState::NonStandard, TrackState::Empty];
        let count = |state: TrackState| (state.name(), survey.tracks.iter().filter(|row| row.state == state).count());
        Self {
            format: survey.format.name(),
            tracks: states.map(count).into(),
            boot_block: survey.boot_block,
            sps_number: survey.release.and_then(|release| release.number),
            is_known_sps_image: survey.release.is_some_and(|release| release.is_known_image),
            saves: survey.saves,
        }
    }
}

/// Where a table is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TablePlace {
    /// Which table.
    pub name: Resource,
    /// The table's file offset.
    pub offset: usize,
    /// The table's run-time address; `None` in a save.
    pub address: Option<u32>,
    /// The table's size in bytes.
    pub size: usize,
}

/// Where a routine or a variable is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SymbolPlace {
    /// The symbol's name.
    pub name: &'static str,
    /// The symbol's file offset, if it lies within the file.
    pub offset: Option<usize>,
    /// The symbol's run-time address.
    pub address: u32,
}

impl GameCopy {
    /// Identifies this copy.
    pub fn identify(&self) -> Answer<Vec<Identified>> {
        let mut text = Document::default();
        let identified = self.identified(&FileHashes::of(self.file_bytes()), &mut text);
        Answer::new(vec![identified], text)
    }

    /// Identifies this copy, whose outermost file has these hashes, and adds its paragraph to `text`.
    pub(super) fn identified(&self, hashes: &FileHashes, text: &mut Document) -> Identified {
        let floppy = self.floppy();
        text.add(format!("{}: {}", self.name(), self.title()));
        text.add_below(identity::table(self, hashes, floppy.as_ref()));

        let FileHashes { file_sha256, file_sha1, file_md5 } = hashes.clone();
        let identity = self.game.identity();
        let layout = self.game.layout();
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
            path: self.name().to_owned(),
            inside: self.inside().map(str::to_owned),
            containers: self.origin.wrappings.iter().map(|wrapping| wrapping.name()).collect(),
            release: identity.release.map(|release| release.id),
            title: self.title(),
            kind: identity.kind,
            edition: layout.edition(),
            size: self.game.bytes().len(),
            sha256: identity.sha256.clone(),
            file_sha256,
            file_sha1,
            file_md5,
            crc32: format!("{:08x}", crc32fast::hash(self.game.bytes())),
            modified: identity.modified,
            damaged: identity.damaged,
            disk: floppy.map(Floppy::from),
            changed_tables: identity.changed_tables.clone(),
            code: identity.code,
            rules: InstalledRules::of(&self.game),
            missing: identity.missing.clone(),
            tables: tables.collect(),
            symbols: symbols.collect(),
        }
    }
}
