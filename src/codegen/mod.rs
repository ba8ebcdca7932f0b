//! A small generator of 68000 code: typed instructions, and formulas compiled to them.
//!
//! An installed rule is recognised by regenerating its code. So this module's output is part of a stored format,
//! which `fixtures/stored/stamp-1` pins.

mod code;
mod compile;
mod instruction;

pub use code::Code;
pub use instruction::{AddressRegister, Condition, DataRegister, Instruction, Operand, Size};
