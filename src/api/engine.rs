//! The choice between wych's rules and the copy's own code.

use serde::{Deserialize, Serialize};

/// The engine that resolves a blow or computes armour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EngineKind {
    /// wych's own rules, with the copy's tables.
    #[default]
    Native,
    /// The copy's own 68000 code.
    Cpu,
}
