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
mod harm;
mod harm_clues;
mod identify;
mod layout;
mod locate;
pub(crate) mod meaning;
mod patch_space;
mod quest;
mod quest_clues;
mod resource;
mod row;
mod rows;
mod save;
mod signature;
mod symbol;
mod towers;
pub(crate) mod words;

pub(crate) use clues::Item;
pub use demo::DEMO;
pub(crate) use demo::DEMO_SAVE;
pub use edition::Edition;
pub use error::IdentifyError;
pub(crate) use fetch::fetch;
pub(crate) use harm::HarmSymbol;
pub(crate) use identify::sha256;
pub use identify::{CodeState, Identity, Kind, Recognition, identify};
pub use layout::{Block, Layout};
pub(crate) use patch_space::{PatchSpace, Registers, Site};
pub(crate) use quest::QuestSymbol;
pub use resource::Resource;
pub use row::Release;
pub use rows::RELEASES;
pub(crate) use save::{blank_layout as save_layout, practice_offset};
pub use symbol::Symbol;
pub(crate) use symbol::{WORKING_ARMOUR, WORKING_LEVEL};
pub(crate) use towers::{LIST_OFFSET, TOWER_BYTES, TowerName};

/// How many champions every game has.
pub(crate) const CHAMPIONS: usize = 16;

/// The size of one champion's inventory.
pub(crate) const POCKET_BYTES: usize = 16;
/// The maximum number of monsters in a tower, and the size of each one's record.
pub(crate) const MONSTER_SLOTS: usize = 128;
pub(crate) const MONSTER_BYTES: usize = 6;
/// The size of a monster's record while its tower is played.
pub(crate) const LIVE_MONSTER_BYTES: usize = 16;
/// The maximum number of teams in a tower, and of monsters in a team.
pub(crate) const TEAMS: usize = 25;
pub(crate) const TEAM_PLACES: usize = 4;
/// How many switches and triggers a tower has, and the size of each one's record.
pub(crate) const SWITCH_SLOTS: usize = 16;
pub(crate) const TRIGGER_SLOTS: usize = 32;
pub(crate) const ACTION_BYTES: usize = 4;
/// How many objects have a definition.
pub(crate) const OBJECTS: u8 = 0x6E;
/// The size of a WHDLoad save of either game.
pub(crate) const SAVE_BYTES: usize = 50_688;
