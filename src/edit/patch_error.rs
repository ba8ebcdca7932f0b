//! Why a binary patch cannot be read, applied or written.

use crate::diagnostic::{Code, Diagnose, Diagnostic, Term, message};
use crate::release::RELEASES;

/// A fault of an IPS or BPS patch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.diagnostic())]
#[allow(missing_docs, reason = "each diagnostic documents its variant")]
pub enum PatchError {
    Damaged { format: &'static str, offset: usize, fault: &'static str },
    TooLarge { limit: usize },
    WrongSource { needs: (u32, usize), found: (u32, usize) },
    AlreadyApplied,
    PastIpsLimit,
    UnclearLayer,
    ForOtherDisk,
}

impl Diagnose for PatchError {
    fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::Damaged { format, offset, fault } => Diagnostic::error(
                Code::Damaged,
                format!("the {format} patch {fault} at offset {offset:#x}"),
                "it is damaged, so get it again",
            ),
            Self::TooLarge { limit } => Diagnostic::error(
                Code::PastLimit,
                format!("the patch writes more than the limit of {limit} MiB"),
                "it is not a patch for this game",
            ),
            Self::WrongSource { needs: needs @ (_, needed_size), found: found @ (_, size) } => {
                let cause = format!("the patch needs {}, but this is {}", describe(*needs), describe(*found));
                let help = if size == needed_size {
                    message!["give that file, or add ", Term::Force, " to stack the patch on this one"]
                } else {
                    message!["give that file"]
                };
                Diagnostic::error(Code::WrongSource, cause, help)
            }
            Self::AlreadyApplied => {
                Diagnostic::error(Code::WrongSource, "this copy is already the patch's result", "leave the patch out")
            }
            Self::UnclearLayer => Diagnostic::error(
                Code::Layer,
                "an IPS patch does not name its source, and this one may be for the game or for its whole disk",
                message!["say which with ", Term::GameLayer, " or ", Term::DiskLayer],
            ),
            Self::ForOtherDisk => Diagnostic::error(
                Code::Layer,
                "this IPS patch looks made for a whole disk, but not for the file that it is given",
                message![
                    "give the disk that it was made for, or choose with ",
                    Term::GameLayer,
                    " or ",
                    Term::DiskLayer
                ],
            ),
            Self::PastIpsLimit => {
                Diagnostic::error(Code::PastLimit, "an IPS patch cannot reach past 16 MiB", "write a BPS patch instead")
            }
        }
    }
}

/// A file, from its CRC-32 and size.
fn describe((crc32, size): (u32, usize)) -> String {
    match RELEASES.iter().find(|release| release.crc32 == crc32) {
        Some(release) => format!("stock {} ({})", release.id, release.title),
        None => format!("a file of {size} bytes with CRC-32 {crc32:08x}"),
    }
}
