//! Runs a copy's own 68000 code on an emulated processor, and compares the results with the native rules.
//!
//! `docs/proof.md` says what is proved, and what is not.
//!
//! ```
//! use wych::cpu::{Plan, Proof};
//! use wych::game::Game;
//!
//! let mut plan = Plan::default();
//! plan.random_cases = 100;
//! let verdict = Proof::new(&Game::demo(), plan)?.run();
//! assert!(verdict.ok);
//! # Ok::<(), wych::game::Unavailable>(())
//! ```

mod attack;
mod branches;
mod bus;
mod cases;
mod decode;
mod elf;
mod engine;
#[cfg(test)]
mod generated_tests;
mod harm;
mod listing;
mod machine;
mod measure;
mod plan;
mod proof;
mod quest;
mod quick;
mod step;
mod suites;
mod trace;
mod trial;
mod verdict;

pub use attack::{Attack, Outcome};
pub use branches::Branch;
pub(crate) use elf::elf;
pub use engine::Engine;
pub(crate) use harm::Stage;
pub use listing::{Line, StepCycles};
pub(crate) use listing::{listing, step_cycles};
pub use machine::{Fault, FaultKind};
pub(crate) use measure::own_law;
pub use plan::Plan;
pub use proof::{Batch, Proof};
pub use trace::Step;
pub(crate) use trial::first_fault;
pub use verdict::{HarmReport, Mismatch, QuestReport, Readings, RuleReport, SuiteReport, Verdict};
