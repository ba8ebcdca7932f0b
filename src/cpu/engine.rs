//! Writes fighters into a copy's memory, calls the copy's routines, and reads the results.

use super::attack::Side;
use super::machine::{Fault, Machine, Observer, Registers};
use super::trace::{Step, Tracer};
use super::{Attack, Outcome};
use crate::game::fields::VITALITY;
use crate::game::{Champion, Fighter, Game, Unavailable};
use crate::release::{CHAMPIONS, Item, Layout, Site, Symbol, WORKING_ARMOUR};
use crate::seed::SplitMix;

const MONSTER_BYTES: u32 = 16;
const MONSTER_LEVEL: usize = 6;
/// The offset, in a player's record, of whom the player is talking to. A match there redraws the screen.
const TALKING_TO: u32 = 0x35;
const A4: usize = 12;

/// A copy's own code, ready to run. Every call starts from the same memory.
#[derive(Clone, Debug)]
pub struct Engine {
    pub(super) machine: Machine,
    pub(super) layout: Layout,
    pub(super) armour_step: Option<&'static Site>,
    vitality_offset: u32,
    armour: Result<u32, Unavailable>,
    combat: Result<Combat, Unavailable>,
}

/// Calls the routine at an address with the given registers, and returns the registers afterwards.
pub(super) trait Run<E>: FnMut(&mut Machine, u32, &Registers) -> Result<Registers, E> {}

impl<E, F: FnMut(&mut Machine, u32, &Registers) -> Result<Registers, E>> Run<E> for F {}

pub(super) fn on_the_core(observer: &mut impl Observer) -> impl Run<Fault> {
    move |machine: &mut Machine, entry: u32, registers: &Registers| machine.call(entry, registers, observer)
}

/// The addresses that a blow needs.
#[derive(Clone, Copy, Debug)]
struct Combat {
    resolve: u32,
    working: u32,
    monsters: u32,
    generator: u32,
    backstab: u32,
    guard: u32,
    double_damage: Option<u32>,
}

impl Engine {
    /// Loads a copy, or a save's game, at its run-time address.
    pub fn load(game: &Game) -> Result<Self, Unavailable> {
        let layout = game.executable().layout().clone();
        let (origin, image) = game.image()?;
        let variables_end = layout.symbols().map(|(symbol, address)| address + symbol.size()).max().unwrap_or(0);
        let machine = Machine::new(origin, image, variables_end);
        let address = |symbol: Symbol| layout.symbol(symbol).ok_or_else(|| game.lacks(Item::Label(symbol)));
        let edition = layout.edition();
        let combat = || {
            if !edition.has_known_attack() {
                return Err(Unavailable::EarlierAttack);
            }
            Ok(Combat {
                resolve: address(Symbol::Resolve)?,
                working: address(Symbol::Working)?,
                monsters: address(Symbol::LiveMonsters)?,
                generator: address(Symbol::Generator)?,
                backstab: address(Symbol::Backstab)?,
                guard: address(Symbol::Guard)?,
                double_damage: edition.has_double_damage().then(|| address(Symbol::DoubleDamage)).transpose()?,
            })
        };
        Ok(Self {
            machine: machine.ok_or(Unavailable::OutsideMemory)?,
            armour_step: game.executable().identity().patch_space().map(|space| &space.armour_step),
            vitality_offset: VITALITY.place(edition).start as u32,
            armour: address(Symbol::Armour),
            combat: combat(),
            layout,
        })
    }

    /// Runs `Calculate_CharacterArmourLevel`. The outer error means that the copy has no such routine.
    pub fn armour(&mut self, index: u8, champion: &Champion) -> Result<Result<u8, Fault>, Unavailable> {
        self.run_armour(index, champion, on_the_core(&mut ()))
    }

    /// Runs `Resolve_PhysicalAttack`. The outer error says what the copy lacks to run it.
    pub fn attack(&mut self, attack: &Attack) -> Result<Result<Outcome, Fault>, Unavailable> {
        self.run_attack(attack, on_the_core(&mut ()))
    }

    /// Each instruction of an attack, up to its return or its fault.
    pub fn trace(&mut self, attack: &Attack) -> Result<Vec<Step>, Unavailable> {
        let mut tracer = Tracer::new(self.layout.clone());
        _ = self.run_attack(attack, on_the_core(&mut tracer))?;
        Ok(tracer.steps)
    }

    pub(super) fn armour_entry(&self) -> Result<u32, Unavailable> {
        self.armour.clone()
    }

    pub(super) fn attack_entry(&self) -> Result<u32, Unavailable> {
        self.combat.clone().map(|combat| combat.resolve)
    }

    pub(super) fn run_armour<E>(
        &mut self,
        index: u8,
        champion: &Champion,
        mut call: impl Run<E>,
    ) -> Result<Result<u8, E>, Unavailable> {
        let entry = self.armour_entry()?;
        let mut registers = junk_registers(&mut SplitMix::derive(&[champion.stored_armour.into()]));
        set_word(&mut registers[0], index.into());
        registers[A4] = self.seat_champion(index, champion);
        let armour = call(&mut self.machine, entry, &registers).map(|registers| registers[3] as u8);
        self.machine.bus.undo();
        Ok(armour)
    }

    pub(super) fn run_attack<E>(
        &mut self,
        attack: &Attack,
        mut call: impl Run<E>,
    ) -> Result<Result<Outcome, E>, Unavailable> {
        let combat = self.combat.clone()?;
        // Fill everything that should not matter with junk, to expose any code that reads it.
        let mut junk = SplitMix::derive(&[attack.rng.into()]);
        let mut registers = junk_registers(&mut junk);
        let (attacker, attacker_vitality) = self.seat(&attack.attacker, Side::Attacker, None, &combat, &mut junk);
        let (defender, defender_vitality) =
            self.seat(&attack.defender, Side::Defender, Some(attacker), &combat, &mut junk);
        set_word(&mut registers[3], attacker);
        set_word(&mut registers[1], defender);
        self.set_variables(attack, &combat, &mut junk);

        let outcome = call(&mut self.machine, combat.resolve, &registers).map(|registers| {
            let bus = &mut self.machine.bus;
            let [damage, attack_score, defence_score] =
                [0, 2, 4].map(|offset| u16::from_be_bytes(bus.load(combat.working + offset)));
            // The game has no miss flag, but only a hit draws a third time. Setting the seed counts as one write.
            let has_landed = damage > 0 || bus.writes_to(combat.generator) > 3;
            let mut byte = |address| u8::from_be_bytes(bus.load(address));
            Outcome {
                attack_score,
                defence_score,
                armour: byte(combat.working + u32::from(WORKING_ARMOUR)),
                quality: has_landed.then_some(registers[2] as u16),
                damage,
                rng_after: byte(combat.generator),
                attacker_vitality: attacker_vitality.map(&mut byte),
                defender_vitality: defender_vitality.map(&mut byte),
            }
        });
        self.machine.bus.undo();
        Ok(outcome)
    }

    fn set_variables(&mut self, attack: &Attack, combat: &Combat, junk: &mut SplitMix) {
        let bus = &mut self.machine.bus;
        let word = |is_set: bool| [if is_set { 0xFF } else { 0 }; 2];
        bus.store(combat.working, &junk_bytes(junk)[..Symbol::Working.size() as usize]);
        bus.store(combat.generator, &[attack.rng]);
        bus.store(combat.backstab, &word(!attack.stance.backstab));
        bus.store(combat.guard, &word(attack.stance.guard));
        if let Some(address) = combat.double_damage {
            bus.store(address, &word(attack.stance.double_damage));
        }
        for player in [Symbol::Player1, Symbol::Player2].into_iter().filter_map(|player| self.layout.symbol(player)) {
            bus.store(player + TALKING_TO, &[0xFF]);
        }
    }

    /// Writes a fighter into memory. Returns the fighter's id and, for a champion, the address of its vitality.
    fn seat(
        &mut self,
        fighter: &Fighter,
        side: Side,
        taken: Option<u16>,
        combat: &Combat,
        junk: &mut SplitMix,
    ) -> (u16, Option<u32>) {
        match *fighter {
            Fighter::Champion { index, champion } => {
                // A champion fighting itself needs a second record. The index four higher has the same profession.
                let index = index % CHAMPIONS as u8;
                let index = if taken == Some(index.into()) { (index + 4) % CHAMPIONS as u8 } else { index };
                (index.into(), Some(self.seat_champion(index, &champion) + self.vitality_offset))
            }
            Fighter::Monster { level, .. } => {
                let mut record = junk_bytes(junk);
                record[MONSTER_LEVEL] = level;
                // Any slot, but often the first, whose id borders the champions'. The sides use alternate slots.
                let pairs = Symbol::LiveMonsters.size() / MONSTER_BYTES / 2;
                let slot = side as usize + if junk.one_in(4) { 0 } else { 2 * junk.below(pairs as usize) };
                self.machine.bus.store(combat.monsters + MONSTER_BYTES * slot as u32, &record);
                ((CHAMPIONS + slot) as u16, None)
            }
        }
    }

    /// Writes a champion into memory, and returns the record's address.
    fn seat_champion(&mut self, index: u8, champion: &Champion) -> u32 {
        let bytes = champion.to_bytes(self.layout.edition());
        let places = self.layout.champion(index.into());
        let address = |offset| self.layout.address(offset).expect("a loaded game holds its champions");
        let record = address(places[0].start);
        let pockets = address(places[1].start);
        self.machine.bus.store(record, &bytes[..places[0].len()]);
        self.machine.bus.store(pockets, &bytes[places[0].len()..]);
        record
    }
}

pub(super) fn junk_registers(junk: &mut SplitMix) -> Registers {
    std::array::from_fn(|_| junk.draw() as u32)
}

fn junk_bytes(junk: &mut SplitMix) -> [u8; 16] {
    (u128::from(junk.draw()) << 64 | u128::from(junk.draw())).to_be_bytes()
}

pub(super) fn set_word(register: &mut u32, word: u16) {
    *register = *register & 0xFFFF_0000 | u32::from(word);
}
