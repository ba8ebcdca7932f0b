//! A copy that is edited one step at a time, and can be inspected after each step.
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
//! // `stock` is unchanged, so a front end undoes the step by going back to `stock`.
//! let mut files = patch::Request::default();
//! files.bps = Some("strong.bps".to_owned());
//! assert_eq!(step.draft.patch(&files)?.files.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use serde::Deserialize;

pub use crate::edit::draft::Draft;

use super::diff::{self, Differences};
use super::patch::{self, Patched};
use super::{Answer, Edit, Result};
use crate::edit::{Layer, RunOptions};
use crate::report::{Document, edits};

/// One editing step.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "StepRequest", optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The step's edits, in order. All are applied, or none.
    pub edits: Vec<Edit>,
    /// Whether binary patches in `edits` apply to the game or to its disk; by default, inferred from each patch.
    pub layer: Option<Layer>,
    /// The id of the release that IPS patches in `edits` were made for. A patch for another release is relocated to
    /// this copy's offsets. By default, each patch must itself show that it is for this copy.
    pub made_for: Option<String>,
    /// Stack a mod on a copy that may have it, and apply a BPS patch made for a different source of the same size.
    pub force: bool,
}

/// The result of one step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Applied {
    /// The draft after the step.
    pub draft: Draft,
    /// A description of each change. Empty if no byte changed.
    pub changes: Vec<String>,
}

impl Draft {
    /// Applies a step. Fails if it would overflow one of the game's lists, or leave the game unreadable.
    ///
    /// New rules are not proved until [`patch`](Self::patch).
    pub fn edit(&self, request: &Request) -> Result<Answer<Applied>> {
        Answer::gather(|warnings| {
            let options = RunOptions::new(request.layer, request.made_for.as_deref(), request.force)?;
            let draft = self.with_edits(&request.edits, options, warnings)?.readable()?;
            let after = draft.copy().game();
            self.copy().warn_of_changed_identity(after, warnings);
            let mut changes = edits::in_words(&draft.changes_from(self));
            if self.disk() != draft.disk() {
                changes.push("the disk is patched".to_owned());
            } else if changes.is_empty() && self.copy().game().bytes() != after.bytes() {
                changes.push("only bytes derived from other fields changed".to_owned());
            }
            Ok(Answer::new(Applied { draft, changes }, Document::default()))
        })
    }

    /// Like [`GameCopy::patch`](super::GameCopy::patch), but applies this draft's edits before the request's.
    pub fn patch(&self, request: &patch::Request) -> Result<Answer<Patched>> {
        Answer::gather(|warnings| {
            let last = self.with_edits(&request.edits, request.options()?, warnings)?.readable()?;
            self.original().patched(&last, request, warnings)
        })
    }

    /// Runs [`GameCopy::diff`](super::GameCopy::diff) from the original game to the edited one. Warns if the disk has
    /// other changes.
    pub fn diff(&self, request: &diff::Request) -> Result<Answer<Differences>> {
        let mut answer = self.original().diff(self.copy(), request)?;
        answer.warnings.extend(self.omitted_disk_changes_warning());
        Ok(answer)
    }
}
