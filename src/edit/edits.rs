//! Named edits, gathered from one phrase or file before any of them is applied.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cell::{Cell, Subject};
use super::renames::{self, Named, Rename, printable_name};
use super::rule_edits::monster_formula_in;
use super::world::{Entry, Kind, WorldEdits};
use crate::diagnostic::{Code, Term, message};
use crate::formula::Definitions;
use crate::game::rule_mod::RuleMod;
use crate::game::{Descriptor, Field, FoundRow, Game, Phrase};
use crate::release::CHAMPIONS;
use crate::text::{Mistake, Placed, choose, fold, number, quote, relative};

/// The keys that set no field.
pub const RENAME: &str = "rename";
pub const PORTRAIT: &str = "portrait";

/// Picture files, by the names that edits give them.
pub type Pictures = BTreeMap<String, Vec<u8>>;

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
    renames: Vec<Rename>,
    /// Once an entry is for the towers.
    world: Option<WorldEdits<'a>>,
    pictures: &'a Pictures,
    /// The rules that the copy is to have, and the first place in the text that asks for other ones.
    pub rules: RuleMod,
    pub rules_span: Option<Range<usize>>,
    /// The armour that has been given to body armour and gloves, by their codes.
    given_pieces: BTreeMap<u8, u8>,
    /// The laws of this text and of those before it.
    pub definitions: Definitions,
    /// What the user may not expect, and what the user asked to be told.
    pub notes: Vec<String>,
    pub remarks: Vec<String>,
    /// The rows that were reached by a name from another release, each with the note that says so.
    renamed: Vec<(Subject, String)>,
}

impl<'a> Edits<'a> {
    pub fn new(game: &'a Game, definitions: Definitions, pictures: &'a Pictures) -> Self {
        Self {
            game,
            bytes: BTreeMap::new(),
            renames: Vec::new(),
            world: None,
            pictures,
            rules: game.installed().rules.clone(),
            rules_span: None,
            given_pieces: BTreeMap::new(),
            definitions,
            notes: Vec::new(),
            remarks: Vec::new(),
            renamed: Vec::new(),
        }
    }

    /// The file with all the edits but those of the rules.
    pub fn finish(&mut self) -> Result<Vec<u8>, Mistake> {
        let mut bytes = self.game.bytes().to_vec();
        for (offset, byte) in &self.bytes {
            bytes[*offset] = *byte;
        }
        if !self.renames.is_empty() {
            // An edit of an object's word numbers decides which words are spare.
            let edited = self.game.reread(bytes.clone());
            renames::apply(edited.as_ref().unwrap_or(self.game), &self.renames, &mut bytes)?;
        }
        if let Some(world) = self.world.take() {
            self.notes.extend(world.finish(&mut bytes)?);
        }
        if self.game.is_save()
            && !self.bytes.is_empty()
            && let Ok(edited) = self.game.reread(bytes.clone())
        {
            edited.world().follow_champions(self.game.world(), &edited, &mut bytes);
        }
        Ok(bytes)
    }

    pub fn edit_world(&mut self, kind: Kind, entry: Entry<'_>) -> Result<(), Mistake> {
        self.world.get_or_insert_with(|| WorldEdits::new(self.game)).apply(kind, entry)
    }

    /// Notes that the text at `span` changes the rules, or refuses it if this copy's cannot be changed.
    pub fn change_rules(&mut self, span: &Range<usize>) -> Result<(), Mistake> {
        // A file is refused once for that, however many rules it has.
        if self.rules_span.is_none() {
            self.rules_span = Some(span.clone());
            self.game.room().at(span)?;
        }
        Ok(())
    }

    /// Reads `CHAMPION:field=value,…`, `OBJECT:column=value,…` for the tables, `monsters:…`, `items:…`, or
    /// `monster:armour=FORMULA`.
    pub fn phrase(&mut self, text: &str) -> Result<(), Mistake> {
        if let Some(formula) = monster_formula_in(text) {
            self.change_rules(&(0..text.len()))?;
            return self
                .rules
                .set_monster_armour(formula)
                .map_err(|mistake| mistake.moved_by(text.len() - formula.len()));
        }
        let phrase = Phrase::parse(text)?;
        let written = |text| Written { text, span: phrase.span(text) };
        let whole = 0..text.len();
        let pairs: Vec<_> = phrase.assignments.iter().map(|(key, value)| (written(key), written(value))).collect();
        let Some((first_key, _)) = pairs.iter().find(|(key, _)| fold(key.text) != RENAME).or(pairs.first()) else {
            let mistake = Mistake::of(Code::Missing, format!("{} sets nothing", quote(text)), "write NAME:field=value");
            return Err(mistake.at(&whole));
        };
        if let Some((kind, source)) = Kind::of_phrase(phrase.subject) {
            return self.edit_world(kind, Entry { source, span: whole, pairs });
        }
        let subject = written(phrase.subject);
        let subjects = match self.find_row(&subject, first_key.text) {
            _ if fold(phrase.subject) == "champions" => (0..CHAMPIONS).map(Subject::Champion).collect(),
            Some(row) => vec![row?],
            None => vec![self.champion(None, Some(&subject), &whole)?],
        };
        let is_hexadecimal = phrase.subject.contains(['x', 'X', '$']) && number(phrase.subject).is_some();
        if let ([Subject::Champion(index)], true) = (&subjects[..], is_hexadecimal && fold(first_key.text) == RENAME) {
            let object = self.game.names().object_and_code(*index as u8);
            self.notes.push(format!("this renames champion {index}; for the object of that code, write `{object}`"));
        }
        for subject in subjects {
            for (key, value) in &pairs {
                self.assign(subject, key, value)?;
            }
        }
        Ok(())
    }

    /// The row that a phrase edits; `None` if it edits a champion.
    ///
    /// Its table has its first key and its object, or failing that the key. Failing that too, it is the smallest that has
    /// the object, so that a misspelt key is held against the right columns.
    fn find_row(&mut self, subject: &Written<'_>, first_key: &str) -> Option<Result<Subject, Mistake>> {
        let names = self.game.names();
        if !names.champions_called(subject.text).is_empty() {
            return None;
        }
        let tables = Descriptor::in_order_of_edits();
        let candidates = || tables.iter().copied();
        // A bare number may be a champion's index, so it is an object's code only where the key says so.
        let named = names.objects_called(subject.text).first().copied();
        let object = names.choose_object(subject.text).ok().map(|object| object.code).or(named);
        let is_index = number(subject.text).is_some_and(|number| number < CHAMPIONS as i64);
        let is_renamed_object = fold(first_key) == RENAME && !is_index && object.is_some();
        let has_key = |table: &Descriptor| {
            is_renamed_object || table.stored_columns().any(|column| fold(column) == fold(first_key))
        };
        let has = |table: &Descriptor, object: Option<u8>| object.is_some_and(|code| table.rows.0.contains(&code));
        let by_both = candidates().find(|table| has_key(table) && has(table, object));
        let by_key = candidates().find(|table| has_key(table));
        let by_object = candidates().filter(|table| has(table, named)).min_by_key(|table| table.rows.count());
        if let (None, Some(code), "armour") = (by_both, object, fold(first_key).as_str()) {
            let cause = format!("{} is not body armour, a shield or gloves", names.object_and_code(code));
            return Some(Err(Mistake::of(Code::OutOfRange, cause, "only those have armour").at(&subject.span)));
        }
        let table = by_both.or(by_key).or(by_object)?;
        Some(table.find(self.game, subject.text, &subject.span).map(|found| self.row(table, found)))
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
            self.renamed.push((subject, note.clone()));
            self.notes.push(note);
        }
        subject
    }

    pub fn assign(&mut self, subject: Subject, key: &Written<'_>, value: &Written<'_>) -> Result<(), Mistake> {
        match (fold(key.text).as_str(), subject) {
            (RENAME, _) => return self.rename(subject, value).at(&value.span),
            (PORTRAIT, Subject::Champion(champion)) => return self.portrait(champion, value.text).at(&value.span),
            _ => {}
        }
        let cell = match subject {
            Subject::Champion(champion) => {
                Field::named(key.text, self.game.edition()).map(|field| Cell::Field { champion, field })
            }
            Subject::Row(table, _) => {
                let cells = subject.cells(self.game).into_iter().map(|cell| (cell.name(), cell));
                choose(&format!("{} field", table.row_name), key.text, cells)
            }
        };
        let cell =
            cell.map_err(|unknown| if fold(key.text) == "name" { name_is_no_field() } else { unknown }).at(&key.span)?;
        let mut notes = Vec::new();
        let number = cell.parse(self.game, value.text, &mut notes).at(&value.span)?;
        let game = self.game;
        let what = || format!("{} of {}", cell.name(), subject.name(game));
        self.notes.extend(notes.iter().map(|note| format!("{}: {note}", what())));
        let is_the_only_value = match (cell.piece(), cell.offsets(game)) {
            (Some(code), _) => self.give_piece(code, number as u8, &key.span)?,
            // Both would count from the copy's value, so that one was lost.
            (None, Some(offsets)) if relative(value.text).is_some() && self.bytes.contains_key(&offsets.start) => false,
            (None, Some(offsets)) => {
                offsets.rev().zip(number.to_le_bytes()).all(|(offset, byte)| self.give(offset, byte))
            }
            (None, None) => {
                let cause = format!("this file does not hold the table with `{}`", cell.name());
                let help = "patch an executable that does, or leave this edit out";
                return Err(Mistake::of(Code::NotInCopy, cause, help).at(&key.span));
            }
        };
        if is_the_only_value {
            return Ok(());
        }
        // Edits for another release can send two objects to one row.
        let renamed = self.renamed.iter().find(|(row, _)| *row == subject);
        let why = renamed.map(|(_, note)| format!(" ({note})")).unwrap_or_default();
        let cause = format!("{} is given two values{why}", what());
        Err(Mistake::of(Code::Duplicate, cause, "keep one of them").at(&value.span))
    }

    /// Sets the armour of a body armour or of gloves, and says whether it was given no other before.
    fn give_piece(&mut self, code: u8, armour: u8, span: &Range<usize>) -> Result<bool, Mistake> {
        let edition = self.game.edition();
        if self.game.is_save() || armour != self.rules.piece(code, edition) {
            self.change_rules(span)?;
        } else if self.given_pieces.is_empty() && !self.game.identity().has_known_code() {
            let note =
                "this copy's code is changed or unknown, so the armour of body armour and gloves stays as it has it";
            self.notes.push(note.to_owned());
        }
        self.rules.set_piece(code, armour, edition);
        Ok(*self.given_pieces.entry(code).or_insert(armour) == armour)
    }

    /// Sets a byte, and says whether it was given no other value before.
    fn give(&mut self, offset: usize, byte: u8) -> bool {
        *self.bytes.entry(offset).or_insert(byte) == byte
    }

    fn rename(&mut self, subject: Subject, name: &Written<'_>) -> Result<(), Mistake> {
        let of = match subject {
            Subject::Champion(index) => Named::Champion(index),
            Subject::Row(table, row) => Named::Object(table.rows.code(row)),
        };
        if self.renames.iter().any(|earlier| earlier.of == of) {
            return Err(Mistake::given_twice(&format!("the new name of {}", subject.name(self.game))));
        }
        self.renames.push(Rename { of, name: printable_name(name.text)?, span: name.span.clone() });
        Ok(())
    }

    fn portrait(&mut self, champion: usize, file_name: &str) -> Result<(), Mistake> {
        let file = self.pictures.get(file_name).ok_or_else(|| {
            let help = message!["name it in a TOML file, or with ", Term::Set];
            Mistake::of(Code::Missing, format!("the picture {} is not at hand", quote(file_name)), help)
        })?;
        self.import_portrait(champion, file)
    }

    pub fn import_portrait(&mut self, champion: usize, file: &[u8]) -> Result<(), Mistake> {
        let import = self.game.import_portrait(champion, file)?;
        let name = self.game.names().champion(champion);
        if !import.bytes.into_iter().all(|(offset, byte)| self.give(offset, byte)) {
            return Err(Mistake::given_twice(&format!("the portrait of {name}")));
        }
        self.remarks.extend(import.notes.iter().map(|note| format!("the portrait of {name}: {note}")));
        Ok(())
    }
}

fn name_is_no_field() -> Mistake {
    Mistake::of(Code::UnknownName, "`name` only says whom an edit is for", format!("give a new one as `{RENAME}`"))
}
