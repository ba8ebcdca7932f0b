//! Small random towers, with a party about to step or click.

use crate::game::objects::{COMMON_KEYS, KEYS};
use crate::game::quest::{Action, Control, FIXED_CELLS, Quest, QuestTable};
use crate::game::world::{CELL_BYTES, Cell, CellKind, Direction, Map, Position};
use crate::release::{Edition, LIST_OFFSET, Layout};
use crate::route::Play;
use crate::seed::SplitMix;

const FLOORS: u8 = 3;
/// The largest width and height of a floor.
const SIDE: u8 = 7;
/// How many bytes at the start of a tower a case can set.
pub const USED_BYTES: usize = Map::HEADER_BYTES + CELL_BYTES * (FLOORS * SIDE * SIDE) as usize;

/// One family of cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suite {
    Step,
    Doors,
    Sockets,
    /// The action with this code.
    Action(Control, u8),
}

/// What the player does.
#[derive(Clone, Copy, Debug)]
pub enum Move {
    /// A step, whose direction is this many right turns from the party's facing.
    Step(u8),
    Click,
}

pub struct Case {
    pub before: Play,
    pub made: Move,
    /// The result under the native rules.
    pub after: Play,
}

impl Suite {
    pub fn all(edition: Edition) -> Vec<Self> {
        let of = |control: Control| control.actions(edition).map(move |(code, _)| Self::Action(control, code));
        [Self::Step, Self::Doors, Self::Sockets]
            .into_iter()
            .chain(of(Control::Switch))
            .chain(of(Control::Trigger))
            .collect()
    }

    /// The suite's group, and its name within the group.
    pub fn names(self, edition: Edition) -> [&'static str; 2] {
        match self {
            Self::Step => ["step", "walls, doors, occupants and stairs"],
            Self::Doors => ["door", "large and wooden doors, with any key"],
            Self::Sockets => ["socket", "each crystal and gem, put in and taken out"],
            Self::Action(control, code) => [control.name(), control.action(code, edition).map_or("", |(_, name)| name)],
        }
    }
}

/// Draws cases. Each rewrites the quest's tables in `file`, so the rules are proved for any tables that a mod has.
pub struct Generator<'a> {
    pub random: SplitMix,
    pub file: &'a mut [u8],
    pub layout: &'a Layout,
}

impl Generator<'_> {
    /// A case, or `None` if the one that was drawn leaves the map or does anything that wych does not model.
    pub fn case(&mut self, suite: Suite) -> Option<Case> {
        let mut before = self.state();
        let turns = match suite {
            Suite::Step | Suite::Action(Control::Trigger, _) => Some(self.below(4)),
            _ => None,
        };
        let way = Direction::from_code(before.facing? as u8 + turns.unwrap_or(0));
        self.prepare(suite, &mut before, way)?;
        let mut after = before.clone();
        let quest = Quest::in_file(self.file, self.layout);
        if let Some(turns) = turns { after.step(quest, turns) } else { after.click(quest) }.ok()?;
        Some(Case { before, made: turns.map_or(Move::Click, Move::Step), after })
    }

    fn below(&mut self, limit: u8) -> u8 {
        self.random.below(limit.into()) as u8
    }

    fn position(&mut self, map: &Map) -> Position {
        let floor = self.below(FLOORS);
        let [width, height] = map.size_of(floor);
        Position { floor, x: self.below(width), y: self.below(height) }
    }

    fn state(&mut self) -> Play {
        let edition = self.layout.edition();
        let towers = edition.towers().len() as u8;
        let has_small_details = self.random.one_in(2);
        let mut maps = Vec::from_iter((0..towers).map(|_| self.map(has_small_details)));
        // The crystals act only in the last tower.
        let tower = usize::from(if self.random.one_in(3) { towers - 1 } else { self.below(towers) });
        self.randomise_tables();
        let party = self.position(&maps[tower]);
        let other = self.random.one_in(3).then(|| self.position(&maps[tower])).filter(|other| *other != party);
        let own = Cell { detail: self.random.byte(), flags: self.random.byte() & !Cell::BASIC_KIND };
        let kind = [0, 0, 2, 2, 4, 5, 6][usize::from(self.below(7))];
        let detail = if kind == 4 { own.detail & 7 } else { own.detail };
        maps[tower].set_cell(party, Cell { detail, flags: own.flags | kind | Cell::IS_OCCUPIED });
        Play {
            maps,
            tower,
            party,
            facing: Some(Direction::from_code(self.random.byte())),
            other,
            held: (0, 0),
            is_entropy_hidden: !edition.has_towers_in_a_row() && self.random.one_in(2),
            has_ended: false,
        }
    }

    /// Stairs work only if they, and the cell at their far end, have a detail below 8.
    fn map(&mut self, has_small_details: bool) -> Map {
        let mut bytes = vec![0; LIST_OFFSET];
        let mut start = 0_u16;
        for floor in 0..usize::from(FLOORS) {
            let [width, height] = [(); 2].map(|()| SIDE - self.below(4));
            (bytes[floor], bytes[8 + floor]) = (width, height);
            bytes[0x10 + 2 * floor..][..2].copy_from_slice(&start.to_be_bytes());
            (bytes[0x20 + floor], bytes[0x28 + floor]) = (self.below(2), self.below(2));
            start += CELL_BYTES as u16 * u16::from(width * height);
        }
        for cell in bytes[Map::HEADER_BYTES..USED_BYTES].as_chunks_mut().0 {
            let [detail, flags, other_flags, ..] = self.random.draw().to_be_bytes();
            *cell = [if has_small_details { detail & 7 } else { detail }, flags & (other_flags | !Cell::IS_OCCUPIED)];
        }
        Map::from_bytes(&bytes)
    }

    fn randomise_tables(&mut self) {
        for place in FIXED_CELLS.into_iter().filter_map(|cell| self.layout.table(cell)) {
            self.file[place].fill(0);
        }
        for table in [QuestTable::Entrances, QuestTable::Gems, QuestTable::FixedCells] {
            let rows = (0..self.layout.edition().towers().len())
                .flat_map(|tower| (0..table.numbers()).map(move |row| (tower, row)));
            for offsets in rows.filter_map(|(tower, row)| table.offsets(self.layout, tower, row)) {
                for (offset, limit) in offsets.into_iter().zip([4, 4, 4, 4, FLOORS]) {
                    self.file[offset] = self.below(limit);
                }
            }
        }
    }

    /// Puts what the suite is about in front of the party.
    fn prepare(&mut self, suite: Suite, play: &mut Play, way: Direction) -> Option<()> {
        let ahead = play.party.wrapping_step(way);
        let Some(drawn) = play.maps[play.tower].cell(ahead) else {
            return matches!(suite, Suite::Step | Suite::Doors).then_some(());
        };
        let mut feature = |detail: u8| {
            let side = if self.random.one_in(8) { self.below(4) } else { way.opposite() as u8 };
            Cell { detail, flags: drawn.flags & (Cell::HAS_OBJECTS | Cell::IS_CONCEALED) | 0x81 | side << 4 }
        };
        let cell = match suite {
            // Fire burns whoever steps in, which is a rule of combat.
            Suite::Step if matches!(drawn.kind(), CellKind::Firepath | CellKind::Pad | CellKind::HiddenPad) => {
                return None;
            }
            Suite::Step => drawn,
            Suite::Doors if drawn.feature_side().is_some() => return None,
            Suite::Doors => {
                let kind = [2, 5, 5, drawn.flags & Cell::BASIC_KIND][usize::from(self.below(4))];
                let detail = if self.random.one_in(3) && kind == 5 { drawn.detail & 7 } else { drawn.detail };
                let door = Cell { detail, flags: drawn.flags & !Cell::BASIC_KIND | kind };
                let keys = [0, COMMON_KEYS, KEYS.start() + self.below(15), door.key().unwrap_or(COMMON_KEYS)];
                let key = keys[usize::from(self.below(4))];
                play.held = (key, if key == 0 { 0 } else { 1 + self.below(2) });
                door
            }
            Suite::Sockets => {
                let socket = feature(drawn.detail & 0xC0 | 3);
                let socket = Cell { detail: socket.detail | self.random.byte() & 0x3C, ..socket };
                let object = socket.socket_object()?;
                play.held = [(0, 0), (object, 1), (object, 1), (object ^ 1, 1)][usize::from(self.below(4))];
                socket
            }
            Suite::Action(Control::Switch, _) => feature(drawn.detail & 0x7C | 2),
            Suite::Action(Control::Trigger, _) => Cell { detail: drawn.detail | 2, flags: drawn.flags & 0x78 | 6 },
        };
        play.maps[play.tower].set_cell(ahead, cell);
        if let Suite::Action(control, code) = suite {
            self.write_record(control, code, cell.slot(), play)?;
        }
        Some(())
    }

    fn write_record(&mut self, control: Control, code: u8, slot: usize, play: &mut Play) -> Option<()> {
        let edition = self.layout.edition();
        let (action, _) = control.action(code, edition)?;
        let parameter = match action {
            Action::Enter | Action::EnterTogether if edition.has_towers_in_a_row() => self.below(2),
            Action::Enter => self.below(21),
            Action::EnterTogether => self.below(12),
            Action::Teleport | Action::SilentTeleport => self.below(FLOORS),
            Action::ToggleNextPad => self.below(4),
            _ => self.random.byte(),
        };
        let target = Position { x: self.below(SIDE), y: self.below(SIDE), ..play.party };
        let is_for_two = matches!(action, Action::EnterTogether | Action::LeaveTogether);
        if is_for_two && self.random.one_in(2) {
            play.other =
                Some(target).filter(|target| *target != play.party && play.maps[play.tower].cell(*target).is_some());
        }
        // The game looks for the other player on the party's floor alone.
        if is_for_two && play.maps[play.tower].cell(target).is_none() {
            return None;
        }
        let offsets = QuestTable::of(control).offsets(self.layout, play.tower, slot)?;
        offsets
            .into_iter()
            .zip([code, parameter, target.x, target.y])
            .for_each(|(offset, byte)| self.file[offset] = byte);
        Some(())
    }
}
