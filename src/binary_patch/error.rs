//! Why a binary patch cannot be read, applied or written.

use crate::diagnostic::{Code, Diagnose, Diagnostic, Message, Term, message};
use crate::game::Game;
use crate::release::RELEASES;
use crate::text::list_with;

/// An error in reading, applying or writing an IPS or BPS patch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.diagnostic())]
#[allow(missing_docs, reason = "each diagnostic documents its variant")]
pub enum PatchError {
    Damaged {
        format: &'static str,
        offset: usize,
        fault: &'static str,
    },
    TooLarge {
        limit: usize,
    },
    WrongSource {
        needs: (u32, usize),
        found: (u32, usize),
    },
    AlreadyApplied,
    PastIpsLimit,
    UnclearLayer,
    ForOtherDisk,
    UnclearRelease {
        own: String,
        own_id: &'static str,
        others: Vec<String>,
        other_ids: Vec<&'static str>,
        others_fit_better: bool,
    },
    RulesOfOtherRelease {
        release: &'static str,
    },
    ForOtherKind {
        is_save: bool,
    },
    /// The patch fits this copy, but the user said that it is for another release.
    ForThisCopy {
        said: &'static str,
    },
    CannotMove {
        from: &'static str,
        part: String,
    },
}

impl Diagnose for PatchError {
    fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::Damaged { format, offset, fault } => Diagnostic::error(
                Code::Damaged,
                format!("the {format} patch {fault} at offset {offset:#x}"),
                "the file is damaged, so get a fresh copy",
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
            Self::AlreadyApplied => Diagnostic::error(
                Code::WrongSource,
                "this patch is already applied to this copy",
                "leave the patch out",
            ),
            Self::UnclearLayer => Diagnostic::error(
                Code::Layer,
                "an IPS patch does not name its source, and this one may be for the game or for its whole disk",
                message!["say which with ", Term::GameLayer, " or ", Term::DiskLayer],
            ),
            Self::ForOtherDisk => Diagnostic::error(
                Code::Layer,
                "this IPS patch looks made for a whole disk, but not for this file",
                message![
                    "give the disk that it was made for, or choose with ",
                    Term::GameLayer,
                    " or ",
                    Term::DiskLayer
                ],
            ),
            Self::UnclearRelease { own, own_id, others, other_ids, others_fit_better } => {
                let cause = match (list_with("or", others), others_fit_better) {
                    _ if others.is_empty() => "changes no bytes that would identify it".to_owned(),
                    (others, true) => format!("fits {others} better than this copy, which is {own}"),
                    (others, false) => format!("may be for {others} as well as for this copy, which is {own}"),
                };
                let cause = format!("an IPS patch does not name its release, and this one {cause}");
                let help = if other_ids.is_empty() && *others_fit_better {
                    message![
                        "apply the patch to the release that it was made for; if that is this copy's release, say so with ",
                        Term::MadeForRelease(own_id)
                    ]
                } else {
                    let choices = other_ids.iter().map(|id| message![Term::MadeForRelease(id), " or "]);
                    message![
                        "say which release it was made for, with ",
                        Message::from_iter(choices),
                        Term::MadeForRelease(own_id)
                    ]
                };
                Diagnostic::error(Code::WrongSource, cause, help)
            }
            Self::ForOtherKind { is_save } => {
                let [this, other] = if *is_save { ["a save", "an executable"] } else { ["an executable", "a save"] };
                let cause = format!("this IPS patch seems to be for {other}, and this copy is {this}");
                Diagnostic::error(
                    Code::WrongSource,
                    cause,
                    message![format!("give {other}; if you are sure, "), Term::Patch, " applies it with ", Term::Force],
                )
            }
            Self::ForThisCopy { said } => Diagnostic::error(
                Code::WrongSource,
                format!("this IPS patch already matches this copy's offsets, so it does not look made for {said}"),
                message![
                    "apply it on its own, without ",
                    Term::MadeFor,
                    "; if you are sure, ",
                    Term::Patch,
                    " converts its offsets with ",
                    Term::Force
                ],
            ),
            Self::CannotMove { from, part } => Diagnostic::error(
                Code::WrongSource,
                format!("this patch for {from} cannot be converted for this copy, since it changes {part}"),
                as_edits(from),
            ),
            Self::RulesOfOtherRelease { release } => Diagnostic::error(
                Code::WrongSource,
                message![
                    format!("this patch installs rules in {release}, and "),
                    Term::MadeFor,
                    " cannot convert code for this copy"
                ],
                as_edits(release),
            ),
            Self::PastIpsLimit => Diagnostic::error(
                Code::PastLimit,
                "the changes lie beyond the 16 MiB that an IPS patch can address",
                "write a BPS patch instead",
            ),
        }
    }
}

impl PatchError {
    /// The diagnostic, which also names the release of `copy` if the patch is for another and nothing else names it.
    pub(crate) fn naming(&self, copy: Option<&Game>) -> Diagnostic {
        let mut diagnostic = self.diagnostic();
        let Some(own) = copy.and_then(|copy| copy.identity().release) else { return diagnostic };
        let title = format!("{} ({})", own.id, own.title);
        match *self {
            Self::WrongSource { needs, found } if found.0 != own.crc32 => {
                diagnostic.cause = format!("the patch needs {}, but this is a changed {title}", describe(needs)).into();
            }
            Self::CannotMove { .. } | Self::RulesOfOtherRelease { .. } | Self::ForThisCopy { .. } => {
                diagnostic.cause = message![diagnostic.cause, format!("; this copy is {title}")];
            }
            _ => {}
        }
        diagnostic
    }
}

/// Help text on how to port a patch from `release` to another release.
fn as_edits(release: &str) -> Message {
    message![format!("apply it to {release}; "), Term::DiffAsEdits, " then gives its changes as edits by name"]
}

/// Describes a file by its CRC-32 and size, or as the stock release that has that CRC-32.
fn describe((crc32, size): (u32, usize)) -> String {
    match RELEASES.iter().find(|release| release.crc32 == crc32) {
        Some(release) => format!("stock {} ({})", release.id, release.title),
        None => format!("a file of {size} bytes with CRC-32 {crc32:08x}"),
    }
}
