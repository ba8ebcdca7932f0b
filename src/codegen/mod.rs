//! A small generator of 68000 code: typed instructions, and formulas compiled to them.
//!
//! An installed rule is recognised by making its code again. So what this module writes is part of a stored format,
//! which `fixtures/stored/stamp-1` pins.

mod code;
mod compile;
mod instruction;

pub use code::Code;
pub use instruction::{AddressRegister, Condition, DataRegister, Instruction, Operand, Size};
