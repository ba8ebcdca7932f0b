//! A folder of raw blocks, as an edit.

use std::collections::HashMap;
use std::path::is_separator;

use serde::Deserialize;

use super::answer::{Step, Warnings};
use super::{File, GameCopy};
use crate::diagnostic::{Code, Diagnostic, Term, message};
use crate::edit::{Manifest, is_editable};
use crate::release::Block;
use crate::text::{Mistake, plural, printable, unknown};

/// What other tools and mods call some blocks, and what wych does.
const OTHER_NAMES: [(&str, &str); 3] =
    [("charstats.data", "champions.stats"), ("charpockets.data", "champions.pockets"), ("monsters.totals", ALL_COUNTS)];
const ALL_COUNTS: &str = "maps/monsters.totals";

/// The files in a folder, at any depth. Raw blocks count in the folder itself, and in the folders that an extraction has.
///
/// The blocks are applied. An extraction's other files are only looked at, and any file beside those is named in a note.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Folder {
    /// What messages call it.
    pub name: String,
    /// Each is named by its path in the folder.
    pub files: Vec<File>,
}

impl GameCopy {
    /// Whether a file of this name is one of the copy's raw blocks.
    pub(crate) fn is_block(&self, name: &str) -> bool {
        block_named(name, &self.game.layout().blocks()).is_some()
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit(is_separator).next().unwrap_or(path)
}

/// A raw block has no signature, so it alone goes by its name.
pub fn block_named(path: &str, blocks: &[Block]) -> Option<Block> {
    // The wiki calls the `.lookup` files `.stats`, and Book of Skulls its `.obj` files `.ob`.
    let plain = |path: &str| file_name(path).to_lowercase().replace(".stats", ".lookup").replace(".obj", ".ob");
    let own_name = OTHER_NAMES.iter().find(|(other, _)| *other == plain(path)).map_or(path, |(_, own)| own);
    if own_name != ALL_COUNTS {
        return blocks.iter().find(|block| plain(&block.name) == plain(own_name)).cloned();
    }
    let counts = blocks.iter().filter(|block| block.name.ends_with(".monstercount"));
    let ranges: Vec<_> = counts.flat_map(|block| block.ranges.clone()).collect();
    (!ranges.is_empty()).then(|| Block { name: ALL_COUNTS.to_owned(), ranges })
}

pub fn unknown_block(path: &str, blocks: &[Block]) -> Mistake {
    let names: Vec<&str> = blocks.iter().map(|block| file_name(&block.name)).collect();
    unknown("block", file_name(path), &names)
        .or_help(|_| message!["a binary file goes by its name, which must be one that ", Term::Extract, " writes"])
}

impl Folder {
    /// Where an extraction keeps its blocks. Their letter case does not count.
    pub(crate) const SUBFOLDERS: [&str; 5] = ["data", "maps", "gfx", "gfx-data", "extra"];

    /// A folder with this name and these files.
    pub fn new(name: impl Into<String>, files: Vec<File>) -> Self {
        Self { name: name.into(), files }
    }

    /// Whether a file at this path in a folder is where blocks are looked for.
    pub(crate) fn may_be_block(path: &str) -> bool {
        let is_subfolder = |folder: &str| Self::SUBFOLDERS.iter().any(|name| name.eq_ignore_ascii_case(folder));
        path.rsplit_once(is_separator).is_none_or(|(folder, _)| is_subfolder(folder))
    }

    /// Whether an extraction writes a text file or a picture under this name.
    pub(crate) fn is_decoded(name: &str) -> bool {
        name == Manifest::FILE_NAME || is_editable(name)
    }

    /// Those of `blocks` that it has a file for, each with its bytes.
    pub(super) fn blocks(&self, blocks: &[Block], warnings: &mut Warnings) -> Step<Vec<(Block, Vec<u8>)>> {
        let mut found: Vec<(Block, Vec<u8>)> = Vec::new();
        let mut names = Vec::new();
        let mut others = Vec::new();
        for file in &self.files {
            match block_named(&file.name, blocks).filter(|_| Self::may_be_block(&file.name)) {
                Some(block) => {
                    self.refuse_clash(file, &block, &found)?;
                    found.push((block, file.bytes.clone()));
                    names.push(file.shown());
                }
                None => others.push(file),
            }
        }
        if found.is_empty() {
            let cause = "this folder holds no raw block of this copy";
            let help = match others.iter().find(|file| block_named(&file.name, blocks).is_some()) {
                Some(deeper) => message![format!("give the folder further in that holds {}", self.path_of(deeper))],
                None => message!["give a folder that ", Term::Extract, " wrote, or name a TOML or CSV file itself"],
            };
            return Err(Diagnostic::error(Code::Missing, cause, help).about(printable(&self.name)));
        }
        warnings.extend(self.edited_files().into_iter().map(|file| {
            let cause = "it was edited, but a folder gives only its raw blocks";
            Diagnostic::warning(Code::EditNotAsWritten, cause)
                .with_help("name the file to apply it")
                .about(self.path_of(file))
        }));
        if !others.is_empty() {
            warnings.push(self.not_applied(&others));
        }
        // Messages are to name each block as the folder does.
        Ok(found.into_iter().zip(names).map(|((block, bytes), name)| (Block { name, ..block }, bytes)).collect())
    }

    /// Two files may give the same bytes of the game, as one count and all the counts do, but must then agree.
    fn refuse_clash(&self, file: &File, block: &Block, found: &[(Block, Vec<u8>)]) -> Step<()> {
        let is_counts = |block: &Block| block.name == ALL_COUNTS;
        let disagrees = |earlier: &Block, bytes: &[u8]| {
            let given: HashMap<usize, &u8> = earlier.offsets().zip(bytes).collect();
            block
                .offsets()
                .zip(&file.bytes)
                .any(|(offset, byte)| given.get(&offset).is_some_and(|other| *other != byte))
        };
        let cause = found.iter().find_map(|(earlier, bytes)| {
            if earlier == block {
                return Some(format!("the folder has two files for {}", block.name));
            }
            let clashes = (is_counts(earlier) || is_counts(block)) && disagrees(earlier, bytes);
            clashes.then(|| format!("it disagrees with {}", file_name(&earlier.name)))
        });
        cause.map_or(Ok(()), |cause| {
            Err(Diagnostic::error(Code::Duplicate, cause, "keep one").about(self.path_of(file)))
        })
    }

    fn manifest(&self) -> Option<Manifest> {
        Manifest::parse(&self.files.iter().find(|file| file.name == Manifest::FILE_NAME)?.bytes)
    }

    /// Whether it is the extraction of an executable, whose towers are those of a new game.
    pub(super) fn is_of_an_executable(&self) -> bool {
        self.manifest().is_some_and(|manifest| manifest.is_of_an_executable())
    }

    /// The decoded files that are no longer as the folder's manifest lists them.
    fn edited_files(&self) -> Vec<&File> {
        let named = |name: &str| self.files.iter().find(|file| file.name == name);
        let Some(manifest) = self.manifest() else {
            return Vec::new();
        };
        let texts = manifest.names().filter(|name| Self::is_decoded(name)).filter_map(named);
        texts.filter(|file| !manifest.is_untouched(&file.name, &file.bytes)).collect()
    }

    fn not_applied(&self, others: &[&File]) -> Diagnostic {
        // One name stands for an extraction's many pictures.
        let name = |file: &&File| match file.name.split_once('/') {
            Some((folder, _)) if is_editable(&file.name) => format!("{folder}/"),
            _ => file.shown(),
        };
        let mut names: Vec<String> = others.iter().map(name).collect();
        names.dedup();
        let count = plural(others.len(), "other file");
        let cause =
            format!("only the raw blocks of {} are applied, not {count} ({})", printable(&self.name), names.join(", "));
        Diagnostic::note(Code::EditNotAsWritten, cause).with_help("to apply a TOML or CSV file or a portrait, name it")
    }

    fn path_of(&self, file: &File) -> String {
        printable(&format!("{}/{}", self.name.trim_end_matches(is_separator), file.name))
    }
}
