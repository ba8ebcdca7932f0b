//! A folder of raw blocks, as an edit.

use std::path::is_separator;

use serde::Deserialize;

use super::answer::{Step, Warnings};
use super::{File, GameCopy};
use crate::diagnostic::{Code, Diagnostic, Term, message};
use crate::edit::{Manifest, TEXT_FILES};
use crate::release::Block;
use crate::text::{plural, printable};

const MOST_OTHERS_NAMED: usize = 5;

/// The files in a folder, and in its [`SUBFOLDERS`](Self::SUBFOLDERS).
///
/// Only two kinds of file need their bytes: [blocks](GameCopy::is_block), which are applied, and
/// [extracted text](Self::is_extracted_text), which is only looked at. Any other is just named in a note.
#[derive(Clone, Debug, Default, Deserialize)]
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
    pub fn is_block(&self, name: &str) -> bool {
        block_named(name, &self.game.layout().blocks()).is_some()
    }
}

/// A raw block has no signature, so it alone goes by its name.
pub fn block_named<'a>(path: &str, blocks: &'a [Block]) -> Option<&'a Block> {
    // The wiki calls the `.lookup` files `.stats`.
    let plain =
        |path: &str| path.rsplit(is_separator).next().unwrap_or(path).to_lowercase().replace(".stats", ".lookup");
    blocks.iter().find(|block| plain(&block.name) == plain(path))
}

impl Folder {
    /// Where an extraction keeps its blocks. Their letter case does not count.
    pub const SUBFOLDERS: [&str; 3] = ["data", "maps", "extra"];

    /// A folder with this name and these files.
    pub fn new(name: impl Into<String>, files: Vec<File>) -> Self {
        Self { name: name.into(), files }
    }

    /// Whether an extraction writes a text file under this name.
    pub fn is_extracted_text(name: &str) -> bool {
        TEXT_FILES.contains(&name)
    }

    /// Those of `blocks` that it has a file for, each with its bytes.
    pub(super) fn blocks(&self, blocks: &[Block], warnings: &mut Warnings) -> Step<Vec<(Block, Vec<u8>)>> {
        let mut found: Vec<(Block, Vec<u8>)> = Vec::new();
        let mut others = Vec::new();
        for file in &self.files {
            match block_named(&file.name, blocks) {
                Some(block) if found.iter().any(|(earlier, _)| earlier == block) => {
                    let cause = format!("the folder has two files for {}", block.name);
                    return Err(Diagnostic::error(Code::Duplicate, cause, "keep one").about(self.path_of(file)));
                }
                Some(block) => found.push((block.clone(), file.bytes.clone())),
                None => others.push(file),
            }
        }
        if found.is_empty() {
            let cause = "this folder holds no raw block of this copy";
            let help = message!["give a folder that ", Term::Extract, " wrote, or name a TOML or CSV file itself"];
            return Err(Diagnostic::error(Code::Missing, cause, help).about(printable(&self.name)));
        }
        warnings.extend(self.edited_text().into_iter().map(|file| {
            let cause = "it was edited, but a folder gives only its raw blocks";
            Diagnostic::warning(Code::EditNotAsWritten, cause)
                .with_help("name the file to apply it")
                .about(self.path_of(file))
        }));
        if !others.is_empty() {
            warnings.push(self.not_applied(&others));
        }
        Ok(found)
    }

    /// The text files that are no longer as the folder's manifest lists them.
    fn edited_text(&self) -> Vec<&File> {
        let named = |name: &str| self.files.iter().find(|file| file.name == name);
        let Some(manifest) = named(Manifest::FILE_NAME).and_then(|file| Manifest::parse(&file.bytes)) else {
            return Vec::new();
        };
        let texts = manifest.names().filter(|name| Self::is_extracted_text(name)).filter_map(named);
        texts.filter(|file| !manifest.is_untouched(&file.name, &file.bytes)).collect()
    }

    fn not_applied(&self, others: &[&File]) -> Diagnostic {
        let mut names: Vec<String> = others.iter().take(MOST_OTHERS_NAMED).map(|file| file.shown()).collect();
        if others.len() > MOST_OTHERS_NAMED {
            names.push("…".to_owned());
        }
        let count = plural(others.len(), "other file");
        let cause =
            format!("only the raw blocks of {} are applied, not {count} ({})", printable(&self.name), names.join(", "));
        Diagnostic::note(Code::EditNotAsWritten, cause).with_help("to apply a TOML or CSV file, name it")
    }

    fn path_of(&self, file: &File) -> String {
        printable(&format!("{}/{}", self.name.trim_end_matches(is_separator), file.name))
    }
}
