//! Finds the row that each entry is meant for, whatever other edits have added or removed around it.
//!
//! A slot counts in the copy that the user knew, which is usually the copy as it was opened. This step rewrites it as
//! the slot that the row has now, so `apply` knows nothing of earlier edits.

mod entries;
mod group;
mod sheet_report;
mod sheets;

pub use entries::{LocateContext, locate};
