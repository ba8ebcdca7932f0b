//! Writes a scene into a copy's memory, and reads it back.

use crate::classic::Generator;
use crate::classic::harm::{Creature, Die, NONE, Player, SIDE, Scene};
use crate::cpu::bus::Bus;
use crate::game::Champion;
use crate::game::world::{Position, live, player_record as record};
use crate::release::{CHAMPIONS, Edition, LIVE_MONSTER_BYTES, MONSTER_SLOTS};

/// Offsets of the variables stored after the current tower's number.
mod party {
    pub const FRAMES_TO_TICK: u32 = 0x0A;
    pub const COOLDOWN_CLOCK: u32 = 0x0F;
    pub const CREDIT: u32 = 0x10;
    /// Each floor's width, then its height, then where its cells start.
    pub const FLOORS: u32 = 0x12;
    /// The current floor's width and height, a spare word, where its cells start, and then the map's address.
    pub const PRESENT_FLOOR: u32 = 0x42;
}

/// Offsets in a player's record that wych never reads from a save.
mod player {
    pub const MODE: usize = 0x00;
    pub const PAGE: usize = 0x15;
    pub const TALKING_TO: usize = 0x35;
    pub const GUARDS: usize = 0x3C;
    /// The menu being shown, and then the timers of overlays on the view. A negative value means off.
    pub const MENU: usize = 0x42;
    pub const TIMERS: std::ops::Range<usize> = 0x5A..0x62;
    pub const BYTES: usize = 0x62;
}

pub const FLOORS: u8 = 8;

/// Offsets, from the first live monster, of the data stored after the monsters.
const TEAMS: u32 = 0x812;
const HIT_MARKS: u32 = 0x978;
/// A byte of a live record that the game never reads.
const TAG: usize = 0xE;

/// Values in a cell's second byte.
const IS_OCCUPIED: u8 = 0x80;
const FORBIDS_MAGIC: u8 = 6;

/// The addresses of a scene's parts in the copy's memory.
#[derive(Clone, Debug)]
pub struct Places {
    pub edition: Edition,
    /// The addresses of each champion's record and pockets.
    pub champions: [[u32; 2]; CHAMPIONS],
    pub practice: u32,
    pub generator: u32,
    pub die: u32,
    pub party: u32,
    pub monsters: u32,
    pub map: u32,
}

impl Places {
    pub fn player(&self, number: usize) -> u32 {
        self.party + record::PLAYERS[number] as u32
    }

    pub fn monster(&self, index: usize) -> u32 {
        self.monsters + (LIVE_MONSTER_BYTES * index) as u32
    }

    /// A cell's byte offset from the start of the map.
    pub fn cell(position: Position) -> u16 {
        let row = u16::from(SIDE) * u16::from(position.floor) + u16::from(position.y);
        2 * (u16::from(SIDE) * row + u16::from(position.x))
    }

    /// Writes what is the same in every scene: tower 0, with floors of empty cells, and no monster.
    pub fn prepare(&self, bus: &mut Bus) {
        let start = |floor| Self::cell(Position { floor, x: 0, y: 0 }).to_be_bytes();
        let starts: Vec<u8> = (0..FLOORS).flat_map(start).collect();
        bus.store(self.party, &[0, 0]);
        bus.store(self.party + party::FLOORS, &[&[SIDE; 16], &starts[..]].concat());
        bus.store(self.party + party::PRESENT_FLOOR, &[[0, SIDE, 0, SIDE], [0; 4], self.map.to_be_bytes()].concat());
        bus.store(self.monsters, &[NONE; MONSTER_SLOTS * LIVE_MONSTER_BYTES]);
    }

    /// Writes a scene, with the first player's floor as the current floor. `in_flight` is the index of a projectile
    /// that does not mark its cell as occupied.
    pub fn write(&self, scene: &Scene, in_flight: Option<usize>, bus: &mut Bus) {
        for (champion, [record, pockets]) in scene.champions.iter().zip(self.champions) {
            let bytes = champion.to_bytes(self.edition);
            let (own, carried) = bytes.split_at(bytes.len() - size_of_val(&champion.pockets));
            bus.store(record, own);
            bus.store(pockets, carried);
        }
        bus.store(self.practice, scene.practice.as_flattened());
        bus.store(self.generator, &[scene.dice.rng.state()]);
        bus.store(self.die, &scene.dice.die.0.to_be_bytes());
        bus.store(self.party + record::IS_ALONE as u32, &[if scene.has_one_player { 0xFF } else { 0 }; 2]);
        bus.store(self.party + record::RINGS as u32, &scene.rings);
        bus.store(self.party + party::COOLDOWN_CLOCK, &[scene.cooldown_clock, scene.credit]);
        for (number, player) in scene.players.iter().enumerate() {
            bus.store(self.player(number), &player_bytes(player));
        }
        bus.store(self.monsters + TEAMS - 2, &[0, 0]);
        bus.store(self.monsters + TEAMS, &scene.team);
        bus.store(self.monsters - 2, &(scene.monsters.len() as u16).wrapping_sub(1).to_be_bytes());
        for (index, monster) in scene.monsters.iter().enumerate() {
            bus.store(self.monster(index), &monster_bytes(monster));
        }
        let first_cell = Self::cell(Position { x: 0, y: 0, ..scene.players[0].position });
        bus.store(self.party + party::PRESENT_FLOOR + 6, &first_cell.to_be_bytes());
        self.mark_cells(scene, in_flight, bus);
    }

    fn mark_cells(&self, scene: &Scene, in_flight: Option<usize>, bus: &mut Bus) {
        let monsters = scene.monsters.iter().enumerate().filter(|(index, _)| Some(*index) != in_flight);
        let champions = scene.champions.iter().filter_map(Champion::standing_place).filter(|(tower, _)| *tower == 0);
        let cells = monsters
            .map(|(_, monster)| monster.position)
            .chain(champions.map(|(_, position)| position))
            .chain(scene.players.map(|player| player.position));
        for cell in cells.filter(|cell| cell.x < SIDE) {
            let terrain = if scene.forbids_magic && cell == scene.players[0].position { FORBIDS_MAGIC } else { 0 };
            bus.store(self.map + u32::from(Self::cell(cell)), &[0, IS_OCCUPIED | terrain]);
        }
    }

    /// Clears the list of hit marks, which only the tick routine would shorten.
    pub fn forget_hit_marks(&self, bus: &mut Bus) {
        bus.store(self.monsters + HIT_MARKS, &[0, 0]);
    }

    /// Clears the frame counter, so that the next call of the tick routine runs a tick.
    pub fn make_tick_due(&self, bus: &mut Bus) {
        bus.store(self.party + party::FRAMES_TO_TICK, &[0, 0]);
    }

    /// Reads everything that can change back into `scene`, except dropped objects.
    pub fn read(&self, scene: &mut Scene, bus: &mut Bus) {
        let own_bytes = self.edition.record_bytes() - if self.edition.has_pocket_table() { 0 } else { 16 };
        for (champion, [record, pockets]) in scene.champions.iter_mut().zip(self.champions) {
            let mut bytes: [u8; 64] = bus.load(record);
            bytes[own_bytes..][..16].copy_from_slice(&bus.load::<16>(pockets));
            *champion = Champion::from_bytes(&bytes, self.edition).expect("no record has over 64 bytes");
        }
        scene.practice = std::array::from_fn(|champion| bus.load(self.practice + 32 * champion as u32));
        scene.dice.rng = Generator::new(u8::from_be_bytes(bus.load(self.generator)));
        scene.dice.die = Die(u16::from_be_bytes(bus.load(self.die)));
        scene.rings = bus.load(self.party + record::RINGS as u32);
        [scene.cooldown_clock] = bus.load(self.party + party::COOLDOWN_CLOCK);
        [scene.credit] = bus.load(self.party + party::CREDIT);
        scene.team = bus.load(self.monsters + TEAMS);
        self.read_sides(scene, bus);
    }

    /// Reads the players and the monsters, which is enough to tell whether a fight is over.
    pub fn read_sides(&self, scene: &mut Scene, bus: &mut Bus) {
        scene.players = [0, 1].map(|number| player_from(&bus.load(self.player(number))));
        let count = u16::from_be_bytes(bus.load(self.monsters - 2)).wrapping_add(1);
        scene.monsters.clear();
        scene
            .monsters
            .extend((0..MONSTER_SLOTS.min(count.into())).map(|index| monster_from(&bus.load(self.monster(index)))));
    }
}

/// Encodes a player's record. Several of its fields are words, of which only the low byte is ever set.
fn player_bytes(from: &Player) -> [u8; player::BYTES] {
    let mut bytes = [0; player::BYTES];
    bytes[player::MODE] = from.mode;
    bytes[player::PAGE] = from.page;
    bytes[player::GUARDS] = from.guards;
    bytes[record::LEADER + 1] = from.leader;
    bytes[record::X + 1] = from.position.x;
    bytes[record::Y + 1] = from.position.y;
    bytes[record::FLOOR + 1] = from.position.floor;
    bytes[record::FACING + 1] = from.facing;
    bytes[record::MEMBERS..][..record::PLACES].copy_from_slice(&from.roster);
    bytes[record::FORMATION..][..record::PLACES].copy_from_slice(&from.places);
    bytes[player::TALKING_TO] = NONE;
    bytes[player::MENU..][..2].fill(NONE);
    bytes[player::TIMERS].fill(NONE);
    bytes
}

fn player_from(bytes: &[u8; player::BYTES]) -> Player {
    Player {
        mode: bytes[player::MODE],
        leader: bytes[record::LEADER + 1],
        page: bytes[player::PAGE],
        roster: std::array::from_fn(|slot| bytes[record::MEMBERS + slot]),
        places: std::array::from_fn(|place| bytes[record::FORMATION + place]),
        position: Position { floor: bytes[record::FLOOR + 1], x: bytes[record::X + 1], y: bytes[record::Y + 1] },
        facing: bytes[record::FACING + 1],
        guards: bytes[player::GUARDS],
    }
}

fn monster_bytes(from: &Creature) -> [u8; LIVE_MONSTER_BYTES] {
    let mut bytes = [NONE; LIVE_MONSTER_BYTES];
    bytes[live::X] = from.position.x;
    bytes[live::Y] = from.position.y;
    bytes[live::FLOOR] = from.position.floor;
    bytes[live::FACING] = from.facing;
    bytes[live::TIMER] = from.speed;
    bytes[live::STATE] = from.pose;
    bytes[live::LEVEL] = from.level;
    bytes[live::CASTING_LEVEL] = from.spell_level;
    bytes[live::HP..][..2].copy_from_slice(&from.hp.to_be_bytes());
    bytes[live::TYPE] = from.kind;
    bytes[live::FORM] = from.form;
    bytes[live::HELD] = from.owner;
    bytes[live::TEAM] = from.team;
    bytes[TAG] = from.tag;
    bytes
}

fn monster_from(bytes: &[u8; LIVE_MONSTER_BYTES]) -> Creature {
    Creature {
        position: Position { floor: bytes[live::FLOOR], x: bytes[live::X], y: bytes[live::Y] },
        facing: bytes[live::FACING],
        speed: bytes[live::TIMER],
        pose: bytes[live::STATE],
        level: bytes[live::LEVEL],
        spell_level: bytes[live::CASTING_LEVEL],
        hp: u16::from_be_bytes([bytes[live::HP], bytes[live::HP + 1]]),
        kind: bytes[live::TYPE],
        form: bytes[live::FORM],
        owner: bytes[live::HELD],
        team: bytes[live::TEAM],
        tag: bytes[TAG],
    }
}
