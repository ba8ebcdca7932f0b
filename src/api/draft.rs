//! A copy that is edited a step at a time, and looked at after each.
//!
//! ```
//! use wych::api::{self, Edit, draft, patch};
//!
//! let stock = api::open(api::OpenRequest::default())?.result.draft();
//! let mut step = draft::Request::default();
//! step.edits.push(Edit::Set("pellam:strength=50".to_owned()));
//! let step = stock.edit(&step)?.result;
//! assert_eq!(step.changes, ["PELLAM: strength from 14 to 50"]);
//!
//! // `stock` is as it was, so to undo is to go back to it.
//! let mut files = patch::Request::default();
//! files.bps = Some("strong.bps".to_owned());
//! assert_eq!(step.draft.patch(&files)?.files.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::answer::{Step, Warnings};
use super::binary_patch::Patching;
use super::copy::Origin;
use super::diff::{self, Differences};
use super::edits::Edited;
use super::patch::{self, Patched};
use super::{Answer, Edit, GameCopy, Result};
use crate::diagnostic::{Code, Diagnose, Diagnostic, message};
use crate::edit::{Diff, Layer, Problem};
use crate::formula::Definitions;
use crate::report::{Document, edits};

/// A copy with the edits so far. An edit gives a new one, and leaves this as it is. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Draft(Arc<State>);

#[derive(Debug)]
struct State {
    edited: Edited,
    result: GameCopy,
    problems: OnceLock<Vec<Problem>>,
}

/// One step.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "StepRequest", optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Its edits, in order. All are applied, or none.
    pub edits: Vec<Edit>,
    /// What the binary patches among them are for; by default, what each one's evidence says.
    pub layer: Option<Layer>,
    /// The id of the release that the IPS patches among them were made for. A patch for another release is moved to
    /// this copy's offsets. By default, each patch's evidence must show that it is for this copy.
    pub made_for: Option<String>,
    /// Stack a BPS patch on another source of the same size.
    pub force: bool,
}

/// A step that was taken.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Applied {
    /// The copy after it.
    pub draft: Draft,
    /// Each thing that it changed, in words. There are none if no byte changed.
    pub changes: Vec<String>,
}

impl GameCopy {
    /// This copy, with no edit yet.
    pub fn draft(&self) -> Draft {
        Draft::new(Edited::new(self), self.clone())
    }
}

impl Draft {
    fn new(edited: Edited, result: GameCopy) -> Self {
        Self(Arc::new(State { edited, result, problems: OnceLock::new() }))
    }

    /// The copy as it was opened.
    pub fn original(&self) -> &GameCopy {
        &self.0.edited.copy
    }

    /// The copy with the edits, for any job. Once it differs, it is the executable or save alone, in no container.
    pub fn copy(&self) -> &GameCopy {
        &self.0.result
    }

    /// Takes a step. It is refused if a list has no room for it, or if its result no longer reads as the game.
    ///
    /// New rules are not proved until [`patch`](Self::patch).
    pub fn edit(&self, request: &Request) -> Result<Answer<Applied>> {
        Answer::gather(|warnings| {
            let patching = Patching::new(request.layer, request.made_for.as_deref(), request.force)?;
            let draft = self.with(&request.edits, patching, warnings)?;
            let after = draft.copy().game();
            self.copy().warn_of_changed_identity(after, warnings);
            let mut changes = edits::in_words(&Diff::between(self.copy().game(), after));
            if self.0.edited.disk != draft.0.edited.disk {
                changes.push("the disk is patched".to_owned());
            } else if changes.is_empty() && self.copy().game().bytes() != after.bytes() {
                changes.push("bytes that follow from other fields".to_owned());
            }
            Ok(Answer::new(Applied { draft, changes }, Document::default()))
        })
    }

    /// As [`GameCopy::patch`], with this draft's edits before those of the request.
    pub fn patch(&self, request: &patch::Request) -> Result<Answer<Patched>> {
        Answer::gather(|warnings| {
            let last = self.with(&request.edits, request.patching()?, warnings)?;
            self.original().patched(&last.0.edited, request, warnings)
        })
    }

    /// As [`GameCopy::diff`], from the original's game to the edited one. It warns if the disk has other changes.
    pub fn diff(&self, request: &diff::Request) -> Result<Answer<Differences>> {
        let mut answer = self.original().diff(self.copy(), request)?;
        answer.warnings.extend(self.0.edited.left_out_of_game_alone());
        Ok(answer)
    }

    /// What the checks find in it, errors first.
    pub(super) fn problems(&self) -> &[Problem] {
        self.0.problems.get_or_init(|| self.0.edited.problems(self.copy().game(), true))
    }

    /// How the edits broke the game, if they did.
    pub(super) fn breakage(&self) -> Option<String> {
        self.0.edited.breakage(self.copy().game())
    }

    fn with(&self, edits: &[Edit], patching: Patching, warnings: &mut Warnings) -> Step<Self> {
        let mut edited = self.0.edited.clone();
        // A later step may give a law or a picture of the same name anew.
        edited.bench.definitions = Definitions::default();
        edited.bench.pictures.clear();
        for edit in edits {
            edited.apply_and_tell(edit, patching, warnings)?;
        }
        edited.warn_of_unused_laws(warnings);
        let game = edited.bench.game().map_err(|why| {
            let cause = message!["the result would no longer read as the game: ", why.diagnostic().cause];
            Diagnostic::error(Code::WrongSource, cause, "check that the edits were made for this copy")
        })?;
        let original = self.original();
        let result = if edited.has_changes() {
            let origin = Origin::bare(format!("{} (edited)", original.name()), original.origin.file.clone());
            GameCopy { game: Arc::new(game.clone()), origin: Arc::new(origin), wording: original.wording }
        } else {
            original.clone()
        };
        Ok(Self::new(edited, result))
    }
}
