//! Runs the rest of combat on a copy's own code, and compares the results with the native rules.

mod cases;
mod memory;
mod proof;
mod readings;
mod rule;
mod scene_builder;
mod stage;

pub(super) use proof::{HarmBatch, HarmProof};
pub(crate) use stage::Stage;
