//! What a party can reach, in what order, and whether the game can be finished.

use serde::{Deserialize, Serialize};

use super::{Answer, Format, GameCopy, OutputFile, Result};
use crate::diagnostic::{About, Code, Diagnostic, Term, message};
use crate::game::Game;
use crate::report::{self, plot_stages};
pub use crate::route::Verdict;
use crate::route::{Doubt, Lock, Route, Start, solve};
use crate::text::require_within;

/// Where to start, and what to show.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The champion on whose cell a new game starts, by name or index, or `quick` for the quick start. The default is
    /// champion 0. A save always starts from its party.
    pub start: Option<String>,
    /// The number of players: 1 or 2. The default is 1, or that of a save.
    pub players: Option<u8>,
    /// The tower to draw, and whose stages the text lists. A drawing defaults to the tower in which the route stops,
    /// or else to the one in which it starts.
    pub tower: Option<String>,
    /// Whether the text lists every stage of a long route. The result always does.
    pub stages: bool,
    /// Whether to draw a tower's floors, coloured by stage. The drawing is the answer's only file.
    pub plot: bool,
}

/// A route through the game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Routed {
    /// Whether the game can be finished.
    pub verdict: Verdict,
    /// The verdict in a few sentences, with where the route stops and what it lacks.
    pub summary: String,
    /// The index of the stage that reaches the end, if one does.
    pub end_stage: Option<usize>,
    /// How many other ways to spend the keys were tried. 0 means that the stages are those of the orderly route.
    pub other_orders: usize,
    /// The stages, in order.
    pub stages: Vec<Stage>,
    /// The coloured doors that the party faces, and has no key left for.
    pub locked: Vec<Blocked>,
    /// The sockets that the party faces, and has nothing for.
    pub empty_sockets: Vec<Blocked>,
    /// What the route never reaches.
    pub unreached: Unreached,
    /// How many of the reached cells have no way on to the end. 0 unless the verdict is finishable.
    pub traps: usize,
}

/// What comes into reach by opening one door, or by going to another tower.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// The tower's id.
    pub tower: &'static str,
    /// The coloured door that starts the stage, if one does.
    pub door: Option<Door>,
    /// How many cells are new.
    pub cells: usize,
    /// The slots of the monsters that are met.
    pub monsters: Vec<usize>,
    /// The objects that are found, with those that the monsters always drop.
    pub objects: Vec<Objects>,
}

/// A door, or a socket.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Door {
    /// The floor's number.
    pub floor: u8,
    /// The cell's column.
    pub x: u8,
    /// The cell's row.
    pub y: u8,
    /// The name of the object that opens the door, or that fits the socket.
    pub key: String,
    /// That object's code.
    pub code: u8,
}

/// A door or a socket that lacks its object.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Blocked {
    /// The tower's id.
    pub tower: &'static str,
    /// The cell, and what it needs.
    #[serde(flatten)]
    pub door: Door,
}

/// Some objects of one kind.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Objects {
    /// The objects' code.
    pub code: u8,
    /// The objects' name.
    pub name: String,
    /// How many there are.
    pub count: u32,
}

/// The monsters and items that a route never reaches.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Unreached {
    /// The monsters that are never met.
    pub monsters: Vec<Slot>,
    /// The items that are never reached.
    pub objects: Vec<UnreachedItem>,
}

/// A monster or an item of a tower.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Slot {
    /// The tower's id.
    pub tower: &'static str,
    /// The slot in that tower; `None` for an object in a socket.
    pub slot: Option<usize>,
}

/// An item that is never reached.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnreachedItem {
    /// Which item it is.
    #[serde(flatten)]
    pub slot: Slot,
    /// What the item is.
    #[serde(flatten)]
    pub objects: Objects,
}

impl GameCopy {
    /// Finds a route through the game. `is_yes` is false unless the game is finishable.
    pub fn route(&self, request: &Request) -> Result<Answer<Routed>> {
        let game = self.game();
        Answer::gather(|warnings| {
            request.players.map(|players| require_within(Term::Players, players.into(), 1..=2)).transpose()?;
            let tower =
                request.tower.as_ref().map(|name| game.edition().find_tower(name)).transpose().about(Term::Tower)?;
            let option = if request.start.is_some() { Term::Start } else { Term::Players };
            let start = Start::chosen(game, request.start.as_deref(), request.players).about(option)?;
            let route = solve(game, start).about(self.name())?;
            if let (Some(Doubt::Ruined(ruined)), true) = (route.doubt, game.is_save()) {
                let cause =
                    format!("the map of {} is ruined, so the route uses the game's", game.edition().towers()[ruined]);
                let help = message![Term::Patch, " with ", Term::Repair, " restores it"];
                warnings.push(Diagnostic::warning(Code::Damaged, cause).with_help(help));
            }
            let mut text = report::route::report(game, &route, tower, request.stages);
            if tower.is_none() && !request.stages && report::route::is_long(&route) {
                text.add(self.wording.message(&message![
                    Term::Stages,
                    " lists every stage, and ",
                    Term::Tower,
                    " those of one tower."
                ]));
            }
            let last = route.stages.last().filter(|_| route.end.is_none());
            let drawn = tower.or(last.map(|stage| stage.tower)).unwrap_or(route.start.tower);
            let drawn = game.world().towers.get(drawn).or(game.world().towers.first()).filter(|_| request.plot);
            let plot = drawn.map(|tower| OutputFile::new("route.svg", Format::Svg, plot_stages(game, &route, tower)));
            Ok(Answer::new(Routed::new(game, &route), text)
                .yes_if(route.verdict == Verdict::Finishable)
                .with_files(plot))
        })
    }
}

impl Routed {
    fn new(game: &Game, route: &Route) -> Self {
        let id = |tower: usize| game.edition().towers()[tower].id;
        let stages = route.stages.iter().map(|stage| Stage {
            tower: id(stage.tower),
            door: stage.door.map(|lock| Door::new(game, lock)),
            cells: stage.cells.len(),
            monsters: stage.monsters.clone(),
            objects: stage.objects.iter().map(|(code, count)| Objects::new(game, *code, *count)).collect(),
        });
        let blocked = |locks: &[Lock]| {
            locks.iter().map(|lock| Blocked { tower: id(lock.spot.tower), door: Door::new(game, *lock) }).collect()
        };
        let monsters =
            route.unmet_monsters(game).into_iter().map(|(tower, slot)| Slot { tower: tower.name.id, slot: Some(slot) });
        let items = route.unreached_items(game).into_iter().map(|(tower, slot, item)| UnreachedItem {
            slot: Slot { tower: tower.name.id, slot },
            objects: Objects::new(game, item.code, item.count.into()),
        });
        Self {
            verdict: route.verdict,
            summary: report::route::verdict(game, route),
            end_stage: route.end,
            other_orders: route.other_orders,
            stages: stages.collect(),
            locked: blocked(&route.locked),
            empty_sockets: blocked(&route.empty_sockets),
            unreached: Unreached { monsters: monsters.collect(), objects: items.collect() },
            traps: route.traps.len(),
        }
    }
}

impl Door {
    fn new(game: &Game, Lock { spot, object }: Lock) -> Self {
        let (position, key) = (spot.position, game.names().quest_label(object));
        Self { floor: position.floor, x: position.x, y: position.y, key, code: object }
    }
}

impl Objects {
    fn new(game: &Game, code: u8, count: u32) -> Self {
        Self { code, name: game.names().quest_label(code), count }
    }
}
