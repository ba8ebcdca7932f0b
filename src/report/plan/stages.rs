//! A tower's floors as SVG, with each cell in the colour of the stage that reaches it.

use std::collections::HashMap;

use super::MarkKind;
use super::svg::{FLOOR, LINE, MARGIN, STONE, label, mark_symbol, partition_symbol, picture, placed, terrain_drawing};
use crate::game::Game;
use crate::game::quest::Quest;
use crate::game::world::{Direction, Floor, Partition, Position, Terrain, Tower};
use crate::report::plot::WIDTH;
use crate::route::Route;
use crate::text::escape_markup;

/// The smallest and the largest size of a cell in pixels. Two floors fit side by side where the smallest allows it.
const CELL_SIZES: [i32; 2] = [14, 26];
const GAP: i32 = 20;
/// The size of a stage's chip in the legend.
const CHIP: [i32; 2] = [36, 20];

pub(super) const BLOCKED: &str = r##"<path d="M0 0 10 10M10 0 0 10" stroke="#fff" stroke-width="3.2"/><path d="M0 0 10 10M10 0 0 10" stroke="#d00000" stroke-width="1.8"/>"##;
pub(super) const END: &str =
    r##"<circle cx="5" cy="5" r="4.6" fill="#fff" stroke="#000"/><circle cx="5" cy="5" r="2.2"/>"##;
const ARRIVAL: &str = r##"<path d="M1 1 9 5 1 9z" fill="#000" stroke="#fff" stroke-width=".8"/>"##;

struct Plot<'a> {
    game: &'a Game,
    route: &'a Route,
    tower: &'a Tower,
    /// The numbers of the stages in this tower.
    stages: Vec<usize>,
    /// Each reached cell's place among `stages`.
    ranks: HashMap<Position, usize>,
}

pub(crate) fn plot_stages(game: &Game, route: &Route, tower: &Tower) -> String {
    let stages = Vec::from_iter((0..route.stages.len()).filter(|stage| route.stages[*stage].tower == tower.number));
    let cells = stages
        .iter()
        .enumerate()
        .flat_map(|(rank, stage)| route.stages[*stage].cells.iter().map(move |cell| (*cell, rank)));
    let plot = Plot { game, route, tower, ranks: cells.collect(), stages: stages.clone() };
    let title = format!("{}: when each cell is reached", tower.name.title);
    let mut body = label(&title, MARGIN, 28, r#" font-size="19" font-weight="bold""#);
    let mut top = 42;
    body += &plot.legend(&mut top);
    body += &plot.floors(&mut top);
    picture(&title, &body, top + MARGIN)
}

/// From blue for the first of `count` stages to orange for the last. Every other one is paler, to set neighbours apart.
pub(super) fn stage_colour(rank: usize, count: usize) -> String {
    let hue = 230 - 210 * rank / count.saturating_sub(1).max(1);
    format!("hsl({hue},70%,{}%)", if rank.is_multiple_of(2) { 78 } else { 58 })
}

impl Plot<'_> {
    fn legend(&self, top: &mut i32) -> String {
        let [width, height] = CHIP;
        let first = MARGIN + 50;
        let in_a_row = ((WIDTH - MARGIN - first) / width) as usize;
        let mut legend =
            label(if self.stages.is_empty() { "No stage reaches this tower." } else { "Stage" }, MARGIN, *top + 15, "");
        for (rank, stage) in self.stages.iter().enumerate() {
            let (x, y) = (first + (rank % in_a_row) as i32 * width, *top + (rank / in_a_row) as i32 * LINE);
            legend += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>",
                stage_colour(rank, self.stages.len())
            );
            legend += &label(&stage.to_string(), x + width / 2, y + 15, r#" font-size="13" text-anchor="middle""#);
        }
        *top += self.stages.len().div_ceil(in_a_row).max(1) as i32 * LINE + 6;
        let on_floor = |terrain| [FLOOR, terrain_drawing(terrain)].concat();
        let on_stone = |terrain| [STONE, terrain_drawing(terrain)].concat();
        let wooden = |partition| [FLOOR, partition_symbol(partition)].concat();
        let symbols = [
            (mark_symbol(MarkKind::Party).to_owned(), "start"),
            (ARRIVAL.to_owned(), "arrival"),
            (END.to_owned(), "the end"),
            (BLOCKED.to_owned(), "lacks its key"),
            (FLOOR.to_owned(), "never stood on"),
            (on_floor(Terrain::StairsUp), "stairs up"),
            (on_floor(Terrain::StairsDown), "stairs down"),
            (on_floor(Terrain::Pit), "pit"),
            (on_floor(Terrain::Pad), "pad"),
            (on_floor(Terrain::Pillar), "pillar"),
            (on_floor(Terrain::Bed), "bed"),
            (on_floor(Terrain::Mindrock), "passable wall"),
            (on_floor(Terrain::OpenDoor), "open door"),
            (on_floor(Terrain::ShutDoor), "shut door"),
            (on_floor(Terrain::LockedDoor), "locked door"),
            (on_floor(Terrain::Formwall), "formwall"),
            (wooden(Partition::Wall), "wooden wall"),
            (wooden(Partition::ShutDoor), "wooden door"),
            (on_stone(Terrain::Shelf), "shelf"),
            (STONE.to_owned(), "wall"),
            (on_stone(Terrain::Fixture), "sign, switch or socket"),
        ];
        for ((symbol, title), entry) in symbols.iter().zip(0..) {
            let (x, y) = (MARGIN + entry % 4 * (WIDTH - 2 * MARGIN) / 4, *top + entry / 4 * LINE);
            legend += &(placed(symbol, x, y + 2, 16) + &label(title, x + LINE, y + 15, ""));
        }
        *top += (symbols.len().div_ceil(4) as i32 + 1) * LINE;
        legend + &label("A number marks the door that starts that stage.", MARGIN, *top - 7, "")
    }

    /// Draws the floors in rows from `top`, and moves `top` down past them.
    fn floors(&self, top: &mut i32) -> String {
        let floors = self.tower.map.floors();
        let widest = floors.iter().map(|floor| i32::from(floor.width)).max().unwrap_or(1);
        let room = WIDTH - 2 * MARGIN;
        let size = ((room - GAP) / 2 / widest).clamp(CELL_SIZES[0], CELL_SIZES[1]).min(room / widest);
        let (mut drawing, mut left, mut bottom) = (String::new(), MARGIN, *top);
        for floor in floors {
            let [width, height] = [floor.width, floor.height].map(|cells| size * i32::from(cells));
            if left + width.max(60) > WIDTH - MARGIN {
                (left, *top) = (MARGIN, bottom);
            }
            drawing += &label(&format!("Floor {}", floor.number), left, *top + 22, r#" font-weight="bold""#);
            drawing += &self.floor(*floor, [left, *top + 30], size);
            left += width.max(60) + GAP;
            bottom = bottom.max(*top + 30 + height);
        }
        *top = bottom;
        drawing
    }

    fn floor(&self, floor: Floor, [left, top]: [i32; 2], size: i32) -> String {
        let corner = |cell: Position| [left + size * i32::from(cell.x), top + size * i32::from(cell.y)];
        let at = |symbol: &str, cell: Position| placed(symbol, corner(cell)[0], corner(cell)[1], size);
        let (mut cells, mut above) = (String::new(), String::new());
        for (position, cell) in
            floor.positions().filter_map(|position| Some((position, self.tower.map.cell(position)?)))
        {
            let ground = match self.ranks.get(&position) {
                Some(rank) => format!(
                    "<title>({}, {}): stage {}</title><rect width=\"10\" height=\"10\" fill=\"{}\"/>",
                    position.x,
                    position.y,
                    self.stages[*rank],
                    stage_colour(*rank, self.stages.len())
                ),
                None => if cell.is_stone() { STONE } else { FLOOR }.to_owned(),
            };
            // A wall that the party passes is drawn as a false one.
            let terrain =
                if cell.is_stone() && self.ranks.contains_key(&position) { Terrain::Mindrock } else { cell.terrain() };
            cells += &at(&(ground + terrain_drawing(terrain)), position);
            for (side, kind) in Direction::ALL.into_iter().filter_map(|side| Some((side, cell.partition(side)?))) {
                above += &at(
                    &format!("<g transform=\"rotate({} 5 5)\">{}</g>", 90 * side as u32, partition_symbol(kind)),
                    position,
                );
            }
        }
        above.extend(
            self.marks()
                .into_iter()
                .filter(|(cell, _)| floor.positions().any(|own| own == *cell))
                .map(|(cell, symbol)| at(&symbol, cell)),
        );
        for (stage, door) in self.stages.iter().filter_map(|stage| Some((stage, self.route.stages[*stage].door?))) {
            let [x, y] = corner(door.spot.position).map(|edge| edge + size / 2);
            let half = 3 + 4 * stage.to_string().len() as i32;
            above.extend((door.spot.position.floor == floor.number).then(|| {
                format!(
                    "<g><title>{}</title><rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"14\" rx=\"4\" fill=\"#fff\" stroke=\"#222\"/>{}</g>\n",
                    escape_markup(&self.game.names().quest_label(door.object)),
                    x - half,
                    y - 7,
                    2 * half,
                    label(&stage.to_string(), x, y + 4, r#" font-size="11" font-weight="bold" text-anchor="middle""#)
                )
            }));
        }
        let [width, height] = [floor.width, floor.height].map(|cells| size * i32::from(cells));
        let frame = format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" fill=\"none\" stroke=\"#5c6270\"/>\n"
        );
        cells + &frame + &above
    }

    /// The start, the arrivals from other towers, the end, and each door or socket that lacks its object.
    fn marks(&self) -> Vec<(Position, String)> {
        let Self { game, route, tower, .. } = *self;
        let starts = route.start.cells.iter().filter(|_| route.start.tower == tower.number);
        let mut marks = Vec::from_iter(starts.map(|cell| (*cell, mark_symbol(MarkKind::Party).to_owned())));
        let arrivals = self.stages.iter().map(|stage| &route.stages[*stage]).filter(|stage| stage.door.is_none());
        let first_cells = arrivals
            .filter_map(|stage| stage.cells.first())
            .filter(|cell| route.stages[0].cells.first() != Some(cell) || route.start.tower != tower.number);
        marks.extend(first_cells.map(|cell| (*cell, ARRIVAL.to_owned())));
        let ends = Quest::of(game).into_iter().flat_map(|quest| quest.ends_in(tower));
        marks.extend(ends.map(|position| (position, END.to_owned())));
        for lock in route.locked.iter().chain(&route.empty_sockets).filter(|lock| lock.spot.tower == tower.number) {
            let needs = escape_markup(&game.names().quest_label(lock.object));
            marks.push((lock.spot.position, format!("<title>needs {needs}</title>{BLOCKED}")));
        }
        marks
    }
}
