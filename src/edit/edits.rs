//! Named edits, gathered from one phrase or file before any of them is applied.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cell::{Cell, SHEETS, Sheet, Subject};
use crate::game::{Field, Game, Phrase};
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
    pub notes: Vec<String>,
}

impl<'a> Edits<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, bytes: BTreeMap::new(), notes: Vec::new() }
    }

    /// Reads `CHAMPION:field=value,…`, or `OBJECT:column=value,…` for the tables.
    pub fn phrase(&mut self, text: &str) -> Result<(), Mistake> {
        let phrase = Phrase::parse(text)?;
        let written = |text| Written { text, span: phrase.span(text) };
        let Some((first_key, _)) = phrase.assignments.first() else {
            let mistake = Mistake::new(format!("{} sets nothing", quote(text)), "write NAME:field=value");
            return Err(mistake.at(&(0..text.len())));
        };
        let has_column = |sheet: &&Sheet| sheet.resource.columns().iter().any(|column| fold(column) == fold(first_key));
        let names = self.game.names();
        let is_champion = !names.champions_called(phrase.subject).is_empty();
        let by_column = SHEETS.iter().filter(|sheet| sheet.objects.is_some() && !is_champion).find(has_column);
        let by_object = names.objects_called(phrase.subject).first().filter(|_| !is_champion).copied();
        let subject = match by_column
            .or_else(|| SHEETS.iter().find(|sheet| by_object.and_then(|code| sheet.row_of(code)).is_some()))
        {
            Some(sheet) => self.object_row(sheet, &written(phrase.subject))?,
            None => self.champion(None, Some(&written(phrase.subject)), &(0..text.len()))?,
        };
        phrase.assignments.iter().try_for_each(|(key, value)| self.assign(subject, &written(key), &written(value)))
    }

    /// The champion that an index, a name or both mean. `whole` is the place of the entry that has neither.
    pub fn champion(
        &mut self,
        index: Option<&Written<'_>>,
        name: Option<&Written<'_>>,
        whole: &Range<usize>,
    ) -> Result<Subject, Mistake> {
        let names = self.game.names();
        let neither = || Mistake::new("this names no champion", "give its `index` or its `name`").at(whole);
        let key = index.or(name).ok_or_else(neither)?;
        let chosen = names.find_champion(key.text).at(&key.span)?;
        let second = index.and(name).filter(|name| number(name.text).is_none() && !fold(name.text).is_empty());
        if let Some(name) = second.filter(|_| names.first(chosen).is_some()) {
            let (called, here) = (names.champions_called(name.text), names.whole(chosen));
            match called.first() {
                _ if called.contains(&chosen) => {}
                Some(other) => {
                    let cause = format!("{} is champion {other}, but the index is {chosen}", quote(name.text));
                    return Err(Mistake::new(cause, "correct one of them, or leave one out").at(&name.span));
                }
                None => self.notes.push(format!(
                    "champion {chosen} is {here} in this copy, not {}; the index is used, and the name stays",
                    quote(name.text)
                )),
            }
        }
        Ok(Subject::Champion(chosen))
    }

    pub fn object_row(&mut self, sheet: &'static Sheet, object: &Written<'_>) -> Result<Subject, Mistake> {
        let code = self.game.names().find_object_noting(object.text, &mut self.notes).at(&object.span)?;
        sheet.row_of(code).map(|row| Subject::Row(sheet, row)).ok_or_else(|| {
            let cause = format!("{} is not in the {}", self.game.names().object_and_code(code), sheet.resource.title());
            Mistake::new(cause, format!("`wych show COPY {}s` lists those that are", sheet.key)).at(&object.span)
        })
    }

    pub fn assign(&mut self, subject: Subject, key: &Written<'_>, value: &Written<'_>) -> Result<(), Mistake> {
        let cell = match subject {
            Subject::Champion(index) => {
                Field::named(key.text, self.game.edition()).map(|field| Cell::Field(index, field))
            }
            Subject::Row(sheet, _) => {
                let cells = subject.cells(self.game).into_iter().map(|cell| (cell.name(), cell));
                choose(&format!("{} field", sheet.key), key.text, cells)
            }
        };
        let cell = cell.at(&key.span)?;
        let offsets = cell.offsets(self.game).ok_or_else(|| {
            let cause = format!("this file does not hold the table with `{}`", cell.name());
            Mistake::new(cause, "patch an executable that does, or leave this edit out").at(&key.span)
        })?;
        let mut notes = Vec::new();
        let number = cell.parse(self.game, value.text, &mut notes).at(&value.span)?;
        let what = || format!("{} of {}", cell.name(), subject.name(self.game));
        self.notes.extend(notes.iter().map(|note| format!("{}: {note}", what())));
        for (offset, byte) in offsets.rev().zip(number.to_le_bytes()) {
            if self.bytes.insert(offset, byte).is_some_and(|earlier| earlier != byte) {
                // Edits for another release can send two objects to one row.
                let merging =
                    self.notes.iter().find(|note| note.ends_with(&format!("{} is used", subject.name(self.game))));
                let why = merging.map(|note| format!(" ({note})")).unwrap_or_default();
                let cause = format!("{} is given two values{why}", what());
                return Err(Mistake::new(cause, "keep one of them").at(&value.span));
            }
        }
        Ok(())
    }
}
