//! The differences between two copies: by field where there is one, and by range elsewhere.

mod between;
mod bytes;
mod changes;
mod comparison;
mod disk;
mod looks;
mod pairing;
mod party;
mod rows;
pub(crate) mod rules;
mod words;

pub(crate) use changes::Described;
pub use changes::{Change, Diff, Stretch};
pub use disk::DiskDiff;
pub(crate) use pairing::{Pairing, guess_pairing};
pub use rules::{InstalledRules, PieceArmour, RuleChange};
