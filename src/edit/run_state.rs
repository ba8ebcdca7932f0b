//! The state of a request's edits in progress: the draft, the options, and the pictures and laws given so far.

use super::apply::{Applied, apply};
use super::changes::{Changes, Notes};
use super::draft::Draft;
use super::read::{Pictures, Reader};
use super::row_ids::Reordering;
use crate::binary_patch::{Layer, MadeFor};
use crate::diagnostic::{About, Fallible, Term, Warnings};
use crate::formula::Definitions;
use crate::text::Mistake;

/// How a request's edits are applied.
#[derive(Clone, Copy)]
pub struct RunOptions {
    /// The layer that binary patches apply to. `None` detects it for each patch.
    pub layer: Option<Layer>,
    pub made_for: MadeFor,
    /// Whether to apply a binary patch even to a source that it was not made for.
    pub force: bool,
    /// Whether an edit that exceeds a list's capacity is skipped and reported as a problem, rather than rejected.
    pub reports_overflow: bool,
}

impl RunOptions {
    pub fn new(layer: Option<Layer>, made_for: Option<&str>, force: bool) -> Fallible<Self> {
        let made_for = MadeFor::named(made_for).about(Term::MadeFor)?;
        Ok(Self { layer, made_for, force, reports_overflow: false })
    }

    pub fn reporting_overflow(self) -> Self {
        Self { reports_overflow: true, ..self }
    }
}

pub struct Run<'a> {
    pub draft: Draft,
    pub options: RunOptions,
    pub pictures: Pictures,
    /// The laws that the edits so far have defined.
    pub definitions: Definitions,
    /// The notes and warnings about the edit being applied.
    pub notes: Notes,
    pub warnings: &'a mut Warnings,
}

impl Run<'_> {
    /// Reads one source of edits, and applies it. If it has a mistake, nothing changes.
    pub fn read_and_apply(&mut self, read: impl FnOnce(Reader<'_>) -> Changes) -> Result<(), Mistake> {
        let game = self.draft.editable_game()?;
        let mut definitions = self.definitions.clone();
        self.apply_changes(read(Reader::new(&game, &self.pictures, &mut definitions)))?;
        self.definitions = definitions;
        Ok(())
    }

    pub fn apply_changes(&mut self, changes: Changes) -> Result<(), Mistake> {
        let is_from_a_form = changes.is_from_a_form;
        let Applied { bytes, reorderings, notes } = apply(&*self.draft.editable_game()?, changes)?;
        self.notes.append(notes);
        if is_from_a_form {
            // Reverting a field in a form is clearly deliberate, so it gets no warning.
            self.draft.replace(bytes, &reorderings);
        } else {
            self.replace(bytes, &reorderings);
        }
        Ok(())
    }

    /// Gives the draft new bytes, and warns if they undo an earlier edit.
    pub fn replace(&mut self, bytes: Vec<u8>, reorderings: &[Reordering]) {
        let previous = self.draft.clone();
        self.draft.replace(bytes, reorderings);
        self.notes.warnings.extend(self.draft.undone_since(&previous));
    }
}
