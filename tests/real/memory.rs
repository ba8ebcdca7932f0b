//! A real copy in memory, on the 68000 core, for routines that `verify` does not run.

use m68k::{AddressBus, CpuCore, CpuType, StepResult};
use wych::game::Game;

const STACK: u32 = 0x7_F000;
/// Where a routine returns to.
pub const RETURN: u32 = 0x7_F100;

pub struct Memory(pub Vec<u8>);

impl Memory {
    pub fn of(game: &Game) -> Self {
        let mut memory = Self(vec![0; 0x8_0000]);
        memory.put(game.layout().address(0).unwrap(), game.bytes());
        memory
    }

    pub fn put(&mut self, address: u32, bytes: &[u8]) {
        self.0[address as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn from(&self, address: u32) -> &[u8] {
        &self.0[address as usize..]
    }

    /// Runs from `start` until it reaches `end`, with these registers, and returns them all: d0 to d7, then a0 to a7.
    pub fn run(&mut self, start: u32, end: u32, registers: &[(usize, u32)]) -> [u32; 16] {
        let mut core = CpuCore::new();
        core.set_cpu_type(CpuType::M68000);
        core.set_sr(0x2700);
        for (register, value) in registers.iter().chain(&[(15, STACK)]) {
            core.dar[*register] = *value;
        }
        self.write_long(STACK, RETURN);
        core.pc = start;
        core.invalidate_prefetch();
        for _ in 0..200_000 {
            assert!(matches!(core.step(self), StepResult::Ok { .. }), "a fault at {:#x}", core.pc);
            if core.pc == end {
                return core.dar;
            }
        }
        panic!("the code at {start:#x} never reaches {end:#x}");
    }
}

impl AddressBus for Memory {
    fn read_byte(&mut self, address: u32) -> u8 {
        self.from(address)[0]
    }

    fn read_word(&mut self, address: u32) -> u16 {
        u16::from_be_bytes(*self.from(address).first_chunk().unwrap())
    }

    fn read_long(&mut self, address: u32) -> u32 {
        u32::from_be_bytes(*self.from(address).first_chunk().unwrap())
    }

    fn write_byte(&mut self, address: u32, value: u8) {
        self.put(address, &[value]);
    }

    fn write_word(&mut self, address: u32, value: u16) {
        self.put(address, &value.to_be_bytes());
    }

    fn write_long(&mut self, address: u32, value: u32) {
        self.put(address, &value.to_be_bytes());
    }
}
