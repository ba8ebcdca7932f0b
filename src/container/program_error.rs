//! Why bytes are not a readable executable.

use crate::diagnostic::{Code, Diagnose, Diagnostic};

const COPY_AGAIN: &str = "copy it from your disk or archive again";

/// Why bytes are not a readable executable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.diagnostic())]
#[allow(missing_docs, reason = "each diagnostic documents its variant")]
pub enum ProgramError {
    Empty,
    Truncated { end: usize, inside: &'static str },
    Overlong { what: &'static str, offset: usize, claimed: u64, end: usize },
    Malformed { offset: usize, fault: String },
    Foreign { what: String, advice: &'static str },
    Unrecognised,
}

impl Diagnose for ProgramError {
    fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::Empty => Diagnostic::error(Code::Damaged, "the file is empty", COPY_AGAIN),
            Self::Truncated { end, inside } => Diagnostic::error(
                Code::Damaged,
                format!("the file is cut short: it ends at offset {end:#x} ({end} bytes), inside {inside}"),
                COPY_AGAIN,
            ),
            Self::Overlong { what, offset, claimed, end } => Diagnostic::error(
                Code::Damaged,
                format!(
                    "the {what} at offset {offset:#x} claims {claimed} bytes, but the file ends at offset {end:#x} \
                     ({end} bytes)"
                ),
                format!("it is cut short or damaged, so {COPY_AGAIN}"),
            ),
            Self::Malformed { offset, fault } => Diagnostic::error(
                Code::Damaged,
                format!("{fault} at offset {offset:#x}"),
                format!("the file is damaged, so {COPY_AGAIN}"),
            ),
            Self::Foreign { what, advice } => Diagnostic::error(Code::WrongKind, format!("this is {what}"), *advice),
            Self::Unrecognised => Diagnostic::error(
                Code::WrongKind,
                "this is not an Amiga or Atari ST executable, a save, a disk or an archive",
                "give the game's executable (C/BLOODWYCH on its disk), or a disk image or archive that holds it",
            ),
        }
    }
}
