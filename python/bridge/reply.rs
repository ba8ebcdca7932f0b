//! Converts answers and errors for Python.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;
use serde_content::Value;
use wych::api::{self, Answer, OutputFile};
use wych::diagnostic::{Diagnostic, Excerpt, Level};
use wych::host::{html, plain_text};

use crate::value;
use crate::wording::PYTHON;

pyo3::import_exception!(wych._errors, Error);

/// A job's answer.
#[pyclass(frozen, module = "wych._native")]
pub struct Reply {
    result: Value<'static>,
    warnings: Vec<Diagnostic>,
    files: Vec<OutputFile>,
    #[pyo3(get)]
    is_yes: bool,
    #[pyo3(get)]
    text: String,
    #[pyo3(get)]
    html: String,
    #[pyo3(get)]
    json: String,
    /// For a table: each column's name, and whether it holds text.
    #[pyo3(get)]
    pub columns: Vec<(&'static str, bool)>,
}

impl Reply {
    pub fn new<T: Serialize>(answer: Answer<T>) -> Self {
        Self {
            result: value::of(&answer.result),
            is_yes: answer.is_yes,
            text: plain_text(&answer.text, false),
            html: html(&answer.text),
            json: answer.to_json(),
            columns: Vec::new(),
            warnings: answer.warnings,
            files: answer.files,
        }
    }

    /// Splits an answer into its result, which goes to Python separately, and a reply with everything else.
    pub fn beside<T>(answer: Answer<T>) -> (T, Self) {
        let mut rest = Answer::new((), answer.text);
        rest.warnings = answer.warnings;
        rest.files = answer.files;
        (answer.result, Self::new(rest))
    }

    pub fn with(mut self, told: Vec<Diagnostic>) -> Self {
        self.warnings.extend(told);
        self
    }
}

#[pymethods]
impl Reply {
    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value::to_python(py, &self.result)
    }

    #[getter]
    fn diagnostics<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        diagnostics(py, &self.warnings)
    }

    #[getter]
    fn files<'py>(&self, py: Python<'py>) -> Vec<(&str, Bound<'py, PyBytes>)> {
        self.files.iter().map(|file| (file.name.as_str(), PyBytes::new(py, &file.bytes))).collect()
    }
}

/// The fields of a `wych.Diagnostic`.
#[derive(Serialize)]
struct Told {
    level: Level,
    code: wych::diagnostic::Code,
    source: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
    help: Option<String>,
    message: String,
}

impl Told {
    fn new(diagnostic: &Diagnostic) -> Self {
        let worded = diagnostic.worded(PYTHON);
        let excerpt = worded.excerpt.as_deref();
        Self {
            level: worded.level,
            code: worded.code,
            source: worded.source.as_ref().map(ToString::to_string),
            line: excerpt.map(|excerpt| excerpt.line),
            column: excerpt.map(|excerpt| excerpt.column),
            cause: worded.cause.to_string(),
            help: worded.help.as_ref().map(ToString::to_string),
            message: worded.to_string() + &excerpt.map(underlined).unwrap_or_default(),
        }
    }
}

/// The offending line, underlined with carets as in Python's own errors.
fn underlined(Excerpt { before, within, after, .. }: &Excerpt) -> String {
    let indent = " ".repeat(before.chars().count());
    let marks = "^".repeat(within.chars().count().max(1));
    format!("\n    {before}{within}{after}\n    {indent}{marks}")
}

fn diagnostics<'py, 'a>(py: Python<'py>, all: impl IntoIterator<Item = &'a Diagnostic>) -> PyResult<Bound<'py, PyAny>> {
    value::to_python(py, &value::of(&Vec::from_iter(all.into_iter().map(Told::new))))
}

/// Converts an error to a `wych.Error`.
pub fn raise(py: Python<'_>, error: impl Into<api::Error>) -> PyErr {
    let error = error.into();
    let all = std::iter::once(&*error.diagnostic).chain(&error.others).chain(&error.warnings);
    diagnostics(py, all).map_or_else(|failure| failure, |all| Error::new_err((all.unbind(),)))
}
