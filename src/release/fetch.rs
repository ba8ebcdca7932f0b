//! Decodes one 68000 instruction, even if the input ends partway through it.

use m68000::MemoryAccess;
use m68000::instruction::Instruction;

const LONGEST_INSTRUCTION: usize = 10;

/// The instruction at `address`, and the address of the next one.
pub fn fetch(ram: &[u8], address: u32) -> (Instruction, u32) {
    // The decoder panics on a failed read, so it gets a padded copy, at address 0.
    let mut window = [0; LONGEST_INSTRUCTION];
    let rest = ram.get(address as usize..).unwrap_or_default();
    let length = rest.len().min(LONGEST_INSTRUCTION);
    window[..length].copy_from_slice(&rest[..length]);
    let opcode = u16::from_be_bytes([window[0], window[1]]);
    let mut words = window.iter_u16(2);
    let instruction = Instruction::from_opcode(opcode, address, &mut words);
    (instruction, address.wrapping_add(words.next_addr))
}
