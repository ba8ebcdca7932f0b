//! Runs one decoded instruction.

use super::arithmetic::{Flags, Width};
use super::translate::{Action, Address, BitChange, Op, Operand, STACK_POINTER, ZERO};
use crate::cpu::bus::Bus;
use crate::cpu::machine::Registers;

/// The 68000 has 24 address lines.
const ADDRESS_MASK: u32 = 0xFF_FFFF;
const PUSH: Operand = Operand::PreDecrement(STACK_POINTER);
const POP: Operand = Operand::PostIncrement(STACK_POINTER);

pub struct Processor {
    registers: [u32; ZERO as usize + 1],
    pub flags: Flags,
    pub pc: u32,
}

/// An operand, once its address is worked out.
#[derive(Clone, Copy)]
enum Place {
    Register(u8),
    Constant(u32),
    Memory(u32),
}

impl Processor {
    pub fn new(given: Registers, pc: u32) -> Self {
        let mut registers = [0; _];
        registers[..given.len()].copy_from_slice(&given);
        Self { registers, flags: Flags::default(), pc }
    }

    pub fn registers(&self) -> Registers {
        std::array::from_fn(|register| self.registers[register])
    }

    /// Skips a loop's counter to its last iteration, and returns the number of iterations skipped.
    pub fn skip_delay_loop(&mut self, counter: u8) -> u32 {
        let turns = self.get(counter, Width::Word);
        self.set(counter, 0, Width::Word);
        turns
    }

    #[inline(always)]
    pub fn execute(&mut self, op: &Op, bus: &mut Bus) -> Result<(), GaveUp> {
        let width = op.width;
        self.pc = op.next;
        match op.action {
            Action::Move { from, to } => {
                let value = self.fetch(from, width, bus)?;
                self.flags.test(value, width);
                self.put(to, value, width, bus)?;
            }
            Action::Combine { operation, from, to } => {
                let from = self.fetch(from, width, bus)?;
                let place = self.place(to, width);
                let to = self.read(place, width, bus)?;
                let value = self.flags.combine(operation, to, from, width);
                self.write(place, value, width, bus)?;
            }
            Action::Compare { from, to } => {
                let from = self.fetch(from, width, bus)?;
                let to = self.fetch(to, width, bus)?;
                self.flags.compare(to, from, width);
            }
            Action::Shift { shift, count, register } => {
                let count = self.fetch(count, Width::Long, bus)? % 64;
                let value = self.flags.shift(shift, self.get(register, width), count, width);
                self.set(register, value, width);
            }
            Action::Multiply { from, register, is_signed } => {
                let factors = [self.fetch(from, width, bus)?, self.get(register, width)];
                let [first, second] = if is_signed { factors.map(|word| width.sign_extend(word)) } else { factors };
                self.set_and_test(register, first.wrapping_mul(second), Width::Long);
            }
            Action::Divide { from, register } => {
                let divisor = self.fetch(from, width, bus)?;
                let dividend = self.get(register, Width::Long);
                let quotient = dividend.checked_div(divisor).ok_or(GaveUp)?;
                if quotient > width.mask() {
                    // The register stays as it is, which the game's die relies on.
                    self.flags.overflow = true;
                } else {
                    self.flags.test(quotient, width);
                    self.set(register, (dividend % divisor) << 16 | quotient, Width::Long);
                }
            }
            Action::Swap(register) => self.set_and_test(register, self.get(register, width).rotate_left(16), width),
            Action::Extend(register) => {
                let half = if width == Width::Word { Width::Byte } else { Width::Word };
                self.set_and_test(register, half.sign_extend(self.get(register, half)) & width.mask(), width);
            }
            Action::SetByte { condition, to } => {
                // The 68000 reads the destination before setting it.
                let place = self.place(to, width);
                self.read(place, width, bus)?;
                self.write(place, if self.flags.holds(condition) { width.mask() } else { 0 }, width, bus)?;
            }
            Action::MoveAddress { from, register } => {
                let value = width.sign_extend(self.fetch(from, width, bus)?);
                self.set(register, value, Width::Long);
            }
            Action::AddAddress { from, register, is_subtracted } => {
                let value = width.sign_extend(self.fetch(from, width, bus)?);
                self.advance(register, if is_subtracted { value.wrapping_neg() } else { value });
            }
            Action::LoadAddress { address, register } => self.set(register, self.address(address), width),
            Action::Push(list) => {
                for register in listed(list).rev() {
                    self.put(PUSH, self.get(register, width), width, bus)?;
                }
            }
            Action::Pop(list) => self.pop(list, width, bus)?,
            Action::Peek(list) => {
                let stack_pointer = self.get(STACK_POINTER, Width::Long);
                self.pop(list, width, bus)?;
                self.set(STACK_POINTER, stack_pointer, Width::Long);
            }
            Action::CompareAddress { from, register } => {
                let from = width.sign_extend(self.fetch(from, width, bus)?);
                self.flags.compare(self.get(register, Width::Long), from, Width::Long);
            }
            Action::Bit { change, number, to } => {
                let bit = 1 << (self.fetch(number, Width::Long, bus)? % width as u32);
                let place = self.place(to, width);
                let value = self.read(place, width, bus)?;
                self.flags.zero = value & bit == 0;
                match change {
                    Some(BitChange::Set) => self.write(place, value | bit, width, bus)?,
                    Some(BitChange::Clear) => self.write(place, value & !bit, width, bus)?,
                    Some(BitChange::Flip) => self.write(place, value ^ bit, width, bus)?,
                    None => {}
                }
            }
            Action::Exchange([first, second]) => self.registers.swap(first.into(), second.into()),
            Action::SetCarry => self.flags.carry = true,
            Action::Branch { condition, target } => {
                if self.flags.holds(condition) {
                    self.pc = target;
                }
            }
            Action::CountDown { counter, target } => {
                let count = self.get(counter, Width::Word);
                self.set(counter, count.wrapping_sub(1) & Width::Word.mask(), Width::Word);
                if count > 0 {
                    self.pc = target;
                }
            }
            Action::Jump(target) => self.pc = self.address(target),
            Action::Call(target) => {
                self.pc = self.address(target);
                self.put(PUSH, op.next, width, bus)?;
            }
            Action::Return => self.pc = self.fetch(POP, width, bus)?,
        }
        Ok(())
    }

    fn pop(&mut self, list: u16, width: Width, bus: &mut Bus) -> Result<(), GaveUp> {
        for register in listed(list) {
            let value = self.fetch(POP, width, bus)?;
            self.set(register, width.sign_extend(value), Width::Long);
        }
        // The 68000 reads one word too many.
        self.read(Place::Memory(self.get(STACK_POINTER, Width::Long)), Width::Word, bus).map(drop)
    }

    #[inline(always)]
    fn get(&self, register: u8, width: Width) -> u32 {
        self.registers[usize::from(register)] & width.mask()
    }

    /// Writes the low `width` bits of a register, and leaves the rest unchanged.
    #[inline(always)]
    fn set(&mut self, register: u8, value: u32, width: Width) {
        let whole = &mut self.registers[usize::from(register)];
        *whole = *whole & !width.mask() | value;
    }

    fn set_and_test(&mut self, register: u8, value: u32, width: Width) {
        self.flags.test(value, width);
        self.set(register, value, width);
    }

    /// Adds to a whole register, and returns what it held before.
    #[inline(always)]
    fn advance(&mut self, register: u8, by: u32) -> u32 {
        let before = self.get(register, Width::Long);
        self.set(register, before.wrapping_add(by), Width::Long);
        before
    }

    #[inline(always)]
    fn address(&self, Address { base, index, index_width, offset }: Address) -> u32 {
        let index = index_width.sign_extend(self.get(index, Width::Long));
        self.get(base, Width::Long).wrapping_add(index).wrapping_add(offset)
    }

    #[inline(always)]
    fn place(&mut self, operand: Operand, width: Width) -> Place {
        // The stack pointer stays even.
        let step = |register| if register == STACK_POINTER && width == Width::Byte { 2 } else { width as u32 / 8 };
        match operand {
            Operand::Register(register) => Place::Register(register),
            Operand::Constant(value) => Place::Constant(value),
            Operand::Memory(address) => Place::Memory(self.address(address)),
            Operand::PostIncrement(register) => Place::Memory(self.advance(register, step(register))),
            Operand::PreDecrement(register) => {
                self.advance(register, step(register).wrapping_neg());
                Place::Memory(self.get(register, Width::Long))
            }
        }
    }

    #[inline(always)]
    fn fetch(&mut self, operand: Operand, width: Width, bus: &mut Bus) -> Result<u32, GaveUp> {
        let place = self.place(operand, width);
        self.read(place, width, bus)
    }

    #[inline(always)]
    fn put(&mut self, operand: Operand, value: u32, width: Width, bus: &mut Bus) -> Result<(), GaveUp> {
        let place = self.place(operand, width);
        self.write(place, value, width, bus)
    }

    #[inline(always)]
    fn read(&self, place: Place, width: Width, bus: &mut Bus) -> Result<u32, GaveUp> {
        Ok(match (place, width) {
            (Place::Register(register), _) => self.get(register, width),
            (Place::Constant(value), _) => value & width.mask(),
            (Place::Memory(address), Width::Byte) => u8::from_be_bytes(bus.load(address & ADDRESS_MASK)).into(),
            (Place::Memory(address), Width::Word) => u16::from_be_bytes(bus.load(even(address)?)).into(),
            (Place::Memory(address), Width::Long) => u32::from_be_bytes(bus.load(even(address)?)),
        })
    }

    #[inline(always)]
    fn write(&mut self, place: Place, value: u32, width: Width, bus: &mut Bus) -> Result<(), GaveUp> {
        match (place, width) {
            (Place::Register(register), _) => self.set(register, value, width),
            (Place::Constant(_), _) => return Err(GaveUp),
            (Place::Memory(address), Width::Byte) => bus.store(address & ADDRESS_MASK, &[value as u8]),
            (Place::Memory(address), Width::Word) => bus.store(even(address)?, &(value as u16).to_be_bytes()),
            (Place::Memory(address), Width::Long) => {
                // The core may write a long as two words, of which only one lands where there is memory.
                bus.store(even(address)?, &((value >> 16) as u16).to_be_bytes());
                bus.store(even(address)? + 2, &(value as u16).to_be_bytes());
            }
        }
        Ok(())
    }
}

/// Gives up on a word or long access at an odd address: that is a fault, and only the core reports faults.
#[inline(always)]
fn even(address: u32) -> Result<u32, GaveUp> {
    if address.is_multiple_of(2) { Ok(address & ADDRESS_MASK) } else { Err(GaveUp) }
}

fn listed(list: u16) -> impl DoubleEndedIterator<Item = u8> {
    (0..STACK_POINTER).filter(move |register| list >> register & 1 == 1)
}

/// The interpreter gave up, so the core must run the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GaveUp;
