//! What stops a step, where stairs lead, and what each switch, pad and socket does.

use super::change::Change;
use crate::game::quest::{Action, Arrival, Mechanism, Quest, SocketUse};
use crate::game::world::{CELL_BYTES, Cell, CellKind, Direction, Map, Position};
use crate::release::Resource;

/// The map indexes of the two cells that [`Action::RemoveIfShut`] tests.
pub(super) const TESTED_CELLS: [usize; 2] = [0x14, 0x1C];
/// A hidden pad with trigger 26, which the Dragon Crystal makes in the Extended Levels.
const FINAL_PAD: u16 = 0xD206;

/// One thing that a switch, a pad or a socket does. A number is a map index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Change(usize, Change),
    /// Turns the party right this many times; `None` for a random number.
    Spin(Option<u8>),
    /// Moves the party to the first position, or to the second if the first is occupied.
    Teleport([Position; 2]),
    /// Moves the party without a check, and toggles the socket that it then faces.
    GemJump(Position),
    /// Changes the tower: for a lone player, or for two if the other stands at the index.
    Travel(Arrival, Option<usize>),
    RemoveIfShut(usize),
    Summon,
    /// Puts the tower's first monster on the map, if that is a hidden Entropy, and marks the index as occupied.
    ReleaseEntropy(usize),
    End,
    /// The game would run code, or read a table, that wych does not model.
    Unknown,
}

/// The rules, as they apply in one tower.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub quest: Quest<'a>,
    pub tower: usize,
    /// Only the map's floors are used, and not its cells.
    pub map: &'a Map,
}

/// Whether a cell lets a party in through this side, if nobody is there.
#[inline]
pub(super) fn can_enter(cell: Cell, side: Direction) -> bool {
    match cell.kind() {
        CellKind::Wooden => !cell.is_shut_at(side),
        CellKind::Door => cell.detail & Cell::IS_SHUT == 0,
        CellKind::Bed | CellKind::Pillar | CellKind::Formwall => false,
        _ => !cell.is_stone(),
    }
}

/// The direction in which stairs lead. `None` if their detail has bits that no release uses.
pub(super) fn way_of_stairs(stairs: Cell) -> Option<Direction> {
    (stairs.detail < 8).then(|| Direction::from_code(stairs.detail >> 1).opposite())
}

impl Rules<'_> {
    /// Where the stairs at a position lead. `None` if that is off the map.
    pub fn far_end(&self, position: Position, stairs: Cell) -> Option<Position> {
        let way = way_of_stairs(stairs)?;
        let floor = position.floor.checked_add_signed(if stairs.detail & Cell::LEADS_DOWN != 0 { -1 } else { 1 })?;
        self.on_the_map(self.map.straight_to(floor, position).wrapping_step(way).wrapping_step(way))
    }

    /// Where a party lands that falls through a pit. `None` if that is off the map.
    pub fn landing(&self, pit: Position) -> Option<Position> {
        self.on_the_map(self.map.straight_to(pit.floor.checked_sub(1)?, pit))
    }

    fn on_the_map(&self, position: Position) -> Option<Position> {
        self.map.index(position).map(|_| position)
    }

    pub fn index(&self, position: Position) -> usize {
        self.map.unchecked_index(position.floor, [position.x, position.y].map(u16::from))
    }

    fn fixed_cell(&self, floor: u8, cell: Resource) -> usize {
        self.map.unchecked_index(floor, self.quest.fixed_cell(cell).unwrap_or_default())
    }

    /// What the switch or the pad at `own` does. `heading` is the party's facing, plus the direction of its step.
    pub(super) fn effects(&self, mechanism: &Mechanism, own: Position, heading: u8) -> Vec<Effect> {
        let Mechanism { parameter, x, y, .. } = *mechanism;
        let Some(action) = mechanism.action else { return vec![Effect::Unknown] };
        let target = self.index(Position { x, y, ..own });
        let on_target = |change| vec![Effect::Change(target, change)];
        let at = |position, change| Effect::Change(self.index(position), change);
        let [east, west] = [self.index(own) + CELL_BYTES, self.index(own).wrapping_sub(CELL_BYTES)];
        let teleport = |spare| {
            let first = Position { floor: parameter, x, y };
            vec![Effect::Teleport([first, first.wrapping_step(spare)])]
        };
        let travel = |other| {
            vec![self.quest.arrival(self.tower, mechanism).map_or(Effect::Unknown, |to| Effect::Travel(to, other))]
        };
        let wood_trap = |cell, [east_wall, west_wall]: [u16; 2]| {
            let index = self.fixed_cell(own.floor, cell);
            vec![
                Effect::Change(index, Change::replace(0x0400, east_wall)),
                Effect::Change(index + CELL_BYTES, Change::replace(0x4000, west_wall)),
            ]
        };
        match action {
            Action::Nothing => Vec::new(),
            Action::Remove => on_target(Change::Remove),
            Action::ToggleWall => on_target(Change::ToggleWall),
            Action::CreateWall => on_target(Change::CreateWall),
            Action::TogglePillar => on_target(Change::TOGGLE_PILLAR),
            Action::CreatePillar => on_target(Change::CreatePillar),
            Action::Open => on_target(Change::OPEN),
            Action::Shut => on_target(Change::SHUT),
            Action::TurnWall => on_target(Change::TurnWall),
            Action::TurnWood => on_target(Change::TurnWood),
            Action::RevealPad => on_target(Change::REVEAL_PAD),
            Action::CreatePad => on_target(Change::create_pad(parameter)),
            Action::TogglePad => on_target(Change::TOGGLE_PAD),
            Action::SwapPitAndPad => on_target(Change::SWAP_PIT_AND_PAD),
            Action::SpinAbout => vec![Effect::Spin(Some(2))],
            Action::SpinRight => vec![Effect::Spin(Some(1))],
            Action::SpinAtRandom => vec![Effect::Spin(None)],
            Action::ReviveRemains => vec![Effect::Change(east, Change::ShutUnlessOccupied)],
            Action::ReviveParty => vec![Effect::Change(west, Change::SHUT)],
            Action::ShutDoorToTheWest => vec![Effect::Change(west, Change::ShutUnlessOccupied)],
            Action::WoodTrap => wood_trap(Resource::WoodTrapCell, [0x0400, 0]),
            Action::SecondWoodTrap => wood_trap(Resource::SecondWoodTrapCell, [0, 0x4000]),
            Action::ToggleNextPad => match Direction::ALL.get(usize::from(parameter)) {
                Some(side) => match self.on_the_map(own.wrapping_step(*side)) {
                    Some(next) => vec![at(next, Change::TOGGLE_PAD)],
                    None => on_target(Change::Remove),
                },
                None => vec![Effect::Unknown],
            },
            Action::MovePillar => {
                let north = own.wrapping_step(Direction::North);
                vec![at(north, Change::PUT_PILLAR), at(north.wrapping_step(Direction::West), Change::CLEAR)]
            }
            Action::Teleport => teleport(Direction::East),
            Action::SilentTeleport => teleport(Direction::North),
            Action::RemoveIfShut => vec![Effect::RemoveIfShut(target)],
            Action::Enter | Action::Leave => travel(None),
            Action::EnterTogether | Action::LeaveTogether => travel(Some(target)),
            Action::End => vec![Effect::End],
            Action::Summon => vec![Effect::Summon],
            Action::WallBehind => {
                vec![at(own.wrapping_step(Direction::from_code(heading).opposite()), Change::WallWithSwitch(heading))]
            }
            Action::BecomePad => vec![at(own, Change::BECOME_PAD)],
        }
    }

    /// What happens when a party at `party` puts its object in the empty socket at `socket`.
    pub(super) fn socket_effects(&self, socket: Position, object: u8, party: Position) -> Vec<Effect> {
        let is_extended = self.quest.edition().has_towers_in_a_row();
        let filled = Effect::Change(self.index(socket), Change::replace(0x0400, 0));
        let clear = |cell: &Resource| {
            let index = self.fixed_cell(party.floor, *cell);
            let (before, after) = match cell {
                Resource::ChaosCrystalCell if !is_extended => {
                    (Some(Effect::ReleaseEntropy(self.fixed_cell(party.floor, Resource::EntropyCell))), None)
                }
                Resource::DragonCrystalCell if is_extended => {
                    (None, Some(Effect::Change(index, Change::set(FINAL_PAD))))
                }
                _ => (None, None),
            };
            [before, Some(Effect::Change(index, Change::CLEAR)), after].into_iter().flatten()
        };
        match self.quest.socket_use(self.tower, object) {
            SocketUse::Clears(cells) => [filled].into_iter().chain(cells.iter().flat_map(clear)).collect(),
            SocketUse::OpensDoorToTheEast => {
                vec![filled, Effect::Change(self.index(socket) + CELL_BYTES, Change::OPEN)]
            }
            SocketUse::Moves([first, second]) => {
                let [x, y] = if [party.x, party.y] == first { second } else { first };
                vec![Effect::GemJump(Position { x, y, ..party })]
            }
            SocketUse::Vanishes => Vec::new(),
        }
    }
}
