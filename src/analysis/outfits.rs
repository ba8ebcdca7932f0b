//! Limits a sweep to the outfits that the game's inventory screen allows.

use crate::game::{Column, Fighter, Game};

/// Which of a sweep's points are left out. By default, none.
#[derive(Clone, Debug, Default)]
pub struct Outfits {
    /// The fields that must hold something that the game allows, each with its side.
    pub(super) fields: Vec<(usize, &'static Column)>,
    /// Whether some illegal points remain after filtering each axis, as with a shield that only some champions may use.
    pub has_gaps: bool,
    /// The first point that is not left out.
    pub first_point: u64,
}

impl Outfits {
    /// The fields of one side's fighter that the game refuses.
    pub(super) fn refused(&self, game: &Game, side: usize, fighter: &Fighter) -> impl Iterator<Item = &'static Column> {
        let is_refused = move |field: &&Column| matches!(fighter, Fighter::Champion { index, champion } if game.refusal(*index, champion, field).is_some());
        self.fields.iter().filter(move |(own_side, _)| *own_side == side).map(|(_, field)| *field).filter(is_refused)
    }

    pub fn allow(&self, game: &Game, fighters: &[Fighter; 2]) -> bool {
        fighters.iter().enumerate().all(|(side, fighter)| self.refused(game, side, fighter).next().is_none())
    }
}
