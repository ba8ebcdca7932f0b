//! Why a container cannot be searched or rewritten.

use super::wrapping::Wrapping;
use crate::diagnostic::{Code, Diagnose, Diagnostic, Level};

/// Why a container cannot be searched or rewritten.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.diagnostic())]
#[allow(missing_docs, reason = "each diagnostic documents its variant")]
pub enum ContainerError {
    PastLimit { limit: usize, unit: &'static str },
    Damaged { wrapping: Wrapping, cause: String },
    Unsupported { wrapping: Wrapping, feature: String },
    NoFileSystem,
    Resized { from: usize, to: usize },
}

impl Diagnose for ContainerError {
    fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::PastLimit { limit, unit } => Diagnostic::error(
                Code::PastLimit,
                format!("the container exceeds the limit of {limit} {unit}"),
                "extract the game's disk or executable, and open that instead",
            ),
            Self::Damaged { wrapping, cause } => Diagnostic::error(
                Code::Damaged,
                format!("the {} cannot be read ({cause})", wrapping.name()),
                "copy it again, or unpack it with another tool",
            ),
            Self::Unsupported { wrapping, feature } => Diagnostic::error(
                Code::WrongKind,
                format!("the {} uses {feature}, which wych does not support", wrapping.name()),
                "unpack it with another tool, and give the disk or executable inside",
            ),
            Self::NoFileSystem => Diagnostic::error(
                Code::WrongKind,
                "the disk has no file system, as with a save disk or a game that loads raw tracks",
                "give the AmigaDOS game disk, a WHDLoad install or a WHDLoad save",
            ),
            Self::Resized { from, to } => Diagnostic::new(
                Level::Error,
                Code::Conflict,
                format!("the file would go from {from} to {to} bytes, but a file on a disk image must keep its size"),
            ),
        }
    }
}
