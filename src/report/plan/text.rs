//! A floor plan as text. A cell is two characters, its kind and then what is in it, with a line between any two cells.

use super::{Feature, FloorPlan, MarkKind};
use crate::game::world::{Direction, Partition, Terrain};
use crate::report::{Document, Table};

/// A cell's two characters, and the line to its west.
const COLUMNS: usize = 3;
const LEGEND_COLUMNS: usize = 3;
const STONE: char = '#';

fn terrain_symbol(terrain: Terrain) -> char {
    match terrain {
        Terrain::Floor => '.',
        Terrain::Wall => STONE,
        Terrain::Shelf => '=',
        Terrain::Fixture => '!',
        Terrain::Bed => 'b',
        Terrain::Pillar => 'I',
        Terrain::StairsUp => '<',
        Terrain::StairsDown => '>',
        Terrain::OpenDoor => '/',
        Terrain::ShutDoor => 'D',
        Terrain::LockedDoor => 'L',
        Terrain::Pit => 'O',
        Terrain::Pad => '^',
        Terrain::Mindrock => '%',
        Terrain::Formwall => 'W',
    }
}

/// A partition's characters: one for a cell's north or south side, and one for its east or west side.
fn partition_symbols(partition: Partition) -> [char; 2] {
    match partition {
        Partition::Wall => ['-', '|'],
        Partition::OpenDoor => ['\''; 2],
        Partition::ShutDoor => ['+'; 2],
    }
}

fn mark_symbol(kind: MarkKind) -> char {
    match kind {
        MarkKind::Party => '@',
        MarkKind::Monster => 'M',
        MarkKind::Champion => 'C',
        MarkKind::Equipment => '*',
        MarkKind::Objects => 'o',
    }
}

impl FloorPlan {
    pub(crate) fn to_text(&self) -> Document {
        let mut document = Document::from(format!("{}, with north up", self.title));
        document.add(self.grid());
        document.add(self.legend());
        let listed = self.marks.iter().filter(|mark| mark.kind != MarkKind::Objects);
        let row = |symbol: char, x: u8, y: u8, what: &str| [symbol.into(), x.to_string(), y.to_string(), what.into()];
        let marks = listed.map(|mark| row(mark_symbol(mark.kind), mark.x, mark.y, &mark.what));
        let features = self.features.iter().map(|Feature { x, y, what }| {
            row(terrain_symbol(self.cells[usize::from(*y)][usize::from(*x)]), *x, *y, what)
        });
        let rows = Vec::from_iter(marks.chain(features));
        if !rows.is_empty() {
            document.add(Table::new(&["", "x", "y", "what"], rows));
        }
        document
    }

    /// Row `2y + 1` holds the cells, and the rows around it their north and south sides.
    fn characters(&self) -> Vec<Vec<char>> {
        let (width, height) = (usize::from(self.width), usize::from(self.height));
        let stone_or_space = |row: usize, column: usize| {
            let columns = [column.saturating_sub(1) / COLUMNS, (column / COLUMNS).min(width - 1)];
            let rows = [row.saturating_sub(1) / 2, (row / 2).min(height - 1)];
            let mut touched = columns.into_iter().flat_map(|x| rows.map(|y| self.terrain(x, y)));
            if touched.all(|terrain| terrain.is_none_or(Terrain::is_stone)) { STONE } else { ' ' }
        };
        let mut rows: Vec<Vec<char>> = (0..=2 * height)
            .map(|row| (0..=COLUMNS * width).map(|column| stone_or_space(row, column)).collect())
            .collect();
        for (y, cells) in self.cells.iter().enumerate() {
            for (x, terrain) in cells.iter().enumerate() {
                rows[2 * y + 1][COLUMNS * x + 1] = terrain_symbol(*terrain);
            }
        }
        for partition in &self.partitions {
            let (row, column) = (2 * usize::from(partition.y), COLUMNS * usize::from(partition.x));
            let [across, down] = partition_symbols(partition.kind);
            match partition.side {
                Direction::North => rows[row][column + 1..][..2].fill(across),
                Direction::South => rows[row + 2][column + 1..][..2].fill(across),
                Direction::West => rows[row + 1][column] = down,
                Direction::East => rows[row + 1][column + COLUMNS] = down,
            }
        }
        for mark in self.marks.iter().rev() {
            rows[2 * usize::from(mark.y) + 1][COLUMNS * usize::from(mark.x) + 2] = mark_symbol(mark.kind);
        }
        rows
    }

    /// The lines between the rows are left out where no partition needs them.
    fn grid(&self) -> String {
        let has_lines =
            self.partitions.iter().any(|partition| matches!(partition.side, Direction::North | Direction::South));
        let numbers: String = (0..self.width).map(|x| format!("{x:<COLUMNS$}")).collect();
        let mut lines = vec![format!("     {numbers}")];
        for (row, characters) in self.characters().into_iter().enumerate() {
            let characters = String::from_iter(characters);
            if row % 2 == 1 {
                lines.push(format!("{:>3} {characters}", row / 2));
            } else if has_lines {
                lines.push(format!("    {characters}"));
            }
        }
        lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
    }

    fn legend(&self) -> String {
        let terrains = self.terrains().into_iter().map(|terrain| (terrain_symbol(terrain), terrain.title()));
        let partitions = self.partition_kinds().into_iter().map(|kind| (partition_symbols(kind)[1], kind.title()));
        let marks = self.mark_kinds().into_iter().map(|kind| (mark_symbol(kind), kind.title()));
        let entries: Vec<String> =
            terrains.chain(partitions).chain(marks).map(|(symbol, title)| format!("{symbol} {title:23}")).collect();
        let lines: Vec<String> =
            entries.chunks(LEGEND_COLUMNS).map(|line| line.concat().trim_end().to_owned()).collect();
        lines.join("\n")
    }
}
