//! The exported grids of a tower's changed floors.

use crate::extract::export::{FLOOR, SAME_CELL, entry, line};
use crate::game::Game;
use crate::game::world::{Cell, FLOORS, Floor, Map, Position};

/// An entry for each floor that differs.
///
/// In a save, a cell's marks for what is in it follow from the rows. They are left out, except where `result`, the
/// first copy after the rows' edits, still has other marks than the second copy.
pub fn entries(old: &Game, new: &Game, tower: usize, result: Option<&Game>) -> String {
    let [before, after] = [old, new].map(|game| Map::read(game, tower));
    let result = result.map(|game| Map::read(game, tower));
    let can_resize = !old.is_save() && before.is_tidy() && after.is_tidy();
    let is_changed = |position: Position| {
        let (Some(from), Some(to)) = (before.cell(position), after.cell(position)) else { return true };
        let marks = match old.is_save() {
            true if to.is_stone() => Cell::HAS_OBJECTS,
            true => Cell::CONTENTS,
            false => 0,
        };
        let is_wrong = result.as_ref().is_some_and(|map| map.cell(position) != Some(to));
        is_wrong || from.detail != to.detail || from.flags & !marks != to.flags & !marks
    };
    let of_floor = |number: u8| {
        let is_resized = before.size_of(number) != after.size_of(number);
        if !can_resize && (before.floor(number) != after.floor(number) || !after.fits()) {
            return None;
        }
        let mut lines = vec![line("tower", old.edition().towers()[tower].id), line(FLOOR, number)];
        match after.floor(number) {
            None if is_resized => lines.push(line("remove", true)),
            Some(floor) if is_resized => {
                lines.extend([line("width", floor.width), line("height", floor.height), grid(&after, floor, |_| true)]);
            }
            Some(floor) if floor.positions().any(is_changed) => lines.push(grid(&after, floor, is_changed)),
            _ => return None,
        }
        Some(entry(FLOOR, lines))
    };
    (0..FLOORS as u8).filter_map(of_floor).collect()
}

fn grid(map: &Map, floor: Floor, is_written: impl Fn(Position) -> bool) -> String {
    let cell = |position| match map.cell(position).filter(|_| is_written(position)) {
        Some(Cell { detail, flags }) => format!("{detail:02X}{flags:02X}"),
        None => SAME_CELL.to_owned(),
    };
    let cells = Vec::from_iter(floor.positions().map(cell));
    let rows = String::from_iter(cells.chunks(floor.width.into()).map(|row| row.join(" ") + "\n"));
    format!("cells = \"\"\"\n{rows}\"\"\"")
}
