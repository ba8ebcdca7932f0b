//! Errors, warnings and notes as data: a code, a source, a position, a cause and help text.
//!
//! The library says what is needed, and each front end says how to give it. So a [`Message`] holds a [`Term`]
//! wherever it refers to an option or a job, and the front end's [`Wording`] puts its own words there.
//!
//! ```
//! use wych::diagnostic::{Code, Diagnose, Term, Wording};
//! use wych::game::WrongGame;
//!
//! let diagnostic = WrongGame::NotAnExecutable.diagnostic();
//! assert_eq!(diagnostic.code, Code::WrongGame);
//! assert_eq!(diagnostic.cause.to_string(), "`game` gives another save");
//!
//! let page = Wording::new(|term| (*term == Term::Game).then(|| "the second file".to_owned()));
//! assert_eq!(page.message(&diagnostic.cause), "the second file gives another save");
//! ```

mod code;
mod message;
mod term;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

pub use code::Code;
pub(crate) use message::message;
pub use message::{Message, Wording};
pub use term::{Meaning, Term};

/// The warnings and notes of a job, in the order in which they arose.
pub(crate) type Warnings = Vec<Diagnostic>;

/// The result of one step of a job.
pub(crate) type Fallible<T> = Result<T, Diagnostic>;

/// An error, warning or note for the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether this is an error, a warning or a note.
    pub level: Level,
    /// What kind of thing happened, for programs.
    pub code: Code,
    /// The file or option that the diagnostic is about.
    pub source: Option<Message>,
    /// The bytes of the source's text that are at fault.
    pub span: Option<Range<usize>>,
    /// The line of a file that holds the span.
    pub excerpt: Option<Box<Excerpt>>,
    /// What is wrong.
    pub cause: Message,
    /// What to do about it.
    pub help: Option<Message>,
    /// Further errors in the same file, passed up to the job's error. A thin pointer keeps every `Result` small.
    #[serde(skip)]
    pub(crate) others: Option<Arc<Vec<Self>>>,
}

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// The job cannot be done.
    Error,
    /// The job was done, but perhaps not as the user meant.
    Warning,
    /// The job was done, and the note helps to interpret its result.
    Note,
}

/// A piece of one line of a file, cut to a readable length and safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Excerpt {
    /// The line's number, from 1.
    pub line: usize,
    /// The column at which the fault starts, from 1.
    pub column: usize,
    /// The text before the fault.
    pub before: String,
    /// The text at fault.
    pub within: String,
    /// The text after the fault.
    pub after: String,
}

/// An error that can be reported as a [`Diagnostic`]. Every error about a user's input implements this.
pub trait Diagnose {
    /// The error's code, cause and help. The source is unset, since only the caller knows the input's name.
    fn diagnostic(&self) -> Diagnostic;
}

impl Diagnostic {
    /// An error, with what to do about it.
    pub fn error(code: Code, cause: impl Into<Message>, help: impl Into<Message>) -> Self {
        Self::new(Level::Error, code, cause).with_help(help)
    }

    /// A warning.
    pub fn warning(code: Code, cause: impl Into<Message>) -> Self {
        Self::new(Level::Warning, code, cause)
    }

    /// A note.
    pub fn note(code: Code, cause: impl Into<Message>) -> Self {
        Self::new(Level::Note, code, cause)
    }

    pub(crate) fn new(level: Level, code: Code, cause: impl Into<Message>) -> Self {
        Self { level, code, source: None, span: None, excerpt: None, cause: cause.into(), help: None, others: None }
    }

    /// Sets the help text.
    #[must_use]
    pub fn with_help(self, help: impl Into<Message>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Sets the file or option that the diagnostic is about.
    #[must_use]
    pub fn about(self, source: impl Into<Message>) -> Self {
        Self { source: Some(source.into()), ..self }
    }

    /// The cause and the help as one sentence.
    pub fn sentence(&self) -> Message {
        match &self.help {
            Some(help) => message![self.cause.clone(), "; ", help.clone()],
            None => self.cause.clone(),
        }
    }

    /// A copy of the diagnostic with every term replaced by a front end's wording.
    #[must_use]
    pub fn worded(&self, wording: Wording) -> Self {
        let worded = |message: &Message| Message::from(wording.message(message));
        Self {
            source: self.source.as_ref().map(worded),
            cause: worded(&self.cause),
            help: self.help.as_ref().map(worded),
            ..self.clone()
        }
    }
}

/// Formats as `source:line:column: cause; help`, omitting any missing parts.
impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.source, &self.excerpt) {
            (Some(source), Some(excerpt)) => write!(formatter, "{source}:{}:{}: ", excerpt.line, excerpt.column)?,
            (Some(source), None) => write!(formatter, "{source}: ")?,
            (None, _) => {}
        }
        self.sentence().fmt(formatter)
    }
}

impl std::error::Error for Diagnostic {}

impl Diagnose for Diagnostic {
    fn diagnostic(&self) -> Diagnostic {
        self.clone()
    }
}

/// Turns any error of this library into a diagnostic with a source.
pub trait About<T> {
    /// Names the file or option that the error is about.
    fn about(self, source: impl Into<Message>) -> Result<T, Diagnostic>;
}

impl<T, E: Diagnose> About<T> for Result<T, E> {
    fn about(self, source: impl Into<Message>) -> Result<T, Diagnostic> {
        self.map_err(|error| error.diagnostic().about(source))
    }
}
