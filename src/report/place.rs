//! Formats a location in a copy, the same way for every table.

use crate::game::Game;

/// The heading over a column of places.
pub const PLACE: &str = "offset (address)";

/// A file offset, with its run-time address if it has one.
pub fn place(offset: usize, address: Option<u32>) -> String {
    match address {
        Some(address) => format!("{offset:#06X} (${address:X})"),
        None => format!("{offset:#06X}"),
    }
}

/// Formats a file offset of this copy, with its run-time address if it has one.
pub fn place_in(game: &Game, offset: usize) -> String {
    place(offset, game.layout().address(offset))
}
