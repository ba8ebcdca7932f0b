//! Files, threads and plain text, for the front ends that run on the user's machine: the command and the Python package.
//!
//! It is public only so that they can share it, and is not promised to anyone else.

mod catalogue;
mod edits;
mod html;
mod input;
mod output;
mod render;
mod threads;

use std::path::PathBuf;
use std::sync::Arc;

pub use catalogue::{Catalogue, Entry};
pub use html::html;
pub use input::{INSIDE, copy_arguments, open_request, read, real_file, require_file, shown};
pub use output::{Journal, Patches, STANDARD_OUTPUT, shown_output};
pub use render::plain_text;
pub use threads::{MOST_THREADS, Progress, complete, read_columns};

use crate::diagnostic::{Diagnostic, Wording};

/// Gives the user a warning or a note, at once.
type Tell = Arc<dyn Fn(Diagnostic) + Send + Sync>;

/// The files of one run. Dropping it takes back all that was written, unless that was [kept](Self::keep).
pub struct Files {
    /// Every file read so far, none of which an output may replace unasked.
    inputs: Vec<PathBuf>,
    journal: Journal,
    tell: Tell,
    wording: Wording,
    has_standard_output: bool,
    /// Whether an output replaces an existing file without a backup. An input always gets one.
    pub overwrite: bool,
}

impl Files {
    /// `tell` is given each warning and note about a file.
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

    /// Its changes, for a signal handler to take back.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Whether an output has gone to standard output, which it must then have to itself.
    pub fn has_standard_output(&self) -> bool {
        self.has_standard_output
    }

    /// Ends a run that succeeded.
    pub fn keep(self) {
        self.journal.keep();
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        self.journal.take_back(|| {});
    }
}
