//! The undo history: every edit step, and the drafts that the latest steps produced.

use std::collections::{HashSet, VecDeque};

use wych::api::draft::{self, Draft};
use wych::api::{Answer, Edit, GameCopy, Result};
use wych::diagnostic::{Code, Diagnostic};

/// The most drafts kept, at about a megabyte each. Undoing further replays the steps from the start.
const MOST_DRAFTS_KEPT: usize = 32;

pub struct History {
    start: Draft,
    /// Each step, with its changes in words.
    steps: Vec<(draft::Request, Vec<String>)>,
    /// The latest drafts, oldest first. Empty only if there are no steps.
    latest: VecDeque<Draft>,
}

impl History {
    pub fn new(copy: &GameCopy) -> Self {
        Self { start: copy.draft(), steps: Vec::new(), latest: VecDeque::new() }
    }

    pub fn present(&self) -> &Draft {
        self.latest.back().unwrap_or(&self.start)
    }

    /// Applies an edit step. A step that changes nothing is not recorded.
    pub fn take(&mut self, step: draft::Request) -> Result<Answer<draft::Applied>> {
        let answer = self.present().edit(&step)?;
        if !answer.result.changes.is_empty() {
            self.refuse_a_repeat(&step, &answer.result.changes)?;
            self.steps.push((step, answer.result.changes.clone()));
            self.latest.push_back(answer.result.draft.clone());
        }
        if self.latest.len() > MOST_DRAFTS_KEPT {
            self.latest.pop_front();
        }
        Ok(answer)
    }

    /// Refuses files that would make an earlier step's change a second time, such as adding the same monster. That happens
    /// when saved work is given after the same was restored. `changes` are what the files would change now.
    fn refuse_a_repeat(&self, step: &draft::Request, changes: &[String]) -> Result<()> {
        let is_of_files = step.edits.iter().any(|edit| matches!(edit, Edit::Files(_)));
        let alone = (is_of_files && !step.force && !self.steps.is_empty()).then(|| self.start.edit(step).ok());
        let Some(alone) = alone.flatten().map(|alone| alone.result.changes) else { return Ok(()) };
        let made = HashSet::<_>::from_iter(self.steps.iter().flat_map(|(_, changes)| changes));
        let (repeated, new): (Vec<_>, Vec<_>) = alone.iter().partition(|change| made.contains(change));
        // A value that is set again changes nothing, and so does no harm.
        let Some(example) = repeated.first().filter(|_| changes.len() > new.len()) else { return Ok(()) };
        let cause = format!("some of these edits have been made already, such as “{example}”");
        Err(Diagnostic::error(Code::Duplicate, cause, "undo the step that made them, and try again").into())
    }

    /// Undoes all but the first `count` steps.
    pub fn rewind(&mut self, count: usize) -> Result<()> {
        let undone = self.steps.len().saturating_sub(count);
        self.steps.truncate(count);
        self.latest.truncate(self.latest.len().saturating_sub(undone));
        if self.latest.is_empty() {
            for (step, _) in std::mem::take(&mut self.steps) {
                self.take(step)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use wych::api::{self, Edit, OpenRequest};

    use super::*;

    #[test]
    fn going_back_past_the_drafts_that_are_kept_gives_the_earlier_copy() {
        let mut history = History::new(&api::open(OpenRequest::default()).unwrap().result);
        for level in 1..=80 {
            let mut step = draft::Request::default();
            step.edits.push(Edit::Set(format!("0:level={level}")));
            history.take(step).unwrap();
        }
        assert_eq!(history.latest.len(), MOST_DRAFTS_KEPT);
        for count in [79, 49, 48, 47, 3] {
            history.rewind(count).unwrap();
            assert_eq!(usize::from(history.present().copy().game().champions()[0].level), count);
        }
        history.rewind(0).unwrap();
        assert_eq!(history.present().copy().game().bytes(), api::File::demo().bytes);
    }
}
