//! Writes a run's outputs, so that no file is lost and a run that fails leaves no trace.

mod backup;
mod destination;
mod jobs;
mod journal;
mod lock;
mod staging;

pub use destination::{STANDARD_OUTPUT, shown_output};
pub use jobs::Patches;
pub use journal::Journal;
