//! The protective spells that a party can wear in its fights.

use serde::Serialize;

use crate::classic::harm::{HarmRules, Spell};
use crate::fight::Party;
use crate::game::{Champion, Game};

/// The protective spell that a party wears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Protection {
    /// No spell.
    #[default]
    None,
    /// Each member wears Armour.
    Armour,
    /// The best caster wears Antimage, which covers the whole party.
    Antimage,
    /// Each member wears Warpower.
    Warpower,
}

impl Protection {
    pub(super) const ALL: [Self; 4] = [Self::None, Self::Armour, Self::Antimage, Self::Warpower];

    /// The name that users write.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Armour => "armour",
            Self::Antimage => "antimage",
            Self::Warpower => "warpower",
        }
    }

    /// Lets the members cast the spell, as if each had it in the book.
    pub(super) fn cast(self, party: &mut Party, game: &Game, rules: &HarmRules) {
        if self == Self::None {
            return;
        }
        let mut casts = worn_spells(self.name(), party, game, rules);
        if self == Self::Antimage {
            casts = Vec::from_iter(casts.into_iter().max_by_key(|(.., worn)| *worn));
        }
        casts.into_iter().for_each(|(slot, _, worn)| party.members[slot].1.worn_spell = worn);
    }
}

/// For each member who could cast the spell with this name: its slot, the spell, and its `worn_spell` at its mean
/// power.
pub(super) fn worn_spells(name: &str, party: &Party, game: &Game, rules: &HarmRules) -> Vec<(usize, Spell, u8)> {
    let (spell, practice) = (Spell::named(name).expect("it is in the book"), game.practice());
    let cast = |(slot, (id, champion)): (usize, &(u8, Champion))| {
        Some((
            slot,
            spell,
            rules.mean_worn_spell(spell, *id, champion, practice[usize::from(*id)][usize::from(spell.0)])?,
        ))
    };
    party.members.iter().enumerate().filter_map(cast).collect()
}
