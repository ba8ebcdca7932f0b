//! The files that jobs make.

use serde::Serialize;

use crate::container::Wrapping;
use crate::release::Kind;
use crate::report::checksum;

/// A file that a job made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct OutputFile {
    /// The file name from the request, or a default.
    pub name: String,
    /// The file's format.
    pub format: Format,
    /// The file's contents.
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl OutputFile {
    pub(super) fn new(name: impl Into<String>, format: Format, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), format, bytes: bytes.into() }
    }

    /// Whether this file can replace `existing` with nothing lost. That needs proof: `existing` is empty, has the same
    /// bytes, or is a report or a plot that still matches its own checksum. Any other file should be kept as a backup.
    pub fn may_replace(&self, existing: &[u8]) -> bool {
        existing.is_empty() || existing == self.bytes || checksum::matches(existing)
    }
}

/// The format of an output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the whole meaning")]
pub enum Format {
    Executable,
    Save,
    Container(Wrapping),
    /// One of the files of an extraction.
    Extracted,
    Bps,
    Csv,
    Elf,
    Html,
    Ips,
    Json,
    Png,
    Svg,
    /// Edits, as TOML.
    Edits,
    /// A saved fight, as JSON.
    Fight,
}

impl Format {
    /// Whether the format is text that a terminal can show.
    #[cfg(feature = "host")]
    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Csv | Self::Html | Self::Json | Self::Svg | Self::Edits | Self::Fight)
    }

    /// The format's name in messages. A format with a usual file extension is named after that.
    pub fn name(self) -> &'static str {
        match self {
            Self::Executable => "executable",
            Self::Save => "save",
            Self::Container(wrapping) => wrapping.name(),
            Self::Extracted => "extracted file",
            Self::Bps => "BPS",
            Self::Csv => "CSV",
            Self::Elf => "ELF",
            Self::Html => "HTML",
            Self::Ips => "IPS",
            Self::Json | Self::Fight => "JSON",
            Self::Png => "PNG",
            Self::Svg => "SVG",
            Self::Edits => "TOML",
        }
    }
}

impl From<Kind> for Format {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Executable => Self::Executable,
            Kind::Save => Self::Save,
        }
    }
}
