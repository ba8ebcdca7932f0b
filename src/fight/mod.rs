//! The game's own fight, tick for tick: one party against a monster or a team, in adjacent cells.
//!
//! `docs/reference/fights.md` says how a fight starts and ends.
//! For fights on the range track, see [`skirmish`](crate::skirmish).

mod foes;
mod party;
mod quick;
mod referee;
mod stalemate;
mod tally;

pub use foes::{Foe, Group};
pub use party::Party;
pub use referee::{Ending, FinishedFight, Referee, Start};
pub use tally::Tally;

/// The default tick limit for one of the game's own fights: over 23 minutes of play.
pub const DEFAULT_TICKS: u32 = 10_000;
/// The length of a tick on a PAL Amiga that keeps up with its drawing.
pub const SECONDS_PER_TICK: f64 = 0.14;
