//! Finds the rows of a sheet that has no `was`, as format 1 wrote them, by their other columns.

use std::collections::{HashMap, HashSet};

use super::group::Group;
use crate::diagnostic::{Code, Term, message};
use crate::edit::changes::{Assignment, TableEdit};
use crate::game::{Column, Row};
use crate::text::Mistake;

/// A row of a sheet: its place among the edits, the slot that it gives, and its entry.
pub type Line<'e> = (usize, usize, &'e TableEdit);

/// The known slot that each of a tower's lines is for, by the line's place among the edits.
///
/// Returns nothing if the lines' own slots can be trusted. `is_stale` says that they are known to be out of date.
pub fn slots_of(lines: &[Line<'_>], group: &Group<'_>, is_stale: bool) -> HashMap<usize, Result<usize, Mistake>> {
    let identifying = group.table.identifying_columns();
    let fits = |edit: &TableEdit, row: &Row<'_>| {
        identifying.iter().all(|column| given(edit, column).is_some_and(|value| Some(value) == column.number(row)))
    };
    let is_in_place = |(_, slot, edit): &&Line<'_>| group.known.get(*slot).is_some_and(|row| fits(edit, row));
    let in_place: HashSet<usize> = lines.iter().filter(is_in_place).map(|(_, slot, _)| *slot).collect();
    let has_moved = |line @ (.., edit): &Line<'_>| {
        !is_in_place(&line) && group.known.iter().any(|row| !in_place.contains(&row.number) && fits(edit, row))
    };
    if !is_stale && !lines.iter().any(has_moved) {
        return HashMap::new();
    }
    // Rows of one kind in one cell are told apart by their other values, and then by their order.
    let mut taken: HashMap<usize, usize> = HashMap::new();
    let mut find = |&(_, slot, edit): &Line<'_>| {
        let columns = || group.table.stored_columns(group.known_state.game.edition());
        let differences = |row: &&Row<'_>| {
            columns()
                .filter(|column| given(edit, column).is_some_and(|value| Some(value) != column.number(row)))
                .count()
        };
        let is_free = |row: &&Row<'_>| taken.get(&row.number).is_none_or(|other| *other == slot);
        let row = group.known.iter().filter(is_free).filter(|row| fits(edit, row)).min_by_key(differences);
        let number = row.ok_or_else(|| not_found(group))?.number;
        taken.insert(number, slot);
        Ok(number)
    };
    lines.iter().map(|line| (line.0, find(line))).collect()
}

/// A warning if a line changes both what its slot holds and where that is. Only a manifest could show that it is meant.
pub fn doubt_about(lines: &[Line<'_>], group: &Group<'_>) -> Option<String> {
    let identifying = group.table.identifying_columns();
    let (what, place) = identifying.split_first()?;
    let is_replaced = |(_, slot, edit): &Line<'_>| {
        let changes = |column: &&Column| {
            given(edit, column)
                .zip(group.known.get(*slot).and_then(|row| column.number(row)))
                .is_some_and(|(new, old)| new != old)
        };
        changes(what) && place.iter().any(changes)
    };
    lines.iter().any(is_replaced).then(|| {
        format!(
            "this sheet changes both the kind and the position of some {} of {}; if any were added or removed since \
             the sheet was made, the slots have moved, so extract the sheet again",
            group.table.name,
            group.tower_name()
        )
    })
}

/// The number that a line's cell holds. An item's object has two names, and either may head its column.
fn given(edit: &TableEdit, column: &Column) -> Option<i64> {
    let is_it = |other: &Column| other == column || other.holds_an_object() && other.kind == column.kind;
    let of_a_removal = || edit.conditions.iter().find(|condition| is_it(condition.column))?.number();
    edit.assignments.iter().find(|each| is_it(each.column)).and_then(Assignment::number).or_else(of_a_removal)
}

fn not_found(group: &Group<'_>) -> Mistake {
    let (table, tower) = (group.table, group.tower_name());
    let cause =
        format!("the sheet is older than this copy's {} of {tower}, and this row matches none of them", table.name);
    let help = message!["delete the row, or make the change in a new sheet from ", Term::Extract];
    Mistake::of(Code::WrongSource, cause, help)
}
