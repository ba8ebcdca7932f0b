//! Why a file is not a copy of the game.

use super::SAVE_BYTES;
use crate::container::{Platform, ProgramError};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Term, message};

/// Why a file is not a copy of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.diagnostic())]
#[allow(missing_docs, reason = "each diagnostic documents its variant")]
pub enum IdentifyError {
    #[error(transparent)]
    Program(#[from] ProgramError),
    NotBloodwych {
        platform: Platform,
    },
    Packed,
    Installer,
    Ambiguous {
        what: &'static str,
        first: usize,
        second: usize,
    },
    DoesNotFit {
        release: &'static str,
    },
    UnmarkedSave,
    UnreadSector,
    SaveSize {
        size: usize,
    },
}

impl Diagnose for IdentifyError {
    fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::Program(error) => error.diagnostic(),
            Self::NotBloodwych { platform } => {
                let machine = match platform {
                    Platform::Amiga => "Amiga",
                    Platform::AtariSt => "Atari ST",
                };
                Diagnostic::error(
                    Code::NotBloodwych,
                    format!(
                        "this is a valid {machine} executable, but not Bloodwych, or it is packed: \
                         no champion records were found"
                    ),
                    "give the game's own executable, unpacked",
                )
            }
            Self::Packed => Diagnostic::error(
                Code::Packed,
                "this executable looks packed, as on some cracked disks",
                "unpack it on an Amiga or in an emulator (xfdDecrunch knows most packers), or use an unpacked copy",
            ),
            Self::Installer => Diagnostic::error(
                Code::NotBloodwych,
                "this is a WHDLoad slave, which launches the game but does not contain it",
                "give the game's own disk, or run the installer with that disk and give the folder's executable",
            ),
            Self::Ambiguous { what, first, second } => Diagnostic::error(
                Code::Ambiguous,
                format!(
                    "this is an unknown build, and the signature of {what} is ambiguous: \
                     it occurs at offsets {first:#x} and {second:#x}"
                ),
                message!["if the build has the layout of a known release, name the release with ", Term::Release],
            ),
            Self::DoesNotFit { release } => Diagnostic::error(
                Code::WrongRelease,
                format!("the tables of {release} lie past the end of this file"),
                message!["leave out ", Term::Release, ", or name another"],
            ),
            Self::UnmarkedSave => Diagnostic::error(
                Code::WrongRelease,
                "the file is the size of a WHDLoad save, but wych cannot tell which edition it belongs to",
                message!["if it is a save, name its game with ", Term::Release],
            ),
            Self::UnreadSector => Diagnostic::error(
                Code::Damaged,
                "this file is damaged: it came off a disk with a bad sector, which the tool that dumped the disk could not read",
                "dump the disk again, or use another copy",
            ),
            Self::SaveSize { size } => Diagnostic::error(
                Code::Damaged,
                format!("this looks like a WHDLoad save, but has {size} bytes, not {SAVE_BYTES}"),
                "copy it again",
            ),
        }
    }
}
