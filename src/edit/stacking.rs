//! Keeps a mod from being applied to a copy that may already have it.

use super::changes::{Action, Assignment, Changes, Mod, Rows, TableEdit};
use crate::diagnostic::{Code, Term, message};
use crate::game::{Game, Row};
use crate::text::{Mistake, fold, printable};

/// Why the mod `about` may repeat what `game` has, or what one of the `earlier` mods did.
pub fn why_not_stacked(about: &Mod, changes: &Changes, game: &Game, earlier: &[Mod]) -> Option<Mistake> {
    let stack = message!["; ", Term::Force, " stacks it"];
    if let Some(other) =
        earlier.iter().find(|other| fold(&other.name) == fold(&about.name) && other.version != about.version)
    {
        let cause = format!("{} is given after {}", about.title(), other.title());
        return Some(Mistake::of(Code::Duplicate, cause, message!["give only one version", stack]));
    }
    let (edit, repetition) = changes.edits.iter().find_map(|edit| {
        let is_replaced = || {
            changes.edits.iter().any(|other| {
                matches!(other.action, Action::Clear) && (other.table, other.tower) == (edit.table, edit.tower)
            })
        };
        Some((edit, repetition(edit, game).filter(|_| !edit.table.is_stock(game) && !is_replaced())?))
    })?;
    let doubt = match game.is_save() {
        true => "a save does not show whether it has the mod already".to_owned(),
        false => format!("this copy's {} are not stock, so it may have the mod already", edit.table.name),
    };
    let cause = format!("{} {repetition}, and {doubt}", about.title());
    let help = message!["start from the original, and give all your mods together", stack];
    Some(Mistake::of(Code::WrongSource, cause, help).at(&edit.span))
}

/// What an entry would do a second time if it were applied again, in words.
fn repetition(edit: &TableEdit, game: &Game) -> Option<String> {
    let table = edit.table;
    if let Some(Assignment { column, written, .. }) = edit.assignments.iter().find(|each| each.is_relative()) {
        return Some(format!("has the relative edit `{}{}`", column.name, printable(written.trim())));
    }
    match edit.action {
        Action::Remove(Rows::One(slot, _)) if edit.was.is_none() => {
            Some(format!("removes whichever {} is in slot {slot}", table.row_name))
        }
        Action::Add => {
            let is_there = |row: &Row<'_>| {
                let has = |each: &Assignment| each.number() == each.column.number(row);
                // A new version may give a monster another form, but two monsters never share a cell.
                let is_compared =
                    |each: &&Assignment| ["floor", "x", "y", "object", "code"].contains(&each.column.name);
                edit.assignments.iter().filter(is_compared).all(has)
            };
            let is_repeated = !edit.sets("x") || table.rows_in(game, edit.tower).iter().any(is_there);
            is_repeated.then(|| format!("adds a new {}", table.row_name))
        }
        _ => None,
    }
}
