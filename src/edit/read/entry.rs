//! Turns an entry's keys and values into a [`TableEdit`]: the rows it selects, and what it does to each column.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::diagnostic::{Code, Term, message};
use crate::edit::changes::{Action, Assignment, Changes, Operation, Rows, Source, TableEdit};
use crate::formula::Definitions;
use crate::game::{Column, ColumnKind, Game, RENAME, RowKind, TOWERS, Table, printable_name};
use crate::text::{Mistake, Placed, amount, choose, fold, number, number_in, quote, relative};

/// The key that removes the rows that an entry is for.
pub const REMOVE: &str = "remove";

/// Picture files, by the names that edits give them.
pub type Pictures = BTreeMap<String, Vec<u8>>;

/// A piece of the user's text, with its span.
#[derive(Clone, Debug)]
pub struct Written<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

/// The keys and values that a source has for one row, or for many.
#[derive(Debug)]
pub struct Entry<'a> {
    pub source: Source,
    pub span: Range<usize>,
    pub pairs: Vec<(Written<'a>, Written<'a>)>,
}

/// The rows that an entry is for, and whether it changes, adds or removes them.
pub struct Target {
    pub tower: Option<usize>,
    pub action: Action,
    pub name_warning: Option<String>,
}

/// Reads one source of edits for a copy.
pub struct Reader<'a> {
    pub(super) game: &'a Game,
    pictures: &'a Pictures,
    /// The laws defined by this source and by earlier ones.
    pub(super) definitions: &'a mut Definitions,
    pub(super) changes: Changes,
}

impl<'a> Entry<'a> {
    fn get(&self, key: &str) -> Option<&Written<'a>> {
        self.pairs.iter().find(|(written, _)| fold(written.text) == key).map(|(_, value)| value)
    }

    /// Removes a key that selects rows, and returns its value.
    fn take(&mut self, key: &str) -> Result<Option<Written<'a>>, Mistake> {
        let Some(place) = self.pairs.iter().position(|(written, _)| fold(written.text) == key) else { return Ok(None) };
        let (_, value) = self.pairs.remove(place);
        self.get(key).map_or(Ok(Some(value)), |again| Err(Mistake::given_twice(&quote(key)).at(&again.span)))
    }
}

impl Target {
    pub fn change(rows: Rows) -> Self {
        Self { tower: None, action: Action::Change(rows), name_warning: None }
    }
}

impl<'a> Reader<'a> {
    pub fn new(game: &'a Game, pictures: &'a Pictures, definitions: &'a mut Definitions) -> Self {
        Self { game, pictures, definitions, changes: Changes::default() }
    }

    /// The changes, with the mistake that ended the reading, if one did.
    pub(super) fn finish(mut self, outcome: Result<(), Mistake>) -> Changes {
        self.changes.mistakes.keep(outcome);
        self.changes
    }

    /// Reads an entry whose own keys say which rows it is for.
    pub(super) fn entry(&mut self, table: &'static Table, mut entry: Entry<'_>) {
        let target = self.target(table, &mut entry).at(&entry.span);
        let has_unknown_key =
            || entry.pairs.iter().any(|(key, _)| table.column(key.text, self.game.edition()).is_err());
        let target = match target {
            // The missing key is probably the misspelt one, which gets its own mistake.
            Err(mistake) if mistake.code == Code::Missing && has_unknown_key() => None,
            target => self.changes.mistakes.keep(target),
        };
        self.add_edit(table, target, entry);
    }

    /// Reads an entry's values. Without a `target`, they are read only for their mistakes.
    pub(super) fn add_edit(&mut self, table: &'static Table, target: Option<Target>, entry: Entry<'_>) {
        let mut assignments = Vec::new();
        for (key, value) in &entry.pairs {
            let mut warnings = Vec::new();
            let assignment = self.assignment(table, key, value, &mut warnings);
            let Some(assignment) = self.changes.mistakes.keep(assignment) else { continue };
            let cell = self.cell_name(table, target.as_ref(), assignment.column).filter(|_| !warnings.is_empty());
            let about_the_cell = |warning| cell.iter().cloned().chain([warning]).collect::<Vec<_>>().join(": ");
            self.changes.notes.warnings.extend(warnings.into_iter().map(about_the_cell));
            assignments.push(assignment);
        }
        let is_whole = assignments.len() == entry.pairs.len();
        // A partly read entry could add or remove the wrong rows, and so cause spurious errors.
        match target.filter(|target| is_whole || matches!(target.action, Action::Change(Rows::One(..)))) {
            Some(Target { tower, action, name_warning }) => {
                let Entry { source, span, .. } = entry;
                self.changes.edits.push(TableEdit { table, tower, action, assignments, source, name_warning, span });
            }
            None => {
                for Assignment { operation, span, .. } in assignments {
                    if let Operation::Keep(_, mistake) = operation {
                        self.changes.mistakes.add(mistake.at(&span));
                    }
                }
            }
        }
    }

    /// The name of a champion's field in messages, such as `left of ORLA`.
    fn cell_name(&self, table: &Table, target: Option<&Target>, column: &Column) -> Option<String> {
        let (RowKind::Champions, Action::Change(Rows::One(index, _))) = (&table.rows, &target?.action) else {
            return None;
        };
        Some(format!("{} of {}", column.name, self.game.names().champion(*index)))
    }

    fn assignment(
        &self,
        table: &Table,
        key: &Written<'_>,
        value: &Written<'_>,
        warnings: &mut Vec<String>,
    ) -> Result<Assignment, Mistake> {
        let column = table.column(key.text, self.game.edition()).at(&key.span)?;
        if column.kind == ColumnKind::Name && !column.is_editable() {
            let help = format!("give a new one as `{RENAME}`");
            return Err(Mistake::of(Code::UnknownName, "`name` only selects the row to edit", help).at(&key.span));
        }
        let operation = self.operation(column, value.text, warnings).at(&value.span)?;
        let (key_span, span) = (key.span.clone(), value.span.clone());
        Ok(Assignment { column, operation, written: value.text.to_owned(), key_span, span })
    }

    fn operation(&self, column: &Column, text: &str, warnings: &mut Vec<String>) -> Result<Operation, Mistake> {
        Ok(match column.kind {
            _ if !column.is_editable() => Operation::Confirm,
            ColumnKind::Name => Operation::Rename(printable_name(text)?),
            ColumnKind::Portrait => Operation::SetPortrait(self.picture(text)?),
            _ if let Some(amount) = amount(text).transpose() => {
                column.require_number().and(amount).map(Operation::Add)?
            }
            _ => match (column.parse(self.game, text, warnings), number(text)) {
                (Err(mistake), Some(number)) if column.is_in_record() => Operation::Keep(number, Box::new(mistake)),
                (parsed, _) => Operation::Set(parsed?),
            },
        })
    }

    fn picture(&self, file_name: &str) -> Result<Vec<u8>, Mistake> {
        self.pictures.get(file_name).cloned().ok_or_else(|| {
            let help = message!["name it in a TOML file, or with ", Term::Set];
            Mistake::of(Code::Missing, format!("the picture {} was not supplied", quote(file_name)), help)
        })
    }

    /// Removes the keys that select rows, and returns the entry's target.
    fn target(&mut self, table: &Table, entry: &mut Entry<'_>) -> Result<Target, Mistake> {
        match table.rows {
            RowKind::Champions => {
                let [index, name] = [entry.take("index")?, entry.take("name")?];
                self.champion(index.as_ref(), name.as_ref())
            }
            RowKind::Objects(_) => {
                let [code, name] = [entry.take("code")?, entry.take("name")?];
                let missing = || Mistake::of(Code::Missing, "`name` is missing", "add `name = …`");
                let target = self.object(table, code.as_ref().or(name.as_ref()).ok_or_else(missing)?)?;
                if let (Some(_), Some(name), Action::Change(Rows::One(code, _))) = (&code, &name, &target.action) {
                    self.require_object_name(name, *code as u8)?;
                }
                Ok(target)
            }
            RowKind::Towers => {
                let missing = || Mistake::of(Code::Missing, "this names no tower", "give its `id`");
                let id = entry.take("id")?.ok_or_else(missing)?;
                let tower = self.game.edition().find_tower(id.text).at(&id.span)?;
                Ok(Target { tower: Some(tower), ..Target::change(Rows::One(0, id.span)) })
            }
            RowKind::Slots { adding_columns, .. } => self.slots(table, entry, adding_columns),
        }
    }

    /// The champion selected by an index, a name or both.
    pub(super) fn champion(
        &mut self,
        index: Option<&Written<'_>>,
        name: Option<&Written<'_>>,
    ) -> Result<Target, Mistake> {
        let neither = || Mistake::of(Code::Missing, "this names no champion", "give its `index` or its `name`");
        let key = index.or(name).ok_or_else(neither)?;
        let chosen = self.game.names().find_champion(key.text).at(&key.span)?;
        let is_name = |name: &&Written<'_>| number(name.text).is_none() && !fold(name.text).is_empty();
        if let (Some(_), Some(name)) = (index, name.filter(is_name)) {
            self.compare_name_with_index(name, chosen)?;
        }
        Ok(Target::change(Rows::One(chosen, key.span.clone())))
    }

    fn compare_name_with_index(&mut self, name: &Written<'_>, index: usize) -> Result<(), Mistake> {
        let names = self.game.names();
        let called = names.champions_called(name.text);
        if names.first(index).is_none() || called.contains(&index) {
            return Ok(());
        }
        if let Some(other) = called.first() {
            let cause = format!("{} is champion {other}, but the index is {index}", quote(name.text));
            return Err(Mistake::of(Code::Conflict, cause, "correct one of them, or leave one out").at(&name.span));
        }
        self.changes.notes.warnings.push(format!(
            "champion {index} is {} in this copy, not {}; the edit applies to champion {index}, who is not renamed",
            names.whole(index),
            quote(name.text)
        ));
        Ok(())
    }

    /// The row of the object that `written` names.
    pub(super) fn object(&mut self, table: &Table, written: &Written<'_>) -> Result<Target, Mistake> {
        let names = self.game.names();
        let object = names.choose_object(written.text).at(&written.span)?;
        if !table.has_object(object.code) {
            let cause = format!("{} is not in the {}", names.object_label(object.code), table.store.title());
            let help = message![Term::List(table.name), " lists the objects in it"];
            return Err(Mistake::of(Code::OutOfRange, cause, help).at(&written.span));
        }
        self.changes.notes.warnings.extend(object.note.clone());
        Ok(Target { name_warning: object.note, ..Target::change(Rows::One(object.code.into(), written.span.clone())) })
    }

    fn require_object_name(&self, name: &Written<'_>, code: u8) -> Result<(), Mistake> {
        let names = self.game.names();
        if names.object(code).is_none_or(|own| fold(own) == fold(name.text)) {
            return Ok(());
        }
        let cause = format!("the code belongs to {}, but the name is {}", names.object_label(code), quote(name.text));
        let help = format!("correct one of them, or leave one out; a new name goes in `{RENAME}`");
        Err(Mistake::of(Code::Conflict, cause, help).at(&name.span))
    }

    /// Only `tower` and `slot` select. Without a slot, an entry adds a row if it sets any of `adding_columns`.
    fn slots(&self, table: &Table, entry: &mut Entry<'_>, adding_columns: &[&str]) -> Result<Target, Mistake> {
        let [tower, slot, remove] = ["tower", "slot", REMOVE].map(|key| entry.take(key));
        table.require_own(self.game)?;
        let tower = tower?.map(|name| self.game.edition().find_tower(name.text).at(&name.span)).transpose()?;
        let is_removal = remove?.map(|flag| is_yes(flag.text).at(&flag.span)).transpose()?.unwrap_or(false);
        let sets = |key: &&str| entry.get(key).is_some_and(|value| relative(value.text).is_none());
        let is_new = entry.source == Source::Sheet { has_slots: true } || adding_columns.iter().any(sets);
        let act_on = if is_removal { Action::Remove } else { Action::Change };
        let action = match slot? {
            Some(Written { text, span }) => {
                act_on(Rows::One(number_in(text, 0..=u16::MAX.into(), "slot").at(&span)? as usize, span))
            }
            None if is_new && !is_removal => Action::Add,
            None => require_bulk_edit_intent(table, entry, is_removal).map(|()| act_on(Rows::All))?,
        };
        let is_for_all = matches!(action, Action::Change(Rows::All) | Action::Remove(Rows::All));
        let may_lack_a_tower = is_for_all && !entry.pairs.is_empty() && !matches!(entry.source, Source::Sheet { .. });
        if tower.is_none() && !may_lack_a_tower {
            let help = message!["add one; ", Term::List(TOWERS.name), " lists them"];
            let cause = match adding_columns.iter().copied().find(sets).filter(|_| matches!(action, Action::Add)) {
                Some(key) => {
                    format!("`tower` is missing: an entry with `{key}` and no slot adds a new {}", table.row_name)
                }
                None => "`tower` is missing".to_owned(),
            };
            return Err(Mistake::of(Code::Missing, cause, help));
        }
        Ok(Target { tower, action, name_warning: None })
    }
}

/// Rejects an entry whose slot may have been forgotten, since it would then apply to a whole tower.
fn require_bulk_edit_intent(table: &Table, entry: &Entry<'_>, is_removal: bool) -> Result<(), Mistake> {
    let is_filtered = is_removal && !entry.pairs.is_empty();
    let help = match entry.source {
        Source::Phrase { is_plural: false } if !is_filtered => {
            format!("add a slot; to edit them all, write `{}:`", table.name)
        }
        Source::Sheet { has_slots: true } if !is_filtered => "fill it in, or delete the row".to_owned(),
        _ if !is_removal && entry.pairs.is_empty() => "add a slot, and a field to set".to_owned(),
        _ => return Ok(()),
    };
    Err(Mistake::of(Code::Missing, "`slot` is missing", help))
}

fn is_yes(written: &str) -> Result<bool, Mistake> {
    let words =
        [("true", true), ("false", false), ("yes", true), ("no", false), ("1", true), ("0", false), ("x", true)];
    choose("`remove` value", written, words).map_err(|mistake| mistake.or_help(|_| "give true or false".into()))
}
