//! The undo history: every edit step, and the drafts that the latest steps produced.

use std::collections::VecDeque;

use wych::api::draft::{self, Draft};
use wych::api::{Answer, GameCopy, Result};

/// The most drafts kept, at about a megabyte each. Undoing further replays the steps from the start.
const MOST_DRAFTS_KEPT: usize = 32;

pub struct History {
    start: Draft,
    steps: Vec<draft::Request>,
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
            self.steps.push(step);
            self.latest.push_back(answer.result.draft.clone());
        }
        if self.latest.len() > MOST_DRAFTS_KEPT {
            self.latest.pop_front();
        }
        Ok(answer)
    }

    /// Undoes all but the first `count` steps.
    pub fn rewind(&mut self, count: usize) -> Result<()> {
        let undone = self.steps.len().saturating_sub(count);
        self.steps.truncate(count);
        self.latest.truncate(self.latest.len().saturating_sub(undone));
        if self.latest.is_empty() {
            for step in std::mem::take(&mut self.steps) {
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
