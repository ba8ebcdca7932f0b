//! A copy's tables for combat other than melee blows: levelling, loot, bows and spells.

use super::world::player_record::RINGS;
use super::{Game, Unavailable};
use crate::release::{CHAMPIONS, HarmSymbol, Item, Resource, practice_offset};

/// The game never checks bounds, so a table indexed by a byte includes the code that follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HarmTables {
    /// By level: the experience needed for the next level, in units of 256.
    pub need: [u8; 256],
    /// By profession: the sides of the dice that a new level rolls for the four stats.
    pub gain_dice: [[u8; 4]; 4],
    /// A monster's hit points per level, for each of the lowest levels.
    pub hit_points: Vec<u8>,
    pub loot: [u8; 16],
    pub bow_shifts: [u8; 3],
    pub bow_bonuses: [u8; 3],
    /// By profession: the bonus for a spell of the caster's own colour.
    pub affinities: [u8; 4],
    pub difficulties: [u8; 32],
    pub base_costs: [u8; 32],
    /// The cost of each boost that is not negative.
    pub boost_costs: [u8; 128],
    pub monster_spells: [u8; 16],
}

impl Game {
    /// The tables of the [`executable`](Self::executable).
    pub(crate) fn harm_tables(&self) -> Result<HarmTables, Unavailable> {
        let gain_dice: [u8; 16] = self.harm_table(HarmSymbol::GainDice)?;
        Ok(HarmTables {
            need: self.harm_table(HarmSymbol::Need)?,
            gain_dice: std::array::from_fn(|profession| gain_dice.as_chunks().0[profession]),
            hit_points: self.table(Resource::HitPoints)?.to_vec(),
            loot: self.harm_table(HarmSymbol::Loot)?,
            bow_shifts: self.harm_table(HarmSymbol::BowShifts)?,
            bow_bonuses: self.harm_table(HarmSymbol::BowBonuses)?,
            affinities: self.harm_table(HarmSymbol::Affinities)?,
            difficulties: self.harm_table(HarmSymbol::Difficulties)?,
            base_costs: self.harm_table(HarmSymbol::BaseCosts)?,
            boost_costs: self.harm_table(HarmSymbol::BoostCosts)?,
            monster_spells: self.harm_table(HarmSymbol::MonsterSpells)?,
        })
    }

    fn harm_table<const N: usize>(&self, symbol: HarmSymbol) -> Result<[u8; N], Unavailable> {
        let executable = self.executable();
        let layout = executable.layout();
        let offset = layout.harm(symbol).and_then(|address| layout.offset(address));
        let table = offset.and_then(|offset| executable.bytes()[offset..].first_chunk());
        table.copied().ok_or_else(|| self.lacks(Item::Harm(symbol)))
    }

    /// How often each champion has cast each spell. A new game starts with none.
    pub(crate) fn practice(&self) -> [[u8; 32]; CHAMPIONS] {
        if !self.is_save() {
            return Default::default();
        }
        let (rows, _) = self.bytes()[practice_offset(self.edition())..].as_chunks();
        std::array::from_fn(|champion| rows[champion])
    }

    /// The ring charges for each colour. `$80` or more means none.
    pub(crate) fn rings(&self) -> [u8; 4] {
        let layout = self.layout();
        let saved = layout.table(Resource::Party).map(|party| party.start);
        let party = saved.or_else(|| layout.offset(layout.harm(HarmSymbol::Party)?));
        party.and_then(|party| self.bytes().get(party + RINGS..)?.first_chunk().copied()).unwrap_or([0xFF; 4])
    }

    /// Whether the combat code other than melee blows is known to differ from the stock release.
    pub(crate) fn has_changed_harm_code(&self) -> bool {
        let executable = self.executable();
        let without_rules = || executable.installed().removed_from(executable.bytes());
        executable.identity().release.is_some_and(|release| !release.has_stock_harm_code(&without_rules()))
    }
}
