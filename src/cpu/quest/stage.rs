//! A copy's code with its sound and drawing stubbed out, ready to play one move.

use super::cases::{Move, USED_BYTES};
use crate::cpu::bus::Bus;
use crate::cpu::engine::{junk_registers, set_word};
use crate::cpu::machine::{Machine, Observer};
use crate::cpu::{Engine, Fault};
use crate::game::quest::Quest;
use crate::game::world::{Direction, ENTROPY, Map, Position, live, player_record as record};
use crate::game::{Game, Unavailable};
use crate::release::{HarmSymbol, Item, LIST_OFFSET, Layout, QuestSymbol, Resource, Symbol};
use crate::route::Play;
use crate::seed::SplitMix;

const RTS: [u8; 2] = [0x4E, 0x75];
/// `st`, which sets the byte at the address that follows.
const SET_BYTE: [u8; 2] = [0x50, 0xF9];
const A5: usize = 13;
const PIECE_BYTES: usize = 32;

/// The offsets, from the current tower's number, of a copy of its map's header, and of the variables for its floor.
const HEADER: u32 = 0x12;
const PRESENT_FLOOR: u32 = 0x42;

// Offsets in a player's record.
const COMMAND: usize = 0x0D;
const MENU: usize = 0x42;
const PLAYER_BYTES: usize = 0x62;
/// The command for a step forward, right, back and left.
const STEP_COMMANDS: [u8; 4] = [10, 13, 11, 12];

#[derive(Clone, Debug)]
pub struct Stage {
    pub machine: Machine,
    pub layout: Layout,
    /// The addresses of the routines for a step and a click.
    step: u32,
    click: u32,
    /// The addresses of the party's variables, of the first live monster, and of each tower.
    party: u32,
    monsters: u32,
    towers: Vec<u32>,
    /// The byte that is set in place of showing the game's end.
    end_flag: u32,
}

impl Stage {
    pub fn load(game: &Game) -> Result<Self, Unavailable> {
        Quest::of(game)?;
        let Engine { mut machine, layout, .. } = Engine::load(game)?;
        let routine = |symbol| layout.quest(symbol).ok_or_else(|| game.lacks(Item::Quest(symbol)));
        let (step, click, end) =
            (routine(QuestSymbol::Step)?, routine(QuestSymbol::Click)?, routine(QuestSymbol::End)?);
        let is_stubbed = |item: &Item| match item {
            Item::Quest(symbol) => matches!(symbol, QuestSymbol::LeaveTower | QuestSymbol::Drawing(_)),
            Item::Harm(symbol) => matches!(symbol, HarmSymbol::Spawn | HarmSymbol::Drawing(_)),
            _ => *item == Item::Label(Symbol::Sound),
        };
        if let Some(item) = game.executable().identity().not_found.iter().find(|item| is_stubbed(item)) {
            return Err(game.lacks(*item));
        }
        let party = layout.harm(HarmSymbol::Party).ok_or_else(|| game.lacks(Item::Harm(HarmSymbol::Party)))?;
        let monsters =
            layout.symbol(Symbol::LiveMonsters).ok_or_else(|| game.lacks(Item::Label(Symbol::LiveMonsters)))?;
        let all_towers = game.table_place(Resource::Towers)?;
        let address = |tower| layout.address(layout.tower_table(Resource::Towers, tower)?.start);
        let towers = Vec::from_iter((0..layout.edition().towers().len()).filter_map(address));

        let end_flag = machine.spare_memory();
        let bus = &mut machine.bus;
        let of_quest = QuestSymbol::all().filter(|it| is_stubbed(&Item::Quest(*it))).map(|it| layout.quest(it));
        let of_harm = HarmSymbol::all().filter(|it| is_stubbed(&Item::Harm(*it))).map(|it| layout.harm(it));
        of_quest
            .chain(of_harm)
            .chain([layout.symbol(Symbol::Sound)])
            .flatten()
            .for_each(|routine| bus.store(routine, &RTS));
        bus.store(end, &[&SET_BYTE[..], &end_flag.to_be_bytes(), &RTS].concat());
        towers.first().into_iter().for_each(|first| bus.store(*first, &vec![0; all_towers.len()]));
        bus.keep();
        Ok(Self { machine, layout, step, click, party, monsters, towers, end_flag })
    }

    /// Makes one move with the quest's tables of `file`, and then restores the memory.
    pub fn play(
        &mut self,
        file: &[u8],
        before: &Play,
        made: Move,
        observer: &mut impl Observer,
    ) -> Result<Play, Fault> {
        let turns = if let Move::Step(turns) = made { turns } else { 0 };
        self.write(file, before, turns);
        let mut registers = junk_registers(&mut SplitMix::derive(&[before.party.x.into(), before.party.y.into()]));
        registers[A5] = self.player(0);
        set_word(&mut registers[0], turns.into());
        let entry = if matches!(made, Move::Click) { self.click } else { self.step };
        let after = self.machine.call(entry, &registers, observer).map(|_| self.read(before));
        self.machine.bus.undo();
        after
    }

    fn player(&self, number: usize) -> u32 {
        self.party + record::PLAYERS[number] as u32
    }

    fn write(&mut self, file: &[u8], play: &Play, turns: u8) {
        let players = [self.player(0), self.player(1)];
        let bus = &mut self.machine.bus;
        let tables = self.layout.tables().filter(|(resource, _)| resource.is_of_the_quest());
        for (address, table) in tables.filter_map(|(_, table)| Some((self.layout.address(table.start)?, table))) {
            // A case changes few records, and each byte that is stored must be undone again.
            for (piece, address) in file[table].chunks(PIECE_BYTES).zip((address..).step_by(PIECE_BYTES)) {
                if !bus.ram()[address as usize..].starts_with(piece) {
                    bus.store(address, piece);
                }
            }
        }
        for (map, address) in play.maps.iter().zip(&self.towers) {
            bus.store(*address, &map.to_bytes()[..USED_BYTES]);
        }

        let map = &play.maps[play.tower];
        let [width, height] = map.size_of(play.party.floor);
        let start = map.unchecked_index(play.party.floor, [0, 0]) as u16;
        let cells = self.towers[play.tower] + Map::HEADER_BYTES as u32;
        let is_alone = if play.other.is_none() { u8::MAX } else { 0 };
        bus.store(self.party, &[0, play.tower as u8, is_alone, is_alone]);
        bus.store(self.party + HEADER, &map.to_bytes()[..Map::HEADER_BYTES]);
        bus.store(
            self.party + PRESENT_FLOOR,
            &[&[0, width, 0, height, 0, 0][..], &start.to_be_bytes(), &cells.to_be_bytes()].concat(),
        );

        let mut own = player_bytes(Some(play.party));
        own[COMMAND] = STEP_COMMANDS[usize::from(turns)];
        own[record::FACING + 1] = play.facing.map_or(0, |facing| facing as u8);
        (own[record::HELD + 1], own[record::HELD_COUNT + 1]) = play.held;
        bus.store(players[0], &own);
        bus.store(players[1], &player_bytes(play.other));

        // The list is empty, but the Chaos Crystal reads its first record. Half of the others differ in their form alone.
        let is_another_form = !play.is_entropy_hidden && play.party.x.is_multiple_of(2);
        bus.store(
            self.monsters - 2,
            &[u8::MAX, u8::MAX, if play.is_entropy_hidden || is_another_form { 0x81 } else { 1 }],
        );
        bus.store(self.monsters + live::FORM as u32, &[ENTROPY + u8::from(is_another_form)]);
    }

    fn read(&mut self, before: &Play) -> Play {
        let [own, other] = [0, 1].map(|number| self.player(number));
        let bus = &mut self.machine.bus;
        let map = |address: &u32| Map::from_bytes(&bus.ram()[*address as usize..][..LIST_OFFSET]);
        let maps = self.towers.iter().map(map).collect();
        let [x, form] = [live::X, live::FORM].map(|field| bus.load::<1>(self.monsters + field as u32)[0]);
        Play {
            maps,
            tower: u16::from_be_bytes(bus.load(self.party)).into(),
            party: position(bus, own),
            facing: Direction::ALL.get(usize::from(word(bus, own, record::FACING))).copied(),
            other: before.other.map(|_| position(bus, other)),
            held: (word(bus, own, record::HELD), word(bus, own, record::HELD_COUNT)),
            is_entropy_hidden: x >= 0x80 && form == ENTROPY,
            has_ended: bus.load(self.end_flag) != [0],
        }
    }
}

/// A player with no champions, since those only get drawn, healed or revived.
fn player_bytes(position: Option<Position>) -> [u8; PLAYER_BYTES] {
    let mut bytes = [0; PLAYER_BYTES];
    let Position { floor, x, y } = position.unwrap_or(Position { floor: u8::MAX, x: u8::MAX, y: u8::MAX });
    (bytes[record::FLOOR + 1], bytes[record::X + 1], bytes[record::Y + 1]) = (floor, x, y);
    bytes[record::MEMBERS..][..record::PLACES].fill(u8::MAX);
    bytes[MENU..][..2].fill(u8::MAX);
    bytes
}

/// A word of a player's record. One that does not fit a byte becomes 255, which no case expects.
fn word(bus: &mut Bus, player: u32, field: usize) -> u8 {
    u16::from_be_bytes(bus.load(player + field as u32)).try_into().unwrap_or(u8::MAX)
}

fn position(bus: &mut Bus, player: u32) -> Position {
    let [floor, x, y] = [record::FLOOR, record::X, record::Y].map(|field| word(bus, player, field));
    Position { floor, x, y }
}
