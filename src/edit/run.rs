//! Takes a request's edits in order, and sends each to the code for its kind.

use super::changes::Changes;
use super::draft::Draft;
use super::read::{Reader, monster_formula_in};
use super::repair::repair;
use super::request::Edit;
use super::revive::revive;
use super::run_state::{Run, RunOptions};
use crate::check::Problem;
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Fallible, Message, Term, Warnings, message};
use crate::extract::Manifest;
use crate::formula::Definitions;
use crate::law_choice::read_parameters;
use crate::text::Mistake;

impl Draft {
    /// Returns this draft with more edits applied. The result may no longer be decodable as the game.
    pub(crate) fn with_edits(&self, edits: &[Edit], options: RunOptions, warnings: &mut Warnings) -> Fallible<Self> {
        let mut run = Run::new(self, options, warnings);
        run.definitions = Definitions::new(read_parameters(edits.iter().flat_map(Edit::parameters))?);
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
    pub fn apply_and_report(&mut self, edit: &Edit) -> Fallible<()> {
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
    pub fn apply_text(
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
}
