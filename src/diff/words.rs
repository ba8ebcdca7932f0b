//! Changes in the user's terms: "moved to floor 4", and never a packed byte.

use super::changes::Described;
use crate::game::world::{NONE, Position, Tower};
use crate::game::{Column, ColumnKind, Record, Row, Table, spells};
use crate::release::TEAM_PLACES;
use crate::text::list_with;

/// The columns that together say where a row is.
const PLACE: [&str; 4] = ["tower", "floor", "x", "y"];

/// Describes each of a row's changed columns. A column gets `None` if another column's description covers it.
pub fn describe_columns(
    table: &Table,
    rows @ [old, new]: [&Row<'_>; 2],
    columns: &[&Column],
) -> Vec<Option<Described>> {
    let subject = table.row_title(if table.has_slots() { old } else { new });
    let has_moved =
        old.place().map(number_and_cell) != new.place().map(number_and_cell) || is_hidden(old) != is_hidden(new);
    let mut moving = has_moved.then(|| describe_move(&subject, rows));
    let describe = |column: &&Column| match column.kind {
        _ if has_moved && PLACE.contains(&column.name) => moving.take(),
        // A rename is listed in place of the word numbers that it changed.
        ColumnKind::Word if is_renamed(rows) => None,
        _ => {
            let numbers = rows.map(|row| column.number(row));
            let described =
                Described::new(&subject, column.name, rows.map(|row| column.in_words(row.game, column.number(row))));
            Some(match (&column.kind, numbers.map(Option::unwrap_or_default)) {
                (ColumnKind::SpellBook, books) => described.saying(&learning(books)),
                (ColumnKind::Team, teams) => teaming(described, teams),
                (_, _) if column.name == "floor" && table.has_slots() => {
                    described.saying(&format!("moved to floor {}", numbers[1].unwrap_or(0)))
                }
                _ => described,
            })
        }
    };
    columns.iter().map(describe).collect()
}

/// A monster or an item that only one copy has.
pub fn describe_whole_row(table: &Table, row: &Row<'_>, is_added: bool) -> Described {
    let mut texts = ["none".to_owned(), row.in_words()];
    let sentence = format!("{} is {}", texts[1], if is_added { "added" } else { "removed" });
    if !is_added {
        texts.reverse();
    }
    Described::new(&title_by_place(table, row), table.row_name, texts).saying(&sentence)
}

/// An item that has moved, or has become another.
pub fn describe_item(table: &Table, rows @ [old, _]: [&Row<'_>; 2]) -> Described {
    let subject = title_by_place(table, old);
    let [before, after] = rows.map(Row::in_words);
    let [from, to] = rows.map(|row| row.place().map(|(_, cell)| cell));
    let (field, texts, sentence) = match (to.filter(|_| from != to), rows.map(|row| row.spot().unwrap_or_default())) {
        (Some(cell), _) if before == after => {
            let texts = [from, to].map(|cell| cell.map_or("nowhere".to_owned(), |cell| cell.to_string()));
            (format!("place of {before}"), texts, format!("{before} is moved to {cell}"))
        }
        (None, spots @ [_, spot]) if before == after => {
            let noun = if spot.ends_with("shelf") { "" } else { " corner" };
            (format!("corner of {before}"), spots.map(str::to_owned), format!("{before} is moved to the {spot}{noun}"))
        }
        (cell, _) => {
            let after = cell.map_or(after.clone(), |cell| format!("{after} at {cell}"));
            (table.row_name.to_owned(), [before.clone(), after.clone()], format!("{before} becomes {after}"))
        }
    };
    Described::new(&subject, &field, texts).saying(&sentence)
}

/// An item is identified by its cell, since its slot changes as it moves.
fn title_by_place(table: &Table, row: &Row<'_>) -> String {
    let place = row.place().filter(|_| table.rows_are_keyed_by_position());
    place.map_or_else(|| table.row_title(row), |(tower, cell)| format!("{} {cell}", tower.name.title))
}

fn is_hidden(row: &Row<'_>) -> bool {
    row.record.monster().is_some_and(|monster| monster.is_hidden())
}

fn number_and_cell((tower, cell): (&Tower, Position)) -> (usize, Position) {
    (tower.number, cell)
}

fn describe_move(subject: &str, rows @ [old, new]: [&Row<'_>; 2]) -> Described {
    let is_champion = matches!(new.record, Record::Champion(_));
    let is_dead = |row: &Row<'_>| is_champion && row.game.world().has_fallen(row.game, row.number);
    let in_words = |row: &Row<'_>| match row.place() {
        Some((tower, cell)) if is_champion => format!("{cell} of {}", tower.name),
        Some((_, cell)) if is_hidden(row) => format!("{cell}, hidden"),
        Some((_, cell)) => cell.to_string(),
        None if is_dead(row) => "dead".to_owned(),
        None => if is_champion { "not on the map" } else { "with its team" }.to_owned(),
    };
    let described = Described::new(subject, "place", rows.map(in_words));
    let sentence = match rows.map(|row| row.place().map(number_and_cell)) {
        [Some(_), Some(_)] if is_hidden(old) != is_hidden(new) => format!("now stands at {}", described.to),
        [Some((tower, from)), Some((same, to))] if tower == same && (from.x, from.y) == (to.x, to.y) => {
            let floors = [from, to].map(|cell| cell.floor.to_string());
            return Described::new(subject, "floor", floors).saying(&format!("moved to floor {}", to.floor));
        }
        [None, Some(_)] if is_dead(old) => format!("revived at {}", described.to),
        [None, Some(_)] => format!("now stands at {}", described.to),
        [_, Some(_)] => format!("moved to {}", described.to),
        _ => format!("now {}", described.to),
    };
    described.saying(&sentence)
}

fn is_renamed(rows @ [old, new]: [&Row<'_>; 2]) -> bool {
    let names = rows.map(|row| row.game.names().object(row.number as u8));
    old.game.edition() == new.game.edition() && matches!(names, [Some(before), Some(after)] if before != after)
}

/// A whole spell book is too long to compare with another by eye.
fn learning([before, after]: [i64; 2]) -> String {
    let part =
        |verb: &str, book: i64| (book != 0).then(|| format!("{verb} {}", list_with("and", &spells::in_book(book))));
    Vec::from_iter([part("learns", after & !before), part("forgets", before & !after)].into_iter().flatten()).join("; ")
}

/// When a team is dissolved, the later teams get new numbers, which is not worth a sentence.
fn teaming(described: Described, [before, after]: [i64; 2]) -> Described {
    const NO_TEAM: i64 = NONE as i64;
    match (before, after) {
        (_, NO_TEAM) => described.saying("is no longer in a team"),
        _ if before != NO_TEAM && (before - after) % TEAM_PLACES as i64 == 0 => {
            Described { sentence: None, ..described }
        }
        _ => {
            let sentence = format!("is now {}", described.to);
            described.saying(&sentence)
        }
    }
}
