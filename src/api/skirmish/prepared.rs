//! A scenario that is ready to be played.

use crate::api::MappingUsed;
use crate::law::{Law, Mapping};
use crate::skirmish::Scenario;

/// A scenario, with the laws that it is to be played under.
#[derive(Debug)]
pub(in crate::api) struct Prepared {
    pub scenario: Scenario,
    pub laws: Vec<Law>,
    pub mapping: Mapping,
    pub used: MappingUsed,
}
