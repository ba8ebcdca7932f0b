//! The combat rules of the 1989 Amiga RPG Bloodwych: extracted from your own copy, reproduced bit for bit,
//! proved against that copy's code, and compared with a modern armour law.
//!
//! The library takes bytes and returns values. What these pages show touches no file, terminal or thread pool, and holds no game data.
//!
//! ```
//! use wych::classic::ArmourRules;
//! use wych::game::Game;
//! use wych::release::{DEMO, Recognition};
//!
//! // With a real copy: `std::fs::read("BLOODWYCH")?` in place of the demo.
//! let game = Game::read(DEMO.to_vec(), Recognition::ByContent)?;
//! let rules = ArmourRules::of(&game)?;
//! assert_eq!(rules.total(&game.fighter("orla")?), 9);
//! assert_eq!(rules.total(&game.fighter("orla:shield=none")?), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | do what the command does, from any front end | [`api`] |
//! | show an error or a warning in your own words | [`diagnostic`] |
//! | find the game on a disk or in an archive | [`container::search`] |
//! | say which build a file is | [`release::identify`] |
//! | read champions, objects and a new game's monsters | [`game::Game`] |
//! | resolve a blow as the game does | [`classic::Rules`] |
//! | use the modern law on its own | [`modern`] |
//! | compare the laws exactly | [`analysis::Comparison`], [`law`] |
//! | run the copy's own code | [`cpu::Engine`], [`cpu::Proof`] |
//! | extract, patch, check and diff | [`api::extract`], [`api::patch`], [`edit`] |
//! | play the game's own fights, or the whole game | [`api::fight`], [`api::campaign`] |
//! | play fights on the range track | [`skirmish::Fight`] |
//! | make tables, explanations, plots and pages | [`report`] |
//!
//! The names on this page, in the README and in the manual keep working in later versions, and so do the types that
//! they take and return. Other public names may change, and so may the records' binrw traits.

pub mod analysis;
pub mod api;
mod binary_patch;
mod campaign;
mod check;
pub mod classic;
mod codegen;
mod command_line;
pub mod container;
pub mod cpu;
pub mod diagnostic;
mod diff;
pub mod edit;
mod extract;
mod fight;
mod forms;
mod formula;
pub mod game;
#[cfg(feature = "host")]
#[doc(hidden)]
pub mod host;
pub mod law;
mod law_choice;
pub mod modern;
mod open;
pub mod release;
pub mod report;
mod route;
mod sampling;
mod seed;
pub mod skirmish;
pub mod text;

/// Runs the manual's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../docs/reference/library.md")]
struct Manual;

// The tests of private parts name the crate as its users do.
#[cfg(test)]
extern crate self as wych;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;
#[cfg(test)]
#[path = "../tests/unit/mod.rs"]
mod unit;
