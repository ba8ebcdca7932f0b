//! A [`Draft`] as forms, so that a front end can edit it without knowing any field, range or rule.
//!
//! The forms are built from the same tables as edit files. To set an [`Input`], add its key and the new value to its
//! form's [`row`](Form::row), and apply that as an [`Edit::Row`](super::Edit::Row).

pub use crate::forms::*;

use super::draft::Draft;
use super::{Answer, Result, show};
use crate::diagnostic::Warnings;
use crate::report::{Board, Document};

impl Draft {
    /// The form and the armour of the champion with this name or index.
    pub fn sheet(&self, champion: &str) -> Result<Sheet> {
        Ok(self.champion_form(champion)?)
    }

    /// The effect of each object that could go in this slot of a champion. The empty slot comes first.
    pub fn candidates(&self, champion: &str, slot: &str) -> Result<Vec<Candidate>> {
        Ok(self.candidates_for(champion, slot)?)
    }

    /// Draws a floor.
    pub fn floor(&self, storey: &Storey) -> Result<Answer<Board>> {
        Answer::gather(|warnings: &mut Warnings| {
            let tower = Some(storey.tower.clone());
            let request = show::Request { tower, floor: Some(storey.floor), ..show::Request::default() };
            Ok(Answer::new(self.copy().floor_plan(&request, warnings)?.to_board(), Document::default()))
        })
    }

    /// The form of a cell, and then that of its switch or trigger, if it has one. Empty for a cell off the map.
    pub fn cell_forms(&self, cell: &Cell) -> Result<Vec<Form>> {
        Ok(self.forms_of_cell(cell)?)
    }

    /// The monsters in a cell, and then its items.
    pub fn occupants(&self, cell: &Cell) -> Result<Vec<Occupant>> {
        Ok(self.occupants_of(cell)?)
    }

    /// Checks the draft as a patch would. `is_yes` is false if the edits introduced an error.
    pub fn review(&self) -> Answer<Review> {
        let review = self.findings();
        let is_accepted = review.errors == 0;
        let mut answer = Answer::new(review, Document::default()).yes_if(is_accepted);
        answer.warnings.extend(self.original().new_games_only_note(self.copy().game()));
        answer
    }
}
