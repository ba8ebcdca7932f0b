//! Text with terms in it, and the words that a front end gives those.

use std::fmt;

use super::Term;

/// Text that may refer to options and jobs. It displays and serialises in the library's own words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Term(Term),
}

/// Joins text, terms and other messages: `message!["add ", Term::Force]`.
macro_rules! message {
    ($($part:expr),+ $(,)?) => {
        $crate::diagnostic::Message::from_iter([$($crate::diagnostic::Message::from($part)),+])
    };
}
pub(crate) use message;

impl Message {
    /// The options and jobs that it refers to, so that a front end can point at them.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.0.iter().filter_map(|part| match part {
            Part::Term(term) => Some(term),
            Part::Text(_) => None,
        })
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Term> for Message {
    fn from(term: Term) -> Self {
        Self(vec![Part::Term(term)])
    }
}

impl FromIterator<Self> for Message {
    fn from_iter<I: IntoIterator<Item = Self>>(messages: I) -> Self {
        Self(messages.into_iter().flat_map(|message| message.0).collect())
    }
}

impl fmt::Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&Wording::default().message(self))
    }
}

impl serde::Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A front end's words for options and jobs. The default is the library's own.
#[derive(Clone, Copy, Debug)]
pub struct Wording(fn(&Term) -> Option<String>);

impl Wording {
    /// `words` gives `None` for a term that the front end has no words of its own for.
    pub const fn new(words: fn(&Term) -> Option<String>) -> Self {
        Self(words)
    }

    /// One term in these words.
    pub fn term(self, term: &Term) -> String {
        self.0(term).unwrap_or_else(|| term.to_string())
    }

    /// A message in these words.
    pub fn message(self, message: &Message) -> String {
        let text = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Term(term) => self.term(term),
        };
        message.0.iter().map(text).collect()
    }
}

impl Default for Wording {
    fn default() -> Self {
        Self(|_| None)
    }
}
