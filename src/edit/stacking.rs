//! Keeps a mod from being applied to a copy that may already have it.

use std::collections::HashSet;

use super::changes::{Action, Assignment, Mod, Rows, TableEdit};
use crate::diagnostic::{Code, Term, message};
use crate::game::{Game, Row, TABLES, Table};
use crate::text::{Mistake, fold, printable};

/// A named mod, and what it is applied to.
pub struct Stacking<'a> {
    pub mod_info: &'a Mod,
    /// The copy before the run's edits, and as it is now if a patch or an extraction has since changed it.
    pub copy: &'a Game,
    pub patched: Option<&'a Game>,
    /// The mods that were applied before this one.
    pub earlier: &'a [Mod],
}

impl Stacking<'_> {
    /// Refuses the mod if it would repeat itself, unless it is forced. Returns a warning if it might.
    pub fn check(&self, edits: &[TableEdit], force: bool) -> Result<Option<String>, Mistake> {
        // A whole new list repeats nothing.
        let cleared: HashSet<_> = edits
            .iter()
            .filter(|edit| matches!(edit.action, Action::Clear))
            .map(|edit| (edit.table.name, edit.tower))
            .collect();
        let on_changed_tables = |game: &Game| {
            let changed: Vec<&Table> = TABLES.iter().copied().filter(|table| !table.is_stock(game)).collect();
            Vec::from_iter(
                edits
                    .iter()
                    .filter(|edit| changed.contains(&edit.table) && !cleared.contains(&(edit.table.name, edit.tower))),
            )
        };
        match self.other_version().or_else(|| self.refusal(&on_changed_tables(self.copy))) {
            Some(why) if force => Ok(Some(format!("{}; it is stacked, as you asked", why.cause))),
            Some(why) => Err(why),
            None => Ok(self.doubt(&on_changed_tables(self.patched.unwrap_or(self.copy)))),
        }
    }

    fn other_version(&self) -> Option<Mistake> {
        let Mod { name, version, .. } = self.mod_info;
        let other = self.earlier.iter().find(|other| fold(&other.name) == fold(name) && other.version != *version)?;
        let cause = format!("{} is given after {}", self.mod_info.title(), other.title());
        Some(Mistake::of(Code::Duplicate, cause, message!["give only one version; ", Term::Force, " stacks it"]))
    }

    fn refusal(&self, edits: &[&TableEdit]) -> Option<Mistake> {
        let (edit, repetition) = edits.iter().find_map(|edit| Some((edit, repetition(edit, self.copy)?)))?;
        let doubt = match self.copy.is_save() {
            true => "a save does not show whether it has the mod already".to_owned(),
            false => format!("this copy's {} are not stock, so it may have the mod already", edit.table.name),
        };
        let cause = format!("{} {repetition}, and {doubt}", self.mod_info.title());
        let help = message!["start from the original, and give all your mods together; ", Term::Force, " stacks it"];
        Some(Mistake::of(Code::WrongSource, cause, help).at(&edit.span))
    }

    /// A warning for edits that may be repeated without wych being able to tell: an earlier version may have added its
    /// row in another place, or a patch earlier in this run may hold that version.
    fn doubt(&self, edits: &[&TableEdit]) -> Option<String> {
        let may_repeat = |edit: &&&TableEdit| {
            matches!(edit.action, Action::Add | Action::Remove(Rows::One(..)))
                || edit.assignments.iter().any(Assignment::is_relative)
        };
        let (name, table) = (&self.mod_info.name, edits.iter().find(may_repeat)?.table.name);
        Some(format!(
            "the {table} were not stock before this mod; if they had any version of {name}, some of its edits \
             are now made twice, so start from the original"
        ))
    }
}

/// What an entry would do a second time if `game` has it already, in words.
fn repetition(edit: &TableEdit, game: &Game) -> Option<String> {
    let table = edit.table;
    if let Some(Assignment { column, written, .. }) = edit.assignments.iter().find(|each| each.is_relative()) {
        return Some(format!("has the relative edit `{}{}`", column.name, printable(written.trim())));
    }
    match edit.action {
        Action::Remove(Rows::One(slot, _)) if edit.was.is_none() => {
            Some(format!("removes whichever {} is in slot {slot}", table.row_name))
        }
        Action::Add if edit.sets("x") => {
            let is_there = |row: &Row<'_>| {
                edit.assignments.iter().filter(|each| each.column.says_what_or_where).all(|each| each.repeats(row))
            };
            table
                .rows_in(game, edit.tower)
                .iter()
                .any(is_there)
                .then(|| format!("adds a new {} where there is one already", table.row_name))
        }
        _ => None,
    }
}
