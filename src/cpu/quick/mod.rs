//! A fast interpreter for the instructions that combat code uses.
//!
//! The core models every bus cycle, which a proof of millions of instructions does not need. This module decodes each
//! instruction once, and runs only the common cases. On anything else it gives up, and the core runs the whole call.
//! The interpreter never reports a fault or a mismatch, and a test compares it with the core on every opcode.

mod arithmetic;
mod execute;
#[cfg(test)]
mod tests;
mod translate;

pub use execute::GaveUp;
use execute::Processor;
use translate::{Action, Op, translate};

use super::machine::{Machine, Registers, STEP_LIMIT};

/// The instructions of one machine that have been decoded so far.
#[derive(Default)]
pub struct Quick {
    ops: Vec<Op>,
    /// For each even address, one more than the index of the op that starts there, or 0.
    starts: Vec<u16>,
    /// For each even address, whether an op was decoded from it.
    is_decoded: Vec<bool>,
}

impl Quick {
    /// Calls a routine like [`Machine::call`]. `branched` receives each conditional branch's address and destination.
    #[inline]
    pub fn call(
        &mut self,
        machine: &mut Machine,
        entry: u32,
        registers: &Registers,
        branched: impl FnMut(u32, u32),
    ) -> Result<Registers, GaveUp> {
        let mut processor = Processor::new(machine.push_return(registers), entry);
        let ran = self.run(machine, &mut processor, branched);
        // The game keeps variables among its instructions, and changed code may write to the instructions themselves.
        let is_decoded = |address: u32| self.is_decoded.get(address as usize / 2) == Some(&true);
        if machine.bus.newly_written().any(is_decoded) {
            *self = Self::default();
            return Err(GaveUp);
        }
        ran.map(|()| processor.registers())
    }

    #[inline]
    fn run(
        &mut self,
        machine: &mut Machine,
        processor: &mut Processor,
        mut branched: impl FnMut(u32, u32),
    ) -> Result<(), GaveUp> {
        let mut steps = 0;
        while processor.pc != machine.return_address() {
            let address = processor.pc;
            let op = self.op_at(machine, address)?;
            if let Action::CountDown { counter, target } = op.action
                && target == address
            {
                // The sound code's delay loops account for half of all the instructions in a blow.
                let turns = processor.skip_delay_loop(counter);
                if turns > 0 {
                    branched(address, address);
                }
                steps += turns;
            }
            processor.execute(op, &mut machine.bus)?;
            if let Action::Branch { .. } | Action::CountDown { .. } = op.action {
                branched(address, processor.pc);
            }
            steps += 1;
            if steps > STEP_LIMIT {
                return Err(GaveUp);
            }
        }
        if machine.bus.stray.is_some() { Err(GaveUp) } else { Ok(()) }
    }

    #[inline]
    fn op_at(&mut self, machine: &Machine, address: u32) -> Result<&Op, GaveUp> {
        let known =
            self.starts.get(address as usize / 2).copied().filter(|start| *start > 0 && address.is_multiple_of(2));
        let start = match known {
            Some(start) => start,
            None => self.decode(machine, address)?,
        };
        Ok(&self.ops[usize::from(start) - 1])
    }

    /// Returns the op's entry in `starts`.
    #[cold]
    fn decode(&mut self, machine: &Machine, address: u32) -> Result<u16, GaveUp> {
        if !address.is_multiple_of(2) || !machine.code().contains(&address) {
            return Err(GaveUp);
        }
        let op = translate(machine.bus.ram(), address).ok_or(GaveUp)?;
        let start = u16::try_from(self.ops.len() + 1).map_err(|_| GaveUp)?;
        let words = address as usize / 2..op.next as usize / 2;
        if self.starts.len() < words.end {
            self.starts.resize(words.end, 0);
            self.is_decoded.resize(words.end, false);
        }
        self.starts[words.start] = start;
        self.is_decoded[words].fill(true);
        self.ops.push(op);
        Ok(start)
    }
}
