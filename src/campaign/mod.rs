//! The whole game along its route: a party meets each stage's monsters with the levels and equipment that it has by
//! then.
//!
//! `docs/reference/fights.md` states the assumptions.

pub mod advice;
mod career;
mod course;
mod damage;
mod grid;
mod growth;
mod inventory;
mod itinerary;
mod outcome;
mod outfit;
mod parties;
mod protection;
mod rating;
mod spread;
#[cfg(test)]
#[path = "../../tests/unit/campaign.rs"]
mod tests;
mod worker;

pub use career::starting_party;
pub use course::{Course, PartyState};
pub use damage::{Damage, matchups};
pub use grid::{AXES, Grid, Setting};
pub use itinerary::{Itinerary, Stage, first_tower};
pub use outcome::{Outcome, Played, Point, StageOutcome, TowerSummary};
pub use parties::{PartyChoice, sample_parties};
pub use protection::Protection;
pub use spread::{FEWEST_RUNS, PartyRates, Spread};
pub use worker::Worker;
