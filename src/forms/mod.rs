//! A draft as forms, so that a front end can edit it without knowing any field, range or rule.

mod champion;
mod equipment;
mod form;
mod overview;
mod review;
mod row;
mod towers;

pub use champion::{Candidate, Sheet, Standing};
pub use equipment::{Piece, Pieces, Sighting};
pub use form::{Cell, Choice, Form, Input, Place, Storey, Takes};
pub use overview::{Bug, Object, Overview, Person, TowerSummary};
pub use review::{Finding, Review};
pub use towers::Occupant;
