//! The cells that differ between two maps with the same floors.

use super::changes::{Change, Described};
use super::comparison::Comparison;
use crate::game::world::Tower;
use crate::game::{CELLS, Game, Row};

/// The old and the new row of each cell that differs. In a save, the marks for what is in a cell do not count.
pub fn changed_cells<'a>(games: [&'a Game; 2], towers @ [before, after]: [&'a Tower; 2]) -> Vec<[Row<'a>; 2]> {
    let is_comparable = towers.iter().all(|tower| tower.has_own_map()) && before.map.floors() == after.map.floors();
    if !is_comparable || before.map == after.map {
        return Vec::new();
    }
    let cell = |row: &Row<'_>| {
        row.record.cell().map(|(_, cell)| if row.game.is_save() { cell.without_contents() } else { cell })
    };
    let pairs = CELLS.rows_of(games[0], Some(before)).into_iter().zip(CELLS.rows_of(games[1], Some(after)));
    pairs.filter(|(old, new)| cell(old) != cell(new)).map(Into::into).collect()
}

impl Comparison<'_> {
    pub fn compare_cells(&mut self, towers: [&Tower; 2]) {
        for rows @ [_, new] in changed_cells([self.old, self.new], towers) {
            let words = rows.map(|row| row.record.cell().map_or(0, |(_, cell)| cell.word()));
            let mut texts = rows.map(|row| row.in_words());
            if texts[0] == texts[1] {
                texts = [0, 1].map(|side| format!("{} ({:04X})", texts[side], words[side]));
            }
            let offsets = CELLS.offsets(&new, &CELLS.columns[0]).unwrap_or_default();
            let described = Described::new(&CELLS.row_title(&new), CELLS.row_name, texts.clone());
            self.diff.changes.push(Change {
                values: words.map(i64::from),
                described: Some(described.saying(&format!("{} becomes {}", texts[0], texts[1]))),
                is_in_a_tower: true,
                ..Change::of(CELLS.row_id(&new), CELLS.row_name, texts, offsets.start, self.new)
            });
            self.explained.extend(offsets);
        }
    }
}
