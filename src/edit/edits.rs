//! Named edits, gathered from one phrase or file before any of them is applied.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cell::{Cell, Subject};
use crate::diagnostic::Code;
use crate::game::{Bits, Descriptor, Field, FoundRow, Game, Phrase};
use crate::text::{Mistake, Placed, choose, fold, number, quote};

/// A piece of a user's text, with its place.
#[derive(Clone, Debug)]
pub struct Written<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct Edits<'a> {
    pub game: &'a Game,
    /// New bytes, by file offset.
    pub bytes: BTreeMap<usize, u8>,
    /// The bits of each of those bytes that have been given a value.
    given: BTreeMap<usize, u8>,
    pub notes: Vec<String>,
    /// The rows that were reached by a name from another release, each with the note that says so.
    renamed: Vec<(Subject, String)>,
}

impl<'a> Edits<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, bytes: BTreeMap::new(), given: BTreeMap::new(), notes: Vec::new(), renamed: Vec::new() }
    }

    /// Reads `CHAMPION:field=value,…`, or `OBJECT:column=value,…` for the tables.
    pub fn phrase(&mut self, text: &str) -> Result<(), Mistake> {
        let phrase = Phrase::parse(text)?;
        let written = |text| Written { text, span: phrase.span(text) };
        let Some((first_key, _)) = phrase.assignments.first() else {
            let mistake = Mistake::of(Code::Missing, format!("{} sets nothing", quote(text)), "write NAME:field=value");
            return Err(mistake.at(&(0..text.len())));
        };
        let subject = written(phrase.subject);
        let subject = match self.find_row(&subject, first_key) {
            Some(row) => row?,
            None => self.champion(None, Some(&subject), &(0..text.len()))?,
        };
        for (key, value) in &phrase.assignments {
            self.assign(subject, &written(key), &written(value))?;
        }
        Ok(())
    }

    /// The row that a phrase edits; `None` if it edits a champion.
    ///
    /// Its table is the one that has its first key. Failing that, it is the first that has its object, so that a
    /// misspelt key is held against the right columns.
    fn find_row(&mut self, subject: &Written<'_>, first_key: &str) -> Option<Result<Subject, Mistake>> {
        let names = self.game.names();
        if !names.champions_called(subject.text).is_empty() {
            return None;
        }
        let tables = Descriptor::in_order_of_edits();
        let candidates = || tables.iter().filter_map(|table| Some((*table, table.rows.by_object()?)));
        let object = names.objects_called(subject.text).first().copied();
        let by_key =
            candidates().find(|(table, _)| table.stored_columns().any(|column| fold(column) == fold(first_key)));
        let by_object = candidates().find(|(_, rows)| object.is_some_and(|code| rows.0.contains(&code)));
        let (table, rows) = by_key.or(by_object)?;
        Some(rows.find(table, self.game, subject.text, &subject.span).map(|found| self.row(table, found)))
    }

    /// The champion that an index, a name or both mean. `whole` is the place of the entry that has neither.
    pub fn champion(
        &mut self,
        index: Option<&Written<'_>>,
        name: Option<&Written<'_>>,
        whole: &Range<usize>,
    ) -> Result<Subject, Mistake> {
        let names = self.game.names();
        let neither =
            || Mistake::of(Code::Missing, "this names no champion", "give its `index` or its `name`").at(whole);
        let key = index.or(name).ok_or_else(neither)?;
        let chosen = names.find_champion(key.text).at(&key.span)?;
        let is_name = |name: &&Written<'_>| number(name.text).is_none() && !fold(name.text).is_empty();
        if let (Some(_), Some(name)) = (index, name.filter(is_name)) {
            self.hold_name_against_index(name, chosen)?;
        }
        Ok(Subject::Champion(chosen))
    }

    fn hold_name_against_index(&mut self, name: &Written<'_>, index: usize) -> Result<(), Mistake> {
        let names = self.game.names();
        let called = names.champions_called(name.text);
        if names.first(index).is_none() || called.contains(&index) {
            return Ok(());
        }
        if let Some(other) = called.first() {
            let cause = format!("{} is champion {other}, but the index is {index}", quote(name.text));
            return Err(Mistake::of(Code::Conflict, cause, "correct one of them, or leave one out").at(&name.span));
        }
        self.notes.push(format!(
            "champion {index} is {} in this copy, not {}; the index is used, and the name stays",
            names.whole(index),
            quote(name.text)
        ));
        Ok(())
    }

    /// A row that a user named, as the subject of edits.
    pub fn row(&mut self, table: &'static Descriptor, found: FoundRow) -> Subject {
        let subject = Subject::Row(table, found.row);
        if let Some(note) = found.note {
            if found.is_renamed {
                self.renamed.push((subject, note.clone()));
            }
            self.notes.push(note);
        }
        subject
    }

    pub fn assign(&mut self, subject: Subject, key: &Written<'_>, value: &Written<'_>) -> Result<(), Mistake> {
        let cell = match subject {
            Subject::Champion(champion) => {
                Field::named(key.text, self.game.edition()).map(|field| Cell::Field { champion, field })
            }
            Subject::Row(table, _) => {
                let cells = subject.editable_cells(self.game).into_iter().map(|cell| (cell.name(), cell));
                choose(&format!("{} field", table.row_name), key.text, cells)
            }
        };
        let cell = cell.at(&key.span)?;
        let offsets = cell.offsets(self.game).ok_or_else(|| {
            let cause = format!("this file does not hold the table with `{}`", cell.name());
            Mistake::of(Code::NotInCopy, cause, "patch an executable that does, or leave this edit out").at(&key.span)
        })?;
        let mut notes = Vec::new();
        let number = cell.parse(self.game, value.text, &mut notes).at(&value.span)?;
        let what = || format!("{} of {}", cell.name(), subject.name(self.game));
        self.notes.extend(notes.iter().map(|note| format!("{}: {note}", what())));
        for (offset, byte) in offsets.rev().zip(number.to_le_bytes()) {
            if !self.give(offset, cell.bits(), byte) {
                // Edits for another release can send two objects to one row.
                let renamed = self.renamed.iter().find(|(row, _)| *row == subject);
                let why = renamed.map(|(_, note)| format!(" ({note})")).unwrap_or_default();
                let cause = format!("{} is given two values{why}", what());
                return Err(Mistake::of(Code::Duplicate, cause, "keep one of them").at(&value.span));
            }
        }
        Ok(())
    }

    /// Sets some bits of a byte, unless they were given another value before.
    fn give(&mut self, offset: usize, bits: Bits, value: u8) -> bool {
        let byte = self.bytes.entry(offset).or_insert(self.game.bytes()[offset]);
        let given = self.given.entry(offset).or_default();
        let new = bits.set(*byte, value);
        if *given & bits.mask != 0 && new != *byte {
            return false;
        }
        *byte = new;
        *given |= bits.mask;
        true
    }
}
