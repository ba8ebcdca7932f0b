//! Reads the quest's tables as the game does.

use super::places::PAIR_BYTES;
use super::{Action, Control, Gem, QuestTable, Way};
use crate::game::objects::CHROMATIC_KEY;
use crate::game::world::{Cell, CellKind, Position, Tower};
use crate::game::{Game, Unavailable};
use crate::release::{ACTION_BYTES, Edition, Layout, Resource};

/// An executable's quest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quest<'a> {
    file: &'a [u8],
    layout: &'a Layout,
}

/// The record of a switch or a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mechanism {
    pub control: Control,
    pub slot: usize,
    pub code: u8,
    /// `None` if the game has no action with this code.
    pub action: Option<Action>,
    pub parameter: u8,
    pub x: u8,
    pub y: u8,
}

/// Where a pad that changes the tower leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrival {
    pub tower: usize,
    /// The cell of the player who stepped on the pad, and that of the other. A lone player arrives midway.
    pub cells: [Position; 2],
}

/// What putting an object in a socket does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum SocketUse {
    /// The socket keeps a crystal, and the cells that these resources name are cleared.
    Clears(&'static [Resource]),
    /// The socket keeps a crystal, and the next cell to the east is opened.
    OpensDoorToTheEast,
    /// The party moves to the first of these cells, or from there to the second.
    Moves([[u8; 2]; 2]),
    Vanishes,
}

// Where the code has the starting cells, from the start of `Resource::Start`.
const QUICK_START_MEMBERS: usize = 0x02;
const QUICK_START_CELL: [usize; 2] = [0x1B, 0x21];
const TRANSFER_CELLS: [usize; 2] = [0x02, 0x18];
const TRANSFER_FLOOR: usize = 0x8D;

impl Arrival {
    pub fn midway(&self) -> Position {
        let [one, other] = self.cells;
        Position { x: one.x.wrapping_add(other.x) / 2, y: one.y.wrapping_add(other.y) / 2, ..one }
    }
}

impl<'a> Quest<'a> {
    /// The quest of a copy, or of a save's game. Fails if any of its tables is missing.
    pub fn of(game: &'a Game) -> Result<Self, Unavailable> {
        use Resource::*;
        let is_retail = !game.edition().has_towers_in_a_row();
        let in_retail = [Returns, EntropyCell, SecondDragonCrystalCell, SecondMoonCrystalCell].into_iter();
        let tables = [Switches, Triggers, Entrances, TanGem, BluishGem, WoodTrapCell, SecondWoodTrapCell];
        let crystals = [SerpentCrystalCell, ChaosCrystalCell, DragonCrystalCell, MoonCrystalCell];
        for resource in tables.into_iter().chain(crystals).chain(in_retail.filter(|_| is_retail)) {
            game.table_place(resource)?;
        }
        Ok(Self::in_file(game.executable().bytes(), game.executable().layout()))
    }

    /// The quest in `file`, which has this layout.
    pub fn in_file(file: &'a [u8], layout: &'a Layout) -> Self {
        Self { file, layout }
    }

    pub fn edition(&self) -> Edition {
        self.layout.edition()
    }

    /// The bytes from `offset` in a table. Like the game, this reads on past the table's end.
    fn bytes<const N: usize>(&self, resource: Resource, offset: usize) -> Option<[u8; N]> {
        self.file.get(self.layout.table(resource)?.start + offset..)?.first_chunk().copied()
    }

    /// A tower's switch or trigger. A switch past the tower's sixteen is one of the next tower's.
    pub fn mechanism(&self, control: Control, tower: usize, slot: usize) -> Mechanism {
        let offset = (tower * control.slots() + slot) * ACTION_BYTES;
        let bytes = self.bytes(QuestTable::of(control).resource(), offset).unwrap_or([u8::MAX; ACTION_BYTES]);
        Mechanism::from_bytes(control, slot, bytes, self.edition())
    }

    /// What a switch or a pad sets off. `None` for any other cell, and for switch 0, which is a dummy.
    pub fn mechanism_of(&self, tower: usize, cell: Cell) -> Option<Mechanism> {
        let control = match cell.kind() {
            CellKind::Switch if !cell.is_a_dummy_switch() => Control::Switch,
            CellKind::Pad | CellKind::HiddenPad => Control::Trigger,
            _ => return None,
        };
        Some(self.mechanism(control, tower, cell.slot()))
    }

    /// The pads of a tower that end the game.
    pub fn ends_in(self, tower: &Tower) -> impl Iterator<Item = Position> {
        let is_the_end =
            move |cell| self.mechanism_of(tower.number, cell).is_some_and(|pad| pad.action == Some(Action::End));
        tower.map.cells().filter(move |(_, cell)| is_the_end(*cell)).map(|(position, _)| position)
    }

    /// Where a pad of `tower` that enters or leaves a tower leads. `None` if that is no tower.
    pub fn arrival(&self, tower: usize, mechanism: &Mechanism) -> Option<Arrival> {
        let parameter = usize::from(mechanism.parameter);
        let by_way = |way: Way| {
            let offsets = QuestTable::Entrances.offsets(self.layout, tower, way as usize)?;
            let [x, y, x2, y2, floor] = std::array::from_fn(|value| self.file[offsets[value]]);
            Some((way.destination(tower), floor, [x, y, x2, y2]))
        };
        let is_in_the_table = |offset: usize| offset + PAIR_BYTES <= self.edition().towers().len() * PAIR_BYTES;
        let (tower, floor, [x, y, x2, y2]) = match mechanism.action? {
            Action::Enter | Action::EnterTogether if self.edition().has_towers_in_a_row() => {
                by_way(*[Way::Back, Way::Onward].get(parameter)?)?
            }
            Action::Enter if is_in_the_table(parameter) => {
                (parameter / PAIR_BYTES, 0, self.bytes(Resource::Entrances, parameter)?)
            }
            // An odd parameter swaps the two players' cells.
            Action::EnterTogether if is_in_the_table(parameter / 2 * PAIR_BYTES) => {
                let mut cells: [u8; PAIR_BYTES] = self.bytes(Resource::Entrances, parameter / 2 * PAIR_BYTES)?;
                cells.rotate_left(parameter % 2 * 2);
                (parameter / 2, 0, cells)
            }
            Action::Leave | Action::LeaveTogether => by_way(Way::Out)?,
            _ => return None,
        };
        Some(Arrival { tower, cells: [Position { floor, x, y }, Position { floor, x: x2, y: y2 }] })
    }

    /// The x and y of a cell that the code names.
    pub fn fixed_cell(&self, resource: Resource) -> Option<[u16; 2]> {
        let [a, b, c, d] = self.bytes(resource, 0)?;
        Some([[a, b], [c, d]].map(u16::from_be_bytes))
    }

    /// What putting this object in its socket does in a tower.
    pub fn socket_use(&self, tower: usize, object: u8) -> SocketUse {
        use Resource::*;
        let gem = |gem: Gem| {
            let offsets = QuestTable::Gems.offsets(self.layout, tower, gem as usize).unwrap_or_default();
            let [x, y, x2, y2] = std::array::from_fn(|value| offsets.get(value).map_or(0, |at| self.file[*at]));
            SocketUse::Moves([[x, y], [x2, y2]])
        };
        let is_extended = self.edition().has_towers_in_a_row();
        match object % 8 {
            4 | 6 => SocketUse::Vanishes,
            5 => gem(Gem::Bluish),
            7 => gem(Gem::Tan),
            _ if tower + 1 < self.edition().towers().len() => {
                if is_extended {
                    SocketUse::OpensDoorToTheEast
                } else {
                    SocketUse::Clears(&[])
                }
            }
            0 => SocketUse::Clears(&[SerpentCrystalCell]),
            1 => SocketUse::Clears(&[ChaosCrystalCell]),
            2 if is_extended => SocketUse::Clears(&[DragonCrystalCell]),
            2 => SocketUse::Clears(&[DragonCrystalCell, SecondDragonCrystalCell]),
            _ if is_extended => SocketUse::Clears(&[MoonCrystalCell]),
            _ => SocketUse::Clears(&[MoonCrystalCell, SecondMoonCrystalCell]),
        }
    }

    /// The champions of retail's quick start, with the x and y at which they start on their leader's floor.
    pub fn quick_start(&self) -> Option<([usize; 4], [u8; 2])> {
        let [x, y] = QUICK_START_CELL.map(|offset| self.bytes(Resource::Start, offset).map(|[byte]| byte));
        let members = self.bytes(Resource::Start, QUICK_START_MEMBERS)?.map(|member| usize::from(member % 16));
        Some((members, [x?, y?]))
    }

    /// Where each player's party starts when it is transferred to the Extended Levels.
    pub fn transfer_cells(&self) -> Option<[Position; 2]> {
        let [floor] = self.bytes(Resource::Start, TRANSFER_FLOOR)?;
        let [one, other] =
            TRANSFER_CELLS.map(|offset| self.bytes(Resource::Start, offset).map(|[x, y]| Position { floor, x, y }));
        Some([one?, other?])
    }

    /// The object that retail's Entropy drops.
    pub fn entropy_drop(&self) -> u8 {
        self.bytes(Resource::EntropyDrop, 0).map_or(CHROMATIC_KEY, |[_, _, _, object]| object)
    }
}

impl Mechanism {
    pub fn from_bytes(control: Control, slot: usize, bytes: [u8; ACTION_BYTES], edition: Edition) -> Self {
        let [code, parameter, x, y] = bytes;
        let action = control.action(code, edition).map(|(action, _)| action);
        Self { control, slot, code, action, parameter, x, y }
    }

    /// The cell that the record names, for a party on `floor`. `None` if the action has no use for one.
    pub fn target(&self, floor: u8) -> Option<Position> {
        let Self { parameter, x, y, .. } = *self;
        match self.action? {
            Action::Teleport | Action::SilentTeleport => Some(Position { floor: parameter, x, y }),
            action => action.has_a_target().then_some(Position { floor, x, y }),
        }
    }
}
