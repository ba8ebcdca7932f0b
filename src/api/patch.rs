//! Edits, checked, and made into a new copy or a patch.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::{Answer, Edit, Format, GameCopy, Installation, OutputFile, Result};
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Fallible, Level, Term, Warnings, message};
use crate::edit::{Change, Diff, DiskDiff, Layer, Problem, RuleChange, RunOptions, Stretch, bps, ips};
use crate::report::{self, Document};
use crate::text::{plural, printable};

/// What to change, and which files to make. Each file that is named becomes one of the answer's.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The edits, in order.
    pub edits: Vec<Edit>,
    /// What the binary patches among them are for; by default, what each one's evidence says.
    pub layer: Option<Layer>,
    /// The id of the release that the IPS patches among them were made for. A patch for another release is moved to
    /// this copy's offsets. By default, each patch's evidence must show that it is for this copy.
    pub made_for: Option<String>,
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
    /// Whether the text lists the code that is installed. The result always does.
    pub listing: bool,
}

impl Request {
    pub(super) fn options(&self) -> Fallible<RunOptions> {
        RunOptions::new(self.layer, self.made_for.as_deref(), self.force)
    }
}

/// What the edits came to.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Patched {
    /// Whether they were accepted. If not, no file is made.
    pub ok: bool,
    /// The fields that changed.
    pub changes: Vec<Change>,
    /// The rules that changed.
    pub rules: Vec<RuleChange>,
    /// The result's rules and their proof, if it has any, and they are not those that the copy had.
    pub installed: Option<Installation>,
    /// The other bytes that changed.
    pub other: Vec<Stretch>,
    /// How the disk changed, if a patch was applied to it.
    pub disk: Option<DiskDiff>,
    /// The problems that the edits brought in.
    pub problems: Vec<Problem>,
    /// Why the result no longer reads as the game, if it does not.
    pub unreadable: Option<String>,
    /// How the edits broke the game, if they did.
    pub broken: Option<String>,
    /// The answer's files, in their order.
    pub written: Vec<Written>,
    /// For a front end that replaces the copy: the name under which it kept the original.
    pub backup: Option<String>,
    /// The patched copy, as opening its file would give it. `None` if no copy was made, or if it no longer reads as the game.
    #[serde(skip)]
    pub copy: Option<GameCopy>,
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
            let cause = format!("the edits bring in {}", plural(self.errors(), "error"));
            Some(refusal(Code::EditProblem, &cause).with_help(message![Term::Force, " overrides that"]))
        } else {
            None
        }
    }

    /// Whether it has new code that does not agree with the native rules.
    pub(crate) fn is_disproved(&self) -> bool {
        self.installed.as_ref().is_some_and(|installed| !installed.is_proved)
    }

    /// Whether an edit was left out, since a list has no room for it. No force accepts that.
    pub(crate) fn lacks_room(&self) -> bool {
        self.problems.iter().any(|problem| problem.rule == Problem::NO_ROOM)
    }

    /// The errors that concern the whole file.
    pub fn failures(&self) -> impl Iterator<Item = &String> {
        self.unreadable.iter().chain(&self.broken)
    }
}

/// A file, and what it holds in a few words.
type Made = (OutputFile, String);

impl GameCopy {
    /// Applies edits and checks them. The answer is no if they bring in an error and are not forced, or
    /// install code that fails its proof.
    pub fn patch(&self, request: &Request) -> Result<Answer<Patched>> {
        Answer::gather(|warnings| {
            let draft =
                self.draft().with_edits(&request.edits, request.options()?.reporting_lack_of_room(), warnings)?;
            self.patched(&draft, request, warnings)
        })
    }

    /// Checks the edits that are in `draft`, and makes the request's files of them.
    pub(super) fn patched(
        &self,
        draft: &Draft,
        request: &Request,
        warnings: &mut Warnings,
    ) -> Fallible<Answer<Patched>> {
        if request.in_place {
            self.check_replaceable(request)?;
        }
        let mut result = Patched {
            ok: false,
            changes: Vec::new(),
            rules: Vec::new(),
            installed: None,
            other: Vec::new(),
            problems: draft.left_out().to_vec(),
            unreadable: None,
            broken: None,
            disk: draft.patched_disk().map(|[old, new]| DiskDiff::between(old, new)),
            written: Vec::new(),
            backup: None,
            copy: None,
        };
        let mut text = Document::default();
        match draft.game() {
            Ok(edited) => {
                self.warn_of_changed_identity(edited, warnings);
                let diff = Diff::between(&self.game, edited);
                let disk = result.disk.as_ref();
                text = report::edits::copies(&diff, !draft.has_changes(), disk, self.format().name(), self.wording);
                result.broken = draft.breakage();
                result.changes = diff.changes;
                result.rules = diff.rules;
                result.other = diff.other;
                result.installed = self.prove_new_rules(edited, request.listing, &mut text, warnings)?;
                result.problems = draft.problems().iter().filter(|problem| problem.is_new).cloned().collect();
                warnings.extend(self.reach_of_world_edits(edited));
            }
            Err(error) => {
                let why = self.wording.message(&error.diagnostic().cause);
                result.unreadable = Some(format!("the result no longer reads as the game: {why}"));
            }
        }

        let is_accepted = (result.errors() == 0 || request.force) && !result.is_disproved() && !result.lacks_room();
        let made = if is_accepted { self.make_files(request, draft, warnings)? } else { Vec::new() };
        result.ok = is_accepted;
        if let Some((file, _)) = made.first().filter(|(file, _)| !matches!(file.format, Format::Ips | Format::Bps)) {
            let disk = draft.disk().filter(|_| matches!(file.format, Format::Container(_)));
            let disk = disk.map(|disk| disk.with_contents(draft.bytes())).transpose().about(self.name())?;
            result.copy = draft.game().ok().map(|_| draft.copy().written_as(&file.name, disk));
        }
        result.written =
            made.iter().map(|(file, what)| Written { path: printable(&file.name), what: what.clone() }).collect();
        Ok(Answer::new(result, text).yes_if(is_accepted).with_files(made.into_iter().map(|(file, _)| file)))
    }

    fn make_files(&self, request: &Request, draft: &Draft, warnings: &mut Warnings) -> Fallible<Vec<Made>> {
        let patched = draft.bytes();
        let original = self.game.bytes();
        let kind = self.format().name();
        let mut made = Vec::new();
        if request.in_place {
            if draft.has_changes() {
                made.push(self.patched_copy(&self.origin.file, draft, false)?);
            }
        } else if let Some(name) = &request.output {
            made.push(self.patched_copy(name, draft, request.unwrap)?);
        }
        if let Some(name) = &request.ips {
            let patch = ips::create(original, patched).about(Term::Ips)?;
            warnings.extend(self.note_on_sharing(&patch, name));
            let file = OutputFile::new(name, Format::Ips, patch);
            made.push((file, format!("an IPS patch for the {kind}")));
        }
        if let Some(name) = &request.bps {
            let file = OutputFile::new(name, Format::Bps, bps::create(original, patched));
            made.push((file, format!("a BPS patch for the {kind}")));
        }
        let is_game_alone = |(file, _): &&Made| !matches!(file.format, Format::Container(_));
        if let Some((file, _)) = made.iter().find(is_game_alone) {
            warnings.extend(draft.left_out_of_game_alone().map(|warning| warning.about(printable(&file.name))));
        }
        Ok(made)
    }

    fn check_replaceable(&self, request: &Request) -> Fallible<()> {
        if request.output.is_some() || request.unwrap {
            let cause = "a patch in place replaces the copy's own file, as it is wrapped";
            let help = message!["leave out ", Term::Output, " and ", Term::Unwrap];
            return Err(Diagnostic::error(Code::Conflict, cause, help).about(self.name()));
        }
        let is_plain = match self.origin.wrappings[..] {
            [] => true,
            [only] => only.is_disk(),
            _ => false,
        };
        if !self.origin.can_be_replaced || !is_plain {
            let cause = "only a plain executable, save or disk image can be changed in place";
            return Err(Diagnostic::error(Code::Conflict, cause, message!["give ", Term::Output]).about(self.name()));
        }
        Ok(())
    }

    fn patched_copy(&self, name: &str, edited: &Draft, unwrap: bool) -> Fallible<Made> {
        let patched = edited.bytes();
        let kind = self.format().name();
        let state = if patched == self.game.bytes() { "unchanged" } else { "patched" };
        let (file, mut what) = match edited.disk() {
            Some(disk) if !unwrap => {
                let help = message!["add ", Term::Unwrap, format!(" to write the {kind} alone")];
                let image = disk.replace(patched).about(self.name()).map_err(|resized| resized.with_help(help))?;
                let file = OutputFile::new(name, Format::Container(disk.wrapping()), image);

                let article = if edited.patched_disk().is_some() { "the patched" } else { "an" };
                (file, format!("{article} {} with the {state} {}", disk.wrapping().name(), self.origin.inside))
            }
            _ => (OutputFile::new(name, self.format(), patched), format!("the {state} {kind}")),
        };
        if let Some(outermost) = self.origin.wrappings.first()
            && (unwrap || self.origin.wrappings.len() > usize::from(self.origin.disk.is_some()))
        {
            what += &format!(", taken out of the {}", outermost.name());
        }
        Ok((file, what))
    }
}
