//! A copy's raw blocks, its records as TOML, CSV and JSON, its pictures, and a manifest.

use serde::{Deserialize, Serialize};

use super::{Answer, Format, GameCopy, OutputFile};
use crate::container::{FileHashes, Wrapping, zip_of};
use crate::diagnostic::{Code, Diagnostic};
use crate::extract::{Provenance, extract};
use crate::report::edits;
use crate::text::printable;

/// The default name of an extraction's folder.
pub const DEFAULT_FOLDER: &str = "extracted";

/// What to call the extraction.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The output folder's name; [`DEFAULT_FOLDER`] by default.
    pub output: Option<String>,
}

/// What an extraction holds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Extracted {
    /// The output folder's name.
    pub output: String,
    /// The extracted files, in the same order as the answer's files.
    pub files: Vec<ExtractedFile>,
    /// The names of the backups of replaced files, filled in by a front end that writes into a folder.
    pub backups: Vec<String>,
}

/// One file of an extraction.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExtractedFile {
    /// The file's path in the folder.
    pub name: String,
    /// The file's size in bytes.
    pub size: usize,
}

impl GameCopy {
    /// Extracts all that wych knows of the copy. The answer's files are named by their paths in the folder.
    pub fn extract(&self, request: &Request) -> Answer<Extracted> {
        let files =
            extract(&self.game, Provenance { hashes: &FileHashes::of(self.file_bytes()), inside: self.inside() });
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

    /// Like `extract`, but the answer's only file is a zip of the folder.
    pub fn extract_as_zip(&self, request: &Request) -> Answer<Extracted> {
        let answer = self.extract(request);
        let folder = &answer.result.output;
        let zip = zip_of(answer.files.iter().map(|file| (format!("{folder}/{}", file.name), &file.bytes[..])));
        let file = OutputFile::new(format!("{folder}.zip"), Format::Container(Wrapping::Zip), zip);
        answer.with_files([file])
    }
}
