//! Where an edit has cut the way on.

use rustc_hash::FxHashSet;

use super::outcome::{Route, Spot};
use crate::game::Game;
use crate::game::objects::{KEYS, SOCKET_OBJECTS};
use crate::game::quest::Quest;
use crate::game::world::{CellKind, Direction};

impl Route {
    /// The cell at which this route first falls short of `earlier`, the route through the game `before` the edits. Lost
    /// cells that led to nothing, such as one new wall in a hall, are passed over.
    pub fn first_loss(&self, earlier: &Self, before: &Game) -> Option<Spot> {
        let reached = FxHashSet::from_iter(self.cells());
        let lost = Vec::from_iter(earlier.cells().filter(|cell| !reached.contains(cell)));
        let mut unseen = FxHashSet::from_iter(lost.iter().copied());
        let is_in_an_area_that_led_on = |start: &Spot| {
            let mut area = Vec::from_iter(unseen.take(start));
            while let Some(cell) = area.pop() {
                if leads_on(before, cell) {
                    return true;
                }
                area.extend(around(cell).iter().filter_map(|near| unseen.take(near)));
            }
            false
        };
        lost.iter().copied().find(is_in_an_area_that_led_on).or(lost.first().copied())
    }
}

fn around(spot: Spot) -> [Spot; 4] {
    Direction::ALL.map(|side| Spot { position: spot.position.wrapping_step(side), ..spot })
}

/// Whether a cell leads to another floor, or has a pad, a switch, a socket, a key or a crystal within reach.
fn leads_on(game: &Game, spot: Spot) -> bool {
    let tower = &game.world().towers[spot.tower];
    let has_something = |Spot { position, .. }: Spot, is_own: bool| {
        let Some(cell) = tower.map.cell(position).filter(|cell| is_own || cell.is_stone()) else { return false };
        let mut here = tower.items.iter().filter(|item| item.position == Some(position));
        matches!(cell.kind(), CellKind::Stairs | CellKind::Pit | CellKind::Socket)
            || Quest::of(game).is_ok_and(|quest| quest.mechanism_of(tower.number, cell).is_some())
            || here.any(|item| KEYS.contains(&item.code) || SOCKET_OBJECTS.contains(&item.code))
    };
    has_something(spot, true) || around(spot).into_iter().any(|near| has_something(near, false))
}
