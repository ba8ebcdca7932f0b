//! A `[[floor]]` entry: a floor's cells as a grid, and perhaps a new size.

use super::reader::{REMOVE, Reader};
use crate::diagnostic::Code;
use crate::edit::changes::FloorEdit;
use crate::extract::export::{FLOOR, SAME_CELL};
use crate::game::TOWERS;
use crate::game::world::{Cell, FLOORS, Position};
use crate::text::{Mistake, Placed, TomlTable, plural, quote, span_in};

impl Reader<'_> {
    pub(super) fn floor(&mut self, entry: &TomlTable) -> Result<(), Mistake> {
        entry.only(&["tower", FLOOR, "width", "height", "cells", REMOVE])?;
        TOWERS.require_own(self.game).at(&entry.span)?;
        let tower =
            &self.game.world().towers[entry.require("tower")?.parse(|name| self.game.edition().find_tower(name))?];
        tower.require_intact_map().at(&entry.span)?;
        let floor = entry.require(FLOOR)?.number(0..=FLOORS as i64 - 1)?;
        let title = format!("floor {floor} of {}", tower.name);
        if self.changes.floors.iter().any(|earlier| (earlier.tower, earlier.floor) == (tower.number, floor)) {
            return Err(Mistake::given_twice(&title).at(&entry.span));
        }

        let present = tower.map.size_of(floor);
        let side = |key, present| entry.number(key, 1..=u8::MAX.into()).map(|given| given.unwrap_or(present));
        let is_removal = entry.flag(REMOVE)? == Some(true);
        let size = if is_removal { [0; 2] } else { [side("width", present[0])?, side("height", present[1])?] };
        if size.contains(&0) && !is_removal {
            let (cause, help) = tower.map.why_outside(Position { floor, ..Position::default() });
            return Err(Mistake::of(Code::OutOfRange, cause, help + ", or give a new floor its `width` and `height`")
                .at(&entry.span));
        }
        if size != present && self.game.is_save() {
            let cause = format!("{title} cannot be resized in a save, whose floors must match those of its game");
            return Err(
                Mistake::of(Code::NotInCopy, cause, "patch the executable, and start a new game").at(&entry.span)
            );
        }
        let grid = if size == present && !is_removal { Some(entry.require("cells")?) } else { entry.get("cells") };
        let cells =
            grid.map(|grid| grid.parse_within(|text| cells(text, size, &title))).transpose()?.unwrap_or_default();
        self.changes.floors.push(FloorEdit { tower: tower.number, floor, size, cells, span: entry.span.clone() });
        Ok(())
    }
}

fn cells(text: &str, [width, height]: [u8; 2], title: &str) -> Result<Vec<Option<Cell>>, Mistake> {
    let span = |part: &str| span_in(text, part);
    let misfit = |found: String| {
        let help = "correct the grid, or use the copy that it was made for; `width` and `height` resize a floor";
        Mistake::of(Code::WrongSource, format!("{title} is {width}×{height}, but {found}"), help)
    };
    let rows = Vec::from_iter(text.lines().map(str::trim).filter(|row| !row.is_empty()));
    if rows.len() != usize::from(height) {
        return Err(misfit(format!("the grid has {}", plural(rows.len(), "row"))));
    }
    let mut cells = Vec::new();
    for row in rows {
        let count = row.split_whitespace().count();
        if count != usize::from(width) {
            return Err(misfit(format!("this row has {}", plural(count, "cell"))).at(&span(row)));
        }
        for written in row.split_whitespace() {
            cells.push(cell(written).at(&span(written))?);
        }
    }
    Ok(cells)
}

fn cell(written: &str) -> Result<Option<Cell>, Mistake> {
    if written == SAME_CELL {
        return Ok(None);
    }
    let is_four_digits = written.len() == 4 && written.bytes().all(|digit| digit.is_ascii_hexdigit());
    let Some([detail, flags]) = u16::from_str_radix(written, 16).ok().filter(|_| is_four_digits).map(u16::to_be_bytes)
    else {
        let help = format!("give four hexadecimal digits, such as 0001 for a wall, or {SAME_CELL} for no change");
        return Err(Mistake::of(Code::Syntax, format!("{} is not a cell", quote(written)), help));
    };
    Ok(Some(Cell { detail, flags }))
}
