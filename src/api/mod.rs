//! Every job that wych does, for any front end: a request in, a typed answer out.
//!
//! [`open`] turns a file's bytes into a [`GameCopy`], whose methods are the jobs. Each job's module has its `Request`,
//! which can be read from JSON, and the type of its result. An [`Answer`] holds that result, the same for people, any
//! warnings, and any output files as bytes. Nothing here touches a path, a terminal or a thread.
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

mod answer;
pub mod armour;
pub mod attack;
mod binary_patch;
mod block_names;
pub mod campaign;
pub mod check;
pub mod collection;
pub mod compare;
mod copy;
pub mod diff;
pub mod draft;
mod edits;
pub mod elf;
pub mod extract;
pub mod fight;
mod fighting;
mod file;
mod folder;
pub mod forms;
pub mod identify;
mod installing;
mod job;
mod json;
mod laws;
mod mapping;
mod opening;
mod own;
pub mod patch;
mod pictures;
mod problems;
mod purpose;
pub mod report;
pub mod runs;
pub mod show;
pub mod skirmish;
pub mod sweep;
mod throwing;
mod thrown;
mod unwrapping;
pub mod verify;

pub use answer::{Answer, Error, Result};
pub use copy::{EngineKind, GameCopy};
pub use edits::Edit;
pub use file::{File, Format, OutputFile};
pub use folder::Folder;
pub use installing::{Installation, RuleEdit};
pub use job::Job;
pub use json::Weight;
pub use mapping::{DEFAULT_ATTACKER, MappingRequest, MappingUsed};
pub use opening::{OpenRequest, open, open_all};
pub use purpose::Purpose;
pub use throwing::ThrowRequest;
