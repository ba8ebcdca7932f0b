//! Where a command's answer goes.

use std::path::Path;

use serde::Serialize;
use wych::api::Answer;
use wych::diagnostic::{Code, Diagnostic};
use wych::host::{Files, shown_output};

use super::terminal::{Terminal, print_to_stderr};
use super::{Context, Status, signals};

impl Context {
    /// The run's files, for writing. From this call on, a signal rolls back what was written.
    pub fn outputs(&mut self) -> &mut Files {
        signals::watch(self.files.journal());
        &mut self.files
    }

    /// Writes an answer's first file, such as its plot, if one was asked for.
    pub fn write_file<T>(&mut self, path: Option<&Path>, answer: &Answer<T>) -> Result<(), Diagnostic> {
        if let Some(path) = path {
            self.outputs().write(path, answer)?;
            note_written(path);
        }
        Ok(())
    }

    /// Refuses `--csv` together with `--json`.
    pub fn require_one_format(&self, is_csv: bool) -> Result<(), Diagnostic> {
        if is_csv && self.terminal.is_json {
            return Err(Diagnostic::error(Code::Conflict, "cannot be combined with --json", "keep one").about("--csv"));
        }
        Ok(())
    }

    /// Where results are printed: standard output, or standard error if an output file is using standard output.
    pub fn results(&mut self) -> &mut Terminal {
        if self.files.has_standard_output() {
            self.terminal.switch_to_stderr();
        }
        &mut self.terminal
    }

    pub fn print<T: Serialize>(&mut self, answer: Answer<T>) -> Status {
        self.results().print(answer)
    }
}

/// Reports a file that was written in addition to a command's main result.
pub fn note_written(path: &Path) {
    print_to_stderr(format!("note: wrote {}", shown_output(path)));
}
