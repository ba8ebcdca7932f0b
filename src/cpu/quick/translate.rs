//! Translates a 68000 instruction into one of the few actions that the quick interpreter runs.

use m68000::addressing_modes::{AddressingMode as Mode, BriefExtensionWord};
use m68000::instruction::{Direction, Instruction, Operands, Size};
use m68000::isa::Isa;

use super::arithmetic::{Operation, Shift, Width};
use crate::release::fetch;

/// Registers are numbered d0 to d7, then a0 to a7, then one that is always zero.
const A0: u8 = 8;
pub const STACK_POINTER: u8 = 15;
pub const ZERO: u8 = 16;

/// The condition code `F`.
const NEVER: u8 = 1;

/// One instruction, decoded.
#[derive(Clone, Copy, Debug)]
pub struct Op {
    pub action: Action,
    pub width: Width,
    /// The address of the next instruction.
    pub next: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Move {
        from: Operand,
        to: Operand,
    },
    /// `to` becomes `to` combined with `from`.
    Combine {
        operation: Operation,
        from: Operand,
        to: Operand,
    },
    Compare {
        from: Operand,
        to: Operand,
    },
    Shift {
        shift: Shift,
        count: Operand,
        register: u8,
    },
    Multiply {
        from: Operand,
        register: u8,
        is_signed: bool,
    },
    /// `DIVU`.
    Divide {
        from: Operand,
        register: u8,
    },
    Swap(u8),
    /// Extends the sign of the lower half of the width.
    Extend(u8),
    /// `Scc`, which sets no flags.
    SetByte {
        condition: u8,
        to: Operand,
    },
    // Writes to an address register are sign-extended to the full register, and change no flags.
    MoveAddress {
        from: Operand,
        register: u8,
    },
    AddAddress {
        from: Operand,
        register: u8,
        is_subtracted: bool,
    },
    LoadAddress {
        address: Address,
        register: u8,
    },
    /// `CMPA`, which compares whole registers.
    CompareAddress {
        from: Operand,
        register: u8,
    },
    /// Tests a bit of `to`, and then optionally sets, clears or flips it.
    Bit {
        change: Option<BitChange>,
        number: Operand,
        to: Operand,
    },
    Exchange([u8; 2]),
    /// `ORI #1,CCR`.
    SetCarry,
    /// Pushes registers, given as a bit mask with d0 lowest. The mask never includes the stack pointer.
    Push(u16),
    Pop(u16),
    /// Loads registers like `Pop`, but leaves the values on the stack.
    Peek(u16),
    Branch {
        condition: u8,
        target: u32,
    },
    /// `DBF`.
    CountDown {
        counter: u8,
        target: u32,
    },
    Jump(Address),
    Call(Address),
    Return,
}

#[derive(Clone, Copy, Debug)]
pub enum BitChange {
    Set,
    Clear,
    Flip,
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Register(u8),
    Constant(u32),
    Memory(Address),
    /// `(An)+`.
    PostIncrement(u8),
    /// `-(An)`.
    PreDecrement(u8),
}

/// The sum of two registers and a constant.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    pub base: u8,
    pub index: u8,
    pub index_width: Width,
    pub offset: u32,
}

/// `None` for an instruction that only the core runs.
pub fn translate(ram: &[u8], address: u32) -> Option<Op> {
    let (instruction, next) = fetch(ram, address);
    let isa = Isa::from(instruction.opcode);
    let (action, width) = match flow(isa, instruction.operands, address) {
        Some(action) => (action, Width::Long),
        None => work(isa, instruction, address)?,
    };
    Some(Op { action, width, next })
}

fn flow(isa: Isa, operands: Operands, at: u32) -> Option<Action> {
    let relative = |displacement: i16| at.wrapping_add(2).wrapping_add_signed(displacement.into());
    Some(match (isa, operands) {
        (Isa::Bcc, Operands::ConditionDisplacement(condition, to)) => {
            Action::Branch { condition, target: relative(to) }
        }
        (Isa::Dbcc, Operands::ConditionRegisterDisplacement(NEVER, counter, to)) => {
            Action::CountDown { counter, target: relative(to) }
        }
        (Isa::Bra, Operands::Displacement(to)) => Action::Jump(Address::new(ZERO, relative(to))),
        (Isa::Bsr, Operands::Displacement(to)) => Action::Call(Address::new(ZERO, relative(to))),
        (Isa::Jmp, Operands::EffectiveAddress(mode)) => Action::Jump(Address::of(mode, at)?),
        (Isa::Jsr, Operands::EffectiveAddress(mode)) => Action::Call(Address::of(mode, at)?),
        (Isa::Rts, _) => Action::Return,
        _ => return None,
    })
}

fn work(isa: Isa, Instruction { opcode, operands, .. }: Instruction, at: u32) -> Option<(Action, Width)> {
    use Operand::{Constant, Register};
    let operand = |mode| Operand::of(mode, at);
    let (action, size) = match (isa, operands) {
        (Isa::Move, Operands::SizeEffectiveAddressEffectiveAddress(size, to, from)) => {
            (Action::Move { from: operand(from)?, to: operand(to)? }, size)
        }
        (Isa::Moveq, Operands::RegisterData(register, value)) => {
            (Action::Move { from: Constant(value as u32), to: Register(register) }, Size::Long)
        }
        (Isa::Movea, Operands::SizeRegisterEffectiveAddress(size, register, from)) => {
            (Action::MoveAddress { from: operand(from)?, register: A0 + register }, size)
        }
        (Isa::Lea, Operands::RegisterEffectiveAddress(register, mode)) => {
            (Action::LoadAddress { address: Address::of(mode, at)?, register: A0 + register }, Size::Long)
        }
        (Isa::Adda | Isa::Suba, Operands::RegisterSizeEffectiveAddress(register, size, from)) => {
            (add_address(isa, operand(from)?, register), size)
        }
        (Isa::Cmpa, Operands::RegisterSizeEffectiveAddress(register, size, from)) => {
            (Action::CompareAddress { from: operand(from)?, register: A0 + register }, size)
        }
        (Isa::Not, Operands::SizeEffectiveAddress(size, to)) => {
            (Action::Combine { operation: Operation::Xor, from: Constant(u32::MAX), to: operand(to)? }, size)
        }
        (_, Operands::EffectiveAddressCount(to, number)) => {
            let number = if opcode & 0x100 == 0 { Constant(number.into()) } else { Register(number) };
            let size = if matches!(to, Mode::Drd(_)) { Size::Long } else { Size::Byte };
            (Action::Bit { change: bit_change(isa), number, to: operand(to)? }, size)
        }
        (Isa::Exg, Operands::RegisterOpmodeRegister(first, kinds, second)) => {
            let first = if kinds == Direction::ExchangeAddress { A0 + first } else { first };
            let second = if kinds == Direction::ExchangeData { second } else { A0 + second };
            (Action::Exchange([first, second]), Size::Long)
        }
        (Isa::Oriccr, Operands::Immediate(1)) => (Action::SetCarry, Size::Word),
        (_, Operands::DataSizeEffectiveAddress(count, _, Mode::Ard(register))) => {
            (add_address(isa, Constant(one_to_eight(count).into()), register), Size::Long)
        }
        (_, Operands::DataSizeEffectiveAddress(count, size, to)) => {
            (combine(isa, Constant(one_to_eight(count).into()), operand(to)?)?, size)
        }
        (_, Operands::SizeEffectiveAddressImmediate(size, to, value)) => {
            (combine(isa, Constant(value), operand(to)?)?, size)
        }
        (_, Operands::RegisterDirectionSizeEffectiveAddress(register, Direction::DstReg, size, from)) => {
            (combine(isa, operand(from)?, Register(register))?, size)
        }
        (_, Operands::RegisterDirectionSizeEffectiveAddress(register, _, size, to)) => {
            (combine(isa, Register(register), operand(to)?)?, size)
        }
        (_, Operands::SizeEffectiveAddress(size, to)) => (combine(isa, Constant(0), operand(to)?)?, size),
        (_, Operands::RotationDirectionSizeModeRegister(count, direction, size, is_count_in_register, register)) => {
            let count = if is_count_in_register { Register(count) } else { Constant(one_to_eight(count).into()) };
            (Action::Shift { shift: shift(isa, direction)?, count, register }, size)
        }
        (Isa::Mulu | Isa::Muls, Operands::RegisterEffectiveAddress(register, from)) => {
            (Action::Multiply { from: operand(from)?, register, is_signed: isa == Isa::Muls }, Size::Word)
        }
        (Isa::Divu, Operands::RegisterEffectiveAddress(register, from)) => {
            (Action::Divide { from: operand(from)?, register }, Size::Word)
        }
        (Isa::Swap, Operands::Register(register)) => (Action::Swap(register), Size::Long),
        (Isa::Ext, Operands::OpmodeRegister(mode, register)) => {
            (Action::Extend(register), if mode & 1 == 0 { Size::Word } else { Size::Long })
        }
        (Isa::Scc, Operands::ConditionEffectiveAddress(condition, to)) => {
            (Action::SetByte { condition, to: operand(to)? }, Size::Byte)
        }
        (Isa::Movem, Operands::DirectionSizeEffectiveAddressList(direction, size, mode, list)) => {
            (push_or_pop(direction, mode, list)?, size)
        }
        _ => return None,
    };
    let width = match size {
        Size::Byte => Width::Byte,
        Size::Word => Width::Word,
        Size::Long => Width::Long,
    };
    Some((action, width))
}

/// The action for an arithmetic or logical instruction. For one with a single operand, `from` is 0.
fn combine(isa: Isa, from: Operand, to: Operand) -> Option<Action> {
    let operation = match isa {
        Isa::Cmp | Isa::Cmpi | Isa::Tst => return Some(Action::Compare { from, to }),
        Isa::Add | Isa::Addi | Isa::Addq => Operation::Add,
        Isa::Sub | Isa::Subi | Isa::Subq => Operation::Subtract,
        // The 68000 reads an operand before clearing it, so `CLR` is an `AND` with 0.
        Isa::And | Isa::Andi | Isa::Clr => Operation::And,
        Isa::Or | Isa::Ori => Operation::Or,
        Isa::Eor | Isa::Eori => Operation::Xor,
        Isa::Neg => Operation::SubtractFrom,
        _ => return None,
    };
    Some(Action::Combine { operation, from, to })
}

fn bit_change(isa: Isa) -> Option<BitChange> {
    match isa {
        Isa::Bset => Some(BitChange::Set),
        Isa::Bclr => Some(BitChange::Clear),
        Isa::Bchg => Some(BitChange::Flip),
        _ => None,
    }
}

fn add_address(isa: Isa, from: Operand, register: u8) -> Action {
    Action::AddAddress { from, register: A0 + register, is_subtracted: matches!(isa, Isa::Suba | Isa::Subq) }
}

fn shift(isa: Isa, direction: Direction) -> Option<Shift> {
    Some(match (isa, direction) {
        (Isa::Asr, Direction::Left) => Shift::ArithmeticLeft,
        (Isa::Asr, _) => Shift::ArithmeticRight,
        (Isa::Lsr, Direction::Left) => Shift::LogicalLeft,
        (Isa::Lsr, _) => Shift::LogicalRight,
        (Isa::Ror, Direction::Left) => Shift::RotateLeft,
        (Isa::Ror, _) => Shift::RotateRight,
        (Isa::Roxr, Direction::Left) => Shift::RotateLeftThroughExtend,
        (Isa::Roxr, _) => Shift::RotateRightThroughExtend,
        _ => return None,
    })
}

fn push_or_pop(direction: Direction, mode: Mode, list: u16) -> Option<Action> {
    let without_stack_pointer = |list: u16| (list >> STACK_POINTER == 0).then_some(list);
    match (direction, mode) {
        // A push lists its registers backwards.
        (Direction::RegisterToMemory, Mode::Ariwpr(7)) => without_stack_pointer(list.reverse_bits()).map(Action::Push),
        (Direction::MemoryToRegister, Mode::Ariwpo(7)) => without_stack_pointer(list).map(Action::Pop),
        (Direction::MemoryToRegister, Mode::Ari(7)) => without_stack_pointer(list).map(Action::Peek),
        _ => None,
    }
}

/// A count of three bits, in which 0 means 8.
fn one_to_eight(count: u8) -> u8 {
    if count == 0 { 8 } else { count }
}

impl Operand {
    fn of(mode: Mode, at: u32) -> Option<Self> {
        Some(match mode {
            Mode::Drd(register) => Self::Register(register),
            Mode::Ard(register) => Self::Register(A0 + register),
            Mode::Ariwpo(register) => Self::PostIncrement(A0 + register),
            Mode::Ariwpr(register) => Self::PreDecrement(A0 + register),
            Mode::Immediate(value) => Self::Constant(value),
            _ => Self::Memory(Address::of(mode, at)?),
        })
    }
}

impl Address {
    fn new(base: u8, offset: u32) -> Self {
        Self { base, index: ZERO, index_width: Width::Long, offset }
    }

    /// `at` is the instruction's address. The decoder gives the program counter as an offset from that.
    fn of(mode: Mode, at: u32) -> Option<Self> {
        Some(match mode {
            Mode::Ari(register) => Self::new(A0 + register, 0),
            Mode::Ariwd(register, offset) => Self::new(A0 + register, offset as u32),
            Mode::Ariwi8(register, extension) => Self::new(A0 + register, 0).indexed(extension),
            Mode::AbsShort(word) => Self::new(ZERO, word as i16 as u32),
            Mode::AbsLong(long) => Self::new(ZERO, long),
            Mode::Pciwd(pc, offset) => Self::new(ZERO, (at + pc).wrapping_add_signed(offset.into())),
            Mode::Pciwi8(pc, extension) => Self::new(ZERO, at + pc).indexed(extension),
            _ => return None,
        })
    }

    /// The extension word holds the index register in its top four bits, then the index's size, and an offset in its
    /// low byte.
    fn indexed(self, BriefExtensionWord(word): BriefExtensionWord) -> Self {
        Self {
            base: self.base,
            index: (word >> 12) as u8,
            index_width: if word & 0x800 == 0 { Width::Word } else { Width::Long },
            offset: self.offset.wrapping_add_signed((word as i8).into()),
        }
    }
}
