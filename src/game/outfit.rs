//! Who has an object, and what the inventory screen lets a champion wear.

use super::{Champion, Column, ColumnKind, Game, Profession, champion_fields, fields, objects};

/// Why the inventory screen would reject an object in its slot. Combat still uses the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    WrongSlot,
    /// The shield is too large for this profession.
    LargeShield(Profession),
}

impl Game {
    /// The champions who wear, hold or carry an object.
    pub(crate) fn holders_of(&self, code: u8) -> impl Iterator<Item = usize> {
        let slots = champion_fields(self.edition()).filter(|field| matches!(field.kind, ColumnKind::Object(_)));
        let has_it =
            move |index: &usize| slots.clone().any(|field| field.get(&self.champions()[*index]) == i64::from(code));
        (0..self.champions().len()).filter(has_it)
    }

    /// Why the game would refuse what a champion has in one field, if it would.
    pub(crate) fn refusal(&self, index: u8, champion: &Champion, field: &Column) -> Option<Refusal> {
        let ColumnKind::Object(allowed) = &field.kind else { return None };
        let code = field.get(champion) as u8;
        if code != 0 && !allowed.contains(&code) {
            return Some(Refusal::WrongSlot);
        }
        if field != fields::SHIELD || !self.edition().has_large_shield_rule() || !objects::LARGE_SHIELDS.contains(&code)
        {
            return None;
        }
        let profession = self.profession(index, champion)?;
        matches!(profession, Profession::Wizard | Profession::Cutpurse).then_some(Refusal::LargeShield(profession))
    }
}
