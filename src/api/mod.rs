//! Every job that wych does, for any front end: a request in, a typed answer out.
//!
//! [`open`] turns a file's bytes into a [`GameCopy`], whose methods are the jobs. Each job's module has its `Request`,
//! which can be read from JSON, and the type of its result. An [`Answer`] holds that result, a version of it for
//! people, any warnings, and any output files as bytes. Nothing here touches a path, a terminal or a thread.
//!
//! ```
//! use wych::api::{self, compare};
//!
//! // The default request opens the demo. For a real copy, set its `file`.
//! let copy = api::open(api::OpenRequest::default())?.result;
//!
//! let request: compare::Request = serde_json::from_str(r#"{"attacker": "orla", "defender": "monster:level=5"}"#)?;
//! let answer = copy.compare(&request)?;
//! let compare::Compared::Pair(pair) = &answer.result.compared else { unreachable!() };
//! assert_eq!(pair.laws["classic"].total.to_string(), "217");
//! println!("{}", answer.to_json());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A front end that edits step by step keeps a [`Draft`](draft::Draft), and draws its [`forms`].
//!
//! Long work is a [`Job`], which comes in batches, so that a front end can spread it over threads, show progress and
//! cancel. A sweep has too many rows to hold, and is read [a stretch at a time](sweep::Rows).

pub mod advise;
mod answer;
pub mod armour;
pub mod attack;
pub mod campaign;
pub mod check;
pub mod collection;
pub mod compare;
pub mod diff;
pub mod draft;
pub mod elf;
mod engine;
pub mod extract;
pub mod fight;
mod file;
pub mod forms;
pub mod identify;
mod installing;
mod job;
mod opening;
pub mod patch;
mod patched_copy;
mod pictures;
mod ranged_attack;
pub mod report;
pub mod route;
pub mod runs;
mod saving;
pub mod show;
pub mod skirmish;
pub mod sweep;
pub mod verify;

pub use answer::{Answer, Error, Result};
pub use engine::EngineKind;
pub use file::{Format, OutputFile};
pub use installing::Installation;
pub use job::Job;
pub use opening::{open, open_all};

pub use crate::edit::folder::Folder;
pub use crate::edit::purpose::Purpose;
pub use crate::edit::request::{Edit, RuleEdit};
pub use crate::law_choice::{DEFAULT_ATTACKER, FitPoint, MappingRequest, MappingUsed, ParameterFit, ThrowRequest};
pub use crate::open::{File, GameCopy, OpenRequest};
pub use crate::report::json::Weight;
