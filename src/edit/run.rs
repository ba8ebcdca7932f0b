//! Takes a request's edits in order, and sends each to the code for its kind.

use super::block_names::{block_named, file_name, unknown_block};
use super::changes::Changes;
use super::draft::Draft;
use super::folder::Folder;
use super::read::{Reader, monster_formula_in};
use super::repair::repair;
use super::request::Edit;
use super::revive::revive;
use super::run_state::{Given, OpenFolder, Run, RunOptions};
use crate::binary_patch::is_patch;
use crate::check::Problem;
use crate::container::{Program, ProgramError};
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Fallible, Message, Term, Warnings, message};
use crate::extract::{Manifest, is_editable, portrait_in};
use crate::game::is_picture;
use crate::open::File;
use crate::release::{Recognition, identify, sha256};
use crate::text::{Mistake, printable};

impl Draft {
    /// Returns this draft with more edits applied. The result may no longer be decodable as the game.
    pub(crate) fn with_edits(&self, edits: &[Edit], options: RunOptions, warnings: &mut Warnings) -> Fallible<Self> {
        let mut run = Run::new(self, options, warnings);
        edits.iter().try_for_each(|edit| run.apply_and_report(edit))?;
        run.warn_of_unused_laws();
        Ok(run.draft)
    }

    /// Rejects a draft that can no longer be decoded as the game.
    pub(crate) fn readable(self) -> Fallible<Self> {
        self.game().map_err(|why| {
            let cause = message!["the result would no longer be recognised as the game: ", why.diagnostic().cause];
            Diagnostic::error(Code::WrongSource, cause, "check that the edits were made for this copy")
        })?;
        Ok(self)
    }
}

impl Run<'_> {
    fn apply_and_report(&mut self, edit: &Edit) -> Fallible<()> {
        self.as_source(edit.source(), |run| run.apply(edit))
    }

    fn apply(&mut self, edit: &Edit) -> Fallible<()> {
        match edit {
            Edit::Set(phrase) => match self.apply_text(edit.source(), None, |reader| reader.phrase(phrase)) {
                Err(mistake) if monster_formula_in(phrase).is_some() => Err(mistake.in_text(phrase, Term::Set)),
                outcome => outcome.about(edit.source()),
            },
            Edit::Row(row) => {
                let outcome = self.apply_text(edit.source(), None, |reader| reader.form(&row.table, &row.keys));
                outcome.map_err(Mistake::without_place).about(edit.source())
            }
            Edit::File(file) => {
                let outcome = self.apply_file(file);
                self.manifest = None;
                outcome
            }
            Edit::Manifest(file) => {
                self.manifest = Manifest::parse(&file.bytes);
                Ok(())
            }
            Edit::Files(files) => Edit::of_files(files).iter().try_for_each(|edit| self.apply_and_report(edit)),
            Edit::Folder(folder) => self.apply_folder(folder),
            Edit::Rules(rules) => self.apply_rules(rules),
            Edit::Picture(file) => {
                self.pictures.insert(file.name.clone(), file.bytes.clone());
                Ok(())
            }
            Edit::Revive(champion) => {
                let game = self.draft.editable_game().about(edit.source())?;
                let original = self.draft.original().game();
                let revived = game.names().find_champion(champion).and_then(|index| revive(&game, original, index));
                self.take_result(revived.map(|(bytes, outcome)| (bytes, vec![outcome]))).about(edit.source())
            }
            Edit::Repair => {
                let repaired = self.draft.editable_game().and_then(|game| repair(&game));
                self.take_result(repaired).about(edit.source())
            }
        }
    }

    /// Stores new bytes in the draft, and records the descriptions of what was done.
    fn take_result(&mut self, result: Result<(Vec<u8>, Vec<String>), Mistake>) -> Result<(), Mistake> {
        let (bytes, outcomes) = result?;
        self.notes.outcomes.extend(outcomes);
        self.replace(bytes);
        Ok(())
    }

    /// Applies a phrase, a form or a text file. Messages call it `source`.
    fn apply_text(
        &mut self,
        source: Message,
        file: Option<&str>,
        read: impl FnOnce(Reader<'_>) -> Changes,
    ) -> Result<(), Mistake> {
        match self.read_and_apply(file, read) {
            Err(mistake) if mistake.code == Code::NoRoom && self.options.reports_overflow => {
                let wording = self.draft.original().wording;
                let problem = Problem::left_out(Problem::NO_ROOM, &wording.message(&source), "room", &mistake, wording);
                self.draft.left_out.push(problem);
                Ok(())
            }
            outcome => outcome,
        }
    }

    fn apply_file(&mut self, file: &File) -> Fallible<()> {
        File::check_size(&file.name, &file.bytes, file.bytes.len() as u64)?;
        if let Some(folder) = Folder::in_archive(file, self.draft.original())? {
            return self.apply_folder(&folder);
        }
        // Two champions may get one portrait, and two towers one block, so such a file's name counts too.
        let name = file_name(&file.name);
        let counts_by_name = portrait_in(name).is_some() || self.draft.original().is_block(name);
        let key = sha256(&file.bytes) + if counts_by_name { name } else { "" };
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
    fn apply_folder(&mut self, folder: &Folder) -> Fallible<()> {
        let name = printable(&folder.name);
        let game = self.draft.editable_game().about(name.as_str())?;
        let sorted = folder.sort(&game, self.warnings)?;
        self.once(sorted.fingerprint(), name.clone(), |run| {
            let before = run.draft.clone();
            let edited_blocks = run.apply_unedited_blocks(&sorted, &name)?;
            let around_its_blocks = [before, run.draft.clone()];
            run.folder = Some(OpenFolder { name: name.clone(), around_its_blocks, is_at_an_extracted_file: false });
            run.as_source(folder.name_of_blocks(&edited_blocks).into(), |run| run.apply_blocks(&edited_blocks, &name))?;
            for file in &sorted.edits {
                run.folder.iter_mut().for_each(|open| open.is_at_an_extracted_file = is_editable(&file.name));
                Edit::of_file_in(folder, file).iter().try_for_each(|edit| run.apply_and_report(edit))?;
            }
            run.folder = None;
            Ok(())
        })
    }

    fn apply_plain_file(&mut self, file: &File) -> Fallible<()> {
        if is_patch(&file.bytes) {
            let before = self.draft.game().ok().cloned();
            self.apply_patch(file)?;
            return before.map_or(Ok(()), |before| self.require_intact_rules(&before).about(file.shown()));
        }
        // A file that can no longer be decoded has no blocks.
        let game = self.draft.game().ok();
        if let Some(block) = game.and_then(|game| block_named(&file.name, game)) {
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
