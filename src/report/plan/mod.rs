//! The plan of one floor: its cells, and who and what is in them.

mod board;
mod creatures;
mod stages;
mod svg;
mod text;

use serde::Serialize;

pub use board::{Board, Key, Spot};
pub(crate) use stages::plot_stages;

use crate::game::quest::{Quest, cell_in_words};
use crate::game::world::{Cell, CellKind, Direction, Floor, Partition, Position, Terrain, Tower, TowerMonster, World};
use crate::game::{Game, objects};
use crate::text::plural;

/// One floor of a tower. North is toward y = 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FloorPlan {
    tower: &'static str,
    floor: u8,
    width: u8,
    height: u8,
    /// The terrain, indexed by y and then by x.
    cells: Vec<Vec<Terrain>>,
    partitions: Vec<Side>,
    /// Where several marks share a cell, the first is the one shown.
    marks: Vec<Mark>,
    /// The switches, pads, sockets, large doors and locked wooden doors.
    features: Vec<Feature>,
    #[serde(skip)]
    title: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
struct Side {
    x: u8,
    y: u8,
    side: Direction,
    kind: Partition,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Feature {
    x: u8,
    y: u8,
    /// What the cell is, and what it does.
    what: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Mark {
    x: u8,
    y: u8,
    kind: MarkKind,
    /// A description of who or what is there.
    what: String,
    /// For a monster, the creature's name, and how many stand there as a team.
    #[serde(skip)]
    creatures: Option<(&'static str, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum MarkKind {
    Party,
    Monster,
    Champion,
    Equipment,
    Objects,
}

impl Terrain {
    fn title(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Shelf => "shelf",
            Self::Fixture => "sign, switch or socket",
            Self::Bed => "bed",
            Self::Pillar => "pillar",
            Self::StairsUp => "stairs up",
            Self::StairsDown => "stairs down",
            Self::OpenDoor => "open door",
            Self::ShutDoor => "shut door",
            Self::LockedDoor => "locked door",
            Self::Pit => "pit",
            Self::Pad => "pad",
            Self::Mindrock => "false wall",
            Self::Formwall => "magic wall",
        }
    }

    fn is_stone(self) -> bool {
        matches!(self, Self::Wall | Self::Shelf | Self::Fixture)
    }
}

impl Partition {
    fn title(self) -> &'static str {
        match self {
            Self::Wall => "wooden wall",
            Self::OpenDoor => "open wooden door",
            Self::ShutDoor => "shut wooden door",
        }
    }
}

impl MarkKind {
    fn title(self) -> &'static str {
        match self {
            Self::Party => "party",
            Self::Monster => "monster",
            Self::Champion => "champion",
            Self::Equipment => "equipment",
            Self::Objects => "other objects",
        }
    }
}

impl Mark {
    /// The title of the mark's symbol in the legend.
    fn title(&self) -> &'static str {
        self.creatures.map_or(self.kind.title(), |(creature, _)| creature)
    }
}

impl FloorPlan {
    pub(crate) fn new(game: &Game, world: &World, tower: &Tower, floor: Floor) -> Self {
        let cells: Vec<_> =
            floor.positions().filter_map(|position| Some((position, tower.map.cell(position)?))).collect();
        let partitions = cells.iter().flat_map(|(Position { x, y, .. }, cell)| {
            Direction::ALL.into_iter().filter_map(|side| Some(Side { x: *x, y: *y, side, kind: cell.partition(side)? }))
        });
        let is_here = |(position, _): &Found| position.floor == floor.number && tower.map.cell(*position).is_some();
        let found = [people(game, world, tower), monsters(game, tower), piles(game, tower)].concat();
        let mut marks: Vec<Mark> = found.into_iter().filter(is_here).map(|(_, mark)| mark).collect();
        marks.sort_by_key(|mark| (mark.kind, mark.y, mark.x));
        Self {
            tower: tower.name.id,
            floor: floor.number,
            width: floor.width,
            height: floor.height,
            cells: cells
                .chunks(floor.width.into())
                .map(|row| row.iter().map(|(_, cell)| cell.terrain()).collect())
                .collect(),
            partitions: partitions.collect(),
            marks,
            features: cells.iter().filter_map(|(position, cell)| feature(game, tower, *position, *cell)).collect(),
            title: format!("{}, floor {}: {}", tower.name.title, floor.number, floor.size()),
        }
    }

    fn terrain(&self, x: usize, y: usize) -> Option<Terrain> {
        self.cells.get(y)?.get(x).copied()
    }

    /// Each kind of terrain on this floor, except plain floor.
    fn terrains(&self) -> Vec<Terrain> {
        distinct(self.cells.iter().flatten().copied().filter(|terrain| *terrain != Terrain::Floor))
    }

    fn partition_kinds(&self) -> Vec<Partition> {
        distinct(self.partitions.iter().map(|side| side.kind))
    }

    fn mark_kinds(&self) -> Vec<MarkKind> {
        distinct(self.marks.iter().map(|mark| mark.kind))
    }
}

fn distinct<T: Ord>(kinds: impl Iterator<Item = T>) -> Vec<T> {
    kinds.collect::<std::collections::BTreeSet<T>>().into_iter().collect()
}

fn feature(game: &Game, tower: &Tower, position: Position, cell: Cell) -> Option<Feature> {
    let is_feature = match cell.kind() {
        CellKind::Switch | CellKind::Socket | CellKind::Pad | CellKind::HiddenPad | CellKind::Door => true,
        kind => kind == CellKind::Wooden && cell.is_locked(),
    };
    let effect = || Quest::of(game).ok()?.effect_of_cell(tower, position, cell);
    let what = || effect().into_iter().fold(cell_in_words(game, cell), |what, effect| format!("{what}: {effect}"));
    is_feature.then(|| Feature { x: position.x, y: position.y, what: what() })
}

type Found = (Position, Mark);

fn found(position: Position, kind: MarkKind, what: String) -> Found {
    (position, Mark { x: position.x, y: position.y, kind, what, creatures: None })
}

fn people(game: &Game, world: &World, tower: &Tower) -> Vec<Found> {
    let players = world.players_in(tower.number);
    let parties = players.filter(|player| player.is_alive()).map(|player| {
        let what = format!("the party of {}, facing {}", game.names().champion(player.leader), player.facing.name());
        found(player.position, MarkKind::Party, what)
    });
    let champions = world.champions.iter().filter(|champion| champion.tower == tower.number);
    parties
        .chain(champions.map(|one| found(one.position, MarkKind::Champion, game.names().champion(one.index))))
        .collect()
}

fn monsters(game: &Game, tower: &Tower) -> Vec<Found> {
    let group = |(slot, monster): (usize, &TowerMonster)| {
        let position = monster.position()?;
        let mut what = format!("slot {slot}: level {} {}", monster.level, monster.creature_name(game.edition()));
        let followers = tower.team_of(monster).len().saturating_sub(1);
        if followers > 0 {
            what += &format!(", with {}", plural(followers, "other"));
        }
        if monster.is_hidden() {
            what += ", hidden";
        }
        let creatures = Some((monster.creature_name(game.edition()), followers + 1));
        Some((position, Mark { creatures, ..found(position, MarkKind::Monster, what).1 }))
    };
    tower.creatures().filter_map(group).collect()
}

/// One mark for each cell's equipment, and one for its other objects.
fn piles(game: &Game, tower: &Tower) -> Vec<Found> {
    let mut piles: Vec<Found> = Vec::new();
    for item in &tower.items {
        let Some(position) = item.position else { continue };
        let kind = if objects::is_equipment(item.code) { MarkKind::Equipment } else { MarkKind::Objects };
        let name = item.in_words(game);
        match piles.iter_mut().find(|(other, mark)| (*other, mark.kind) == (position, kind)) {
            Some((_, mark)) => mark.what += &format!(", {name}"),
            None => piles.push(found(position, kind, name)),
        }
    }
    piles
}
