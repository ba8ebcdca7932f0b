//! What a party can reach, in what order, and whether the game can be finished.
//!
//! `change` and `rules` state the game's rules once. `play` follows them exactly, one move at a time, and the proof
//! holds it against a copy's code. `walk` follows them for every state of every cell at once.
//! `docs/reference/checks.md` says what that assumes.

mod change;
mod dungeon;
mod explain;
mod known;
mod loss;
mod options;
mod outcome;
mod play;
mod possible;
mod rules;
mod search;
mod solve;
mod start;
#[cfg(test)]
#[path = "../../tests/unit/route.rs"]
mod tests;
mod traps;
mod walk;

pub(crate) use known::{KnownRoutes, Routed};
pub use outcome::Verdict;
pub(crate) use outcome::{Doubt, Lock, Route, Spot, Stage};
pub(crate) use play::Play;
pub(crate) use rules::Rules;
pub(crate) use solve::{mark_stages, solve, unreachable_items};
pub(crate) use start::Start;
