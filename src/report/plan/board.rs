//! A floor plan in parts, for a front end that lets the user point at its cells.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::stages::{BLOCKED, END, stage_colour};
use super::{FloorPlan, Mark, MarkKind, svg};
use crate::game::Game;
use crate::game::quest::{Action, Quest};
use crate::game::world::{Position, Terrain};
use crate::route::{Route, Stage, Start};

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
    /// The parties, monsters, champions, equipment and landmarks on the floor.
    pub spots: Vec<Spot>,
    /// The x and y of each cell that holds a monster, a champion or an object.
    pub occupied: Vec<[u8; 2]>,
}

/// One symbol of a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Key {
    /// What the symbol stands for.
    pub title: String,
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

const START: &str = r##"<rect x=".6" y=".6" width="8.8" height="8.8" rx="1" fill="#ffe066" stroke="#222" stroke-width=".7" stroke-dasharray="1.6 .9"/>"##;

impl FloorPlan {
    /// The board, with the starts, the end and the locks that stop `route`. `by_stage` colours the cells that it reaches.
    pub(crate) fn to_board(&self, game: &Game, route: Option<&Route>, by_stage: bool) -> Board {
        let mut cells: Vec<Vec<String>> =
            self.cells.iter().map(|row| row.iter().map(|terrain| terrain.title().to_owned()).collect()).collect();
        for feature in &self.features {
            cells[usize::from(feature.y)][usize::from(feature.x)].clone_from(&feature.what);
        }
        let mut describe = |x: u8, y: u8, what: &str| cells[usize::from(y)][usize::from(x)] += &format!("; {what}");
        self.marks.iter().for_each(|mark| describe(mark.x, mark.y, &mark.what));
        let mut spots =
            Vec::from_iter(self.marks.iter().filter(|mark| mark.kind != MarkKind::Objects).map(|mark| Spot {
                x: mark.x,
                y: mark.y,
                symbol: mark.title(),
                what: mark.what.clone(),
            }));

        let (mut extras, mut legend) = (Vec::new(), IndexMap::new());
        let stages = route.filter(|_| by_stage).map(|route| self.stages(game, route)).unwrap_or_default();
        for (rank, (number, reached)) in stages.iter().enumerate() {
            let colour = format!(r#"<rect width="10" height="10" fill="{}"/>"#, stage_colour(rank, stages.len()));
            let title = format!("stage {number}");
            for Position { x, y, .. } in reached {
                let terrain = self.cells[usize::from(*y)][usize::from(*x)];
                // A wall that the party passes is drawn as a false one.
                let drawing = svg::terrain_drawing(if terrain.is_stone() { Terrain::Mindrock } else { terrain });
                extras.push((colour.clone() + drawing, *x, *y));
                describe(*x, *y, &title);
            }
            legend.insert(title, colour);
        }
        for (Position { x, y, .. }, symbol, title, what) in route.iter().flat_map(|route| self.landmarks(game, route)) {
            extras.push((symbol.to_owned(), x, y));
            describe(x, y, what);
            spots.push(Spot { x, y, symbol: title, what: what.to_owned() });
            legend.insert(title.to_owned(), symbol.to_owned());
        }
        legend.extend(self.symbols().into_iter().map(|(symbol, title)| (title.to_owned(), symbol)));
        let can_be_moved = |mark: &&Mark| mark.kind != MarkKind::Party;
        Board {
            svg: self.bare_svg(&extras),
            cells,
            legend: legend.into_iter().map(|(title, symbol)| Key { title, svg: svg::symbol_svg(&symbol) }).collect(),
            spots,
            occupied: self.marks.iter().filter(can_be_moved).map(|mark| [mark.x, mark.y]).collect(),
        }
    }

    fn has(&self, game: &Game, tower: usize, position: Position) -> bool {
        let is_within = position.floor == self.floor && position.x < self.width && position.y < self.height;
        is_within && game.edition().towers()[tower].id == self.tower
    }

    /// The number of each stage that reaches this floor, with its cells here.
    fn stages(&self, game: &Game, route: &Route) -> Vec<(usize, Vec<Position>)> {
        let here =
            |stage: &Stage| stage.cells.iter().copied().filter(|cell| self.has(game, stage.tower, *cell)).collect();
        route.stages.iter().map(here).enumerate().filter(|(_, cells): &(_, Vec<_>)| !cells.is_empty()).collect()
    }

    /// Each landmark on this floor, with its symbol, the symbol's title and a description.
    fn landmarks(&self, game: &Game, route: &Route) -> Vec<(Position, &'static str, &'static str, &'static str)> {
        let mut all = Vec::new();
        let quick_start = Start::quick_start(game);
        let usual = Some(&route.start).filter(|_| quick_start.is_none() && !game.is_save());
        for (start, what) in [(quick_start.as_ref(), "the quick start begins here"), (usual, "a new game begins here")]
        {
            all.extend(
                start
                    .iter()
                    .flat_map(|start| start.cells.iter().map(|cell| (start.tower, *cell, START, "start", what))),
            );
        }
        for (quest, tower) in
            Quest::of(game).into_iter().flat_map(|quest| game.world().towers.iter().map(move |tower| (quest, tower)))
        {
            let mechanisms = tower.map.cells().filter_map(|(_, cell)| quest.mechanism_of(tower.number, cell));
            let for_one =
                mechanisms.filter(|mechanism| matches!(mechanism.action, Some(Action::Enter | Action::Leave)));
            let arrivals = for_one.filter_map(|mechanism| quest.arrival(tower.number, &mechanism));
            all.extend(
                arrivals.map(|to| (to.tower, to.midway(), START, "start", "the party arrives here from another tower")),
            );
            all.extend(quest.ends_in(tower).map(|cell| (tower.number, cell, END, "the end", "the game ends here")));
        }
        let locks = route.locked.iter().chain(&route.empty_sockets).filter(|_| route.end.is_none());
        all.extend(
            locks.map(|lock| (lock.spot.tower, lock.spot.position, BLOCKED, "blocked", "the route is blocked here")),
        );
        let here = all.into_iter().filter(|(tower, cell, ..)| self.has(game, *tower, *cell));
        IndexSet::<_>::from_iter(here.map(|(_, cell, symbol, title, what)| (cell, symbol, title, what)))
            .into_iter()
            .collect()
    }
}
