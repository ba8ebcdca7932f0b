//! What the checks find in a draft, and where to look.

use serde::Serialize;

use super::Place;
use crate::api::Answer;
use crate::api::draft::Draft;
use crate::edit::Problem;
use crate::game::{Game, ITEMS, MONSTERS};
use crate::report::Document;

/// Whether a draft can be written.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// How many errors the edits brought in. With any, a patch needs force.
    pub errors: usize,
    /// How the edits broke the game, if they did. That counts as an error.
    pub broken: Option<String>,
    /// Every problem, errors first, with those that the copy already had.
    pub findings: Vec<Finding>,
}

/// One problem.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub problem: Problem,
    /// Where it can be mended, if a form has it.
    pub place: Option<Place>,
}

impl Draft {
    /// Checks it as a patch would. The answer is no if the edits brought in an error.
    pub fn review(&self) -> Answer<Review> {
        let game = self.copy().game();
        let broken = self.breakage();
        let new_errors = self.problems().iter().filter(|problem| problem.is_new && problem.is_error()).count();
        let errors = new_errors + usize::from(broken.is_some());
        let finding = |problem: &Problem| Finding { problem: problem.clone(), place: place_of(problem, game) };
        let review = Review { errors, broken, findings: self.problems().iter().map(finding).collect() };
        let mut answer = Answer::new(review, Document::default()).yes_if(errors == 0);
        answer.warnings.extend(self.original().reach_of_world_edits(game));
        answer
    }
}

fn place_of(problem: &Problem, game: &Game) -> Option<Place> {
    if problem.table == Problem::OF_CHAMPIONS {
        return Some(Place::Champion(problem.index));
    }
    let tower = game.world().towers.iter().find(|tower| Some(tower.name.id) == problem.tower)?;
    let slot = usize::from(problem.index);
    let position = match problem.table {
        table if table == MONSTERS.name => tower.standing_place(tower.monsters.get(slot)?),
        // An index stops at 255, so that one may stand for any later slot.
        table if table == ITEMS.name && problem.index < u8::MAX => tower.items.get(slot)?.position,
        _ => None,
    };
    Some(Place::in_tower(tower, position?))
}
