//! An extraction's manifest: where each file came from, and its hash.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::container::FileHashes;
use crate::game::{Game, Table};
use crate::release::{Block, Edition, Kind, sha256};
use crate::text::FORMAT;

/// What a stored manifest says of its files.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Manifest {
    #[serde(default)]
    source: StoredSource,
    blocks: Vec<Listed>,
    decoded: Vec<Listed>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Listed {
    name: String,
    #[serde(skip_deserializing)]
    size: usize,
    sha256: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
struct StoredSource {
    #[serde(default)]
    kind: String,
    #[serde(default)]
    modified: bool,
}

impl Manifest {
    /// The manifest's file name in an extraction.
    pub const FILE_NAME: &str = "manifest.json";

    /// Parses a manifest; `None` if the file is not one of wych's manifests.
    pub fn parse(file: &[u8]) -> Option<Self> {
        serde_json::from_slice(file).ok()
    }

    pub(crate) fn is_of_an_executable(&self) -> bool {
        self.source.kind == "executable"
    }

    pub(crate) fn is_of_a_stock_executable(&self) -> bool {
        self.is_of_an_executable() && !self.source.modified
    }

    /// Whether the manifest lists a path, in any letter case.
    pub(crate) fn lists(&self, path: &str) -> bool {
        self.names().any(|name| name.eq_ignore_ascii_case(path))
    }

    /// Whether the extraction has the very values that a copy has in the tables that are not in towers.
    pub(crate) fn has_fields_of(&self, game: &Game) -> bool {
        let tables = Vec::from_iter(
            game.layout().tables().filter(|(resource, _)| resource.has_columns() && !resource.is_world_state()),
        );
        self.has_blocks_of(game, &Vec::from_iter(tables.into_iter().map(|(_, place)| place)))
    }

    /// The relative path of each file that the manifest lists.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files().map(|file| file.name.as_str())
    }

    /// Whether a file is unchanged since the extraction, and so holds none of the user's work.
    pub fn is_untouched(&self, name: &str, bytes: &[u8]) -> bool {
        if name == Self::FILE_NAME {
            return matches_its_checksum(bytes);
        }
        self.files().any(|file| file.name.eq_ignore_ascii_case(name) && file.sha256 == sha256(bytes))
    }

    /// Whether the extraction has the very monsters or items that one of this copy's towers has.
    pub(crate) fn has_rows_of(&self, game: &Game, table: &Table, tower: usize) -> bool {
        self.has_blocks_of(game, &table.places_in(game, &game.world().towers[tower]))
    }

    fn has_blocks_of(&self, game: &Game, places: &[Range<usize>]) -> bool {
        let is_wanted = |block: &Block| places.iter().any(|place| place.start == block.ranges[0].start);
        let mut blocks = game.layout().blocks().into_iter().filter(is_wanted);
        blocks.all(|block| self.is_untouched(&block.name, &block.read(game.bytes())))
    }

    fn files(&self) -> impl Iterator<Item = &Listed> {
        self.blocks.iter().chain(&self.decoded)
    }
}

/// A manifest cannot list its own hash. So its last key holds the SHA-256 of its text without that key.
const CHECKSUM_KEY: &str = ",\n  \"checksum\": \"";
const END: &str = "\n}\n";

/// Adds the checksum key to a manifest's text.
pub(super) fn with_checksum(text: &str) -> String {
    let body = text.strip_suffix(END).expect("a manifest is an indented object");
    format!("{body}{CHECKSUM_KEY}{}\"{END}", sha256(text.as_bytes()))
}

fn matches_its_checksum(file: &[u8]) -> bool {
    let body = str::from_utf8(file).ok().and_then(|text| text.rsplit_once(CHECKSUM_KEY));
    body.is_some_and(|(body, _)| with_checksum(&[body, END].concat()).as_bytes() == file)
}

/// A manifest as it is written.
#[derive(Serialize)]
pub(super) struct NewManifest<'a> {
    format: u32,
    wych_version: &'static str,
    source: Source<'a>,
    blocks: Vec<BlockEntry<'a>>,
    decoded: Vec<Listed>,
}

#[derive(Serialize)]
struct Source<'a> {
    sha256: &'a str,
    size: usize,
    kind: Kind,
    release: Option<&'static str>,
    edition: Edition,
    modified: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    damaged: bool,
    #[serde(flatten)]
    provenance: Provenance<'a>,
}

/// The file that a copy came in.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Provenance<'a> {
    #[serde(flatten)]
    pub hashes: &'a FileHashes,
    /// The copy's path inside that file.
    pub inside: Option<&'a str>,
}

#[derive(Serialize)]
struct BlockEntry<'a> {
    name: &'a str,
    offset: usize,
    address: Option<u32>,
    size: usize,
    sha256: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pieces: Option<Pieces>,
}

/// The layout of a block that is gathered from equal-sized, evenly spaced pieces.
#[derive(Serialize)]
struct Pieces {
    count: usize,
    size: usize,
    stride: usize,
}

impl<'a> NewManifest<'a> {
    pub fn new(game: &'a Game, provenance: Provenance<'a>, blocks: &'a [Block], decoded: &[(String, Vec<u8>)]) -> Self {
        let identity = game.identity();
        let decoded_entry =
            |(name, bytes): &(String, Vec<u8>)| Listed { name: name.clone(), size: bytes.len(), sha256: sha256(bytes) };
        Self {
            format: FORMAT,
            wych_version: env!("CARGO_PKG_VERSION"),
            source: Source {
                sha256: &identity.sha256,
                size: game.bytes().len(),
                kind: identity.kind,
                release: identity.release.map(|release| release.id),
                edition: game.edition(),
                modified: identity.modified,
                damaged: identity.damaged,
                provenance,
            },
            blocks: blocks.iter().map(|block| BlockEntry::new(game, block)).collect(),
            decoded: decoded.iter().map(decoded_entry).collect(),
        }
    }
}

impl<'a> BlockEntry<'a> {
    fn new(game: &Game, block: &'a Block) -> Self {
        let offset = block.ranges[0].start;
        let bytes = block.read(game.bytes());
        let pieces = match &block.ranges[..] {
            [first, second, ..] => {
                Some(Pieces { count: block.ranges.len(), size: first.len(), stride: second.start - first.start })
            }
            _ => None,
        };
        let address = game.layout().address(offset);
        Self { name: &block.name, offset, address, size: bytes.len(), sha256: sha256(&bytes), pieces }
    }
}
