//! The record of each instruction that a call runs.

use m68k::CpuCore;
use serde::Serialize;

use super::bus::Bus;
use super::decode::{Flow, decode, routine_name};
use super::machine::Observer;
use crate::release::Layout;

const REGISTER_NAMES: [&str; 17] =
    ["d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7", "a0", "a1", "a2", "a3", "a4", "a5", "a6", "sp", "ccr"];

/// One instruction, as it ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The instruction's run-time address.
    pub address: u32,
    /// The instruction's file offset.
    pub offset: Option<usize>,
    /// The routine that was last called and has not returned.
    pub routine: String,
    /// The disassembled instruction. Immediates are decimal.
    pub instruction: String,
    /// The registers that the instruction changed, with their new values.
    pub changed: Vec<(&'static str, u32)>,
}

pub struct Tracer {
    layout: Layout,
    registers: [u32; 17],
    calls: Vec<u32>,
    pub steps: Vec<Step>,
}

impl Tracer {
    pub fn new(layout: Layout) -> Self {
        Self { layout, registers: [0; 17], calls: Vec::new(), steps: Vec::new() }
    }
}

fn registers(core: &CpuCore) -> [u32; 17] {
    std::array::from_fn(|index| core.dar.get(index).copied().unwrap_or_else(|| core.get_ccr().into()))
}

impl Observer for Tracer {
    fn started(&mut self, core: &CpuCore) {
        self.registers = registers(core);
        self.calls = vec![core.pc];
    }

    fn stepped(&mut self, address: u32, core: &CpuCore, bus: &Bus) {
        let decoded = decode(bus.ram(), address);
        let before = std::mem::replace(&mut self.registers, registers(core));
        let changed = (0..before.len()).filter(|index| before[*index] != self.registers[*index]);
        self.steps.push(Step {
            address,
            offset: self.layout.offset(address),
            routine: routine_name(&self.layout, self.calls.last().copied().unwrap_or(address)),
            instruction: decoded.text,
            changed: changed.map(|index| (REGISTER_NAMES[index], self.registers[index])).collect(),
        });
        match decoded.flow {
            Flow::Call(_) => self.calls.push(core.pc),
            Flow::Return => _ = self.calls.pop(),
            _ => {}
        }
    }
}
