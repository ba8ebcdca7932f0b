//! A floor plan in parts, for a front end that lets the user point at its cells.

use serde::Serialize;

use super::{FloorPlan, Mark, MarkKind, svg};

/// One floor, drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Board {
    /// The cells as SVG, with no margin.
    pub svg: String,
    /// A description of each cell and its contents, indexed by y and then by x.
    pub cells: Vec<Vec<String>>,
    /// What the plan's symbols mean.
    pub legend: Vec<Key>,
    /// The parties, monsters, champions and equipment on the floor.
    pub spots: Vec<Spot>,
}

/// One symbol of a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Key {
    /// What the symbol stands for.
    pub title: &'static str,
    /// The symbol.
    pub svg: String,
}

/// Someone or something on a floor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Spot {
    /// The spot's column.
    pub x: u8,
    /// The spot's row.
    pub y: u8,
    /// The title of the spot's symbol in the legend.
    pub symbol: &'static str,
    /// A description of who or what is there.
    pub what: String,
}

impl FloorPlan {
    pub(crate) fn to_board(&self) -> Board {
        let mut cells: Vec<Vec<String>> =
            self.cells.iter().map(|row| row.iter().map(|terrain| terrain.title().to_owned()).collect()).collect();
        for feature in &self.features {
            cells[usize::from(feature.y)][usize::from(feature.x)].clone_from(&feature.what);
        }
        for mark in &self.marks {
            cells[usize::from(mark.y)][usize::from(mark.x)] += &format!("; {}", mark.what);
        }
        let spot = |mark: &Mark| Spot { x: mark.x, y: mark.y, symbol: mark.kind.title(), what: mark.what.clone() };
        Board {
            svg: self.bare_svg(),
            cells,
            legend: self.symbols().iter().map(|(symbol, title)| Key { title, svg: svg::symbol_svg(symbol) }).collect(),
            spots: self.marks.iter().filter(|mark| mark.kind != MarkKind::Objects).map(spot).collect(),
        }
    }
}
