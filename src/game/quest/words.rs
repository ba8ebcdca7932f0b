//! What cells, switches, pads and sockets are and do, in words.

use super::{Action, Mechanism, Quest, SocketUse};
use crate::game::Game;
use crate::game::world::{Cell, CellKind, Direction, Partition, Position, Tower};
use crate::release::Resource;
use crate::text::list_with;

/// What a cell is, without what it does: `door, shut, needs MOON KEY`.
pub(crate) fn cell_in_words(game: &Game, cell: Cell) -> String {
    let kind = cell.kind();
    let has = |bit: u8| cell.detail & bit != 0;
    let mut words = vec![match kind {
        CellKind::Switch => format!("switch {}", cell.slot()),
        CellKind::Pad | CellKind::HiddenPad => format!("{} with trigger {}", kind.name(), cell.slot()),
        CellKind::Stairs => format!("stairs {}", if has(Cell::LEADS_DOWN) { "down" } else { "up" }),
        CellKind::Door => format!("{} door", if has(Cell::IS_SHUT) { "shut" } else { "open" }),
        CellKind::Wooden => partitions(cell),
        _ => match (cell.socketed(), cell.socket_object()) {
            (Some(object), _) => format!("socket that holds {}", game.names().quest_label(object)),
            (_, Some(object)) => format!("empty socket for {}", game.names().quest_label(object)),
            _ => kind.name().to_owned(),
        },
    }];
    words.extend(cell.feature_side().map(|side| format!("on the {} side", side.name())));
    words.extend(match (kind, cell.key()) {
        (CellKind::Door, _) if has(Cell::OBEYS_ONLY_SWITCHES) => Some("moved only by a switch or a pad".to_owned()),
        (_, Some(key)) if !cell.is_locked() => {
            Some(format!("needs {}, which locks it, and then Magelock", game.names().quest_label(key)))
        }
        (_, Some(key)) => Some(format!("needs {}", game.names().quest_label(key))),
        (CellKind::Door, _) if cell.is_locked() => Some("needs Magelock".to_owned()),
        (CellKind::Wooden, _) if cell.is_locked() => Some("needs a common key or Magelock".to_owned()),
        _ => None,
    });
    words.extend((cell.flags & Cell::IS_CONCEALED != 0).then(|| "concealed".to_owned()));
    words.join(", ")
}

fn partitions(cell: Cell) -> String {
    let side = |side: Direction| {
        let what = match cell.partition(side)? {
            Partition::Wall => "wooden wall",
            Partition::OpenDoor => "open wooden door",
            Partition::ShutDoor => "shut wooden door",
        };
        Some(format!("{what} to the {}", side.name()))
    };
    let sides = Vec::from_iter(Direction::ALL.into_iter().filter_map(side));
    if sides.is_empty() { "wooden, with no walls".to_owned() } else { list_with("and", &sides) }
}

impl Quest<'_> {
    /// What a switch, a pad or a socket does. `None` for any other cell.
    pub fn effect_of_cell(&self, tower: &Tower, position: Position, cell: Cell) -> Option<String> {
        match (self.mechanism_of(tower.number, cell), cell.socket_object()) {
            (Some(mechanism), _) => Some(self.effect(tower, &mechanism, Some(position.floor))),
            (_, Some(object)) => Some(self.effect_of_socket(tower, object)),
            _ => (cell.kind() == CellKind::Switch).then(|| "does nothing".to_owned()),
        }
    }

    /// What a switch or a trigger does. With the `floor` on which it is used, the target is named by its kind.
    pub fn effect(&self, tower: &Tower, mechanism: &Mechanism, floor: Option<u8>) -> String {
        let Mechanism { code, parameter, x, y, .. } = *mechanism;
        let Some(action) = mechanism.action else { return format!("has the unknown action {code:#04X}") };
        let cell = format!("({x}, {y})");
        let target = match floor.map(|floor| tower.map.cell(Position { floor, x, y })) {
            Some(Some(there)) => format!("the {} at {cell}", noun(there.kind())),
            Some(None) => format!("{cell}, which is off the floor"),
            None => format!("the cell at {cell}"),
        };
        let fixed = |resource| self.fixed_cell(resource).map(|[x, y]| format!("({x}, {y})")).unwrap_or_default();
        match action {
            Action::Nothing => "does nothing".to_owned(),
            Action::Remove => format!("removes {target}"),
            Action::ToggleWall => format!("toggles a wall at {cell}"),
            Action::CreateWall => format!("creates a wall at {cell}"),
            Action::TogglePillar => format!("toggles a pillar at {cell}"),
            Action::CreatePillar => format!("creates a pillar at {cell}"),
            Action::Open => format!("opens {target}"),
            Action::Shut => format!("shuts {target}"),
            Action::TurnWall => format!("turns {target} clockwise"),
            Action::TurnWood => format!("turns the wooden walls at {cell} anticlockwise"),
            Action::RevealPad => format!("creates a pad or a pit at {cell}"),
            Action::CreatePad => match (Cell { detail: parameter, flags: 6 }) {
                pad if CellKind::PADS.contains(&pad.kind()) => {
                    format!("creates a pad with trigger {} at {cell}", pad.slot())
                }
                other => format!("creates a {} at {cell}", noun(other.kind())),
            },
            Action::TogglePad => format!("toggles a pad or a pit at {cell}"),
            Action::SwapPitAndPad => format!("turns a pit at {cell} into a pad, or back"),
            Action::SpinAbout => "turns the party about".to_owned(),
            Action::SpinAtRandom => "turns the party at random".to_owned(),
            Action::SpinRight => "turns the party to the right".to_owned(),
            Action::ReviveRemains => "shuts the door to the east, and revives the remains behind it".to_owned(),
            Action::ReviveParty => "shuts the door to the west, and revives the party's dead".to_owned(),
            Action::ShutDoorToTheWest => "shuts the door to the west".to_owned(),
            Action::WoodTrap => format!("moves the wooden walls at {}", fixed(Resource::WoodTrapCell)),
            Action::SecondWoodTrap => format!("moves the wooden walls at {}", fixed(Resource::SecondWoodTrapCell)),
            Action::ToggleNextPad => {
                let side = Direction::NAMES.get(usize::from(parameter)).unwrap_or(&"side");
                format!("toggles a pad to the {side}, or at the floor's edge removes {target}")
            }
            Action::MovePillar => "moves a pillar from the north-west to the north".to_owned(),
            Action::Teleport | Action::SilentTeleport => format!("teleports the party to {cell} on floor {parameter}"),
            Action::RemoveIfShut => format!("removes {target} if the map's cells 10 and 14 are both shut"),
            Action::Enter | Action::Leave => format!("takes a lone player to {}", self.destination(tower, mechanism)),
            Action::EnterTogether | Action::LeaveTogether => {
                format!("takes two players to {}, if the other stands on {cell}", self.destination(tower, mechanism))
            }
            Action::End => "ends the game".to_owned(),
            Action::Summon => "summons monsters around the party".to_owned(),
            Action::WallBehind => "turns the cell behind the party into a wall with switch 9".to_owned(),
            Action::BecomePad => "turns itself into a hidden pad with trigger 12".to_owned(),
        }
    }

    fn destination(&self, tower: &Tower, mechanism: &Mechanism) -> String {
        let arrival = self.arrival(tower.number, mechanism);
        arrival.map_or("no known tower".to_owned(), |arrival| self.edition().towers()[arrival.tower].to_string())
    }

    /// What putting its object in a socket does.
    pub fn effect_of_socket(&self, tower: &Tower, object: u8) -> String {
        match self.socket_use(tower.number, object) {
            SocketUse::Clears([]) => "opens nothing in this tower".to_owned(),
            SocketUse::Clears(cells) => {
                let cells = cells.iter().filter_map(|cell| self.fixed_cell(*cell));
                format!("clears {}", list_with("and", &Vec::from_iter(cells.map(|[x, y]| format!("({x}, {y})")))))
            }
            SocketUse::OpensDoorToTheEast => "opens the door to the east".to_owned(),
            SocketUse::Moves([[x, y], [x2, y2]]) => format!("moves the party between ({x}, {y}) and ({x2}, {y2})"),
            SocketUse::Vanishes => "swallows the gem, and does nothing".to_owned(),
        }
    }
}

fn noun(kind: CellKind) -> &'static str {
    match kind {
        CellKind::Wooden => "wooden walls",
        CellKind::Fizzle => "fizzle floor",
        _ => kind.name(),
    }
}
