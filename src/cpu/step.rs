//! Runs only the end of a blow, from the armour step to the damage, so it accepts inputs that no fighter produces.

use m68k::CpuCore;

use super::Engine;
use super::bus::Bus;
use super::engine::{Run, junk_registers, on_the_core, set_word};
use super::machine::Observer;
use crate::classic::multiplier;
use crate::game::rule_mod::InstalledLaw;
use crate::release::{Symbol, WORKING_ARMOUR};
use crate::seed::SplitMix;

const A6: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepInputs {
    pub raw: u16,
    pub armour: u8,
    pub quality: u8,
}

impl StepInputs {
    /// The blow's damage under the native rules.
    pub fn damage(self, law: &InstalledLaw) -> u16 {
        law.damage_left(self.raw, self.armour, self.quality) * multiplier(self.quality)
    }
}

impl std::fmt::Display for StepInputs {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "raw {}, armour {}, quality {}", self.raw, self.armour, self.quality)
    }
}

impl Engine {
    /// Runs the armour step and returns the damage; `None` if the step's address is not known in this copy.
    pub(super) fn run_step<E>(&mut self, inputs: StepInputs, mut call: impl Run<E>) -> Option<Result<u16, E>> {
        let entry = self.armour_step?.address;
        let working = self.layout.symbol(Symbol::Working)?;
        let mut registers = junk_registers(&mut SplitMix::derive(&[inputs.raw.into(), inputs.armour.into()]));
        set_word(&mut registers[0], inputs.raw);
        set_word(&mut registers[2], inputs.quality.into());
        registers[A6] = working;
        self.machine.bus.store(working, &[0, 0]);
        self.machine.bus.store(working + u32::from(WORKING_ARMOUR), &[inputs.armour]);
        let ran = call(&mut self.machine, entry, &registers);
        let damage = ran.map(|_| u16::from_be_bytes(self.machine.bus.load(working)));
        self.machine.bus.undo();
        Some(damage)
    }

    /// Counts the cycles up to the multiplier, or up to the return if the stock step leaves no damage.
    pub(super) fn time_step(&mut self, inputs: StepInputs) -> Option<u32> {
        let mut clock = Clock { stop: self.armour_step?.resume, has_stopped: false, cycles: 0, last: 0 };
        self.run_step(inputs, on_the_core(&mut clock))?.ok()?;
        Some(if clock.has_stopped { clock.cycles } else { clock.cycles - clock.last })
    }
}

struct Clock {
    stop: u32,
    has_stopped: bool,
    cycles: u32,
    /// The cycles taken by the last instruction.
    last: u32,
}

impl Observer for Clock {
    fn took(&mut self, cycles: u32) {
        if !self.has_stopped {
            self.cycles += cycles;
            self.last = cycles;
        }
    }

    fn stepped(&mut self, _: u32, core: &CpuCore, _: &Bus) {
        self.has_stopped |= core.pc == self.stop;
    }
}
