//! The edits of `patch` and `check`, in the order in which they were given.

use std::path::{Path, PathBuf};
use std::{fs, io};

use wych::api::{Edit, File, Folder, GameCopy};
use wych::diagnostic::Diagnostic;

use super::Context;
use super::input::{existing, shown, unreadable};

#[derive(clap::Args)]
pub struct EditArgs {
    /// TOML or CSV files, IPS or BPS patches, raw blocks or folders of them
    #[arg(value_name = "EDITS")]
    files: Vec<PathBuf>,
    /// Set fields of a champion (orla:level=9,body=plate-mail), a weapon (0x30:range=8) or a shield (0x24:armour=2)
    #[arg(long, value_name = "FIGHTER")]
    set: Vec<String>,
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
    let mut paths = list(root)?;
    for path in paths.clone() {
        let is_named = |name| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        if path.is_dir() && Folder::SUBFOLDERS.into_iter().any(is_named) {
            paths.extend(list(&path)?);
        }
    }
    paths.sort();

    let mut files = Vec::new();
    for path in paths.iter().filter(|path| path.is_file()) {
        let name = shown(path.strip_prefix(root).unwrap_or(path));
        let mut bytes = Vec::new();
        if copy.is_block(&name) {
            bytes = context.read(path)?.bytes;
        } else if Folder::is_extracted_text(&name) {
            bytes = existing(path).unwrap_or_default();
        }
        files.push(File::new(name, bytes));
    }
    Ok(Folder::new(shown(root), files))
}

fn list(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = fs::read_dir(folder).map_err(unreadable(folder))?;
    entries.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>().map_err(unreadable(folder))
}
