//! Normalises 68000 instructions, so that equivalent encodings compare equal.
//!
//! Differences in the condition flags that two encodings set are ignored, as an optimising assembler ignores them.

use m68000::addressing_modes::AddressingMode as Mode;
use m68000::instruction::{Direction, Instruction, Operands, Size};
use m68000::isa::Isa;

use super::fetch::fetch;

/// A location that an instruction refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A file offset, as given by a PC-relative operand.
    Offset(usize),
    /// A run-time address.
    Address(u32),
}

/// One instruction of a file.
#[derive(Clone, Copy, Debug)]
pub struct Read {
    pub meaning: Meaning,
    /// The location that the instruction refers to. Locations vary between builds, so `meaning` omits this.
    pub place: Option<Place>,
    pub offset: usize,
    /// The offset of the next instruction.
    pub next: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning {
    /// The canonical operation among equivalent ones: `Add` stands for `Adda`, `Addi` and `Addq`.
    operation: Isa,
    size: Option<Size>,
    from: Operand,
    to: Operand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operand {
    Nothing,
    /// A value, a condition or a list of registers.
    Number(u32),
    /// A register, or memory that is reached through one.
    Register(Mode),
    /// Any location, whether absolute or PC-relative.
    Named,
    /// An entry of any nearby table, by PC-relative indexed addressing.
    Indexed,
    /// The opcode word of an instruction that has only one encoding.
    Opcode(u16),
}

impl Meaning {
    pub fn is_nop(&self) -> bool {
        self.operation == Isa::Nop
    }

    /// This meaning without the number that the instruction loads, if it loads one.
    pub fn without_number(self) -> Self {
        if matches!(self.from, Operand::Number(_)) { Self { from: Operand::Number(0), ..self } } else { self }
    }
}

impl Read {
    /// Whether the instruction has operands that `meaning` leaves out.
    pub fn has_ignored_operands(&self) -> bool {
        matches!((self.meaning.from, self.meaning.to), (Operand::Opcode(_), Operand::Nothing))
            && self.next > self.offset + 2
    }
}

/// Reads the instruction at `offset`.
pub fn read(file: &[u8], offset: usize) -> Read {
    let (instruction, next) = fetch(file, offset as u32);
    let mut reader = Reader { offset, place: None };
    let meaning = simplest(reader.meaning(&instruction));
    Read { meaning, place: reader.place, offset, next: next as usize }
}

struct Reader {
    offset: usize,
    place: Option<Place>,
}

impl Reader {
    fn meaning(&mut self, instruction: &Instruction) -> Meaning {
        use Operand::{Nothing, Number};
        let isa = Isa::from(instruction.opcode);
        let data = |register| Operand::Register(Mode::Drd(register));
        let address = |register| Operand::Register(Mode::Ard(register));
        // A three-bit count encodes 8 as 0.
        let count = |bits: u8| Number(if bits == 0 { 8 } else { bits.into() });
        let (size, from, to) = match instruction.operands {
            Operands::SizeEffectiveAddressImmediate(size, to, value) => (Some(size), Number(value), self.operand(to)),
            Operands::DataSizeEffectiveAddress(value, size, to) => (Some(size), count(value), self.operand(to)),
            Operands::RegisterData(to, value) => (Some(Size::Long), Number(i32::from(value) as u32), data(to)),
            Operands::SizeEffectiveAddress(size, to) => (Some(size), Number(0), self.operand(to)),
            Operands::SizeEffectiveAddressEffectiveAddress(size, to, from) => {
                (Some(size), self.operand(from), self.operand(to))
            }
            Operands::RegisterDirectionSizeEffectiveAddress(to, Direction::DstReg, size, from) => {
                (Some(size), self.operand(from), data(to))
            }
            Operands::RegisterDirectionSizeEffectiveAddress(from, _, size, to) => {
                (Some(size), data(from), self.operand(to))
            }
            Operands::SizeRegisterEffectiveAddress(size, to, Mode::Immediate(value)) => {
                let from = if size == Size::Long { Mode::AbsLong(value) } else { Mode::AbsShort(value as u16) };
                return Meaning { operation: Isa::Lea, size: None, from: self.operand(from), to: address(to) };
            }
            Operands::SizeRegisterEffectiveAddress(size, to, from)
            | Operands::RegisterSizeEffectiveAddress(to, size, from) => (Some(size), self.operand(from), address(to)),
            Operands::RegisterEffectiveAddress(to, from) if isa == Isa::Lea => (None, self.operand(from), address(to)),
            Operands::EffectiveAddress(to) => (None, Nothing, self.operand(to)),
            // Bit 8 of the opcode says whether the bit's number is in a register.
            Operands::EffectiveAddressCount(to, bit) if instruction.opcode & 0x100 == 0 => {
                (None, Number(bit.into()), self.operand(to))
            }
            Operands::Displacement(distance) => (None, Nothing, self.nearby(2, distance)),
            Operands::ConditionDisplacement(condition, distance) => {
                (None, Number(condition.into()), self.nearby(2, distance))
            }
            Operands::ConditionRegisterDisplacement(_, _, distance) => {
                (None, Operand::Opcode(instruction.opcode), self.nearby(2, distance))
            }
            Operands::DirectionSizeEffectiveAddressList(Direction::RegisterToMemory, size, to, list) => {
                (Some(size), Number(list.into()), self.operand(to))
            }
            Operands::DirectionSizeEffectiveAddressList(_, size, from, list) => {
                (Some(size), self.operand(from), Number(list.into()))
            }
            // Arithmetic and logical left shifts are the same, and a shift by one is an addition.
            Operands::RotationDirectionSizeModeRegister(bits, Direction::Left, size, false, to)
                if matches!(isa, Isa::Asr | Isa::Lsr) =>
            {
                let (operation, from) = if bits == 1 { (Isa::Add, data(to)) } else { (Isa::Asr, count(bits)) };
                return Meaning { operation, size: Some(size), from, to: data(to) };
            }
            _ => (None, Operand::Opcode(instruction.opcode), Nothing),
        };
        Meaning { operation: isa, size, from, to }
    }

    fn operand(&mut self, mode: Mode) -> Operand {
        match mode {
            Mode::Immediate(value) => Operand::Number(value),
            Mode::Ariwd(register, 0) => Operand::Register(Mode::Ari(register)),
            Mode::AbsShort(word) => self.absolute(word as i16 as u32),
            Mode::AbsLong(long) => self.absolute(long),
            Mode::Pciwd(from, distance) => self.nearby(from, distance),
            Mode::Pciwi8(from, extension) => {
                self.nearby(from, extension.disp().into());
                Operand::Indexed
            }
            register => Operand::Register(register),
        }
    }

    fn absolute(&mut self, address: u32) -> Operand {
        self.place = Some(Place::Address(address));
        Operand::Named
    }

    /// Records a PC-relative operand. `distance` is measured from `from` bytes into the instruction.
    fn nearby(&mut self, from: u32, distance: i16) -> Operand {
        self.place = (self.offset + from as usize).checked_add_signed(distance.into()).map(Place::Offset);
        Operand::Named
    }
}

fn simplest(meaning: Meaning) -> Meaning {
    let operation = match meaning.operation {
        Isa::Adda | Isa::Addi | Isa::Addq => Isa::Add,
        Isa::Suba | Isa::Subi | Isa::Subq => Isa::Sub,
        Isa::Cmpa | Isa::Cmpi | Isa::Tst => Isa::Cmp,
        Isa::Clr | Isa::Movea | Isa::Moveq => Isa::Move,
        Isa::Andi => Isa::And,
        Isa::Ori => Isa::Or,
        Isa::Jmp => Isa::Bra,
        Isa::Jsr => Isa::Bsr,
        other => other,
    };
    // A byte immediate occupies a word, and assemblers differ in what they put in the high byte.
    let from = match (meaning.from, meaning.size) {
        (Operand::Number(value), Some(Size::Byte)) => Operand::Number(value & 0xFF),
        (from, _) => from,
    };
    Meaning { operation, from, ..meaning }
}
