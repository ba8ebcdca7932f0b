//! A zip or LHA of a mod, as the folder that it was made from.

use std::collections::BTreeSet;

use super::block_names::has_a_blocks_extension;
use super::folder::Folder;
use crate::container::{Wrapping, search_by_path};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, message};
use crate::open::{File, GameCopy, is_copy};

/// Files that show a zip to be a spreadsheet's workbook.
const WORKBOOK_FILES: [&str; 2] = ["[Content_Types].xml", "mimetype"];
/// The folder in which macOS stores each file's attributes.
const MACOS_FOLDER: &str = "__MACOSX/";

impl Folder {
    /// The mod's folder in an archive. `None` if the file is no archive, or is a workbook.
    pub(super) fn in_archive(archive: &File, copy: &GameCopy) -> Fallible<Option<Self>> {
        let Some(folder) = Self::unpacked(archive, &|name| copy.may_be_block(name))? else { return Ok(None) };
        if !folder.has_a_mod(&|name| copy.may_be_block(name)) && folder.holds_a_copy() {
            let help = message![Term::DiffAsEdits, " turns its changes into edits"];
            let refusal = Diagnostic::error(Code::WrongKind, "this holds a copy of the game, not edits", help);
            return Err(refusal.about(archive.shown()));
        }
        Ok(Some(folder))
    }

    /// Whether a file is an archive of a mod alone, without any game or disk.
    pub(super) fn is_archive_of_a_mod(archive: &File, open: Option<&GameCopy>) -> bool {
        let is_block = |name: &str| has_a_blocks_extension(name) || open.is_some_and(|copy| copy.is_block(name));
        Self::unpacked(archive, &is_block)
            .ok()
            .flatten()
            .is_some_and(|folder| folder.has_a_mod(&is_block) && !folder.holds_a_copy())
    }

    fn holds_a_copy(&self) -> bool {
        self.files.iter().any(|file| is_copy(&file.bytes) || Wrapping::of(&file.bytes).is_some())
    }

    fn unpacked(archive: &File, is_block: &dyn Fn(&str) -> bool) -> Fallible<Option<Self>> {
        if !matches!(Wrapping::of(&archive.bytes), Some(Wrapping::Zip | Wrapping::Lha)) {
            return Ok(None);
        }
        let search = search_by_path(archive.bytes.clone(), |_| true, |_, bytes| Some(bytes)).about(archive.shown())?;
        // Part of a mod is no mod, so anything that cannot be unpacked is an error.
        if let Some(remark) = search.remarks.iter().find(|remark| remark.diagnostic.code != Code::Irregular) {
            let cause = format!("the archive cannot be unpacked whole: {}", remark.diagnostic);
            let help = "get the archive again, or unpack it with another tool and give the folder";
            return Err(Diagnostic::error(remark.diagnostic.code, cause, help).about(archive.shown()));
        }
        let files = search.found.into_iter().map(|found| File::new(found.path.trim_start_matches("./"), found.item));
        let mut folder = Self::new(&archive.name, files.filter(|file| !file.name.starts_with(MACOS_FOLDER)).collect());
        if folder.files.iter().any(|file| WORKBOOK_FILES.contains(&file.name.as_str())) {
            return Ok(None);
        }
        folder.files.sort_by(|one, other| one.name.cmp(&other.name));
        while !folder.has_a_mod(is_block) && folder.enter_only_subfolder() {}
        Ok(Some(folder))
    }

    /// Becomes its only subfolder, if it has just one. The files beside that, such as an icon, stay listed.
    fn enter_only_subfolder(&mut self) -> bool {
        let subfolders = self.files.iter().filter_map(|file| Some(file.name.split_once('/')?.0.to_owned()));
        let subfolders = BTreeSet::from_iter(subfolders.filter(|name| !name.starts_with('.')));
        let Some(only) = subfolders.first().filter(|_| subfolders.len() == 1) else { return false };
        for file in &mut self.files {
            file.name = match file.name.split_once('/') {
                Some((folder, rest)) if folder == only => rest.to_owned(),
                _ => format!("../{}", file.name),
            };
        }
        self.name = format!("{}/{only}", self.name);
        true
    }
}
