//! The differences between two copies: by field where there is one, and by range elsewhere.

mod between;
mod builds;
mod bytes;
mod cells;
mod changes;
mod comparison;
mod disk;
mod looks;
mod pairing;
mod party;
mod rows;
pub(crate) mod rules;
mod words;

pub(crate) use between::have_one_layout;
pub use builds::{BuildDiff, BuildPart, DifferingRange, PartKind, PartState};
pub(crate) use cells::changed_cells;
pub(crate) use changes::Described;
pub use changes::{Change, Diff, Stretch};
pub(crate) use comparison::are_alike;
pub use disk::DiskDiff;
pub(crate) use looks::{WORD_TABLES, follows_its_champion};
pub(crate) use pairing::{Pairing, guess_pairing, surviving_monsters, survivors};
pub(crate) use rows::changed_columns;
pub use rules::{InstalledRules, PieceArmour, RuleChange};
