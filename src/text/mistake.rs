//! The error for anything a person wrote.

use std::ops::Range;

use super::printable;
use crate::diagnostic::{Code, Diagnose, Diagnostic, Excerpt, Message};

/// The most characters that an excerpt shows before, within and after a mistake.
const EXCERPT_CHARACTERS: usize = 50;
/// Reading stops after this many mistakes.
const MOST_MISTAKES: usize = 100;

/// A mistake in an argument or a text file: its cause, its fix and its position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}; {help}")]
#[non_exhaustive]
pub struct Mistake {
    /// What is wrong.
    pub cause: Message,
    /// What to do about it.
    pub help: Message,
    /// The bytes of the text that are at fault, where that is known.
    pub span: Option<Range<usize>>,
    pub(crate) code: Code,
    /// Whether the help guesses which name was meant.
    is_suggestion: bool,
    /// The later mistakes of the same text.
    others: Vec<Mistake>,
}

impl Mistake {
    pub(crate) fn of(code: Code, cause: impl Into<Message>, help: impl Into<Message>) -> Self {
        Self { cause: cause.into(), help: help.into(), span: None, code, is_suggestion: false, others: Vec::new() }
    }

    pub(crate) fn unknown_format(format: u32, newest: u32) -> Self {
        let known = if newest == 1 { "format 1".to_owned() } else { format!("formats 1 to {newest}") };
        let cause = format!("the file has format {format}, and this wych reads {known}");
        Self::of(Code::UnknownFormat, cause, "use the version of wych that wrote it, or a newer one")
    }

    /// The mistake for something that may be given only once; `what` names it.
    pub(crate) fn given_twice(what: &str) -> Self {
        Self::of(Code::Duplicate, format!("{what} is given twice"), "keep one of them")
    }

    pub(super) fn suggesting(cause: String, name: &str) -> Self {
        Self { is_suggestion: true, ..Self::of(Code::UnknownName, cause, format!("did you mean `{name}`?")) }
    }

    /// The first of `guesses` that suggests a name, or else `otherwise`. For a name that could be of several kinds.
    pub(crate) fn best_guess(guesses: &[&Self], otherwise: &Self) -> Self {
        guesses.iter().copied().find(|guess| guess.is_suggestion).unwrap_or(otherwise).clone()
    }

    /// Changes the help, unless it suggests a name: no other help is better than that.
    pub(crate) fn or_help(self, change: impl FnOnce(Message) -> Message) -> Self {
        if self.is_suggestion { self } else { Self { help: change(self.help), ..self } }
    }

    /// Sets the mistake's span, unless it already has a more exact one.
    pub(crate) fn at(mut self, span: &Range<usize>) -> Self {
        self.span.get_or_insert_with(|| span.clone());
        self
    }

    /// Replaces the mistake's span.
    pub(crate) fn placed_at(self, span: Option<Range<usize>>) -> Self {
        Self { span, ..self }
    }

    /// The mistake as a diagnostic with its line and column in `text`, which came from `source`.
    pub(crate) fn in_text(&self, text: &str, source: impl Into<Message>) -> Diagnostic {
        Diagnostic { excerpt: self.excerpt(text).map(Box::new), ..self.diagnostic().about(source) }
    }

    /// Drops the span, for a mistake in text that the user did not just give.
    pub(crate) fn without_place(self) -> Self {
        Self { span: None, ..self }
    }

    /// Shifts the span by `start`, for a mistake found in a substring that begins there.
    pub(crate) fn moved_by(mut self, start: usize) -> Self {
        self.span = self.span.map(|span| span.start + start..span.end + start);
        self.others = self.others.into_iter().map(|other| other.moved_by(start)).collect();
        self
    }

    /// The later mistakes in the same text, in text order.
    pub fn others(&self) -> &[Self] {
        &self.others
    }

    /// The line and column in `text`, both counted from 1.
    pub fn position(&self, text: &str) -> Option<(usize, usize)> {
        let before = text.get(..self.span.as_ref()?.start)?;
        let line = before.rsplit('\n').next()?;
        Some((before.matches('\n').count() + 1, line.chars().count() + 1))
    }

    /// The piece of `text` around the mistake, if its span lies in `text`.
    pub(crate) fn excerpt(&self, text: &str) -> Option<Excerpt> {
        let (line, column) = self.position(text)?;
        let span = self.span.as_ref()?;
        let before = text[..span.start].rsplit('\n').next()?;
        let rest_of_line = text[span.start..].split('\n').next()?;
        let (within, after) = rest_of_line.split_at(rest_of_line.floor_char_boundary(span.len()));

        let shown = |part: &str, skipped: usize| {
            let part: String = part.chars().skip(skipped).take(EXCERPT_CHARACTERS).collect();
            printable(&part.replace('\t', " "))
        };
        let too_far_back = (column - 1).saturating_sub(EXCERPT_CHARACTERS);
        let before = shown(before, too_far_back);
        Some(Excerpt { line, column, before, within: shown(within, 0), after: shown(after, 0) })
    }
}

impl Diagnose for Mistake {
    fn diagnostic(&self) -> Diagnostic {
        let Self { code, cause, help, .. } = self;
        Diagnostic { span: self.span.clone(), ..Diagnostic::error(*code, cause.clone(), help.clone()) }
    }
}

/// Collects the mistakes in one text, so that they can all be reported at once.
#[derive(Debug, Default)]
pub(crate) struct Mistakes(Vec<Mistake>);

impl Mistakes {
    /// Every result, or else every mistake among them.
    pub fn all<T>(results: impl IntoIterator<Item = Result<T, Mistake>>) -> Result<Vec<T>, Mistake> {
        let mut mistakes = Self::default();
        let mut values = Vec::new();
        for result in results {
            values.extend(mistakes.keep(result));
            if mistakes.is_full() {
                break;
            }
        }
        mistakes.finish().map(|()| values)
    }

    pub fn add(&mut self, mut mistake: Mistake) {
        let others = std::mem::take(&mut mistake.others);
        self.0.push(mistake);
        self.0.extend(others);
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Returns a result's value, or records its mistake and returns `None`.
    pub fn keep<T>(&mut self, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.add(mistake)).ok()
    }

    /// Whether there are more mistakes than will be listed.
    pub fn is_full(&self) -> bool {
        self.0.len() > MOST_MISTAKES
    }

    /// Fails with the first mistake in the text, if any, which carries the others.
    pub fn finish(mut self) -> Result<(), Mistake> {
        self.0.sort_by_key(|mistake| mistake.span.as_ref().map_or(usize::MAX, |span| span.start));
        if self.is_full() {
            self.0.truncate(MOST_MISTAKES);
            let cause = format!("there are more mistakes than these {MOST_MISTAKES}");
            self.0.push(Mistake::of(Code::PastLimit, cause, "fix these to see the rest"));
        }
        let mut mistakes = self.0.into_iter();
        let Some(mut first) = mistakes.next() else { return Ok(()) };
        first.others = mistakes.collect();
        Err(first)
    }
}

/// [`Mistake::at`], for a result.
pub(crate) trait Placed {
    fn at(self, span: &Range<usize>) -> Self;
}

impl<T> Placed for Result<T, Mistake> {
    fn at(self, span: &Range<usize>) -> Self {
        self.map_err(|mistake| mistake.at(span))
    }
}
