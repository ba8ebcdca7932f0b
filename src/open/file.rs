//! A file that a user gave, as a name and bytes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::container::{Program, ProgramError, size_limit};
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Fallible};
use crate::release::{DEMO, DEMO_SAVE};
use crate::text::{MAX_TEXT_BYTES, Mistake, decode, printable, require_decoded};

/// A file that a user gave.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "NamedBytes"))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct File {
    /// The file's name in messages.
    pub name: String,
    /// The file's contents. In JSON, an array of numbers, or a string for a text file.
    #[serde(with = "serde_bytes")]
    #[cfg_attr(feature = "typescript", ts(type = "Uint8Array"))]
    pub bytes: Vec<u8>,
}

impl File {
    /// A file with this name and these contents.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// The built-in demo.
    pub fn demo() -> Self {
        Self::new("demo", DEMO)
    }

    /// A save of the built-in demo.
    pub fn demo_save() -> Self {
        Self::new("demo-save", DEMO_SAVE)
    }

    /// Refuses an oversized file, given only its `size` and first bytes, so that a front end need not read it all.
    pub fn check_size(name: &str, start: &[u8], size: u64) -> std::result::Result<(), Diagnostic> {
        let limit = size_limit(start);
        if size <= limit as u64 {
            return Ok(());
        }
        let refusal = match Program::parse(start) {
            Err(named @ ProgramError::Foreign { .. }) => named.diagnostic(),
            _ => {
                let cause = format!("the file is over the limit of {} MiB", limit >> 20);
                Diagnostic::error(
                    Code::PastLimit,
                    cause,
                    "if the file holds the game's disk or executable, extract that first",
                )
            }
        };
        Err(refusal.about(printable(name)))
    }

    pub(crate) fn shown(&self) -> String {
        printable(&self.name)
    }

    /// Whether the file is binary. False for the extension of a text, spreadsheet or zip file, so that [`decode`]
    /// reports what is wrong with the file.
    pub(crate) fn is_binary(&self) -> bool {
        const DOCUMENT_EXTENSIONS: [&str; 8] = ["csv", "ods", "toml", "tsv", "txt", "xls", "xlsx", "zip"];
        let extension = self.name.rsplit('.').next().unwrap_or_default().to_lowercase();
        let is_unprintable = |character: char| character.is_ascii_control() && !character.is_whitespace();
        !DOCUMENT_EXTENSIONS.contains(&extension.as_str())
            && match decode(&self.bytes) {
                Ok(text) => text.contains(is_unprintable),
                Err(_) => self.bytes.contains(&0) || self.bytes.len() <= MAX_TEXT_BYTES,
            }
    }

    /// Decodes the file as text and calls `read`, adding the source line to each error.
    pub(crate) fn read_text<T>(&self, read: impl FnOnce(&str) -> Result<T, Mistake>) -> Fallible<T> {
        let text = decode(&self.bytes).about(self.shown())?;
        let placed = |mistake: &Mistake| {
            // If the offending value is not valid UTF-8, report the encoding instead of the resulting parse error.
            let at_fault = mistake.span.clone().and_then(|span| text.get(span));
            let appears_in_the_error = |value: &&str| {
                mistake.cause.to_string().contains(char::REPLACEMENT_CHARACTER) || value.chars().count() == 1
            };
            let undecoded = at_fault.filter(appears_in_the_error).and_then(|value| require_decoded(value).err());
            undecoded.map_or(mistake.clone(), |why| why.placed_at(mistake.span.clone())).in_text(&text, self.shown())
        };
        read(&text).map_err(|first| {
            let mut diagnostic = placed(&first);
            diagnostic.others = Some(Arc::new(first.others().iter().map(placed).collect()));
            diagnostic
        })
    }

    /// Like [`read_text`](Self::read_text), but refuses an empty file, which some formats would silently accept.
    pub(crate) fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T, Mistake>) -> Fallible<T> {
        self.read_text(|text| {
            if text.trim().is_empty() {
                return Err(Mistake::of(Code::Missing, "the file is empty", "check that it was saved"));
            }
            parse(text)
        })
    }
}
