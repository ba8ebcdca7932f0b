//! A folder of raw blocks, as an edit.

use std::collections::HashMap;
use std::path::is_separator;

use indexmap::IndexMap;
use serde::Deserialize;

use super::block_names::{ALL_COUNTS, block_named, file_name, is_unchanged_and_unsupported, why_not_a_block};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Fallible, Message, Term, Warnings, message};
use crate::extract::{Manifest, is_editable};
use crate::game::Game;
use crate::open::File;
use crate::release::Block;
use crate::text::{Mistake, list_with, plural, printable};

/// A folder's files, at any depth. Raw blocks are looked for at the top level and in an extraction's subfolders.
///
/// The blocks are applied. A file that looks like a tower block but cannot be applied is an error. Other files are
/// listed in a note.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Folder {
    /// The folder's name in messages.
    pub name: String,
    /// The files, each named by its path within the folder.
    pub files: Vec<File>,
}

/// A folder's files, sorted by whether they are applied.
pub(super) struct Sorted {
    /// The blocks to apply, each with its bytes.
    pub blocks: Vec<(Block, Vec<u8>)>,
    /// The files that look like a tower's blocks and are not applied, each group with the reason.
    pub not_applied: Vec<(String, Mistake)>,
}

impl Folder {
    /// The subfolders where an extraction keeps its blocks, matched in any letter case.
    pub(crate) const SUBFOLDERS: [&str; 5] = ["data", "maps", "gfx", "gfx-data", "extra"];

    /// A folder with this name and these files.
    pub fn new(name: impl Into<String>, files: Vec<File>) -> Self {
        Self { name: name.into(), files }
    }

    /// Whether this path within a folder is searched for blocks.
    pub(crate) fn is_searched(path: &str) -> bool {
        let is_subfolder = |folder: &str| Self::SUBFOLDERS.iter().any(|name| name.eq_ignore_ascii_case(folder));
        path.rsplit_once(is_separator).is_none_or(|(folder, _)| is_subfolder(folder))
    }

    /// Whether an extraction writes a text file or a picture under this name.
    pub(crate) fn is_decoded(name: &str) -> bool {
        name == Manifest::FILE_NAME || is_editable(name)
    }

    /// Finds the game's blocks among the files.
    pub(super) fn sort(&self, game: &Game, warnings: &mut Warnings) -> Fallible<Sorted> {
        // An executable's towers would undo all progress in a save.
        let keeps_its_towers = game.is_save() && self.manifest().is_some_and(|manifest| manifest.is_of_an_executable());
        let is_wanted = |block: &Block| !(keeps_its_towers && block.is_world_state(game.layout()));
        let mut found: Vec<(Block, Vec<u8>)> = Vec::new();
        let mut names = Vec::new();
        let mut not_applied: IndexMap<String, (Mistake, Vec<String>)> = IndexMap::new();
        let mut others = Vec::new();
        for file in &self.files {
            let block = block_named(&file.name, game);
            if let Some(block) = block.clone().filter(|block| Self::is_searched(&file.name) && is_wanted(block)) {
                self.refuse_clash(file, &block, &found)?;
                found.push((block, file.bytes.clone()));
                names.push(file.shown());
            } else if let Some(why) = self.why_left_out(file, block, game) {
                not_applied.entry(why.to_string()).or_insert((why, Vec::new())).1.push(self.path_of(file));
            } else {
                others.push(file);
            }
        }
        let about_its_files = |(why, paths): (Mistake, Vec<String>)| (some_of(&paths), why);
        let not_applied: Vec<_> = not_applied.into_values().map(about_its_files).collect();
        if found.is_empty() {
            return Err(
                match self
                    .files
                    .iter()
                    .find(|file| !Self::is_searched(&file.name) && block_named(&file.name, game).is_some())
                {
                    Some(deeper) => {
                        self.holds_no_block(message![format!("give the subfolder that holds {}", self.path_of(deeper))])
                    }
                    None if let Some((files, why)) = not_applied.first() => why.diagnostic().about(files.as_str()),
                    None => self.holds_no_block(message![
                        "give a folder that ",
                        Term::Extract,
                        " wrote, or name a TOML or CSV file itself"
                    ]),
                },
            );
        }
        warnings.extend(self.edited_files().into_iter().map(|file| {
            let cause = "this file was edited, but only raw blocks are applied from a folder";
            Diagnostic::warning(Code::EditNotAsWritten, cause)
                .with_help("to apply this file, give its own path")
                .about(self.path_of(file))
        }));
        if !others.is_empty() {
            warnings.push(self.not_applied(&others));
        }
        // Messages should call each block by its file name in the folder.
        let blocks = found.into_iter().zip(names).map(|((block, bytes), name)| (Block { name, ..block }, bytes));
        Ok(Sorted { blocks: blocks.collect(), not_applied })
    }

    fn holds_no_block(&self, help: Message) -> Diagnostic {
        Diagnostic::error(Code::Missing, "this folder holds no raw block of this copy", help)
            .about(printable(&self.name))
    }

    /// Why a file is not applied, if it looks like a tower's block. `block` is the block with the file's name.
    fn why_left_out(&self, file: &File, block: Option<Block>, game: &Game) -> Option<Mistake> {
        let Some(block) = block else {
            return why_not_a_block(file, game).filter(|_| !is_unchanged_and_unsupported(file, &self.files, game));
        };
        let (cause, help) = if !block.is_world_state(game.layout()) || block.read(game.bytes()) == file.bytes {
            return None;
        } else if !Self::is_searched(&file.name) {
            (
                "this block is in a subfolder that wych does not search",
                "move it to the top of the folder to apply it, or else out of the folder",
            )
        } else if self.manifest().is_some_and(|manifest| manifest.is_untouched(&file.name, &file.bytes)) {
            return None;
        } else {
            (
                "this file was edited, but an executable's towers would undo all progress in this save",
                "apply it to the executable, or give the file's own path",
            )
        };
        Some(Mistake::of(Code::EditNotAsWritten, cause, help))
    }

    /// Rejects conflicting files. Two files may overlap, as one tower's count and all the counts do, but must agree.
    fn refuse_clash(&self, file: &File, block: &Block, found: &[(Block, Vec<u8>)]) -> Fallible<()> {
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
            clashes.then(|| format!("this file disagrees with {}", file_name(&earlier.name)))
        });
        cause.map_or(Ok(()), |cause| {
            Err(Diagnostic::error(Code::Duplicate, cause, "keep one").about(self.path_of(file)))
        })
    }

    fn manifest(&self) -> Option<Manifest> {
        Manifest::parse(&self.files.iter().find(|file| file.name == Manifest::FILE_NAME)?.bytes)
    }

    /// The decoded files that no longer match the folder's manifest.
    fn edited_files(&self) -> Vec<&File> {
        let named = |name: &str| self.files.iter().find(|file| file.name == name);
        let Some(manifest) = self.manifest() else {
            return Vec::new();
        };
        let texts = manifest.names().filter(|name| Self::is_decoded(name)).filter_map(named);
        texts.filter(|file| !manifest.is_untouched(&file.name, &file.bytes)).collect()
    }

    fn not_applied(&self, others: &[&File]) -> Diagnostic {
        // List an extraction's many pictures by their folder alone.
        let name = |file: &&File| match file.name.split_once('/') {
            Some((folder, _)) if is_editable(&file.name) => format!("{folder}/"),
            _ => file.shown(),
        };
        let mut names: Vec<String> = others.iter().map(name).collect();
        names.dedup();
        let count = plural(others.len(), "other file");
        let cause =
            format!("only the raw blocks of {} are applied, not {count} ({})", printable(&self.name), names.join(", "));
        Diagnostic::note(Code::EditNotAsWritten, cause)
            .with_help("to apply a TOML or CSV file or a portrait, give its own path")
    }

    fn path_of(&self, file: &File) -> String {
        printable(&format!("{}/{}", self.name.trim_end_matches(is_separator), file.name))
    }
}

/// The first few of some paths, and how many more there are.
fn some_of(paths: &[String]) -> String {
    const MOST_NAMED: usize = 3;
    let mut named = paths[..paths.len().min(MOST_NAMED)].to_vec();
    named.extend((paths.len() > MOST_NAMED).then(|| format!("{} more", paths.len() - MOST_NAMED)));
    list_with("and", &named)
}
