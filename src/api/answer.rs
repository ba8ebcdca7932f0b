//! The answer or error that every job returns.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::OutputFile;
use crate::diagnostic::{Diagnostic, Fallible, Warnings};
use crate::report::{Document, json};

/// The outcome of a job.
pub type Result<T> = std::result::Result<T, Error>;

/// A finished job's answer. Only `result` is serialised, but each other field can be serialised separately.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer<T> {
    /// The result, for programs.
    pub result: T,
    /// The result, for people.
    pub text: Document,
    /// `false` for a negative answer: copies differ, a check or proof fails, or edits or a round are refused.
    pub is_yes: bool,
    /// Warnings and notes, in the order in which they arose.
    pub warnings: Vec<Diagnostic>,
    /// Files for the front end to write or offer for download.
    pub files: Vec<OutputFile>,
}

/// Why a job failed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{diagnostic}")]
#[non_exhaustive]
pub struct Error {
    /// The main error.
    pub diagnostic: Box<Diagnostic>,
    /// Any further errors in the same input file, in file order.
    pub others: Vec<Diagnostic>,
    /// Warnings raised before the error, which may explain it.
    pub warnings: Vec<Diagnostic>,
}

impl From<Diagnostic> for Error {
    fn from(mut diagnostic: Diagnostic) -> Self {
        let others = diagnostic.others.take().map(Arc::unwrap_or_clone).unwrap_or_default();
        Self { diagnostic: Box::new(diagnostic), others, warnings: Vec::new() }
    }
}

impl<T> Answer<T> {
    /// A positive answer, with no warnings and no files.
    pub fn new(result: T, text: impl Into<Document>) -> Self {
        Self { result, text: text.into(), is_yes: true, warnings: Vec::new(), files: Vec::new() }
    }

    pub(super) fn yes_if(self, is_yes: bool) -> Self {
        Self { is_yes, ..self }
    }

    pub(super) fn with_files(self, files: impl IntoIterator<Item = OutputFile>) -> Self {
        Self { files: files.into_iter().collect(), ..self }
    }

    /// Runs a job, and attaches its warnings to the answer or to the error.
    pub(super) fn gather(job: impl FnOnce(&mut Warnings) -> Fallible<Self>) -> Result<Self> {
        let (answer, warnings) = with_warnings(job)?;
        Ok(Self { warnings, ..answer })
    }
}

impl<T: Serialize> Answer<T> {
    /// The result as JSON, in which every [`Weight`](super::Weight) is an integer, however long.
    pub fn to_json(&self) -> String {
        json::pretty(&self.result)
    }
}

impl<T: Serialize> Serialize for Answer<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.result.serialize(serializer)
    }
}

/// Does some work, and keeps its warnings whether or not it succeeds.
pub(super) fn with_warnings<T>(work: impl FnOnce(&mut Warnings) -> Fallible<T>) -> Result<(T, Warnings)> {
    let mut warnings = Warnings::new();
    match work(&mut warnings) {
        Ok(done) => Ok((done, warnings)),
        Err(diagnostic) => Err(Error { warnings, ..diagnostic.into() }),
    }
}
