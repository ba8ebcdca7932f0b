//! Edits, checked, and made into a new copy or a patch.

use serde::{Deserialize, Serialize};

use super::answer::{Step, Warnings};
use super::{Answer, Edit, Format, GameCopy, OutputFile, Result, edits};
use crate::container::Wrapping;
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Term, message};
use crate::edit::{Change, Diff, Problem, Stretch, bps, check, ips};
use crate::game::Game;
use crate::release::CodeState;
use crate::report::{self, Document};
use crate::text::printable;

/// What to change, and which files to make. Each file that is named becomes one of the answer's.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The edits, in order.
    pub edits: Vec<Edit>,
    /// The name of the patched copy. A game on a disk is made as that disk; from any other container, what is inside.
    pub output: Option<String>,
    /// In place of `output`: make the file that is to replace the copy's own, unless nothing changes.
    pub in_place: bool,
    /// The name of an IPS patch of the executable or save.
    pub ips: Option<String>,
    /// The name of a BPS patch of it.
    pub bps: Option<String>,
    /// Accept edits that bring in errors, and stack a BPS patch on another source of the same size.
    pub force: bool,
    /// Make the executable alone, and not the disk that holds it.
    pub unwrap: bool,
}

/// What the edits came to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Patched {
    /// Whether they were accepted. If not, no file is made.
    pub ok: bool,
    /// The fields that changed.
    pub changes: Vec<Change>,
    /// The other bytes that changed.
    pub other: Vec<Stretch>,
    /// The problems that the edits brought in.
    pub problems: Vec<Problem>,
    /// Why the result no longer reads as the game, if it does not.
    pub unreadable: Option<String>,
    /// The answer's files, in their order.
    pub written: Vec<Written>,
    /// For a front end that replaces the copy: the name under which it kept the original.
    pub backup: Option<String>,
}

/// One file that the edits were made into.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// Its name.
    pub path: String,
    /// What it holds, in a few words.
    pub what: String,
}

impl Patched {
    /// How many errors the edits brought in.
    pub fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_error()).count() + usize::from(self.unreadable.is_some())
    }
}

/// A file, and what it holds in a few words.
type Made = (OutputFile, String);

impl GameCopy {
    /// Applies edits and checks them. The answer is no if they bring in an error and are not forced.
    pub fn patch(&self, request: &Request) -> Result<Answer<Patched>> {
        Answer::gather(|warnings| {
            let bench = edits::apply(&self.game, &request.edits, request.force, warnings)?;
            let mut result = Patched {
                ok: false,
                changes: Vec::new(),
                other: Vec::new(),
                problems: Vec::new(),
                unreadable: None,
                written: Vec::new(),
                backup: None,
            };
            let mut text = Document::default();
            match bench.game() {
                Ok(edited) => {
                    self.warn_of_changed_identity(edited, warnings);
                    let diff = Diff::between(&self.game, edited);
                    text = report::edits::diff(&diff, self.wording);
                    result.changes = diff.changes;
                    result.other = diff.other;
                    result.problems = check(edited, Some(&self.game));
                    result.problems.retain(|problem| problem.is_new);
                }
                Err(error) => {
                    let why = self.wording.message(&error.diagnostic().sentence());
                    result.unreadable = Some(format!("the result no longer reads as the game: {why}"));
                }
            }

            let is_accepted = result.errors() == 0 || request.force;
            let made = if is_accepted { self.make_files(request, bench.bytes())? } else { Vec::new() };
            result.ok = is_accepted;
            result.written =
                made.iter().map(|(file, what)| Written { path: printable(&file.name), what: what.clone() }).collect();
            Ok(Answer::new(result, text).yes_if(is_accepted).with_files(made.into_iter().map(|(file, _)| file)))
        })
    }

    fn warn_of_changed_identity(&self, edited: &Game, warnings: &mut Warnings) {
        let before = self.game.identity();
        let after = edited.identity();
        if before.code == CodeState::Stock && after.code == CodeState::Changed {
            let warning = Diagnostic::warning(Code::ChangedCode, "the edits change its combat code");
            warnings.push(warning.with_help(message![Term::Verify, " shows how it now behaves"]).about(self.name()));
        }
        if before.release.is_some() && after.release.is_none() {
            let warning = Diagnostic::warning(Code::WrongSource, "the result matches no known release");
            warnings.push(warning.with_help("was the patch made for this one?").about(self.name()));
        }
    }

    fn make_files(&self, request: &Request, patched: &[u8]) -> Step<Vec<Made>> {
        let original = self.game.bytes();
        let kind = self.format().name();
        let mut made = Vec::new();
        if request.in_place {
            self.check_replaceable(request)?;
            if patched != original {
                made.push(self.patched_copy(&self.origin.file, patched, false)?);
            }
        } else if let Some(name) = &request.output {
            made.push(self.patched_copy(name, patched, request.unwrap)?);
        }
        if let Some(name) = &request.ips {
            let patch = ips::create(original, patched).about(Term::Ips)?;
            made.push((OutputFile::new(name, Format::Ips, patch), format!("an IPS patch for the {kind}")));
        }
        if let Some(name) = &request.bps {
            let patch = bps::create(original, patched);
            made.push((OutputFile::new(name, Format::Bps, patch), format!("a BPS patch for the {kind}")));
        }
        Ok(made)
    }

    fn check_replaceable(&self, request: &Request) -> Step<()> {
        if request.output.is_some() || request.unwrap {
            let cause = "a patch in place replaces the copy's own file, as it is wrapped";
            let help = message!["leave out ", Term::Output, " and ", Term::Unwrap];
            return Err(Diagnostic::error(Code::Conflict, cause, help).about(self.name()));
        }
        if !self.origin.can_be_replaced || !matches!(self.origin.wrappings[..], [] | [Wrapping::Adf]) {
            let cause = "only a plain executable, save or ADF can be changed in place";
            return Err(Diagnostic::error(Code::Conflict, cause, message!["give ", Term::Output]).about(self.name()));
        }
        Ok(())
    }

    fn patched_copy(&self, name: &str, patched: &[u8], unwrap: bool) -> Step<Made> {
        let kind = self.format().name();
        let state = if patched == self.game.bytes() { "unchanged" } else { "patched" };
        let (file, mut what) = match &self.origin.disk {
            Some(disk) if !unwrap => {
                let help = message!["add ", Term::Unwrap, format!(" to write the {kind} alone")];
                let image = disk.replace(patched).about(self.name()).map_err(|resized| resized.with_help(help))?;
                let file = OutputFile::new(name, Format::Container(Wrapping::Adf), image);
                (file, format!("an ADF with the {state} {}", self.origin.inside))
            }
            _ => (OutputFile::new(name, self.format(), patched), format!("the {state} {kind}")),
        };
        if let Some(outermost) = self.origin.wrappings.first()
            && (unwrap || *outermost != Wrapping::Adf)
        {
            what += &format!(", taken out of the {}", outermost.name());
        }
        Ok((file, what))
    }

    fn format(&self) -> Format {
        self.game.identity().kind.into()
    }
}
