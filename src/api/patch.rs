//! Checks edits, and turns them into a new copy or a patch.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::patched_copy::{Made, Wanted};
use super::{Answer, Edit, Format, GameCopy, Installation, OutputFile, Result};
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Fallible, Level, Term, Warnings, message};
use crate::edit::{Change, DiskDiff, Layer, Mod, Problem, RuleChange, RunOptions, Stretch, bps, ips};
use crate::report;
use crate::text::{plural, printable};

/// What to change, and which files to make. The answer has a file for each output that is named here.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The edits, in order.
    pub edits: Vec<Edit>,
    /// Whether binary patches in `edits` apply to the game or to its disk; by default, inferred from each patch.
    pub layer: Option<Layer>,
    /// The id of the release that IPS patches in `edits` were made for. A patch for another release is relocated to
    /// this copy's offsets. By default, each patch must itself show that it is for this copy.
    pub made_for: Option<String>,
    /// The name of the patched copy. A game on a disk is output as that disk; any other container is unwrapped.
    /// Flux is output as a plain ADF, and so is an IPF or an HFE if this name ends in `.adf`.
    pub output: Option<String>,
    /// Instead of `output`: make a file to replace the copy's own file, unless nothing changes.
    pub in_place: bool,
    /// The name of an IPS patch of the executable or save.
    pub ips: Option<String>,
    /// The name of a BPS patch of the executable or save.
    pub bps: Option<String>,
    /// Accept edits that introduce errors, stack a mod on a copy that may have it, and apply a BPS patch made for a
    /// different source of the same size.
    pub force: bool,
    /// Make the executable alone, and not the disk that holds it.
    pub unwrap: bool,
    /// Whether the text lists the code that is installed. The result always does.
    pub listing: bool,
}

impl Request {
    pub(super) fn options(&self) -> Fallible<RunOptions> {
        RunOptions::new(self.layer, self.made_for.as_deref(), self.force)
    }
}

/// The result of applying edits.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Patched {
    /// Whether the edits were accepted. If not, no file is made.
    pub ok: bool,
    /// The `[mod]` of each file of edits that has one, in order.
    pub mods: Vec<Mod>,
    /// The fields that changed.
    pub changes: Vec<Change>,
    /// The rules that changed.
    pub rules: Vec<RuleChange>,
    /// The patched copy's installed rules and their proof, if it has any and they differ from the original's.
    pub installed: Option<Installation>,
    /// The other bytes that changed.
    pub other: Vec<Stretch>,
    /// How the disk changed, if a patch was applied to it.
    pub disk: Option<DiskDiff>,
    /// The problems that the edits introduced.
    pub problems: Vec<Problem>,
    /// Why the result can no longer be read as the game, if so.
    pub unreadable: Option<String>,
    /// How the edits broke the game, if they did.
    pub broken: Option<String>,
    /// A description of each of the answer's files, in the same order.
    pub written: Vec<Written>,
    /// The name of the original's backup, filled in by a front end that replaces the copy.
    pub backup: Option<String>,
    /// The patched copy, as if opened from its file. `None` if no copy was made, or it cannot be read as the game.
    #[serde(skip)]
    pub copy: Option<GameCopy>,
}

/// One output file of a patch.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Written {
    /// The file's name.
    pub path: String,
    /// A short description of the file.
    pub what: String,
}

impl Patched {
    /// How many errors the edits introduced.
    pub fn errors(&self) -> usize {
        Problem::count_errors(&self.problems, self.failures())
    }

    /// Why the edits were not accepted, if they were not.
    pub fn refusal(&self) -> Option<Diagnostic> {
        let refusal = |code, cause: &str| Diagnostic::new(Level::Error, code, cause);
        if self.is_disproved() {
            Some(refusal(Code::EditProblem, "the new code fails its proof"))
        } else if self.lacks_room() {
            Some(refusal(Code::NoRoom, "the game has no room for the edits"))
        } else if !self.ok {
            let cause = format!("the edits introduce {}", plural(self.errors(), "error"));
            Some(refusal(Code::EditProblem, &cause).with_help(message![Term::Force, " overrides that"]))
        } else {
            None
        }
    }

    /// Whether the patched copy has new code that disagrees with the native rules.
    pub(crate) fn is_disproved(&self) -> bool {
        self.installed.as_ref().is_some_and(|installed| !installed.is_proved)
    }

    /// Whether an edit was left out because a list is full. `force` does not override this.
    pub(crate) fn lacks_room(&self) -> bool {
        self.problems.iter().any(|problem| problem.rule == Problem::NO_ROOM)
    }

    /// The errors that concern the whole file.
    pub fn failures(&self) -> impl Iterator<Item = &String> {
        self.unreadable.iter().chain(&self.broken)
    }
}

impl GameCopy {
    /// Applies edits and checks them. `is_yes` is false if they introduce an error and are not forced, or if they
    /// install code that fails its proof.
    pub fn patch(&self, request: &Request) -> Result<Answer<Patched>> {
        Answer::gather(|warnings| {
            let draft = self.draft().with_edits(&request.edits, request.options()?.reporting_overflow(), warnings)?;
            self.patched(&draft, request, warnings)
        })
    }

    /// Checks the edits in `draft`, and makes the files that the request names.
    pub(super) fn patched(
        &self,
        draft: &Draft,
        request: &Request,
        warnings: &mut Warnings,
    ) -> Fallible<Answer<Patched>> {
        if request.in_place {
            self.check_replaceable(request)?;
        }
        let disk = draft.patched_disk().map(|[old, new]| DiskDiff::between(old, new));
        let mut result =
            Patched { mods: draft.mods.clone(), problems: draft.left_out.clone(), disk, ..Patched::default() };
        let mut text = report::edits::mods(&result.mods);
        match draft.game() {
            Ok(edited) => {
                self.warn_of_changed_identity(edited, warnings);
                let diff = draft.changes_from(&self.draft());
                let disk = result.disk.as_ref();
                text.append(report::edits::copies(
                    &diff,
                    !draft.has_changes(),
                    disk,
                    self.format().name(),
                    self.wording,
                ));
                result.broken = draft.breakage();
                result.changes = diff.changes;
                result.rules = diff.rules;
                result.other = diff.other;
                result.installed = self.prove_new_rules(edited, request.listing, &mut text, warnings)?;
                result.problems = draft.problems().iter().filter(|problem| problem.is_new).cloned().collect();
                warnings.extend(self.new_games_only_note(edited));
            }
            Err(error) => {
                let why = self.wording.message(&error.diagnostic().cause);
                result.unreadable = Some(format!("the result can no longer be read as the game: {why}"));
            }
        }

        let is_accepted = (result.errors() == 0 || request.force) && !result.is_disproved() && !result.lacks_room();
        let made = if is_accepted { self.make_files(request, draft, warnings)? } else { Vec::new() };
        result.ok = is_accepted;
        if let Some(made) = made.first().filter(|made| !matches!(made.file.format, Format::Ips | Format::Bps)) {
            result.copy = draft.game().ok().map(|_| draft.copy().written_as(&made.file.name, made.disk.clone()));
        }
        result.written =
            made.iter().map(|made| Written { path: printable(&made.file.name), what: made.what.clone() }).collect();
        Ok(Answer::new(result, text).yes_if(is_accepted).with_files(made.into_iter().map(|made| made.file)))
    }

    fn make_files(&self, request: &Request, draft: &Draft, warnings: &mut Warnings) -> Fallible<Vec<Made>> {
        let patched = draft.bytes();
        let original = self.game.bytes();
        let kind = self.format().name();
        let mut made = Vec::new();
        if request.in_place {
            if draft.has_changes() {
                made.push(self.patched_copy(&self.origin.file, draft, Wanted::SameImage, warnings)?);
            }
        } else if let Some(name) = &request.output {
            let wanted = if request.unwrap { Wanted::Unwrapped } else { Wanted::ImageByName };
            made.push(self.patched_copy(name, draft, wanted, warnings)?);
        }
        if let Some(name) = &request.ips {
            let patch = ips::create(original, patched).about(Term::Ips)?;
            warnings.extend(self.note_on_sharing(&patch, name));
            let file = OutputFile::new(name, Format::Ips, patch);
            made.push(Made::bare(file, format!("an IPS patch for the {kind}")));
        }
        if let Some(name) = &request.bps {
            let file = OutputFile::new(name, Format::Bps, bps::create(original, patched));
            made.push(Made::bare(file, format!("a BPS patch for the {kind}")));
        }
        if let Some(Made { file, .. }) = made.iter().find(|made| made.disk.is_none()) {
            warnings.extend(draft.omitted_disk_changes_warning().map(|warning| warning.about(printable(&file.name))));
        }
        Ok(made)
    }

    fn check_replaceable(&self, request: &Request) -> Fallible<()> {
        if request.output.is_some() || request.unwrap {
            let cause = "a patch in place cannot go to another file, or take the game out of its container";
            let help = message!["leave out ", Term::Output, " and ", Term::Unwrap];
            return Err(Diagnostic::error(Code::Conflict, cause, help).about(self.name()));
        }
        let is_plain = match self.origin.wrappings[..] {
            [] => true,
            [only] => only.is_disk(),
            _ => false,
        };
        if !self.origin.can_be_replaced || !is_plain {
            let cause = match self.origin.wrappings[..] {
                [only] if only.is_flux() => "flux cannot be changed in place; wych writes a plain ADF from it",
                _ => "only a plain executable, save or disk image can be changed in place",
            };
            return Err(Diagnostic::error(Code::Conflict, cause, message!["give ", Term::Output]).about(self.name()));
        }
        Ok(())
    }
}
