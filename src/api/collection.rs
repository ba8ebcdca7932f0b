//! A catalogue of many files: one row for each copy found, or a row saying why a file has no copy.

use serde::Serialize;

use super::identify::Identified;
use super::{Answer, Error, OpenRequest, Result};
use crate::container::FileHashes;
use crate::diagnostic::{Warnings, Wording};
use crate::open::{Suspicion, copies_in, recognition};
use crate::report::Document;
use crate::text::{csv_line, printable};

/// The first line of a catalogue as CSV. Each column is the JSON key of that name.
pub const CSV_HEADING: &str = "path,inside,containers,kind,release,edition,title,modified,code,size,sha256,crc32,file_sha256,reason,file_sha1,file_md5";

/// One row of a catalogue.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Row {
    /// A game or a save.
    Copy(Box<Identified>),
    /// A file with no game or save.
    Other(Other),
}

/// A file in which no copy was found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Other {
    /// The file's name in messages.
    pub path: String,
    /// Always `other`.
    pub kind: &'static str,
    /// Why no copy was found.
    pub reason: String,
    /// The file's SHA-256, in hexadecimal; `None` if the file could not be read.
    pub file_sha256: Option<String>,
    /// The file's SHA-1.
    pub file_sha1: Option<String>,
    /// The file's MD5.
    pub file_md5: Option<String>,
    /// The full error, with its help text.
    #[serde(skip)]
    pub refusal: Error,
    /// Whether the file is clearly not Bloodwych. If `false`, it may be a game that cannot be read.
    #[serde(skip)]
    pub is_unrelated: bool,
}

/// The rows of one file; at least one. Fails only if the request would be invalid for any file.
pub fn rows(request: OpenRequest, wording: Wording) -> Result<Answer<Vec<Row>>> {
    let recognition = recognition(request.release.as_deref())?;
    let path = printable(request.name.as_deref().unwrap_or(&request.file.name));
    let hashes = FileHashes::of(&request.file.bytes);
    let mut warnings = Warnings::new();
    let copies = match copies_in(request, recognition, &mut warnings) {
        Ok(copies) => copies,
        Err(refusal) => {
            let mut other = Other::new(path, Error { warnings, ..Error::from(*refusal.diagnostic) }, wording);
            if let Some(inside) = &refusal.inside {
                other.reason = format!("{}: {}", wording.message(inside), other.reason);
            }
            other.file_sha256 = Some(hashes.file_sha256);
            other.file_sha1 = Some(hashes.file_sha1);
            other.file_md5 = Some(hashes.file_md5);
            other.is_unrelated = refusal.suspicion == Suspicion::Unrelated;
            return Ok(other.into_answer());
        }
    };
    let mut answer = Answer { warnings, ..Answer::new(Vec::new(), Document::default()) };
    for copy in copies.into_iter().map(|copy| copy.with_wording(wording)) {
        answer.result.push(Row::Copy(Box::new(copy.identified(&hashes, &mut answer.text))));
    }
    Ok(answer)
}

/// The row of a file that the front end could not read.
#[cfg(feature = "host")]
pub(crate) fn unread(path: &str, why: crate::diagnostic::Diagnostic, wording: Wording) -> Answer<Vec<Row>> {
    Other::new(printable(path), why.into(), wording).into_answer()
}

impl Other {
    fn new(path: String, refusal: Error, wording: Wording) -> Self {
        let reason = wording.message(&refusal.diagnostic.cause);
        Self {
            path,
            kind: "other",
            reason,
            file_sha256: None,
            file_sha1: None,
            file_md5: None,
            refusal,
            is_unrelated: false,
        }
    }

    fn into_answer(self) -> Answer<Vec<Row>> {
        let text = format!("{}: {}", self.path, self.reason);
        Answer::new(vec![Row::Other(self)], text).yes_if(false)
    }
}

impl Row {
    /// The row as a CSV line to go under [`CSV_HEADING`], without a line ending.
    pub fn to_csv(&self) -> String {
        use serde_json::Value;
        let row = serde_json::to_value(self).expect("its keys are all text");
        csv_line(CSV_HEADING.split(',').map(|column| match &row[column] {
            Value::Null if column == "reason" && row["damaged"] == true => "damaged".to_owned(),
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" > "),
            plain => plain.to_string(),
        }))
    }
}
