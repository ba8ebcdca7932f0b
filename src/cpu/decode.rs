//! One instruction's text, and where control goes from it.

use m68000::addressing_modes::AddressingMode;
use m68000::instruction::Operands;
use m68000::isa::Isa;

use crate::release::{Layout, fetch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Onward,
    /// A conditional branch.
    Branch(u32),
    /// An unconditional jump. The target is `None` if it is computed at run time.
    Jump(Option<u32>),
    Call(Option<u32>),
    Return,
}

pub struct Decoded {
    pub text: String,
    pub next: u32,
    pub flow: Flow,
}

pub fn decode(ram: &[u8], address: u32) -> Decoded {
    let (instruction, next) = fetch(ram, address);
    let relative = |displacement: i16| address.wrapping_add(2).wrapping_add_signed(displacement.into());
    let target = match instruction.operands {
        Operands::Displacement(displacement)
        | Operands::ConditionDisplacement(_, displacement)
        | Operands::ConditionRegisterDisplacement(_, _, displacement)
        | Operands::EffectiveAddress(AddressingMode::Pciwd(_, displacement)) => Some(relative(displacement)),
        Operands::EffectiveAddress(AddressingMode::AbsShort(word)) => Some(word as i16 as u32),
        Operands::EffectiveAddress(AddressingMode::AbsLong(long)) => Some(long),
        _ => None,
    };
    let flow = match (Isa::from(instruction.opcode), target) {
        (Isa::Bcc | Isa::Dbcc, Some(target)) => Flow::Branch(target),
        (Isa::Bra | Isa::Jmp, _) => Flow::Jump(target),
        (Isa::Bsr | Isa::Jsr, _) => Flow::Call(target),
        (Isa::Rts | Isa::Rtr | Isa::Rte, _) => Flow::Return,
        (Isa::Unknown | Isa::Illegal, _) => Flow::Jump(None),
        _ => Flow::Onward,
    };
    Decoded { text: without_displacement(instruction.disassemble()), next, flow }
}

/// `BEQ 14 <0x6356>` becomes `BEQ 0x6356`.
fn without_displacement(text: String) -> String {
    let parts = text.strip_suffix('>').and_then(|rest| rest.split_once(" <"));
    let shortened = parts.and_then(|(start, target)| Some(format!("{} {target}", start.rsplit_once(' ')?.0)));
    shortened.unwrap_or(text)
}

/// The name of the routine that starts at `entry`.
pub fn routine_name(layout: &Layout, entry: u32) -> String {
    let known = layout.symbols().find(|(symbol, address)| symbol.is_routine() && *address == entry);
    known.map_or_else(|| format!("sub_{entry:X}"), |(symbol, _)| symbol.name().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_branch_shows_its_target() {
        let decoded = decode(&[0, 0, 0x67, 0x00, 0x00, 0x10], 2);
        assert_eq!((decoded.text.as_str(), decoded.next, decoded.flow), ("BEQ 0x14", 6, Flow::Branch(0x14)));
    }

    #[test]
    fn every_opcode_decodes_even_at_the_end_of_memory() {
        for opcode in 0..=u16::MAX {
            for ram in [[opcode.to_be_bytes()].concat(), [opcode.to_be_bytes(), [0xFF; 2], [0xFF; 2]].concat()] {
                assert!((2..=10).contains(&decode(&ram, 0).next), "{opcode:04X}");
            }
        }
    }
}
