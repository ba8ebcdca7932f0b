//! A comparison in progress.

use std::collections::HashSet;

use super::changes::Diff;
use crate::game::Game;

/// Two copies, and the differences found so far.
pub struct Comparison<'a> {
    pub old: &'a Game,
    pub new: &'a Game,
    pub diff: Diff,
    /// The second copy's offsets that the changes so far account for.
    pub explained: HashSet<usize>,
}

impl Comparison<'_> {
    pub fn are_alike(&self) -> bool {
        are_alike(self.old, self.new)
    }
}

/// Whether the copies are two executables, or two saves, of one edition. Only then do they have the same towers.
pub fn are_alike(old: &Game, new: &Game) -> bool {
    old.edition() == new.edition() && old.is_save() == new.is_save()
}
