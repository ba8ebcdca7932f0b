//! The instructions that wych writes, and their encodings. The names are Motorola's.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataRegister {
    D0,
    D1,
    D2,
    D3,
    D4,
    D5,
    D6,
    D7,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddressRegister {
    A0 = 0,
    A1 = 1,
    A2 = 2,
    A4 = 4,
    A6 = 6,
}

/// An operand size. Each discriminant is the encoding that most instructions use in bits 6 and 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Byte = 0x00,
    Word = 0x40,
    Long = 0x80,
}

/// A condition code. After a comparison, it describes the register relative to the other operand.
#[derive(Clone, Copy, Debug)]
pub enum Condition {
    Always = 0,
    /// Unsigned.
    LowerOrSame = 3,
    /// Also unsigned higher or same.
    CarryClear = 4,
    /// Also unsigned lower.
    CarrySet = 5,
    Zero = 7,
    Plus = 10,
    Minus = 11,
    /// Signed.
    Less = 13,
    /// Signed.
    Greater = 14,
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Data(DataRegister),
    Address(AddressRegister),
    /// `offset(An)`.
    At(AddressRegister, i16),
    /// `0(An,Dn.w)`.
    Indexed(AddressRegister, DataRegister),
    Absolute(u32),
    /// `-(sp)`.
    Push,
    /// `(sp)+`.
    Pop,
    Number(i32),
}

/// An instruction. Operands are in Motorola's order: the source, then the destination.
#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    Move(Size, Operand, Operand),
    Moveq(i8, DataRegister),
    Lea(u32, AddressRegister),
    /// `movem.l` to the stack.
    Save(&'static [DataRegister]),
    /// `movem.l` from the stack.
    Restore(&'static [DataRegister]),
    Add(Size, Operand, DataRegister),
    /// `adda.w`.
    Adda(DataRegister, AddressRegister),
    /// Adds from 1 to 8.
    Addq(Size, u8, DataRegister),
    Sub(Size, Operand, DataRegister),
    Cmp(Size, Operand, DataRegister),
    And(Size, Operand, DataRegister),
    Eor(Size, DataRegister, DataRegister),
    Mulu(DataRegister, DataRegister),
    Muls(DataRegister, DataRegister),
    Divu(DataRegister, DataRegister),
    // A shift or a rotation is by 1 to 8.
    Asr(Size, u8, DataRegister),
    Lsl(Size, u8, DataRegister),
    Ror(Size, u8, DataRegister),
    Roxl(Size, u8, DataRegister),
    Clr(Size, DataRegister),
    Tst(Size, DataRegister),
    Swap(DataRegister),
    /// Extends the sign of a byte to a word.
    ExtWord(DataRegister),
    /// Extends the sign of a word to a long.
    ExtLong(DataRegister),
    /// `Scc`: sets a byte to all ones if the condition holds, and otherwise to 0.
    Set(Condition, Operand),
    Jmp(u32),
    Jsr(u32),
    Rts,
}

const STACK_POINTER: u16 = 7;

impl Operand {
    /// The operand's mode and register fields.
    fn fields(self) -> (u16, u16) {
        match self {
            Self::Data(register) => (0, register as u16),
            Self::Address(register) => (1, register as u16),
            Self::Pop => (3, STACK_POINTER),
            Self::Push => (4, STACK_POINTER),
            Self::At(register, _) => (5, register as u16),
            Self::Indexed(register, _) => (6, register as u16),
            Self::Absolute(_) => (7, 1),
            Self::Number(_) => (7, 4),
        }
    }

    /// The operand's extension words, which follow the opcode.
    fn extension(self, size: Size) -> Vec<u16> {
        let long = |value: u32| vec![(value >> 16) as u16, value as u16];
        match (self, size) {
            (Self::At(_, offset), _) => vec![offset as u16],
            (Self::Indexed(_, index), _) => vec![(index as u16) << 12],
            (Self::Absolute(address), _) => long(address),
            (Self::Number(number), Size::Long) => long(number as u32),
            (Self::Number(number), _) => vec![number as u16],
            (Self::Data(_) | Self::Address(_) | Self::Push | Self::Pop, _) => Vec::new(),
        }
    }

    /// Encodes `opcode` with this operand in its low six bits, followed by the extension words.
    fn in_opcode(self, opcode: u16, size: Size) -> Vec<u16> {
        let (mode, register) = self.fields();
        [vec![opcode | mode << 3 | register], self.extension(size)].concat()
    }
}

impl Instruction {
    pub(super) fn words(self) -> Vec<u16> {
        // A second register, or a count (with 8 encoded as 0), goes in bits 9 to 11.
        let upper = |field: u16| (field % 8) << 9;
        let into = |opcode: u16, size: Size, from: Operand, to: DataRegister| {
            from.in_opcode(opcode | upper(to as u16) | size as u16, size)
        };
        let counted = |opcode: u16, size: Size, count: u8, register: DataRegister| {
            assert!((1..=8).contains(&count), "a count has three bits");
            vec![opcode | upper(count.into()) | size as u16 | register as u16]
        };
        let list = |registers: &[DataRegister]| registers.iter().map(|register| 1 << *register as u16).sum::<u16>();
        match self {
            Self::Move(size, from, to) => move_words(size, from, to),
            Self::Moveq(value, to) => vec![0x7000 | upper(to as u16) | u16::from(value as u8)],
            Self::Lea(address, to) => Operand::Absolute(address).in_opcode(0x41C0 | upper(to as u16), Size::Long),
            Self::Save(registers) => vec![0x48E7, list(registers).reverse_bits()],
            Self::Restore(registers) => vec![0x4CDF, list(registers)],
            Self::Add(size, from, to) => into(0xD000, size, from, to),
            Self::Adda(from, to) => vec![0xD0C0 | upper(to as u16) | from as u16],
            Self::Addq(size, count, to) => counted(0x5000, size, count, to),
            Self::Sub(size, from, to) => into(0x9000, size, from, to),
            Self::Cmp(size, from, to) => into(0xB000, size, from, to),
            Self::And(size, from, to) => into(0xC000, size, from, to),
            Self::Eor(size, from, to) => vec![0xB100 | upper(from as u16) | size as u16 | to as u16],
            Self::Mulu(from, to) => vec![0xC0C0 | upper(to as u16) | from as u16],
            Self::Muls(from, to) => vec![0xC1C0 | upper(to as u16) | from as u16],
            Self::Divu(from, to) => vec![0x80C0 | upper(to as u16) | from as u16],
            Self::Asr(size, count, register) => counted(0xE000, size, count, register),
            Self::Lsl(size, count, register) => counted(0xE108, size, count, register),
            Self::Ror(size, count, register) => counted(0xE018, size, count, register),
            Self::Roxl(size, count, register) => counted(0xE110, size, count, register),
            Self::Clr(size, register) => vec![0x4200 | size as u16 | register as u16],
            Self::Tst(size, register) => vec![0x4A00 | size as u16 | register as u16],
            Self::Swap(register) => vec![0x4840 | register as u16],
            Self::ExtWord(register) => vec![0x4880 | register as u16],
            Self::ExtLong(register) => vec![0x48C0 | register as u16],
            Self::Set(condition, to) => to.in_opcode(0x50C0 | (condition as u16) << 8, Size::Byte),
            Self::Jmp(address) => Operand::Absolute(address).in_opcode(0x4EC0, Size::Long),
            Self::Jsr(address) => Operand::Absolute(address).in_opcode(0x4E80, Size::Long),
            Self::Rts => vec![0x4E75],
        }
    }
}

/// Encodes `MOVE`, which has its own size codes, and swaps the destination's mode and register fields.
fn move_words(size: Size, from: Operand, to: Operand) -> Vec<u16> {
    let opcode = match size {
        Size::Byte => 0x1000,
        Size::Word => 0x3000,
        Size::Long => 0x2000,
    };
    let (mode, register) = to.fields();
    [from.in_opcode(opcode | register << 9 | mode << 6, size), to.extension(size)].concat()
}
