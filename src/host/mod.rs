//! Files, threads and plain text, for the front ends that run on the user's machine: the command and the Python
//! package.
//!
//! This module is public only so that those front ends can share it. It is not a stable API.

mod catalogue;
mod edits;
mod html;
mod input;
mod output;
mod paths;
mod render;
mod streams;
mod threads;

use std::path::PathBuf;
use std::sync::Arc;

pub use catalogue::{Catalogue, Entry};
pub use edits::file_to_replace;
pub use html::html;
pub use input::{INSIDE, copy_arguments, open_request, read, real_file, real_files, require_file};
pub use output::{Journal, Patches, STANDARD_OUTPUT, shown_output};
pub use paths::shown;
pub use render::plain_text;
pub use threads::{MOST_THREADS, Progress, complete, complete_while, read_columns};

use crate::diagnostic::{Diagnostic, Wording};

/// A callback that shows the user a warning or a note immediately.
type Tell = Arc<dyn Fn(Diagnostic) + Send + Sync>;

/// The files of one run. Dropping this value rolls back all writes, unless they were [kept](Self::keep).
pub struct Files {
    /// Every file read so far. An output may replace one only if the user explicitly asks.
    inputs: Vec<PathBuf>,
    journal: Journal,
    tell: Tell,
    wording: Wording,
    has_standard_output: bool,
    /// Whether an output replaces an existing file without a backup. An input always gets one.
    pub overwrite: bool,
}

impl Files {
    /// Starts a run. `tell` is called with each warning and note about a file.
    pub fn new(wording: Wording, tell: impl Fn(Diagnostic) + Send + Sync + 'static) -> Self {
        let tell: Tell = Arc::new(tell);
        Self {
            inputs: Vec::new(),
            journal: Journal::new(Arc::clone(&tell)),
            tell,
            wording,
            has_standard_output: false,
            overwrite: false,
        }
    }

    /// The journal of the run's changes, so that a signal handler can roll them back.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Whether an output was sent to standard output, in which case nothing else may be printed there.
    pub fn has_standard_output(&self) -> bool {
        self.has_standard_output
    }

    /// Ends a successful run, and keeps its changes.
    pub fn keep(self) {
        self.journal.keep();
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        self.journal.take_back(|| {});
    }
}
