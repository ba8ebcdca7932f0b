//! Normalises 68000 instructions, so that equivalent encodings compare equal.
//!
//! Differences in the condition flags that two encodings set are ignored, as an optimising assembler ignores them.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use m68000::addressing_modes::AddressingMode as Mode;
use m68000::instruction::{Direction, Instruction, Operands, Size};
use m68000::isa::Isa;

use super::fetch::fetch;

/// A smaller number is taken for a constant: the game is loaded above the 68000's vectors.
const LOWEST_ADDRESS: u32 = 0x400;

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
    /// The first location, if the instruction refers to two.
    earlier_place: Option<Place>,
    /// Whether `place` is written as a number that is loaded into an address register, and so may be a mere constant.
    pub is_literal: bool,
    /// The index register and its size, if the instruction reads a nearby table. `meaning` omits this too.
    index: u16,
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
    /// The opcode word, for what the other operand does not say.
    Opcode(u16),
}

/// An instruction without the addresses in it, so that it compares equal to itself in another build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    meaning: Meaning,
    index: u16,
}

// The decoder's types cannot be hashed, so this takes the parts that can.
impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        discriminant(&self.meaning.operation).hash(state);
        for operand in [self.meaning.from, self.meaning.to] {
            match operand {
                Operand::Number(number) => number.hash(state),
                Operand::Opcode(opcode) => opcode.hash(state),
                Operand::Register(mode) => mode.assemble(false).hash(state),
                Operand::Nothing | Operand::Named | Operand::Indexed => {}
            }
        }
    }
}

/// Where control goes after an instruction. A branch, a jump and a call go to the instruction's `place`, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Onward,
    Branch,
    Call,
    Jump,
    /// A return, a jump through a table, or no instruction at all.
    Stop,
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
    /// The locations that the instruction refers to.
    pub fn places(&self) -> [Option<Place>; 2] {
        [self.earlier_place, self.place]
    }

    /// The instruction's shape, and any long number that the shape leaves out because it may be an address.
    pub fn shape(&self) -> (Shape, Option<u32>) {
        let (meaning, number) = match (self.meaning.from, self.meaning.size) {
            (Operand::Number(number @ LOWEST_ADDRESS..), Some(Size::Long)) if self.meaning.operation != Isa::Movem => {
                (Meaning { from: Operand::Number(LOWEST_ADDRESS), ..self.meaning }, Some(number))
            }
            _ => (self.meaning, None),
        };
        (Shape { meaning, index: self.index }, number)
    }

    pub fn control(&self) -> Control {
        let is_direct = self.meaning.to == Operand::Named;
        match self.meaning.operation {
            Isa::Bcc | Isa::Dbcc => Control::Branch,
            Isa::Bsr if is_direct => Control::Call,
            Isa::Bra if is_direct => Control::Jump,
            Isa::Bra | Isa::Rts | Isa::Rtr | Isa::Rte | Isa::Illegal | Isa::Unknown => Control::Stop,
            _ => Control::Onward,
        }
    }
}

/// Reads the instruction at `offset`.
pub fn read(file: &[u8], offset: usize) -> Read {
    let (instruction, next) = fetch(file, offset as u32);
    let mut reader = Reader { offset, place: None, earlier_place: None, index: 0 };
    let meaning = simplest(reader.meaning(&instruction));
    let Reader { place, earlier_place, index, .. } = reader;
    let is_literal = matches!(instruction.operands, Operands::SizeRegisterEffectiveAddress(_, _, Mode::Immediate(_)));
    Read { meaning, place, earlier_place, is_literal, index, offset, next: next as usize }
}

struct Reader {
    offset: usize,
    place: Option<Place>,
    earlier_place: Option<Place>,
    index: u16,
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
            // The lowest six bits of the opcode say how the operand is addressed.
            Operands::EffectiveAddressCount(to, _)
            | Operands::RegisterEffectiveAddress(_, to)
            | Operands::ConditionEffectiveAddress(_, to)
            | Operands::DirectionEffectiveAddress(_, to) => {
                (None, Operand::Opcode(instruction.opcode & !0x3F), self.operand(to))
            }
            Operands::Immediate(value) => (None, Operand::Opcode(instruction.opcode), Number(value.into())),
            Operands::RegisterDisplacement(_, value)
            | Operands::RegisterDirectionSizeRegisterDisplacement(.., value) => {
                (None, Operand::Opcode(instruction.opcode), Number(value as u32))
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
                self.index = extension.0 >> 8;
                Operand::Indexed
            }
            register => Operand::Register(register),
        }
    }

    fn absolute(&mut self, address: u32) -> Operand {
        self.earlier_place = self.place.replace(Place::Address(address));
        Operand::Named
    }

    /// Records a PC-relative operand. `distance` is measured from `from` bytes into the instruction.
    fn nearby(&mut self, from: u32, distance: i16) -> Operand {
        self.earlier_place = self.place;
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
    // An assembler may add a number to an address register with `lea`. Any such addition affects the whole register.
    let Operand::Register(Mode::Ard(register)) = meaning.to else { return Meaning { operation, from, ..meaning } };
    let widened = |value: u32| if meaning.size == Some(Size::Word) { value as i16 as u32 } else { value };
    let added = match (operation, from) {
        (Isa::Add, Operand::Number(value)) => widened(value),
        (Isa::Sub, Operand::Number(value)) => widened(value).wrapping_neg(),
        (Isa::Lea, Operand::Register(Mode::Ariwd(base, value))) if base == register => value as u32,
        _ => return Meaning { operation, from, ..meaning },
    };
    Meaning { operation: Isa::Add, size: Some(Size::Long), from: Operand::Number(added), ..meaning }
}
