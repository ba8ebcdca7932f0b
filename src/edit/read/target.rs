//! Which rows an entry is for, and whether it changes, adds or removes them.

use super::reader::{Entry, REMOVE, Reader, Written};
use crate::diagnostic::{Code, Term, message};
use crate::edit::changes::{Action, Rows, Source};
use crate::game::{JOINS, RENAME, RowKind, SLOT, TOWERS, Table};
use crate::text::{Mistake, Placed, choose, fold, number, number_in, quote, relative};

/// The rows that an entry is for, and what it does with them.
pub struct Target {
    pub tower: Option<usize>,
    pub action: Action,
    pub name_warning: Option<String>,
}

impl Target {
    pub fn change(rows: Rows) -> Self {
        Self { tower: None, action: Action::Change(rows), name_warning: None }
    }
}

impl Reader<'_> {
    /// Removes the keys that select rows, and returns the entry's target.
    pub(super) fn target(&mut self, table: &Table, entry: &mut Entry<'_>) -> Result<Target, Mistake> {
        let has_a_key = ["index", "code", "name"].iter().any(|key| entry.get(key).is_some());
        match table.rows {
            RowKind::Champions | RowKind::Objects(_) if entry.conditions.is_some() && !has_a_key => {
                Ok(Target::change(Rows::All))
            }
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
            RowKind::Cells | RowKind::Numbered(_) => self.keyed_row(table, entry),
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
        let by_former_name = |unknown| self.opened.names().find_champion(key.text).map_err(|_| unknown);
        let chosen = self.game.names().find_champion(key.text).or_else(by_former_name).at(&key.span)?;
        let is_name = |name: &&Written<'_>| number(name.text).is_none() && !fold(name.text).is_empty();
        if let (Some(_), Some(name)) = (index, name.filter(is_name)) {
            self.compare_name_with_index(name, chosen)?;
        }
        Ok(Target::change(Rows::One(chosen, key.span.clone())))
    }

    fn compare_name_with_index(&mut self, name: &Written<'_>, index: usize) -> Result<(), Mistake> {
        let names = self.game.names();
        let called = names.champions_called(name.text);
        if names.first(index).is_none()
            || called.contains(&index)
            || self.opened.names().champions_called(name.text).contains(&index)
        {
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
        let by_former_name = |unknown| self.opened.names().choose_object(written.text).map_err(|_| unknown);
        let object = names.choose_object(written.text).or_else(by_former_name).at(&written.span)?;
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

    /// Without a slot, `was` or `where`, an entry adds a row if it sets any of `adding_columns`.
    fn slots(&self, table: &Table, entry: &mut Entry<'_>, adding_columns: &[&str]) -> Result<Target, Mistake> {
        let [tower, slot, remove] = ["tower", SLOT, REMOVE].map(|key| entry.take(key));
        table.require_own(self.game)?;
        let tower = tower?.map(|name| self.game.edition().find_tower(name.text).at(&name.span)).transpose()?;
        let is_removal = remove?.map(|flag| is_yes(flag.text).at(&flag.span)).transpose()?.unwrap_or(false);
        let sets = |key: &&str| entry.get(key).is_some_and(|value| relative(value.text).is_none());
        let is_in_a_sheet = entry.source == Source::Sheet { has_slots: true };
        // Without a cell, `items:object=Dirk,count=2` and `level = "+=1"` are meant for rows that exist.
        let has_amount = || entry.pairs.iter().any(|(_, value)| relative(value.text).is_some());
        let is_for_many = match entry.source {
            Source::Phrase { is_plural } => is_plural,
            _ => has_amount(),
        } && !["x", "y"].iter().all(sets);
        let joins = adding_columns.contains(&JOINS)
            && (sets(&JOINS) || entry.assignments.iter().any(|each| each.column.name == JOINS));
        let is_new = is_in_a_sheet || joins || adding_columns.iter().any(sets) && !is_for_many;
        let act_on = if is_removal { Action::Remove } else { Action::Change };
        let action = match slot? {
            Some(Written { text, span }) => {
                act_on(Rows::One(number_in(text, 0..=u16::MAX.into(), "slot").at(&span)? as usize, span))
            }
            None if entry.conditions.is_some() && entry.was.is_none() => act_on(Rows::All),
            // A sheet's row that is copied and has its slot emptied is a new one, whatever `was` says.
            None if entry.was.is_some() && (is_removal || !is_in_a_sheet) => act_on(Rows::Described),
            None if is_new && !is_removal => Action::Add,
            None => require_bulk_edit_intent(table, entry, is_removal).map(|()| act_on(Rows::All))?,
        };
        let is_for_all = matches!(action, Action::Change(Rows::All) | Action::Remove(Rows::All));
        let may_lack_a_tower = is_for_all
            && (!entry.pairs.is_empty() || entry.conditions.is_some())
            && !matches!(entry.source, Source::Sheet { .. });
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
            format!("add a slot; to edit them all, write `{0}:`, or for some `{0} where …:`", table.name)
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
