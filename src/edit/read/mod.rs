//! Turns each source of edits into typed [`Changes`](super::changes::Changes). Nothing here changes a copy.
//!
//! Each source only splits its text into entries of keys and values. `target` and `entry` interpret them, for every
//! table.

mod ambiguity;
mod bytes;
mod csv;
mod entry;
mod file;
mod floor;
mod keyed;
mod phrase;
mod reader;
mod rules;
mod sheet;
mod target;
mod toml;
mod toml_entry;
mod was_cell;

pub use file::looks_like_edits;
pub use phrase::{monster_formula_in, pictures_in_phrase};
pub use reader::{Pictures, Reader};
pub use rules::{FixEdits, choose_law};
pub use toml::{mod_in_toml, pictures_in_toml};
