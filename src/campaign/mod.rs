//! The whole game along its route: a party meets each stage's monsters with the levels and equipment that it has by then.
//!
//! `docs/campaign.md` states the assumptions.

pub mod advice;
mod career;
mod course;
mod damage;
mod finds;
mod grid;
mod growth;
mod itinerary;
mod outcome;
mod outfit;
mod parties;
mod rating;
mod spread;
#[cfg(test)]
#[path = "../../tests/unit/campaign.rs"]
mod tests;

pub use career::starting_party;
pub use course::{Course, Stop, Worker};
pub use damage::{Damage, matchups};
pub use grid::{AXES, Grid, Protection, Setting};
pub use itinerary::{Itinerary, Leg, first_tower};
pub use outcome::{Outcome, Played, Point, StageOutcome, TowerSummary};
pub use parties::{PartyChoice, sample_parties};
pub use spread::{PartyRates, Spread};
