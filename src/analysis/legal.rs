//! Limits a sweep to the outfits that the game allows.

use super::{Axis, Sweep};
use crate::diagnostic::Code;
use crate::game::{Column, ColumnKind, Fighter, FighterField, champion_fields};
use crate::text::Mistake;

impl Sweep {
    /// Leaves out equipment that the game refuses: in the fields varied as `legal` or, with `every_field`, in all
    /// fields. Call this after adding the last axis.
    pub(crate) fn limit_to_legal_outfits(&mut self, every_field: bool) -> Result<(), Mistake> {
        let slots = champion_fields(self.game.edition()).filter(|field| matches!(field.kind, ColumnKind::Object(_)));
        let is_asked = |(side, field): &(usize, &'static Column)| {
            every_field || self.axis_of(*side, field).is_some_and(|axis| axis.is_legal)
        };
        self.outfits.fields = slots.flat_map(|field| [(0, field), (1, field)]).filter(is_asked).collect();
        if self.outfits.fields.is_empty() {
            return Ok(());
        }
        (0..2).try_for_each(|side| self.require_one_allowed(side))?;
        for axis in 0..self.axes.len() {
            let verdicts = self.verdicts(&self.axes[axis]);
            self.axes[axis].keep(|value| verdicts[value].contains(&true));
        }
        self.outfits.has_gaps = self.axes.iter().any(|axis| self.verdicts(axis).concat().contains(&false));
        let is_allowed = |point: &u64| self.outfits.allow(&self.game, &self.fighters_at(&self.position(*point)));
        self.outfits.first_point = (0..self.points()).find(is_allowed).ok_or_else(|| {
            Mistake::of(Code::Conflict, "the game allows none of these outfits", "vary other equipment")
        })?;
        Ok(())
    }

    fn axis_of(&self, side: usize, field: &'static Column) -> Option<&Axis> {
        self.axes.iter().find(|axis| axis.side == side && axis.field == Some(FighterField::Champion(field)))
    }

    /// Every fighter who can be on this side, before any field is varied.
    fn candidates(&self, side: usize) -> Vec<Fighter> {
        self.choice(side).map_or(vec![self.sides[side].fighter], |axis| axis.fighters.clone())
    }

    /// The first field that no axis varies and whose value the game refuses for this fighter.
    fn fixed_refusal(&self, side: usize, fighter: &Fighter) -> Option<&'static Column> {
        self.outfits.refused(&self.game, side, fighter).find(|field| self.axis_of(side, field).is_none())
    }

    fn require_one_allowed(&self, side: usize) -> Result<(), Mistake> {
        let candidates = self.candidates(side);
        let refusals: Option<Vec<_>> = candidates.iter().map(|fighter| self.fixed_refusal(side, fighter)).collect();
        let (Some(refusals), fighter @ Fighter::Champion { champion, .. }) = (refusals, &candidates[0]) else {
            return Ok(());
        };
        let field = refusals[0];
        let object = self.game.names().object_label(field.get(champion) as u8);
        let name = self.game.fighter_name(fighter);
        let cause =
            format!("the game allows none of these outfits, since {name} cannot have {object} as `{}`", field.name);
        Err(Mistake::of(Code::Conflict, cause, format!("change that equipment, as in `{}=none`", field.name)))
    }

    /// For each value of an axis, whether the game allows it to each fighter who may have it.
    fn verdicts(&self, axis: &Axis) -> Vec<Vec<bool>> {
        let Some(varied) = axis.field else {
            return axis
                .fighters
                .iter()
                .map(|fighter| vec![self.fixed_refusal(axis.side, fighter).is_none()])
                .collect();
        };
        let allows = |mut fighter: Fighter, value: i64| {
            varied.set(&mut fighter, value);
            self.outfits.refused(&self.game, axis.side, &fighter).all(|field| FighterField::Champion(field) != varied)
        };
        let candidates = self.candidates(axis.side);
        let for_each_fighter = |value: &i64| candidates.iter().map(|fighter| allows(*fighter, *value)).collect();
        axis.values.iter().map(for_each_fighter).collect()
    }
}
