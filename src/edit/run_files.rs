//! Applies a file, a folder or an archive, each at most once.

use super::block_names::{block_of, file_name, unknown_block};
use super::changes::Changes;
use super::folder::{Folder, Sorted};
use super::folder_blocks::ChosenBlocks;
use super::request::Edit;
use super::run_state::{Given, OpenFolder, Run};
use crate::binary_patch::is_patch;
use crate::container::{Program, ProgramError};
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Fallible, Term, message};
use crate::extract::{is_editable, portrait_in};
use crate::game::{Game, is_picture};
use crate::open::File;
use crate::release::{Block, Recognition, identify, sha256};
use crate::text::{Mistake, printable};

impl Run<'_> {
    pub fn apply_file(&mut self, file: &File) -> Fallible<()> {
        File::check_size(&file.name, &file.bytes, file.bytes.len() as u64)?;
        if let Some(folder) = Folder::in_archive(file, self.draft.original())? {
            return self.apply_folder(&folder);
        }
        // Two champions may get one portrait, and two towers one block, so such a file's name counts too.
        let name = file_name(&file.name);
        let counts_by_name = portrait_in(name).is_some() || self.draft.original().is_block(name);
        let pictures = Edit::File(file.clone()).picture_names().into_iter().filter_map(|name| self.pictures.get(&name));
        let key = String::from_iter([&file.bytes].into_iter().chain(pictures).map(|bytes| sha256(bytes)))
            + if counts_by_name { name } else { "" };
        self.once(key, file.shown(), |run| run.apply_plain_file(file))
    }

    /// Does the `work` of a file or a folder, unless one with the same `key` has been applied.
    fn once(&mut self, key: String, name: String, work: impl FnOnce(&mut Self) -> Fallible<()>) -> Fallible<()> {
        let is_from_a_folder = self.folder.is_some();
        match self.given.get(&key) {
            Some(earlier) if is_from_a_folder || earlier.is_from_a_folder => {
                self.notes.outcomes.push(format!("this is the same as {}, and is applied only once", earlier.name));
                return Ok(());
            }
            Some(earlier) if earlier.name == name || earlier.has_changed_anything => {
                let copy = if earlier.name == name {
                    String::new()
                } else {
                    format!(", since it is the same as {}", earlier.name)
                };
                return Err(Diagnostic::error(Code::Duplicate, format!("this is given twice{copy}"), "give it once")
                    .about(name));
            }
            _ => {}
        }
        let before = self.draft.bytes().to_vec();
        work(self)?;
        self.given.insert(key, Given { name, is_from_a_folder, has_changed_anything: self.draft.bytes() != before });
        Ok(())
    }

    /// Applies a folder's blocks, and then each of its other edits. They are one mod, so they must not disagree.
    pub fn apply_folder(&mut self, folder: &Folder) -> Fallible<()> {
        let name = printable(&folder.name);
        let game = self.draft.editable_game().about(name.as_str())?;
        let sorted = folder.sort(&game, self.warnings)?;
        self.once(sorted.fingerprint(), name.clone(), |run| {
            let edited_blocks = run.open_folder(&sorted, &name, &game)?;
            run.as_source(folder.name_of_blocks(&edited_blocks).into(), |run| run.apply_blocks(&edited_blocks, &name))?;
            for file in &sorted.edits {
                Edit::of_file_in(folder, file).iter().try_for_each(|edit| run.apply_and_report(edit))?;
            }
            run.folder = None;
            Ok(())
        })
    }

    /// Applies the blocks that a folder's edits start from, and returns its edited blocks.
    fn open_folder(&mut self, sorted: &Sorted, name: &str, game: &Game) -> Fallible<Vec<(Block, Vec<u8>)>> {
        for (files, why) in &sorted.not_applied {
            self.leave_block_out(files, why);
        }
        let opened = self.draft.original().clone();
        let ChosenBlocks { unedited, edited, omits_changes } = sorted.choose_blocks(opened.game(), game);
        let extracted = sorted.extracted_game(opened.game());
        if omits_changes {
            let cause =
                "this was extracted from another modded copy or save, and only what was edited since is applied";
            let help = message![Term::DiffAsEdits, " carries all of one copy's changes to another"];
            self.warnings.push(Diagnostic::warning(Code::Partial, cause).with_help(help).about(name));
        }
        let repeats_fields = sorted.edits.iter().any(|file| is_editable(&file.name));
        if repeats_fields
            && sorted.manifest.as_ref().is_some_and(|manifest| !manifest.has_fields_of(&extracted))
            && edited.is_empty()
        {
            let cause = "this was extracted from another copy and lacks its raw blocks, so its files set every \
                         champion and object that they list";
            self.warnings.push(Diagnostic::warning(Code::EditNotAsWritten, cause).about(name));
        }
        let before_blocks = self.draft.clone();
        self.as_source(name.into(), |run| run.apply_blocks(&unedited, name))?;
        self.has_unnamed_mod |= self.draft.bytes() != before_blocks.bytes();
        let after_blocks = self.draft.clone();
        self.folder = Some(OpenFolder {
            name: name.to_owned(),
            mod_info: sorted.mod_info(),
            before_blocks,
            after_blocks,
            extracted,
        });
        Ok(edited)
    }

    fn apply_plain_file(&mut self, file: &File) -> Fallible<()> {
        if is_patch(&file.bytes) {
            let before = self.draft.game().ok().cloned();
            self.apply_patch(file)?;
            self.has_unnamed_mod = true;
            return before.map_or(Ok(()), |before| self.require_intact_rules(&before).about(file.shown()));
        }
        // A file that can no longer be decoded has no blocks.
        let game = self.draft.game().ok();
        if let Some(block) = game.and_then(|game| block_of(file, game)) {
            return self.apply_blocks(&[(block, file.bytes.clone())], &file.shown());
        }
        if let Some(champion) = portrait_in(file_name(&file.name)) {
            return self
                .apply_changes(Changes::portrait(champion, &file.bytes))
                .map_err(Mistake::without_place)
                .about(file.shown());
        }
        if file.name.to_lowercase().ends_with(".png") || is_picture(&file.bytes) {
            let help = message!["only portraits can be replaced; say whose it is, as in ", Term::SetPortrait];
            return Err(
                Diagnostic::error(Code::WrongKind, "a picture cannot be applied on its own", help).about(file.shown())
            );
        }
        if identify(&file.bytes, Recognition::ByContent).is_ok() {
            let help = message![Term::DiffAsEdits, " turns its changes into edits"];
            let refusal = Diagnostic::error(Code::WrongKind, "this is a copy of the game, not edits", help);
            return Err(refusal.about(file.shown()));
        }
        if !file.is_binary() {
            return file.read_text(|text| {
                self.apply_text(file.shown().into(), Some(&file.name), |reader| reader.text_file(text))
            });
        }
        let refusal = match Program::parse(&file.bytes) {
            Err(named @ ProgramError::Foreign { .. }) => named.diagnostic(),
            _ => unknown_block(file, game.unwrap_or(self.draft.original().game())),
        };
        Err(refusal.about(file.shown()))
    }
}
