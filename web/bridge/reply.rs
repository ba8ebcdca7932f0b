//! Converts answers and errors for the page.

use serde::Serialize;
use wych::api::{self, Answer};
use wych::diagnostic::{Diagnostic, Message, Term};
use wych::report::Document;

use crate::wording::PAGE;

pub type ReplyResult<T> = api::Result<Reply<T>>;

/// The outcome of a call.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Outcome<T> {
    Done(Reply<T>),
    /// The call failed. The main error is the first notice.
    Refused(Vec<Notice>),
}

/// An answer, in the page's words.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reply<T> {
    pub result: T,
    pub text: Document,
    pub is_yes: bool,
    pub notices: Vec<Notice>,
    pub files: Vec<Download>,
}

/// A diagnostic, in the page's words.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Notice {
    #[serde(flatten)]
    diagnostic: Diagnostic,
    /// The controls that the diagnostic is about, so that the page can show it beside them.
    about: Vec<Term>,
    /// The controls that the diagnostic's help mentions, so that the page can offer them.
    offers: Vec<Term>,
}

/// A file for the page to offer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Download {
    name: String,
    #[serde(with = "serde_bytes")]
    #[cfg_attr(test, ts(type = "Uint8Array<ArrayBuffer>"))]
    bytes: Vec<u8>,
}

impl<T> From<ReplyResult<T>> for Outcome<T> {
    fn from(replied: ReplyResult<T>) -> Self {
        match replied {
            Ok(reply) => Self::Done(reply),
            Err(error) => {
                let all = [&*error.diagnostic].into_iter().chain(&error.others).chain(&error.warnings);
                Self::Refused(all.map(Notice::from).collect())
            }
        }
    }
}

impl<T> Reply<T> {
    /// A reply with only a result: no text, notices or files.
    pub fn bare(result: T) -> Self {
        Self::whole(Answer::new(result, Document::default()))
    }

    pub fn whole(answer: Answer<T>) -> Self {
        Self::with_part(answer, |result| result)
    }

    /// An answer, with only that part of its result which the page uses.
    pub fn with_part<R>(answer: Answer<R>, part: impl FnOnce(R) -> T) -> Self {
        Self {
            result: part(answer.result),
            text: answer.text,
            is_yes: answer.is_yes,
            notices: answer.warnings.iter().map(Notice::from).collect(),
            files: answer.files.into_iter().map(|file| Download { name: file.name, bytes: file.bytes }).collect(),
        }
    }
}

impl From<&Diagnostic> for Notice {
    fn from(diagnostic: &Diagnostic) -> Self {
        let terms = |message: &Option<Message>| message.iter().flat_map(Message::terms).cloned().collect();
        Self { diagnostic: diagnostic.worded(PAGE), about: terms(&diagnostic.source), offers: terms(&diagnostic.help) }
    }
}
