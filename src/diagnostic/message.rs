//! Messages that refer to options and jobs, and each front end's wording for them.

use std::fmt;

use super::Term;

/// Text that may refer to options and jobs. Displaying or serialising it uses the library's own names for them.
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
    /// The options and jobs that the message refers to, so that a front end can point at them.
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
    /// Creates a wording. `words` returns `None` for a term that should keep the library's name.
    pub const fn new(words: fn(&Term) -> Option<String>) -> Self {
        Self(words)
    }

    /// Renders a term in this wording.
    pub fn term(self, term: &Term) -> String {
        self.0(term).unwrap_or_else(|| term.to_string())
    }

    /// Renders a message in this wording.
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
