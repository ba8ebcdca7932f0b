//! Turns each source of edits into typed [`Changes`](super::changes::Changes). Nothing here changes a copy.
//!
//! Each source only splits its text into entries of keys and values. `entry` interprets them, for every table.

mod csv;
mod entry;
mod file;
mod phrase;
mod rules;
mod sheet;
mod toml;

pub use entry::{Pictures, Reader};
pub use phrase::{monster_formula_in, pictures_in_phrase};
pub use rules::{FixEdits, choose_law};
pub use toml::pictures_in_toml;
