//! A request's edits in progress, and the steps that each source of edits goes through.

use std::collections::HashMap;
use std::sync::Arc;

use super::apply::{Applied, Intents, apply};
use super::block_names::file_name;
use super::changes::{Changes, Mod, Notes};
use super::draft::Draft;
use super::locate::{LocateContext, locate};
use super::overrides::{EditSource, Override};
use super::read::{Pictures, Reader};
use super::row_ids::Reordering;
use super::stacking::Stacking;
use crate::binary_patch::{Layer, MadeFor};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Message, Term, Warnings};
use crate::extract::{Manifest, is_editable};
use crate::formula::Definitions;
use crate::game::{Game, Table};
use crate::text::Mistake;

/// How a request's edits are applied.
#[derive(Clone, Copy)]
pub struct RunOptions {
    /// The layer that binary patches apply to. `None` detects it for each patch.
    pub layer: Option<Layer>,
    pub made_for: MadeFor,
    /// Whether to apply a binary patch even to a source that it was not made for, and a mod to a copy that may have it.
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
    /// The draft before the request's edits.
    pub start: Draft,
    pub options: RunOptions,
    pub pictures: Pictures,
    /// The manifest that lies beside the next file.
    pub manifest: Option<Manifest>,
    /// The laws that the edits so far have defined.
    pub definitions: Definitions,
    /// The files and folders so far, by their contents.
    pub given: HashMap<String, Given>,
    /// Whether a patch or an extraction, which may hold any mod, has changed the draft.
    pub has_unnamed_mod: bool,
    /// The folder whose files are being applied, if any.
    pub folder: Option<OpenFolder>,
    /// The edit being applied, with its notes and the earlier edits that it overrides.
    pub source: Arc<EditSource>,
    pub notes: Notes,
    pub overrides: Vec<Override>,
    pub warnings: &'a mut Warnings,
}

/// A file or folder that has been applied.
pub struct Given {
    pub name: String,
    pub is_from_a_folder: bool,
    pub has_changed_anything: bool,
}

pub struct OpenFolder {
    pub name: String,
    /// The `[mod]` of any of the folder's files, which counts for them all.
    pub mod_info: Option<Mod>,
    /// The draft before and after the folder's unedited blocks were applied.
    pub before_blocks: Draft,
    pub after_blocks: Draft,
    /// The game that the folder was extracted from, as far as its blocks show that.
    pub extracted: Game,
}

impl<'a> Run<'a> {
    pub fn new(start: &Draft, options: RunOptions, warnings: &'a mut Warnings) -> Self {
        let mut draft = start.clone();
        draft.problems = Arc::default();
        Self {
            draft,
            start: start.clone(),
            options,
            pictures: Pictures::new(),
            manifest: None,
            definitions: Definitions::default(),
            given: HashMap::new(),
            has_unnamed_mod: false,
            folder: None,
            source: Arc::new(EditSource { name: String::new(), folder: None }),
            notes: Notes::default(),
            overrides: Vec::new(),
            warnings,
        }
    }

    /// Does the work of one source of edits, and adds what the user should know about it to the warnings.
    pub fn as_source(&mut self, source: Message, work: impl FnOnce(&mut Self) -> Fallible<()>) -> Fallible<()> {
        let folder = self.folder.as_ref().map(|folder| folder.name.clone());
        self.source = Arc::new(EditSource { name: self.draft.original().wording.message(&source), folder });
        work(self)?;
        let Notes { outcomes, mut warnings } = std::mem::take(&mut self.notes);
        for overridden in std::mem::take(&mut self.overrides) {
            warnings.push(overridden.report(&self.source).about(source.clone())?);
        }
        let outcomes = outcomes.into_iter().map(|outcome| Diagnostic::note(Code::EditOutcome, outcome));
        let warnings = warnings.into_iter().map(|warning| Diagnostic::warning(Code::EditNotAsWritten, warning));
        self.warnings.extend(outcomes.chain(warnings).map(|diagnostic| diagnostic.about(source.clone())));
        Ok(())
    }

    /// Reads one source of edits, and applies it. If it has a mistake, nothing changes. `name` is that of its file.
    pub fn read_and_apply(
        &mut self,
        name: Option<&str>,
        read: impl FnOnce(Reader<'_>) -> Changes,
    ) -> Result<(), Mistake> {
        let game = self.draft.editable_game()?;
        let mut definitions = self.definitions.clone();
        let opened = self.draft.original().clone();
        let mut changes = read(Reader::new([opened.game(), &game], &self.pictures, &mut definitions));
        let mod_info = changes.mod_info.take().or(self.folder.as_ref().and_then(|folder| folder.mod_info.clone()));
        if let Some(mod_info) = &mod_info {
            let patched = self.has_unnamed_mod.then_some(&*game);
            let stacking = Stacking { mod_info, copy: self.start.copy().game(), patched, earlier: &self.draft.mods };
            changes.notes.warnings.extend(stacking.check(&changes.edits, self.options.force)?);
        }
        self.locate(&mut changes, name.map(file_name));
        self.apply_changes(changes)?;
        self.definitions = definitions;
        self.draft.mods.extend(mod_info.filter(|mod_info| !self.draft.mods.contains(mod_info)));
        Ok(())
    }

    /// A file was written for the copy as it was opened. A phrase or a form is for the draft that the user now sees.
    fn locate(&self, changes: &mut Changes, file_name: Option<&str>) {
        let opened = self.draft.original().draft();
        let known = if changes.is_from_a_file { &opened } else { &self.start };
        // A patch can turn the copy into the other game, whose towers are other ones.
        let known = if known.state().game.edition() == self.draft.state().game.edition() { known } else { &self.draft };
        let known = |table: &Table, tower: usize| {
            let records = |draft: &Draft| {
                Vec::from_iter(table.rows_in(draft.copy().game(), Some(tower)).iter().map(|row| row.record))
            };
            match &self.folder {
                Some(folder) if records(&folder.before_blocks) != records(&folder.after_blocks) => {
                    folder.after_blocks.state()
                }
                _ => known.state(),
            }
        };
        let context = LocateContext {
            known: &known,
            now: self.draft.state(),
            writers: &self.draft.writers,
            manifest: self
                .manifest
                .as_ref()
                .map(|manifest| (manifest, file_name.is_some_and(|name| manifest.lists(name)))),
            extracted: self
                .folder
                .as_ref()
                .filter(|_| file_name.is_some_and(is_editable))
                .map(|folder| &folder.extracted),
        };
        locate(changes, &context);
    }

    pub fn apply_changes(&mut self, changes: Changes) -> Result<(), Mistake> {
        let is_from_a_form = changes.is_from_a_form;
        let Applied { bytes, reorderings, intents, notes } = apply(&*self.draft.editable_game()?, changes)?;
        self.notes.append(notes);
        if is_from_a_form {
            self.source = Arc::new(EditSource { name: "an earlier edit".to_owned(), folder: None });
        }
        let overrides = self.record(bytes, &reorderings, &intents);
        // Changing a field again in a form is clearly deliberate, so it gets no warning.
        self.overrides.extend(overrides.into_iter().filter(|_| !is_from_a_form));
        Ok(())
    }

    /// Gives the draft new bytes that were not made from rows.
    pub fn replace(&mut self, bytes: Vec<u8>) {
        let overrides = self.record(bytes, &[], &Intents::new());
        self.overrides.extend(overrides);
    }

    fn record(&mut self, bytes: Vec<u8>, reorderings: &[Reordering], intents: &Intents) -> Vec<Override> {
        let mut writers = std::mem::take(&mut self.draft.writers);
        let previous = self.draft.clone();
        self.draft.replace(bytes, reorderings);
        let overrides =
            Arc::make_mut(&mut writers).record(&self.source, [previous.state(), self.draft.state()], intents);
        self.draft.writers = writers;
        overrides
    }
}
