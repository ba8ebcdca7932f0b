//! Which build a file is, and where its tables and routines are.
//!
//! ```
//! use wych::release::{DEMO, Recognition, Symbol, identify};
//!
//! let identity = identify(DEMO, Recognition::ByContent)?;
//! assert_eq!(identity.release.map(|release| release.id), Some("demo"));
//! assert!(identity.layout.symbol(Symbol::Armour).is_some());
//! # Ok::<(), wych::release::IdentifyError>(())
//! ```

mod clues;
pub(crate) mod demo;
mod edition;
mod error;
mod fetch;
mod identify;
mod layout;
mod locate;
mod meaning;
mod resource;
mod room;
mod row;
mod rows;
mod signature;
mod symbol;
pub(crate) mod words;

pub(crate) use clues::Item;
pub use demo::DEMO;
pub use edition::Edition;
pub use error::IdentifyError;
pub(crate) use fetch::{Fetched, fetch};
pub use identify::{CodeState, Identity, Kind, Recognition, identify, sha256};
pub use layout::{Block, Layout};
pub use resource::{Resource, TOWERS};
pub(crate) use room::{Registers, Room, Site};
pub use row::Release;
pub use rows::RELEASES;
pub use symbol::Symbol;
pub(crate) use symbol::{WORKING_ARMOUR, WORKING_LEVEL};

/// How many champions every game has.
pub const CHAMPIONS: usize = 16;

/// The size of one champion's inventory.
pub(crate) const POCKET_BYTES: usize = 16;
/// How many monsters a tower has room for, and the size of each one's record.
pub(crate) const MONSTER_SLOTS: usize = 128;
const MONSTER_BYTES: usize = 6;
/// How many objects have a definition.
pub(crate) const OBJECTS: u8 = 0x6E;
/// The size of a WHDLoad save of either game.
const SAVE_BYTES: usize = 50_688;
