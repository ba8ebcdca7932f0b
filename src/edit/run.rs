//! Takes a request's edits in order, and sends each to the code for its kind.

use super::block_names::{block_named, file_name, unknown_block};
use super::changes::{Changes, Notes};
use super::draft::Draft;
use super::read::{Pictures, Reader, monster_formula_in};
use super::repair::repair;
use super::request::Edit;
use super::revive::revive;
use super::run_state::{Run, RunOptions};
use crate::binary_patch::is_patch;
use crate::check::Problem;
use crate::container::{Program, ProgramError};
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Fallible, Message, Term, Warnings, message};
use crate::extract::portrait_in;
use crate::formula::Definitions;
use crate::game::is_picture;
use crate::open::File;
use crate::release::{Recognition, identify};
use crate::text::Mistake;

impl Draft {
    /// Returns this draft with more edits applied. The result may no longer be decodable as the game.
    pub(crate) fn with_edits(&self, edits: &[Edit], options: RunOptions, warnings: &mut Warnings) -> Fallible<Self> {
        let (pictures, definitions) = (Pictures::new(), Definitions::default());
        let mut run = Run { draft: self.clone(), options, pictures, definitions, notes: Notes::default(), warnings };
        run.draft.problems = Default::default();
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
    /// Applies one edit, and adds what the user should know about it to the warnings.
    fn apply_and_report(&mut self, edit: &Edit) -> Fallible<()> {
        self.apply(edit)?;
        let Notes { outcomes, warnings } = std::mem::take(&mut self.notes);
        let outcomes = outcomes.into_iter().map(|outcome| Diagnostic::note(Code::EditOutcome, outcome));
        let warnings = warnings.into_iter().map(|warning| Diagnostic::warning(Code::EditNotAsWritten, warning));
        self.warnings.extend(outcomes.chain(warnings).map(|diagnostic| diagnostic.about(edit.source())));
        Ok(())
    }

    fn apply(&mut self, edit: &Edit) -> Fallible<()> {
        match edit {
            Edit::Set(phrase) => match self.apply_text(edit.source(), |reader| reader.phrase(phrase)) {
                Err(mistake) if monster_formula_in(phrase).is_some() => Err(mistake.in_text(phrase, Term::Set)),
                outcome => outcome.about(edit.source()),
            },
            Edit::Row(row) => {
                let outcome = self.apply_text(edit.source(), |reader| reader.form(&row.table, &row.keys));
                outcome.map_err(Mistake::without_place).about(edit.source())
            }
            Edit::File(file) => self.apply_file(file),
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
        self.replace(bytes, &[]);
        Ok(())
    }

    /// Applies a phrase, a form or a text file. Messages call it `source`.
    fn apply_text(&mut self, source: Message, read: impl FnOnce(Reader<'_>) -> Changes) -> Result<(), Mistake> {
        match self.read_and_apply(read) {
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
            return file.read_text(|text| self.apply_text(file.shown().into(), |reader| reader.text_file(text)));
        }
        let refusal = match Program::parse(&file.bytes) {
            Err(named @ ProgramError::Foreign { .. }) => named.diagnostic(),
            _ => unknown_block(file, game.unwrap_or(self.draft.original().game())),
        };
        Err(refusal.about(file.shown()))
    }
}
