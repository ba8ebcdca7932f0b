//! Keeps a sweep to the outfits that the game's inventory screen allows.

use crate::game::{Field, Fighter, Game};

/// The fields that must hold something that the game allows, each with its side.
#[derive(Clone, Debug, Default)]
pub struct Outfits(pub Vec<(usize, &'static Field)>);

impl Outfits {
    /// Whether one side's fighter is allowed, leaving out the fields that `is_ignored`.
    pub fn allow(&self, game: &Game, side: usize, fighter: &Fighter, is_ignored: impl Fn(&Field) -> bool) -> bool {
        let Fighter::Champion { index, champion } = fighter else { return true };
        let mut fields = self.0.iter().filter(|(own_side, field)| *own_side == side && !is_ignored(field));
        fields.all(|(_, field)| game.refusal(*index, champion, field).is_none())
    }

    pub fn allow_both(&self, game: &Game, fighters: &[Fighter; 2]) -> bool {
        fighters.iter().enumerate().all(|(side, fighter)| self.allow(game, side, fighter, |_| false))
    }
}
