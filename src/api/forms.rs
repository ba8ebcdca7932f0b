//! A [`Draft`] as forms, so that a front end can edit it without knowing any field, range or rule.
//!
//! The forms are built from the same tables as edit files. To set an [`Input`], add its key and the new value to its
//! form's [`row`](Form::row), and apply that as an [`Edit::Row`](super::Edit::Row).

pub use crate::forms::*;

use super::draft::Draft;
use super::{Answer, MappingRequest, OpenRequest, Result, show};
use crate::diagnostic::Warnings;
use crate::open::find_floppy;
use crate::report::{Board, Document};

/// The tracks of the floppy that a request selects, whether or not a game can be read from it.
pub fn track_map(file: OpenRequest) -> Result<TrackMap> {
    Ok(TrackMap::new(&find_floppy(file, &mut Warnings::new())?))
}

/// Each parameter that a request's formulas use, with its value, or with `default` if the request gives it none.
pub fn parameters(mapping: &MappingRequest, default: i32) -> Result<Vec<(String, i32)>> {
    Ok(mapping.used_parameters(default)?)
}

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
        self.board(storey, false)
    }

    /// Draws a floor, with each cell in the colour of the route's stage that reaches it.
    pub fn floor_by_stage(&self, storey: &Storey) -> Result<Answer<Board>> {
        self.board(storey, true)
    }

    fn board(&self, storey: &Storey, by_stage: bool) -> Result<Answer<Board>> {
        Answer::gather(|warnings: &mut Warnings| {
            let tower = Some(storey.tower.clone());
            let request = show::Request { tower, floor: Some(storey.floor), ..show::Request::default() };
            let plan = self.copy().floor_plan(&request, warnings)?;
            Ok(Answer::new(plan.to_board(self.copy().game(), self.routed().usual(), by_stage), Document::default()))
        })
    }

    /// The forms of a cell, of its switch or trigger and of its occupants, and the cells that it is linked with.
    pub fn cell(&self, cell: &Cell) -> Result<CellSheet> {
        Ok(self.sheet_of_cell(cell)?)
    }

    /// The fighter that a fighter string names, after `change` gives one of its fields a value: `["level", "9"]`.
    pub fn fighter(&self, fighter: &str, change: Option<[&str; 2]>) -> Result<FighterSheet> {
        Ok(self.fighter_form(fighter, change)?)
    }

    /// The built-in laws, and those that `mapping` defines. Fails if a formula does.
    pub fn laws(&self, mapping: &MappingRequest) -> Result<Answer<Vec<ListedLaw>>> {
        Answer::gather(|warnings| Ok(Answer::new(self.copy().listed_laws(mapping, warnings)?, Document::default())))
    }

    /// The monsters in a cell, and then its items.
    pub fn occupants(&self, cell: &Cell) -> Result<Vec<Occupant>> {
        Ok(self.occupants_of(cell)?)
    }

    /// A sentence with its objects named as in [`Overview::objects`], where the sentence tells namesakes apart by code.
    pub fn without_object_codes(&self, sentence: &str) -> String {
        let both = [self.copy(), self.original()].map(|copy| copy.game().names());
        both.iter().fold(sentence.to_owned(), |sentence, names| names.without_codes(sentence))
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
