//! Editing a copy, and the result types of the jobs `patch`, `check`, `diff` and `extract`.
//!
//! Edits are made through [`api`](crate::api): all at once with [`patch`](crate::api::patch), or one step at a time with
//! a [`Draft`](crate::api::draft::Draft). [`ips`] and [`bps`] make and apply binary patches of any bytes.
//!
//! ```
//! use wych::api::{self, Edit, draft};
//! use wych::edit::{Diff, check};
//!
//! let stock = api::open(api::OpenRequest::default())?.result;
//! let mut step = draft::Request::default();
//! step.edits.push(Edit::Set("pellam:strength=50,body=plate-mail".to_owned()));
//! let draft = stock.draft().edit(&step)?.result.draft;
//! let modded = draft.copy().game();
//! assert_eq!(Diff::between(stock.game(), modded).changes.len(), 2);
//! assert!(check(modded, Some(stock.game())).iter().all(|problem| !problem.is_new));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Where an edit goes:
// 1. `run` takes a request's edits in order, and dispatches each by its kind.
// 2. `read` turns a phrase, a TOML file, a sheet or a form into the typed `Changes` of `changes`.
// 3. `locate` finds the row that each entry means, whatever earlier edits have added or removed.
// 4. `apply` applies those changes to the decoded rows, and encodes the result.
// 5. `draft` keeps the result. Patches, raw blocks, a repair and a revival give it new bytes directly.
// `export` goes the other way, from two copies to a file of edits.

mod apply;
mod archive;
mod block_names;
mod blocks;
mod changes;
pub(crate) mod draft;
pub(crate) mod export;
pub(crate) mod folder;
mod folder_blocks;
mod locate;
mod overrides;
mod patches;
mod problems;
pub(crate) mod purpose;
mod read;
mod repair;
pub(crate) mod request;
mod revive;
mod row_ids;
mod rules;
mod run;
mod run_files;
mod run_state;
mod stacking;

pub use changes::Mod;
pub(crate) use read::mod_in_toml;
pub use request::RowEdit;
pub(crate) use run_state::RunOptions;

pub use crate::binary_patch::{Layer, PatchError, bps, ips};
pub use crate::check::{Problem, Severity, check};
pub use crate::diff::{
    BuildDiff, BuildPart, Change, Diff, DifferingRange, DiskDiff, InstalledRules, PartKind, PartState, PieceArmour,
    RuleChange, Stretch,
};
pub use crate::extract::{ChampionRecord, FallenRecord, MemberRecord, PartyRecord, PlayerRecord};
