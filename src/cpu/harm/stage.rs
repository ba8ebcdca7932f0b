//! A copy's code with its sound and drawing stubbed out, ready to play scenes.

use super::memory::Places;
use super::rule::Rule;
use crate::classic::harm::{Call, Dropped, NONE, Returned, Scene, Target};
use crate::cpu::bus::Bus;
use crate::cpu::engine::{Run, junk_registers, on_the_core, set_word};
use crate::cpu::machine::{Machine, Registers};
use crate::cpu::{Engine, Fault};
use crate::game::{Game, Monster, Unavailable};
use crate::release::{CHAMPIONS, HarmSymbol, Item, Layout, Resource, Symbol, practice_offset};
use crate::seed::SplitMix;

const RTS: [u8; 2] = [0x4E, 0x75];
/// The offset of the log of dropped objects. It follows the map, and the word that marks the map as free of objects.
const DROP_LOG: u32 = 0x1000;
/// More than any one call drops.
const MOST_DROPS: u32 = 16;

const PRACTICE_BYTES: usize = 32 * CHAMPIONS;

const A1: usize = 9;
const A4: usize = 12;
const A5: usize = 13;
const A6: usize = 14;

#[derive(Clone, Debug)]
pub struct Stage {
    pub(super) machine: Machine,
    pub(super) layout: Layout,
    places: Places,
    guard: u32,
}

/// Code that replaces the routine that drops an object. It appends d5 to a list whose end pointer is at `log`.
fn drop_logger(log: u32) -> Vec<u8> {
    let log = log.to_be_bytes();
    // movea.l LOG,a0; move.l d5,(a0)+; move.l a0,LOG; rts
    [&[0x20, 0x79][..], &log, &[0x20, 0xC5, 0x23, 0xC8], &log, &RTS].concat()
}

/// The address from which the code reads the first champion's spell practice; `None` if outside memory.
fn practice_address(bus: &mut Bus, layout: &Layout, first_record: u32) -> Option<u32> {
    /// Retail loads an offset from the record with `movea.l`; other editions load the address with `lea`.
    const MOVEA: [u8; 2] = [0x22, 0x7C];
    let instruction = layout.harm(HarmSymbol::FindPractice)?;
    let operand = u32::from_be_bytes(bus.load(instruction + 2));
    let address = if bus.load(instruction) == MOVEA { operand.checked_add(first_record)? } else { operand };
    Some(address).filter(|address| *address as usize + PRACTICE_BYTES <= bus.ram().len())
}

impl Stage {
    /// Loads a copy, or a save's game. The copy may still lack the routines for some rules.
    pub(super) fn load(game: &Game) -> Result<Self, Unavailable> {
        let Engine { mut machine, layout, .. } = Engine::load(game)?;
        let label = |symbol| layout.symbol(symbol).ok_or_else(|| game.lacks(Item::Label(symbol)));
        let harm = |symbol| layout.harm(symbol).ok_or_else(|| game.lacks(Item::Harm(symbol)));
        let address = |offset| layout.address(offset).expect("a loaded game holds its champions");
        let champions: [[u32; 2]; CHAMPIONS] =
            std::array::from_fn(|index| layout.champion(index).map(|place| address(place.start)));
        // A fallback address. When it is used, only the rules that do not read spell practice are checked.
        let usual_practice = champions[0][0] + practice_offset(game.edition()) as u32;
        let places = Places {
            edition: game.edition(),
            champions,
            practice: practice_address(&mut machine.bus, &layout, champions[0][0]).unwrap_or(usual_practice),
            generator: label(Symbol::Generator)?,
            die: harm(HarmSymbol::Die)?,
            party: harm(HarmSymbol::Party)?,
            monsters: label(Symbol::LiveMonsters)?,
            map: machine.spare_memory(),
        };
        let guard = label(Symbol::Guard)?;

        let bus = &mut machine.bus;
        places.prepare(bus);
        let drawing = HarmSymbol::all().filter(|symbol| matches!(symbol, HarmSymbol::Drawing(_)));
        for routine in drawing.filter_map(|symbol| layout.harm(symbol)).chain(layout.symbol(Symbol::Sound)) {
            bus.store(routine, &RTS);
        }
        if let Some(routine) = layout.harm(HarmSymbol::DropObject) {
            let log = places.map + DROP_LOG;
            bus.store(routine, &drop_logger(log));
            bus.store(log, &(log + 4).to_be_bytes());
            places.forget_hit_marks(bus);
        }
        bus.keep();
        Ok(Self { machine, layout, places, guard })
    }

    /// Loads a copy, and fails unless it has everything that a fight needs.
    pub fn for_fights(game: &Game) -> Result<Self, Unavailable> {
        let stage = Self::load(game)?;
        stage.lacks(Rule::Fight).map_or(Ok(stage), |item| Err(game.lacks(item)))
    }

    /// An item that the rule's cases need and the copy lacks, if any.
    pub(super) fn lacks(&self, rule: Rule) -> Option<Item> {
        let has_tower = [Resource::MonsterCounts, Resource::Monsters].map(|table| self.layout.table(table).is_some());
        if rule == Rule::Spawn && has_tower.contains(&false) {
            return Some(Item::Table(Resource::Monsters));
        }
        let mut needs = rule.needs();
        // Report the tick routine first: it best explains why a copy cannot run fights.
        needs.sort_by_key(|symbol| *symbol != HarmSymbol::Tick);
        needs.into_iter().find(|symbol| self.layout.harm(*symbol).is_none()).map(Item::Harm)
    }

    /// Runs the tick routine on the core until one side is dead or `limit` is reached. Returns the number of ticks.
    pub fn ticks(&mut self, scene: &mut Scene, limit: u16) -> Result<u16, Fault> {
        self.play(scene, Call::Ticks { limit }, on_the_core(&mut ())).map(|[ticks, _]| ticks)
    }

    /// Runs a call on `scene`, updates `scene` with the result, and then restores the memory.
    pub(super) fn play<E>(&mut self, scene: &mut Scene, call: Call, mut run: impl Run<E>) -> Result<Returned, E> {
        let in_flight = if let Call::Impact { index, .. } = call { Some(index) } else { None };
        self.places.write(scene, in_flight, &mut self.machine.bus);
        let returned = self.call(scene, call, &mut run);
        self.places.read(scene, &mut self.machine.bus);
        self.read_drops(scene);
        self.machine.bus.undo();
        returned
    }

    fn read_drops(&mut self, scene: &mut Scene) {
        let bus = &mut self.machine.bus;
        let log = self.places.map + DROP_LOG;
        let end = u32::from_be_bytes(bus.load(log));
        for entry in (log + 4..end).step_by(4).take(MOST_DROPS as usize) {
            let [_, count, _, object] = bus.load(entry);
            scene.drops.push(Dropped { object, count });
        }
    }

    fn call<E>(&mut self, scene: &mut Scene, call: Call, run: &mut impl Run<E>) -> Result<Returned, E> {
        let registers = self.registers(scene, call);
        if let Call::Spawn { position, level, form } = call {
            self.pack(Monster {
                type_and_floor: position.floor + 1,
                x: position.x,
                y: position.y,
                level,
                form,
                team: NONE,
            });
        }
        let Self { machine, layout, places, guard } = self;
        let mut enter = |machine: &mut Machine, routine| {
            run(machine, layout.harm(routine).expect("a rule is run only where its routines are known"), &registers)
        };
        let routine = match call {
            Call::Dice => {
                let byte = enter(machine, HarmSymbol::RandomByte)?[0];
                let die_less_one = enter(machine, HarmSymbol::RollDie)?[0];
                return Ok([byte as u16, (die_less_one as u16).wrapping_add(1)]);
            }
            Call::Pick { .. } => {
                let victim = enter(machine, HarmSymbol::Pick)?[1];
                return Ok([victim as u16, (machine.bus.load(*guard) != [0, 0]).into()]);
            }
            Call::Quality { .. } => {
                let cost = enter(machine, HarmSymbol::Cost)?[0];
                return Ok([cost as u16, (enter(machine, HarmSymbol::Quality)?[7] as u8).into()]);
            }
            Call::Ticks { limit } => {
                let mut ticks = 0;
                while ticks < limit && scene.winner().is_none() {
                    places.make_tick_due(&mut machine.bus);
                    enter(machine, HarmSymbol::Tick)?;
                    places.read_sides(scene, &mut machine.bus);
                    ticks += 1;
                }
                return Ok([ticks, 0]);
            }
            Call::Spawn { .. } => HarmSymbol::Spawn,
            Call::MonsterBlow { .. } => HarmSymbol::MonsterBlow,
            Call::MemberTick { .. } => HarmSymbol::MemberAction,
            Call::Wound { .. } => HarmSymbol::Wound,
            Call::Shoot { .. } => HarmSymbol::Shoot,
            Call::Impact { .. } => HarmSymbol::Impact,
            Call::Cast { .. } => HarmSymbol::Cast,
            Call::MonsterCast { .. } => HarmSymbol::MonsterCast,
            Call::LevelUp { .. } => HarmSymbol::LevelUp,
        };
        enter(machine, routine).map(|_| Returned::default())
    }

    /// Makes this monster the only one of tower 0.
    fn pack(&mut self, monster: Monster) {
        let start = |table| self.layout.table(table).and_then(|table| self.layout.address(table.start));
        if let (Some(counts), Some(monsters)) = (start(Resource::MonsterCounts), start(Resource::Monsters)) {
            self.machine.bus.store(counts, &[0, 0]);
            self.machine.bus.store(monsters, &monster.to_bytes());
        }
    }

    /// The initial registers for a call. Those that are not arguments hold junk, to expose any code that reads them.
    fn registers(&self, scene: &Scene, call: Call) -> Registers {
        let places = &self.places;
        let mut registers = junk_registers(&mut SplitMix::derive(&[scene.dice.die.0.into()]));
        registers[A1] = places.player(0);
        registers[A5] = places.player(0);
        registers[A6] = places.map;
        let record = |id: u8| places.champions[usize::from(id)][0];
        // The actor's record, and the words of some data registers.
        let (actor, words): (u32, &[(usize, u16)]) = match call {
            Call::Dice | Call::Spawn { .. } | Call::Ticks { .. } => (registers[A4], &[]),
            Call::Pick { facing, coin } => (registers[A4], &[(0, facing.into()), (2, coin.into())]),
            Call::MonsterBlow { index, cell } => (places.monster(index), &[(0, Places::cell(cell)), (4, 0)]),
            Call::MemberTick { slot } => {
                let id = scene.players[0].active(slot).expect("only an active member is given its turn");
                (record(id), &[(3, id.into()), (7, slot as u16)])
            }
            Call::Wound { target: Target::Champion(id), damage } => (registers[A4], &[(0, id.into()), (5, damage)]),
            Call::Wound { target: Target::Monster(index), damage } => {
                (registers[A4], &[(0, (CHAMPIONS + index) as u16), (5, damage)])
            }
            Call::Shoot { id } => (record(id), &[(3, id.into())]),
            Call::Impact { index, cell } => {
                (places.monster(index), &[(0, Places::cell(cell)), (2, Places::cell(scene.monsters[index].position))])
            }
            Call::Quality { id } | Call::Cast { id } => (record(id), &[]),
            Call::MonsterCast { index } => (places.monster(index), &[]),
            Call::LevelUp { id } => (record(id), &[(0, id.into())]),
        };
        registers[A4] = actor;
        for (register, word) in words {
            set_word(&mut registers[*register], *word);
        }
        registers
    }
}
