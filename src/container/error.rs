//! Why a container cannot be searched or rewritten.

use super::wrapping::Wrapping;
use crate::diagnostic::{Code, Diagnose, Diagnostic, Level, Term, message};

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
    NoSectors { wrapping: Wrapping },
    CannotRewrite { wrapping: Wrapping, cause: String },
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
                match wrapping.has_tracks() {
                    true => "copy the file again, or dump the disk again",
                    false => "copy it again, or unpack it with another tool",
                },
            ),
            Self::Unsupported { wrapping, feature } => Diagnostic::error(
                Code::WrongKind,
                format!("the {} uses {feature}, which wych does not support", wrapping.name()),
                match wrapping.has_tracks() {
                    true => "convert it to a plain ADF (Greaseweazle or the HxC software can), and give that",
                    false => "unpack it with another tool, and give the disk or executable inside",
                },
            ),
            Self::NoFileSystem => Diagnostic::error(
                Code::WrongKind,
                "the disk has no file system and no saved game",
                "give the game's disk, or a save disk that the game has written to; UAE drops saves to a plain ADF, \
                 and FS-UAE keeps them in a .sdf file under Save States",
            ),
            Self::NoSectors { wrapping } => Diagnostic::error(
                Code::WrongKind,
                format!("the {} has no Amiga sectors: the disk is blank, or is for another computer", wrapping.name()),
                "give an image of the Amiga disk; convert an Atari ST disk to a plain .st image first",
            ),
            Self::CannotRewrite { wrapping, cause } => Diagnostic::error(
                Code::Conflict,
                format!("the edits cannot be written to the {}: {cause}", wrapping.name()),
                message!["only standard sectors are rewritten; ", Term::Unwrap, " writes the game or save alone"],
            ),
            Self::Resized { from, to } => Diagnostic::new(
                Level::Error,
                Code::Conflict,
                format!("the file would go from {from} to {to} bytes, but a file on a disk image must keep its size"),
            ),
        }
    }
}
