//! What the checks find in a draft, and where to look.

use serde::Serialize;

use super::Place;
use crate::edit::Problem;
use crate::edit::draft::Draft;
use crate::game::quest::{Control, Quest};
use crate::game::{Game, ITEMS, MONSTERS, SWITCHES, TRIGGERS, field_in_words};

/// Whether a draft can be written.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// How many errors the edits introduced. If there are any, a patch needs `force`.
    pub errors: usize,
    /// How the edits broke the game, if they did. That counts as an error.
    pub broken: Option<String>,
    /// Every problem, errors first, including those that the copy already had.
    pub findings: Vec<Finding>,
}

/// One problem.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub problem: Problem,
    /// The row and the field that the problem is in, for people.
    pub subject: String,
    /// Where the problem can be fixed, if a form covers it.
    pub place: Option<Place>,
}

impl Draft {
    pub(crate) fn findings(&self) -> Review {
        let broken = self.breakage();
        let errors = Problem::count_errors(self.problems().iter().filter(|problem| problem.is_new), &broken);
        let first_obstacle = || Some(self.outlook().obstacles.into_iter().next()?.place);
        let finding = |problem: &Problem| Finding {
            problem: problem.clone(),
            subject: format!("{}, {}", problem.champion, field_in_words(problem.field)),
            place: if problem.blocks_the_route() { first_obstacle() } else { place_of(problem, self.copy().game()) },
        };
        Review { errors, broken, findings: self.problems().iter().map(finding).collect() }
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
        // A problem's index is capped at 255, so 255 may stand for any later slot.
        table if table == ITEMS.name && problem.index < u8::MAX => tower.items.get(slot)?.position,
        table if table == SWITCHES.name || table == TRIGGERS.name => {
            let quest = Quest::of(game).ok()?;
            let control = if table == SWITCHES.name { Control::Switch } else { Control::Trigger };
            let is_a_user = |cell| {
                quest.mechanism_of(tower.number, cell).is_some_and(|used| (used.control, used.slot) == (control, slot))
            };
            tower.map.cells().find(|(_, cell)| is_a_user(*cell)).map(|(position, _)| position)
        }
        _ => None,
    };
    Some(Place::in_tower(tower, position?))
}
