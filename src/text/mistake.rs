//! The error for anything a person wrote.

use std::ops::Range;

const SUGGESTION: &str = "did you mean";

/// A mistake in an argument or a text file: its cause, its fix and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}; {help}")]
#[non_exhaustive]
pub struct Mistake {
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub help: String,
    /// The bytes of the text that are at fault, where that is known.
    pub span: Option<Range<usize>>,
}

impl Mistake {
    /// A mistake that has no place yet.
    pub fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self { cause: cause.into(), help: help.into(), span: None }
    }

    pub(crate) fn unknown_format(format: u32) -> Self {
        let cause = format!("the file has format {format}, and this wych reads format {}", super::FORMAT);
        Self::new(cause, "use the version of wych that wrote it, or a newer one")
    }

    /// Places the mistake, unless it already has a more exact place.
    pub(crate) fn at(mut self, span: &Range<usize>) -> Self {
        self.span.get_or_insert_with(|| span.clone());
        self
    }

    pub(crate) fn suggesting(cause: String, name: &str) -> Self {
        Self::new(cause, format!("{SUGGESTION} `{name}`?"))
    }

    /// Whether its help is a "did you mean".
    #[doc(hidden)]
    pub fn is_suggestion(&self) -> bool {
        self.help.starts_with(SUGGESTION)
    }

    /// The line and column in `text`, both counted from 1.
    pub fn position(&self, text: &str) -> Option<(usize, usize)> {
        let before = text.get(..self.span.as_ref()?.start)?;
        let line = before.rsplit('\n').next()?;
        Some((before.matches('\n').count() + 1, line.chars().count() + 1))
    }
}

pub(crate) trait Placed {
    fn at(self, span: &Range<usize>) -> Self;
}

impl<T> Placed for Result<T, Mistake> {
    fn at(self, span: &Range<usize>) -> Self {
        self.map_err(|mistake| mistake.at(span))
    }
}
