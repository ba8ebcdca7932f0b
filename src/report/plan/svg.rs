//! A floor plan as SVG. Each symbol is drawn in a square of ten units, and each mark's title says what it is.

use std::collections::BTreeMap;

use super::{FloorPlan, Mark, MarkKind, creatures};
use crate::game::world::{Partition, Terrain};
use crate::report::checksum;
use crate::report::plot::{WIDTH, opening};
use crate::text::{escape_markup, wrap};

const SQUARE: i32 = 10;
pub(super) const MARGIN: i32 = 14;
/// The top and left margins, which hold the title and the coordinates.
const TOP: i32 = 62;
const LEFT: i32 = 38;
const LARGEST_CELL: i32 = 40;
/// Cells smaller than this, in pixels, are too small to number one by one.
const LEAST_NUMBERED_CELL: i32 = 18;
pub(super) const LINE: i32 = 22;
const LEGEND_COLUMNS: i32 = 3;
const CHARACTERS_IN_A_LINE: usize = 56;

pub(super) const FLOOR: &str = r##"<rect width="10" height="10" fill="#faf7f0" stroke="#ddd6c6" stroke-width=".3"/>"##;
pub(super) const STONE: &str = r##"<rect width="10" height="10" fill="#5c6270" stroke="#5c6270" stroke-width=".3"/>"##;

fn terrain_symbol(terrain: Terrain) -> String {
    [if terrain.is_stone() { STONE } else { FLOOR }, terrain_drawing(terrain)].concat()
}

/// What is drawn on top of a cell's floor or stone.
pub(super) fn terrain_drawing(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Floor | Terrain::Wall => "",
        Terrain::Shelf => r##"<rect x="1" y="1" width="8" height="8" rx="1" fill="#d9c39a"/>"##,
        Terrain::Fixture => r##"<circle cx="5" cy="5" r="1.3" fill="#d5d9e2"/>"##,
        Terrain::Bed => r##"<rect x="1.5" y="3" width="7" height="4" rx="1" fill="#b9a0c9"/>"##,
        Terrain::Pillar => r##"<circle cx="5" cy="5" r="3.4" fill="#8b909c"/>"##,
        Terrain::StairsUp => r##"<path d="M1 9V6.5h2.7V3.8h2.6V1H9V9z" fill="#2a7f62"/>"##,
        Terrain::StairsDown => r##"<path d="M9 9V6.5H6.3V3.8H3.7V1H1V9z" fill="none" stroke="#2a7f62"/>"##,
        Terrain::OpenDoor => r##"<rect x="1.5" y="1.5" width="7" height="7" fill="none" stroke="#8a5a2b"/>"##,
        Terrain::ShutDoor => r##"<rect x="1" y="1" width="8" height="8" fill="#8a5a2b"/>"##,
        Terrain::LockedDoor => {
            r##"<rect x="1" y="1" width="8" height="8" fill="#8a5a2b"/><path d="M5 2.5a1.5 1.5 0 0 1 .7 2.8L6.2 7.5H3.8L4.3 5.3A1.5 1.5 0 0 1 5 2.5" fill="#fff"/>"##
        }
        Terrain::Pit => r##"<rect x="1.5" y="1.5" width="7" height="7" rx="2" fill="#111"/>"##,
        Terrain::Pad => {
            r##"<rect x="2.5" y="2.5" width="5" height="5" fill="none" stroke="#9aa0a8" stroke-width=".6"/>"##
        }
        Terrain::Mindrock => r##"<rect width="10" height="10" fill="#5c6270" opacity=".35"/>"##,
        Terrain::Formwall => r##"<rect width="10" height="10" fill="#7b4fa3"/>"##,
    }
}

/// The symbol for a partition along a cell's north side.
pub(super) fn partition_symbol(partition: Partition) -> &'static str {
    match partition {
        Partition::Wall => r##"<path d="M0 0h10" stroke="#8a5a2b" stroke-width="1.4"/>"##,
        Partition::OpenDoor => r##"<path d="M0 0h2.5m5 0H10" stroke="#8a5a2b" stroke-width="1.4"/>"##,
        Partition::ShutDoor => {
            r##"<path d="M0 0h10" stroke="#8a5a2b" stroke-width="1.4"/><path d="M2.5 0h5" stroke="#e69f00" stroke-width="2"/>"##
        }
    }
}

pub(super) fn mark_symbol(kind: MarkKind) -> &'static str {
    match kind {
        MarkKind::Party => {
            r##"<path d="M5 .3 6.4 3.5 9.8 3.8 7.2 6.1 8 9.5 5 7.7 2 9.5 2.8 6.1.2 3.8 3.6 3.5z" fill="#f0c400" stroke="#222" stroke-width=".5"/>"##
        }
        MarkKind::Monster => r##"<circle cx="5" cy="5" r="3.2" fill="#c8321e" stroke="#fff" stroke-width=".5"/>"##,
        MarkKind::Champion => r##"<path d="M5 1.5 8.5 8.2H1.5z" fill="#009e73" stroke="#fff" stroke-width=".5"/>"##,
        MarkKind::Equipment => r##"<path d="M5 .8 9.2 5 5 9.2.8 5z" fill="#0072b2" stroke="#fff" stroke-width=".5"/>"##,
        MarkKind::Objects => r##"<circle cx="5" cy="5" r="1.3" fill="#0072b2"/>"##,
    }
}

/// A symbol in a square of `size` pixels, whose top left corner is at `x` and `y`.
pub(super) fn placed(symbol: &str, x: i32, y: i32, size: i32) -> String {
    format!("<g transform=\"translate({x} {y}) scale({})\">{symbol}</g>\n", f64::from(size) / f64::from(SQUARE))
}

/// One symbol as a picture of its own.
pub(super) fn symbol_svg(symbol: &str) -> String {
    document([0, 0, SQUARE, SQUARE], symbol)
}

fn document([x, y, width, height]: [i32; 4], body: &str) -> String {
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\">{body}</svg>")
}

pub(super) fn label(text: &str, x: i32, y: i32, style: &str) -> String {
    format!("<text x=\"{x}\" y=\"{y}\"{style}>{}</text>\n", escape_markup(text))
}

/// A whole picture on white, with its checksum.
pub(super) fn picture(title: &str, body: &str, height: i32) -> String {
    checksum::add(&format!(
        "{}<rect width=\"{WIDTH}\" height=\"{height}\" fill=\"#fff\"/>\n\
         <g font-family=\"sans-serif\" font-size=\"15\" fill=\"#222\">\n{body}</g>\n</svg>\n",
        opening(height, title)
    ))
}

impl Mark {
    fn symbol(&self, is_in_legend: bool) -> String {
        let of_creatures = |(creature, count)| creatures::symbol(creature, if is_in_legend { 1 } else { count });
        self.creatures.map_or_else(|| mark_symbol(self.kind).to_owned(), of_creatures)
    }
}

impl FloorPlan {
    pub(crate) fn to_svg(&self) -> String {
        let cell = ((WIDTH - LEFT - MARGIN) / i32::from(self.width)).clamp(1, LARGEST_CELL);
        let mut body = label(&self.title, MARGIN, 28, r#" font-size="19" font-weight="bold""#);
        body += &self.numbers(cell);
        body += &self.drawing(cell, &[]);
        let mut bottom = TOP + cell * i32::from(self.height) + MARGIN;
        body += &self.svg_legend(&mut bottom);
        for mark in self.marks.iter().filter(|mark| matches!(mark.kind, MarkKind::Party | MarkKind::Equipment)) {
            body += &placed(mark_symbol(mark.kind), MARGIN, bottom + 2, 16);
            for line in wrap(&format!("({}, {}) {}", mark.x, mark.y, mark.what), CHARACTERS_IN_A_LINE).lines() {
                body += &label(line, MARGIN + LINE, bottom + 15, "");
                bottom += LINE;
            }
        }
        picture(&self.title, &body, bottom + MARGIN)
    }

    fn numbers(&self, cell: i32) -> String {
        let step = ((LEAST_NUMBERED_CELL - 1) / cell + 1) as usize;
        let middle = |number: i32| number * cell + cell / 2;
        let columns = (0..i32::from(self.width)).step_by(step);
        let columns = columns
            .map(|x| label(&x.to_string(), LEFT + middle(x), TOP - 6, r#" font-size="12" text-anchor="middle""#));
        let rows = (0..i32::from(self.height)).step_by(step);
        let rows =
            rows.map(|y| label(&y.to_string(), LEFT - 6, TOP + middle(y) + 4, r#" font-size="12" text-anchor="end""#));
        columns.chain(rows).collect()
    }

    /// `extras` are symbols with their x and y. They are drawn over the terrain, and under everything else.
    fn drawing(&self, cell: i32, extras: &[(String, u8, u8)]) -> String {
        let at =
            |symbol: &str, x: u8, y: u8| placed(symbol, LEFT + cell * i32::from(x), TOP + cell * i32::from(y), cell);
        let mut drawing = String::new();
        for (row, y) in self.cells.iter().zip(0..=u8::MAX) {
            drawing.extend(row.iter().zip(0..=u8::MAX).map(|(terrain, x)| at(&terrain_symbol(*terrain), x, y)));
        }
        drawing.extend(extras.iter().map(|(symbol, x, y)| at(symbol, *x, *y)));
        let [width, height] = [self.width, self.height].map(|cells| cell * i32::from(cells));
        drawing += &format!(
            "<rect x=\"{LEFT}\" y=\"{TOP}\" width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"#5c6270\" stroke-width=\"2\"/>\n"
        );
        for partition in &self.partitions {
            let turn = 90 * partition.side as u32;
            let symbol = format!("<g transform=\"rotate({turn} 5 5)\">{}</g>", partition_symbol(partition.kind));
            drawing += &at(&symbol, partition.x, partition.y);
        }
        for mark in self.marks.iter().rev() {
            let symbol = format!("<title>{}</title>{}", escape_markup(&mark.what), mark.symbol(false));
            drawing += &at(&symbol, mark.x, mark.y);
        }
        drawing
    }

    /// The cells alone, with nothing around them.
    pub(super) fn bare_svg(&self, extras: &[(String, u8, u8)]) -> String {
        let [width, height] = [self.width, self.height].map(|cells| SQUARE * i32::from(cells));
        document([LEFT, TOP, width, height], &self.drawing(SQUARE, extras))
    }

    /// Each symbol that the plan uses, with its title.
    pub(super) fn symbols(&self) -> Vec<(String, &'static str)> {
        let terrains = self.terrains().into_iter().map(|terrain| (terrain_symbol(terrain), terrain.title()));
        let lowered = |kind| format!("<g transform=\"translate(0 5)\">{}</g>", partition_symbol(kind));
        let partitions = self.partition_kinds().into_iter().map(|kind| (lowered(kind), kind.title()));
        let marks = BTreeMap::from_iter(self.marks.iter().map(|mark| ((mark.kind, mark.title()), mark)));
        let marks = marks.into_values().map(|mark| (mark.symbol(true), mark.title()));
        terrains.chain(partitions).chain(marks).collect()
    }

    /// Draws the legend at `top`, and moves `top` down past it.
    fn svg_legend(&self, top: &mut i32) -> String {
        let mut legend = String::new();
        let mut lines = 0;
        for ((symbol, title), entry) in self.symbols().into_iter().zip(0..) {
            let x = MARGIN + entry % LEGEND_COLUMNS * (WIDTH - 2 * MARGIN) / LEGEND_COLUMNS;
            let y = *top + entry / LEGEND_COLUMNS * LINE;
            legend += &(placed(&symbol, x, y + 2, 16) + &label(title, x + LINE, y + 15, ""));
            lines = entry / LEGEND_COLUMNS + 1;
        }
        *top += lines * LINE + MARGIN;
        legend
    }
}
