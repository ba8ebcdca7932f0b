//! A comparison in progress.

use std::collections::HashSet;

use super::changes::Diff;
use crate::game::{Game, Names};

/// Two copies, and what has been found of their differences.
pub struct Comparison<'a> {
    pub old: &'a Game,
    pub new: &'a Game,
    pub diff: Diff,
    /// The second copy's offsets that the changes so far account for.
    pub explained: HashSet<usize>,
    /// The names that exported edits use. After a rename, they are those of the first copy, which the edits are for.
    pub names: &'a Names,
}

impl Comparison<'_> {
    /// Whether both copies are executables of one game, or both its saves. Only then do they have the same towers.
    pub fn are_alike(&self) -> bool {
        self.old.edition() == self.new.edition() && self.old.is_save() == self.new.is_save()
    }
}
