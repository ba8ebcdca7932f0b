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
mod edition;
mod identify;
mod layout;
mod locate;
mod resource;
mod row;
mod rows;
mod signature;
mod symbol;
pub(crate) mod words;

pub use edition::Edition;
pub use identify::{CodeState, IdentifyError, Identity, Kind, Recognition, identify, sha256};
pub use layout::{Block, Layout};
pub use resource::{Resource, TOWERS};
pub use row::Release;
pub use rows::RELEASES;
pub use symbol::Symbol;

/// A small executable with sixteen invented champions and combat code of its own. It is read like any copy.
pub const DEMO: &[u8] = include_bytes!("../../fixtures/demo/demo.hunk");

/// How many champions every game has.
pub const CHAMPIONS: usize = 16;
