//! Prepares the champion that a fighter string names. Each given field applies after the game computes that field.

use super::HarmRules;
use crate::game::fields::SPELL_TO_CAST;
use crate::game::{Champion, Game, NamedChampion, Step};
use crate::text::Mistake;

impl HarmRules {
    /// The champion at the start of a fight. `is_casting` means that the champion has just selected a spell.
    pub fn prepare(&self, game: &Game, named: &NamedChampion, is_casting: bool) -> Result<Champion, Mistake> {
        let mut champion = game.champions()[usize::from(named.index)];
        named.apply(Step::Level, &mut champion)?;
        named.apply(Step::Stats, &mut champion)?;
        if !game.is_save() {
            champion = self.in_a_new_game(named.index, champion);
        }
        named.apply(Step::Derived, &mut champion)?;
        let selects_a_spell = named.fields().any(|field| field == SPELL_TO_CAST) && champion.spell_to_cast < 0x80;
        if is_casting || selects_a_spell {
            champion.clear_cast_power();
        }
        named.apply(Step::CastPower, &mut champion)?;
        Ok(champion)
    }
}
