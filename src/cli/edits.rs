//! The edits of `patch` and `check`, in the order in which they were given.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};
use wych::api::{Edit, File, Folder, GameCopy};
use wych::diagnostic::Diagnostic;

use super::Context;
use super::input::{existing, shown, unreadable};
use super::options::LayerName;

#[derive(clap::Args)]
pub struct EditArgs {
    /// TOML or CSV files, IPS or BPS patches, raw blocks or folders of them
    #[arg(value_name = "EDITS")]
    files: Vec<PathBuf>,
    /// Set fields of a champion (orla:level=9,body=plate-mail), a weapon (0x30:range=8) or a shield (0x24:armour=2)
    #[arg(long, value_name = "FIGHTER")]
    set: Vec<String>,
    /// What the IPS and BPS patches were made for [default: as each one's evidence says]
    #[arg(long, value_enum)]
    pub layer: Option<LayerName>,
}

impl EditArgs {
    pub fn read(&self, context: &mut Context, copy: &GameCopy) -> Result<Vec<Edit>, Diagnostic> {
        let mut edits = Vec::new();
        for path in &self.files {
            edits.push(if path.is_dir() {
                Edit::Folder(folder(context, copy, path)?)
            } else {
                Edit::File(context.read(path)?)
            });
        }
        edits.extend(self.set.iter().cloned().map(Edit::Set));

        let positions =
            ["files", "set"].into_iter().flat_map(|id| context.matches.indices_of(id).into_iter().flatten());
        let mut placed: Vec<(usize, Edit)> = positions.zip(edits).collect();
        placed.sort_by_key(|(position, _)| *position);
        Ok(placed.into_iter().map(|(_, edit)| edit).collect())
    }
}

fn folder(context: &mut Context, copy: &GameCopy, root: &Path) -> Result<Folder, Diagnostic> {
    let mut files = Vec::new();
    let mut entries = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        // What cannot be listed is still named, and is read below if it is needed.
        let path = entry.as_ref().map_or_else(|error| error.path().unwrap_or(root), |entry| entry.path());
        let mut name = shown(path.strip_prefix(root).unwrap_or(path));
        let mut bytes = Vec::new();
        if path.is_dir() {
            name.push('/');
            if Folder::may_be_block(&name) || path == root {
                fs::read_dir(path).map_err(unreadable(path))?;
                continue;
            }
            // One name stands for all that is in a folder such as `.git`, or behind a link.
            match &entry {
                Ok(entry) if entry.path_is_symlink() || is_hidden(entry) => entries.skip_current_dir(),
                Ok(_) => continue,
                Err(_) => {}
            }
        } else if Folder::may_be_block(&name) && copy.is_block(&name) {
            bytes = context.read(path)?.bytes;
        } else if Folder::is_extracted_text(&name) {
            bytes = existing(path).unwrap_or_default();
        }
        files.push(File::new(name, bytes));
    }
    Ok(Folder::new(shown(root), files))
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}
