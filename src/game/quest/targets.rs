//! The cells that a switch, a pad or a socket acts on.

use super::{Action, Quest, SocketUse};
use crate::game::world::{Cell, Direction, Position, Tower};
use crate::release::Resource;

impl Quest<'_> {
    /// Each cell that using this one changes or leads to, with the number of its tower. A cell may be off the map.
    pub fn targets_of(&self, tower: &Tower, position: Position, cell: Cell) -> Vec<(usize, Position)> {
        let at = |[x, y]: [u8; 2]| Some(Position { x, y, ..position });
        let beside =
            |east: i8, south: i8| at([position.x.checked_add_signed(east)?, position.y.checked_add_signed(south)?]);
        let fixed = |resource| {
            let [x, y] = self.fixed_cell(resource)?.map(|number| u8::try_from(number).ok());
            at([x?, y?])
        };
        let mechanism = self.mechanism_of(tower.number, cell);
        let in_this_tower = match (mechanism, cell.socket_object()) {
            (Some(mechanism), _) => match mechanism.action {
                Some(Action::ReviveRemains) => vec![beside(1, 0)],
                Some(Action::ReviveParty | Action::ShutDoorToTheWest) => vec![beside(-1, 0)],
                Some(Action::WoodTrap) => vec![fixed(Resource::WoodTrapCell)],
                Some(Action::SecondWoodTrap) => vec![fixed(Resource::SecondWoodTrapCell)],
                Some(Action::MovePillar) => vec![beside(-1, -1), beside(0, -1)],
                Some(Action::ToggleNextPad) => {
                    let next = match Direction::from_code(mechanism.parameter) {
                        Direction::North => beside(0, -1),
                        Direction::East => beside(1, 0),
                        Direction::South => beside(0, 1),
                        Direction::West => beside(-1, 0),
                    };
                    vec![next.filter(|next| tower.map.cell(*next).is_some()).or(at([mechanism.x, mechanism.y]))]
                }
                _ => vec![mechanism.target(position.floor)],
            },
            (None, Some(object)) => match self.socket_use(tower.number, object) {
                SocketUse::Clears(cells) => cells.iter().copied().map(fixed).collect(),
                SocketUse::OpensDoorToTheEast => vec![beside(1, 0)],
                SocketUse::Moves(cells) => cells.map(at).into(),
                SocketUse::Vanishes => Vec::new(),
            },
            (None, None) => Vec::new(),
        };
        let arrival = mechanism.and_then(|mechanism| self.arrival(tower.number, &mechanism));
        let in_this_tower = in_this_tower.into_iter().flatten().map(|target| (tower.number, target));
        in_this_tower.chain(arrival.map(|arrival| (arrival.tower, arrival.midway()))).collect()
    }
}
