//! One bounded call of 68000 code.

use std::ops::Range;

use m68k::{CpuCore, CpuType, StepResult};
use m68000::isa::Isa;
use serde::Serialize;

use super::bus::Bus;

/// The most instructions that one call runs. A stock attack takes about 500.
pub const STEP_LIMIT: u32 = 50_000;

/// The smallest memory of an Amiga 500. A mod may use whatever the game leaves free.
const LEAST_RAM: u32 = 512 << 10;
/// An Amiga has no memory above this.
const MOST_RAM: u32 = 0xA0_0000;
const STACK_BYTES: u32 = 16 << 10;
const VECTORS: u32 = 64;
/// Supervisor mode, with interrupts masked.
pub const STATUS: u16 = 0x2700;

/// Why a call did not return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("the code {kind} at address ${address:X}")]
#[non_exhaustive]
pub struct Fault {
    /// The address of the instruction that was running.
    pub address: u32,
    /// What went wrong.
    pub kind: FaultKind,
}

/// What the code did instead of returning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FaultKind {
    #[error("reads ${0:X}, where there is no memory,")]
    StrayRead(u32),
    #[error("writes to ${0:X}, where there is no memory,")]
    StrayWrite(u32),
    #[error("jumps out of the game, to ${0:X},")]
    WildJump(u32),
    #[error("uses an odd address")]
    AddressError,
    #[error("divides by zero")]
    DivisionByZero,
    #[error("raises exception {0}")]
    Exception(u32),
    #[error("hits an illegal instruction")]
    IllegalInstruction,
    #[error("stops the processor")]
    Stopped,
    #[error("is still running after {STEP_LIMIT} instructions,")]
    EndlessLoop,
}

/// d0 to d7, then a0 to a7.
pub type Registers = [u32; 16];

/// A hook that is called after each instruction runs.
pub trait Observer {
    /// Called after an instruction. `address` is the instruction's address, and `core` is the state after it.
    fn stepped(&mut self, address: u32, core: &CpuCore, bus: &Bus);

    /// Called with an instruction's cycle count, just before `stepped`.
    fn took(&mut self, _cycles: u32) {}

    /// Called before the first instruction, with the initial registers.
    fn started(&mut self, _core: &CpuCore) {}
}

impl Observer for () {
    fn stepped(&mut self, _: u32, _: &CpuCore, _: &Bus) {}
}

pub struct Machine {
    core: Box<CpuCore>,
    pub bus: Bus,
    code: Range<u32>,
    /// The return address of a call, just above the stack. Exception *n* jumps 4*n* bytes past it.
    sentinel: u32,
}

impl Machine {
    /// Loads `image` at `origin`. `None` if the image or `variables_end` lies beyond an Amiga's largest memory.
    pub fn new(origin: u32, image: &[u8], variables_end: u32) -> Option<Self> {
        let code = origin..origin.checked_add(image.len().try_into().ok()?)?;
        let top = Some(code.end.max(variables_end).max(LEAST_RAM)).filter(|top| *top <= MOST_RAM)?;
        let sentinel = top.next_multiple_of(4) + STACK_BYTES;
        let mut ram = vec![0; (sentinel + 4 * VECTORS + 4) as usize];
        ram[code.start as usize..code.end as usize].copy_from_slice(image);
        // The core treats an exception as a jump, so each vector points to a distinct address that identifies it.
        for vector in 2..VECTORS {
            ram[4 * vector as usize..][..4].copy_from_slice(&(sentinel + 4 * vector).to_be_bytes());
        }
        Some(Self { core: new_core(), bus: Bus::new(ram), code, sentinel })
    }

    pub fn code(&self) -> Range<u32> {
        self.code.clone()
    }

    /// The start of a few kilobytes of zeroed memory that no code uses, at the far end of the stack.
    pub fn spare_memory(&self) -> u32 {
        self.sentinel - STACK_BYTES
    }

    /// Where a call returns to.
    #[inline]
    pub fn return_address(&self) -> u32 {
        self.sentinel
    }

    /// Sets up a stack holding the return address, and returns the initial registers for a call.
    pub fn push_return(&mut self, registers: &Registers) -> Registers {
        let mut registers = *registers;
        let [.., stack_pointer] = &mut registers;
        *stack_pointer = self.sentinel - 4;
        self.bus.store(*stack_pointer, &self.sentinel.to_be_bytes());
        registers
    }

    /// Calls the routine at `entry`, and returns the registers that it leaves.
    #[inline]
    pub fn call(
        &mut self,
        entry: u32,
        registers: &Registers,
        observer: &mut impl Observer,
    ) -> Result<Registers, Fault> {
        self.core.set_sr(STATUS);
        self.core.dar = self.push_return(registers);
        self.core.pc = entry;
        self.core.invalidate_prefetch();
        observer.started(&self.core);
        if let Err(fault) = self.run(observer) {
            // A fault can leave the core stopped or tracing.
            self.core = new_core();
            return Err(fault);
        }
        Ok(self.core.dar)
    }

    fn run(&mut self, observer: &mut impl Observer) -> Result<(), Fault> {
        for _ in 0..STEP_LIMIT {
            let address = self.core.pc;
            let result = self.step();
            observer.took(result.cycles().unwrap_or(0) as u32);
            observer.stepped(address, &self.core, &self.bus);
            let is_sound = matches!(result, StepResult::Ok { .. }) && self.bus.stray.is_none();
            if is_sound && self.core.pc == self.sentinel {
                return Ok(());
            }
            if !is_sound || !self.code.contains(&self.core.pc) || self.core.is_stopped() {
                return Err(Fault { address, kind: self.diagnose(result) });
            }
        }
        Err(Fault { address: self.core.pc, kind: FaultKind::EndlessLoop })
    }

    /// Runs one instruction. Rejects invalid opcodes that the core would accept, such as `moveq` with bit 8 set.
    #[inline]
    fn step(&mut self) -> StepResult {
        let opcode = u16::from_be_bytes(self.bus.load(self.core.pc));
        match Isa::from(opcode) {
            Isa::Unknown => StepResult::IllegalInstruction { opcode },
            _ => self.core.step(&mut self.bus),
        }
    }

    fn diagnose(&self, result: StepResult) -> FaultKind {
        const FIRST_TRAP: u32 = 32;
        let pc = self.core.pc;
        let vector = pc.checked_sub(self.sentinel).map(|offset| offset / 4).filter(|vector| *vector < VECTORS);
        match (result, vector, self.bus.stray) {
            (StepResult::TrapInstruction { trap_num }, ..) => FaultKind::Exception(FIRST_TRAP + u32::from(trap_num)),
            _ if self.core.is_stopped() || self.core.is_halted() => FaultKind::Stopped,
            (StepResult::Ok { .. }, Some(3), _) => FaultKind::AddressError,
            (StepResult::Ok { .. }, Some(5), _) => FaultKind::DivisionByZero,
            (StepResult::Ok { .. }, Some(vector @ (2 | 6..)), _) => FaultKind::Exception(vector),
            (StepResult::Ok { .. }, None, Some((address, true))) => FaultKind::StrayWrite(address),
            (StepResult::Ok { .. }, None, Some((address, false))) if self.code.contains(&pc) => {
                FaultKind::StrayRead(address)
            }
            (StepResult::Ok { .. }, None | Some(..2), _) => FaultKind::WildJump(pc),
            _ => FaultKind::IllegalInstruction,
        }
    }
}

pub fn new_core() -> Box<CpuCore> {
    let mut core = Box::new(CpuCore::new());
    core.set_cpu_type(CpuType::M68000);
    core
}

impl std::fmt::Debug for Machine {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Machine").field("code", &self.code).finish_non_exhaustive()
    }
}

impl Clone for Machine {
    fn clone(&self) -> Self {
        Self { core: new_core(), bus: self.bus.clone(), code: self.code(), sentinel: self.sentinel }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORIGIN: u32 = 0x1000;

    fn machine(words: &[u16]) -> Machine {
        Machine::new(ORIGIN, &words.iter().flat_map(|word| word.to_be_bytes()).collect::<Vec<_>>(), 0).unwrap()
    }

    #[test]
    fn every_way_to_go_wrong_is_a_fault_with_its_address() {
        const NOP: u16 = 0x4E71;
        let programs: [(&[u16], FaultKind); 10] = [
            (&[0x60FE], FaultKind::EndlessLoop),
            (&[0x4AFC], FaultKind::IllegalInstruction),
            (&[0x7100], FaultKind::IllegalInstruction),
            (&[0x4E41], FaultKind::Exception(33)),
            (&[0x80C1], FaultKind::DivisionByZero),
            (&[0x3038, 0x2001], FaultKind::AddressError),
            (&[0x4E72, 0x2700], FaultKind::Stopped),
            (&[0x4EF9, 0x00F8, 0x0000], FaultKind::WildJump(0xF8_0000)),
            (&[0x3039, 0x00DF, 0xF006], FaultKind::StrayRead(0xDF_F006)),
            (&[0x33C0, 0x00BF, 0xE000], FaultKind::StrayWrite(0xBF_E000)),
        ];
        for (words, kind) in programs {
            let mut machine = machine(&[&[NOP], words, &[NOP, 0x7007, 0x4E75]].concat());
            assert_eq!(machine.call(ORIGIN, &[0; 16], &mut ()), Err(Fault { address: ORIGIN + 2, kind }));
            machine.bus.undo();
            let moveq_7 = ORIGIN + 4 + 2 * words.len() as u32;
            assert_eq!(machine.call(moveq_7, &[0; 16], &mut ()).map(|registers| registers[0]), Ok(7), "after {kind:?}");
        }
    }

    #[test]
    fn no_opcode_panics_or_outlives_its_call() {
        let mut machine = machine(&[0, 0x2002, 0x0004, 0x4E75, 0x4E75, 0x4E75]);
        let untouched = machine.bus.ram().to_vec();
        for opcode in 0..=u16::MAX {
            for register in [0, 0x2000, 0x8000_0000, u32::MAX] {
                machine.bus.store(ORIGIN, &opcode.to_be_bytes());
                _ = machine.call(ORIGIN, &[register; 16], &mut ());
                machine.bus.undo();
            }
        }
        assert!(machine.bus.ram() == untouched);
    }
}
