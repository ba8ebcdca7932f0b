//! What the solver finds.

use serde::Serialize;

use super::start::Start;
use crate::game::Game;
use crate::game::quest::Stages;
use crate::game::world::{Item, Position, Tower};

/// Whether a game can be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// A route reaches the end, provided that the party wins every fight and can always walk back.
    Finishable,
    /// No route reaches the end, however the keys are spent.
    Unfinishable,
    /// No route was found, but there may be one.
    Unknown,
}

/// A cell of a tower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Spot {
    pub tower: usize,
    pub position: Position,
}

/// A door with the key that it needs, or a socket with its crystal or gem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lock {
    pub spot: Spot,
    pub object: u8,
}

/// What comes into reach by opening one door, or by going to another tower.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stage {
    pub tower: usize,
    pub door: Option<Lock>,
    /// The new cells, in the order in which they are reached.
    pub cells: Vec<Position>,
    /// The slots of the monsters that are met.
    pub monsters: Vec<usize>,
    /// The slots of the items that are reached. The objects in sockets are numbered after the tower's items.
    pub items: Vec<usize>,
    /// The code and the count of each object that is found or dropped, by code. Champions' pockets are not included.
    pub objects: Vec<(u8, u32)>,
    /// Whether the stage brings a key, a crystal, another locked door, another tower or the end.
    pub(super) leads_on: bool,
}

/// Why a verdict is [`Verdict::Unknown`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    /// The tower's map is overwritten, or its floors overlap.
    Ruined(usize),
    /// The tower's floors in a save are not those of the game that was given for it.
    OtherGame(usize),
    /// The party does not start on the map.
    NoStart,
    /// A cell within reach does something that wych does not model.
    UnknownCell(Spot),
    /// The cells have too many states to follow.
    TooManyStates,
    /// The end is reached only with something from a place with no way on.
    Trap(Spot),
    /// The keys might do if they were spent otherwise.
    OtherOrder,
}

#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub verdict: Verdict,
    pub doubt: Option<Doubt>,
    pub start: Start,
    pub stages: Vec<Stage>,
    /// The stage in which the end is reached.
    pub end: Option<usize>,
    /// How many ways to spend the keys were tried after the orderly route.
    pub other_orders: usize,
    /// The doors that the party faces and never passes.
    pub locked: Vec<Lock>,
    /// The sockets that the party faces and has nothing for.
    pub empty_sockets: Vec<Lock>,
    /// The reached cells from which no moves lead to the end. Empty unless the end is reached.
    pub traps: Vec<Spot>,
}

impl Route {
    pub fn stages_by_slot(&self, game: &Game) -> Stages {
        let towers = || game.world().towers.iter();
        let mut by_slot = Stages {
            monsters: towers().map(|tower| vec![None; tower.monsters.len()]).collect(),
            items: towers().map(|tower| vec![None; tower.items.len() + tower.socketed().count()]).collect(),
        };
        for (number, stage) in self.stages.iter().enumerate() {
            stage.monsters.iter().for_each(|slot| by_slot.monsters[stage.tower][*slot] = Some(number));
            stage.items.iter().for_each(|slot| by_slot.items[stage.tower][*slot] = Some(number));
        }
        by_slot
    }

    /// The monsters that are never met, each with its tower and its slot.
    pub fn unmet_monsters<'a>(&self, game: &'a Game) -> Vec<(&'a Tower, usize)> {
        let by_slot = self.stages_by_slot(game);
        let all = game.world().towers.iter().flat_map(|tower| tower.creatures().map(move |(slot, _)| (tower, slot)));
        all.filter(|(tower, slot)| by_slot.monsters[tower.number][*slot].is_none()).collect()
    }

    /// The items that are never reached, each with its tower and its slot. An object in a socket has no slot.
    pub fn unreached_items<'a>(&self, game: &'a Game) -> Vec<(&'a Tower, Option<usize>, Item)> {
        let mut unreached = Vec::new();
        for (tower, stages) in game.world().towers.iter().zip(self.stages_by_slot(game).items) {
            let listed = tower.items.iter().enumerate().map(|(slot, item)| (tower, Some(slot), *item));
            let all = listed.chain(tower.socketed().map(|item| (tower, None, item)));
            unreached.extend(all.zip(stages).filter(|(_, stage)| stage.is_none()).map(|(item, _)| item));
        }
        unreached
    }

    /// Every cell that is reached, in order.
    pub fn cells(&self) -> impl Iterator<Item = Spot> {
        self.stages
            .iter()
            .flat_map(|stage| stage.cells.iter().map(|position| Spot { tower: stage.tower, position: *position }))
    }
}
