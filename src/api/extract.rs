//! A copy's raw blocks, its records as TOML, CSV and JSON, its pictures, and a manifest.

use serde::{Deserialize, Serialize};

use super::{Answer, Format, GameCopy, OutputFile};
use crate::container::{Wrapping, zip_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::extract::{Provenance, extract};
use crate::report::edits;
use crate::text::printable;

/// The usual name of an extraction's folder.
pub const DEFAULT_FOLDER: &str = "extracted";

/// What to call the extraction.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The name of its folder; [`DEFAULT_FOLDER`] by default.
    pub output: Option<String>,
}

/// What an extraction holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Extracted {
    /// The name of its folder.
    pub output: String,
    /// Its files, in the order of the answer's.
    pub files: Vec<ExtractedFile>,
    /// For a front end that writes into a folder: the names under which it kept what was there.
    pub backups: Vec<String>,
}

/// One file of an extraction.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExtractedFile {
    /// Its path in the folder.
    pub name: String,
    /// Its size in bytes.
    pub size: usize,
}

impl GameCopy {
    /// Extracts all that wych knows of the copy. The answer's files are named by their paths in the folder.
    pub fn extract(&self, request: &Request) -> Answer<Extracted> {
        let files = extract(&self.game, Provenance { file_sha256: &self.file_sha256(), inside: self.inside() });
        let result = Extracted {
            output: printable(request.output.as_deref().unwrap_or(DEFAULT_FOLDER)),
            files: files.iter().map(|(name, bytes)| ExtractedFile { name: name.clone(), size: bytes.len() }).collect(),
            backups: Vec::new(),
        };
        let mut answer = Answer::new(result, edits::extraction(&files));
        answer.files = files.into_iter().map(|(name, bytes)| OutputFile::new(name, Format::Extracted, bytes)).collect();
        let missing = &self.game.identity().missing;
        if !missing.is_empty() {
            let cause = format!("not found in this build: {}", missing.join(", "));
            answer.warnings.push(Diagnostic::warning(Code::NotInCopy, cause).about(self.name()));
        }
        answer
    }

    /// The same, but the answer's one file is a zip that holds the folder.
    pub fn extract_as_zip(&self, request: &Request) -> Answer<Extracted> {
        let answer = self.extract(request);
        let folder = &answer.result.output;
        let zip = zip_of(answer.files.iter().map(|file| (format!("{folder}/{}", file.name), &file.bytes[..])));
        let file = OutputFile::new(format!("{folder}.zip"), Format::Container(Wrapping::Zip), zip);
        answer.with_files([file])
    }
}
