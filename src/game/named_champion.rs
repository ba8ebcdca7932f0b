//! A champion as a fighter string names it, before its fields are applied.
//!
//! The game derives some fields from others, such as speed from agility. `+=` adds to the value that the fighter would
//! otherwise have, so a job that derives fields applies the named ones in [steps](Step).

use std::ops::Range;

use super::fields::{CAST_POWER, FORM, LEVEL};
use super::{Champion, Column, Fighter, Game, Phrase, champion_field};
use crate::release::Edition;
use crate::text::{Mistake, Placed, amount};

#[derive(Clone, Debug)]
pub(crate) struct NamedChampion {
    pub index: u8,
    edition: Edition,
    /// The assignments, in written order. `+=0` is dropped.
    assignments: Vec<Assignment>,
}

#[derive(Clone, Debug)]
struct Assignment {
    field: &'static Column,
    change: Change,
    /// The span of the value in the text.
    span: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    To(i64),
    By(i64),
}

/// When a named field is applied. A field may be derived from fields of earlier steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Step {
    /// The level and the form, which decide how a champion grows.
    Level,
    /// The stats, the pockets, and all else that a new game leaves alone.
    Stats,
    /// The fields that a new game derives, such as speed and spell points.
    Derived,
    /// The power of a cast, which selecting a spell clears.
    CastPower,
}

impl NamedChampion {
    /// Reads the fields of a phrase, for the champion with this index.
    pub(super) fn read(game: &Game, index: u8, phrase: &Phrase<'_>) -> Result<Self, Mistake> {
        let mut assignments = Vec::new();
        for (key, value) in &phrase.assignments {
            let field = champion_field(key, game.edition()).at(&phrase.span(key))?;
            let span = phrase.span(value);
            let change = match amount(value).at(&span)? {
                Some(amount) => field.require_number().map(|()| Change::By(amount)),
                None => field.parse_field(game, value).map(Change::To),
            };
            match change.at(&span)? {
                Change::By(0) => {}
                change => assignments.push(Assignment { field, change, span }),
            }
        }
        Ok(Self { index, edition: game.edition(), assignments })
    }

    /// The fields that the phrase sets.
    pub fn fields(&self) -> impl Iterator<Item = &'static Column> {
        self.assignments.iter().map(|assignment| assignment.field)
    }

    fn step(&self, field: &Column) -> Step {
        match field {
            _ if field == LEVEL || field == FORM => Step::Level,
            _ if field == CAST_POWER => Step::CastPower,
            _ if field.is_reset_in(self.edition) => Step::Derived,
            _ => Step::Stats,
        }
    }

    /// Applies the fields of one step.
    pub fn apply(&self, step: Step, champion: &mut Champion) -> Result<(), Mistake> {
        self.apply_where(|field| self.step(field) == step, champion)
    }

    /// Applies every field at once, for jobs that derive no fields.
    pub(super) fn apply_all(&self, champion: &mut Champion) -> Result<(), Mistake> {
        self.apply_where(|_| true, champion)
    }

    fn apply_where(&self, is_wanted: impl Fn(&Column) -> bool, champion: &mut Champion) -> Result<(), Mistake> {
        for Assignment { field, change, span } in self.assignments.iter().filter(|each| is_wanted(each.field)) {
            let value = match *change {
                Change::To(value) => value,
                Change::By(amount) => {
                    field.plus(field.get(champion), amount, self.edition, &|| field.name.to_owned()).at(span)?
                }
            };
            field.set(champion, value);
        }
        Ok(())
    }

    /// Whether the phrase uses `+=` or `-=` on a derived field.
    pub fn adds_to_a_derived_field(&self) -> bool {
        self.adds_in(Step::Derived)
    }

    /// Whether the phrase uses `+=` or `-=` on the cast power, which starts from 0.
    pub fn adds_to_cast_power(&self) -> bool {
        self.adds_in(Step::CastPower)
    }

    fn adds_in(&self, step: Step) -> bool {
        self.assignments.iter().any(|each| matches!(each.change, Change::By(_)) && self.step(each.field) == step)
    }

    fn adds_to_derived(&self, assignment: &Assignment) -> bool {
        matches!(assignment.change, Change::By(_)) && self.step(assignment.field) >= Step::Derived
    }

    /// Replaces each `+=` on a derived field with that field's value in `prepared`.
    pub fn with_derived_values(mut self, prepared: &Champion) -> Self {
        for index in 0..self.assignments.len() {
            if self.adds_to_derived(&self.assignments[index]) {
                self.assignments[index].change = Change::To(self.assignments[index].field.get(prepared));
            }
        }
        self
    }

    /// The champion with this index, with every field applied as written.
    pub fn fighter(&self, game: &Game, index: u8) -> Result<Fighter, Mistake> {
        let mut champion = game.champions()[usize::from(index)];
        self.apply_all(&mut champion).map(|()| Fighter::Champion { index, champion })
    }
}
