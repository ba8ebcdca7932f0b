//! Edits that come from files and folders, or that name pictures.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::Files;
use super::input::existing;
use super::paths::{shown, unreadable};
use crate::api::{Edit, File, Folder, GameCopy};
use crate::diagnostic::Diagnostic;
use crate::extract::Manifest;

impl Files {
    /// The edits of a file or a folder.
    pub fn edits_in(&mut self, path: &Path, copy: &GameCopy) -> Result<Vec<Edit>, Diagnostic> {
        if path.is_dir() {
            return Ok(vec![Edit::Folder(self.folder(copy, path)?)]);
        }
        let file = Edit::File(self.read(path)?);
        let folder = path.parent().unwrap_or(path);
        let mut edits = self.with_pictures(file, folder)?;
        let manifest = existing(&folder.join(Manifest::FILE_NAME));
        edits.splice(..0, manifest.map(|bytes| Edit::Manifest(File::new(Manifest::FILE_NAME, bytes))));
        Ok(edits)
    }

    /// Returns the pictures that an edit names, followed by the edit. Picture paths are relative to `folder`.
    pub fn with_pictures(&mut self, edit: Edit, folder: &Path) -> Result<Vec<Edit>, Diagnostic> {
        let mut edits = Vec::new();
        for name in BTreeSet::from_iter(edit.picture_names()) {
            // A mod that was written on Windows must apply everywhere.
            let bytes = self.read(&folder.join(name.replace('\\', "/")))?.bytes;
            edits.push(Edit::Picture(File::new(name, bytes)));
        }
        edits.push(edit);
        Ok(edits)
    }

    fn folder(&mut self, copy: &GameCopy, root: &Path) -> Result<Folder, Diagnostic> {
        let mut files = Vec::new();
        let mut entries = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            // An entry that cannot be listed is still recorded by name, and is read below if it is needed.
            let path = entry.as_ref().map_or_else(|error| error.path().unwrap_or(root), |entry| entry.path());
            let mut name = shown(path.strip_prefix(root).unwrap_or(path));
            let mut bytes = Vec::new();
            if path.is_dir() {
                name.push('/');
                if Folder::is_searched(&name) || path == root {
                    fs::read_dir(path).map_err(unreadable(path))?;
                    continue;
                }
                // A hidden folder such as `.git`, or a linked one, is recorded as a single name without its contents.
                match &entry {
                    Ok(entry) if entry.path_is_symlink() || is_hidden(entry) => entries.skip_current_dir(),
                    Ok(_) => continue,
                    Err(_) => {}
                }
            } else if copy.may_be_block(&name) {
                // A file that only shares a block's extension may be anything, even a pipe.
                bytes = if copy.is_block(&name) && Folder::is_searched(&name) {
                    self.read(path)?.bytes
                } else {
                    existing(path).unwrap_or_default()
                };
            } else if Folder::is_read(&name) && path.is_file() {
                bytes = self.read(path)?.bytes;
            }
            files.push(File::new(name, bytes));
        }
        let mut folder = Folder::new(shown(root), files);
        let named =
            BTreeSet::from_iter(folder.picture_names().iter().filter_map(|name| Some(folder.file(name)?.name.clone())));
        for picture in folder.files.iter_mut().filter(|file| named.contains(&file.name)) {
            picture.bytes = self.read(&root.join(&picture.name))?.bytes;
        }
        Ok(folder)
    }
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

/// The file that an output at `path` would replace, if there is one.
pub fn file_to_replace(path: &Path) -> Option<File> {
    existing(path).map(|bytes| File::new(shown(path), bytes))
}
