//! Applies typed [`Changes`](super::changes::Changes) to a copy's decoded rows, and encodes the result.
//!
//! `editor` does the work common to all tables. Side effects, such as a team moving with its leader, are in the
//! [`RowRules`](row_rules::RowRules) of each kind of store.

mod assign;
mod bytes;
mod cells;
mod editor;
mod floors;
mod items;
mod monsters;
mod play_state;
mod renames;
mod row_rules;
mod rows;
mod stored;

pub use editor::{Applied, Intents, apply};
pub use play_state::keep_play_state;
pub use rows::Intent;
