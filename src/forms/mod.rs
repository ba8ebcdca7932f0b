//! A draft as forms, so that a front end can edit it without knowing any field, range or rule.

mod cell;
mod champion;
mod description;
mod equipment;
mod fighter;
mod form;
mod laws;
mod occupant;
mod outlook;
mod overview;
mod review;
mod row;
mod search;

pub use cell::{CellSheet, MechanismSheet, StandingHere};
pub use champion::{Candidate, Sheet, Standing};
pub use description::{Description, Track, TrackMap};
pub use equipment::{Piece, Pieces};
pub use fighter::FighterSheet;
pub use form::{Cell, Choice, Form, Input, Place, Storey, Takes, label_of};
pub use laws::ListedLaw;
pub use occupant::Occupant;
pub use outlook::Outlook;
pub use overview::{Bug, Object, Overview, Person, TowerSummary};
pub use review::{Finding, Review};
pub use search::Sighting;
