//! The file of edits that turns one copy into another.
//!
//! Each part of the file is written in the game's own terms, and then tried by the very code that applies a user's
//! file. Whatever still differs afterwards is written as raw bytes. So the file is exact however odd the copies are.

mod bytes;
mod cells;
mod fields;
mod file;
mod floors;
mod items;
mod monsters;
mod rows;

pub use file::{edits_between, is_complete, mod_section, swaps_between};
