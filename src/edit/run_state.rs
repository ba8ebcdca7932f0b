//! The state of a request's edits in progress: the draft, the options, and the pictures and laws given so far.

use std::collections::HashMap;
use std::sync::Arc;

use super::apply::{AddedTo, Applied, apply};
use super::authors::{Author, Override};
use super::block_names::file_name;
use super::changes::{Changes, Notes};
use super::draft::Draft;
use super::locate::{Surroundings, locate};
use super::read::{Pictures, Reader};
use super::row_ids::Reordering;
use super::stacking::why_not_stacked;
use crate::binary_patch::{Layer, MadeFor};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Message, Term, Warnings};
use crate::extract::Manifest;
use crate::formula::Definitions;
use crate::game::Table;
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
    /// The folder whose files are being applied, if any.
    pub folder: Option<OpenFolder>,
    /// The edit being applied, with its notes and the earlier edits that it overrides.
    pub author: Arc<Author>,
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
    /// The draft before and after the folder's unedited blocks, which its other files were extracted from.
    pub around_its_blocks: [Draft; 2],
    /// Whether the file being applied is one that an extraction has, and so repeats every value.
    pub is_at_an_extracted_file: bool,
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
            folder: None,
            author: Arc::new(Author { name: String::new(), folder: None }),
            notes: Notes::default(),
            overrides: Vec::new(),
            warnings,
        }
    }

    /// Does the work of one source of edits, and adds what the user should know about it to the warnings.
    pub fn as_source(&mut self, source: Message, work: impl FnOnce(&mut Self) -> Fallible<()>) -> Fallible<()> {
        let folder = self.folder.as_ref().map(|folder| folder.name.clone());
        self.author = Arc::new(Author { name: self.draft.original().wording.message(&source), folder });
        work(self)?;
        let Notes { outcomes, mut warnings } = std::mem::take(&mut self.notes);
        for overridden in std::mem::take(&mut self.overrides) {
            let (loser, what) = (&overridden.loser, format!("{}{}", overridden.first, overridden.and_others()));
            if loser.folder.is_some() && loser.folder == self.author.folder {
                let cause = format!("this disagrees with {}: here, {what}", loser.name);
                return Err(Diagnostic::error(
                    Code::Conflict,
                    cause,
                    "make each change in only one of the folder's files",
                )
                .about(source));
            }
            warnings.push(match overridden.is_undone {
                true => format!("this undoes an earlier edit: {what}, so it wins over {}", loser.name),
                false => format!("this wins over {}: {what}", loser.name),
            });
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
        let mut changes = read(Reader::new(&game, &self.pictures, &mut definitions));
        let about = changes.about.take();
        let stacking = about
            .as_ref()
            .and_then(|about| why_not_stacked(about, &changes, self.start.copy().game(), &self.draft.mods));
        self.locate(&mut changes, name);
        match stacking {
            Some(why) if self.options.force => {
                changes.notes.warnings.push(format!("{}; it is stacked, as you asked", why.cause))
            }
            // Any other mistake probably follows from this one.
            Some(why) => return Err(why),
            None => {}
        }
        self.apply_changes(changes)?;
        self.definitions = definitions;
        self.draft.mods.extend(about.filter(|about| !self.draft.mods.contains(about)));
        Ok(())
    }

    /// A file was written for the copy as it was opened. A phrase or a form is for the draft that the user now sees.
    fn locate(&self, changes: &mut Changes, name: Option<&str>) {
        let opened = self.draft.original().draft();
        let known = if changes.is_from_a_file { &opened } else { &self.start };
        let known = |table: &Table, tower: Option<usize>| {
            let records =
                |draft: &Draft| Vec::from_iter(table.rows_in(draft.copy().game(), tower).iter().map(|row| row.record));
            match self.folder.as_ref().map(|folder| &folder.around_its_blocks) {
                Some([before, after]) if records(before) != records(after) => after.state(),
                _ => known.state(),
            }
        };
        let is_listed = |manifest: &Manifest| manifest.names().any(|listed| Some(listed) == name.map(file_name));
        let around = Surroundings {
            known: &known,
            now: self.draft.state(),
            authors: &self.draft.authors,
            manifest: self.manifest.as_ref().map(|manifest| (manifest, is_listed(manifest))),
            skips_repeated_values: self.folder.as_ref().is_some_and(|folder| folder.is_at_an_extracted_file),
        };
        locate(changes, &around);
    }

    pub fn apply_changes(&mut self, changes: Changes) -> Result<(), Mistake> {
        let is_from_a_form = changes.is_from_a_form;
        let Applied { bytes, reorderings, added_to, notes } = apply(&*self.draft.editable_game()?, changes)?;
        self.notes.append(notes);
        if is_from_a_form {
            self.author = Arc::new(Author { name: "an earlier edit".to_owned(), folder: None });
        }
        let overrides = self.record(bytes, &reorderings, &added_to);
        // Changing a field again in a form is clearly deliberate, so it gets no warning.
        self.overrides.extend(overrides.into_iter().filter(|_| !is_from_a_form));
        Ok(())
    }

    /// Gives the draft new bytes that were not made from rows.
    pub fn replace(&mut self, bytes: Vec<u8>) {
        let overrides = self.record(bytes, &[], &AddedTo::new());
        self.overrides.extend(overrides);
    }

    fn record(&mut self, bytes: Vec<u8>, reorderings: &[Reordering], added_to: &AddedTo) -> Vec<Override> {
        let mut authors = std::mem::take(&mut self.draft.authors);
        let previous = self.draft.clone();
        self.draft.replace(bytes, reorderings);
        let overrides =
            Arc::make_mut(&mut authors).record(&self.author, [previous.state(), self.draft.state()], added_to);
        self.draft.authors = authors;
        overrides
    }
}
