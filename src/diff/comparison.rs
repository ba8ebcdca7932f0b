//! A comparison in progress.

use std::collections::HashSet;

use super::changes::Diff;
use crate::game::{Game, Names};

/// Two copies, and the differences found so far.
pub struct Comparison<'a> {
    pub old: &'a Game,
    pub new: &'a Game,
    pub diff: Diff,
    /// The second copy's offsets that the changes so far account for.
    pub explained: HashSet<usize>,
    /// The names to use in exported edits. After a rename, these are the first copy's, since the edits apply there.
    pub names: &'a Names,
}

impl Comparison<'_> {
    /// Whether the copies are two executables, or two saves, of one edition. Only then do they have the same towers.
    pub fn are_alike(&self) -> bool {
        self.old.edition() == self.new.edition() && self.old.is_save() == self.new.is_save()
    }
}
