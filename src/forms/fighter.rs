//! A fighter for a study of the laws. Changing it edits nothing in the game.

use serde::Serialize;

use super::row::input;
use super::{Input, Takes};
use crate::classic::{ArmourRules, starting_hit_points};
use crate::diagnostic::{About, Fallible};
use crate::edit::draft::Draft;
use crate::game::{CHAMPION_TABLE, Fighter, FighterField, Profession, Record, champion_field};
use crate::law::RangedKind;

/// The fields of a champion that a blow, a shot or a spell depends on.
#[rustfmt::skip]
const IN_COMBAT: [&str; 16] = [
    "level", "strength", "agility", "hp", "left", "right", "body", "shield", "gloves", "stored_armour", "vitality",
    "intelligence", "arrows", "elf_arrows", "worn_spell", "spell_book",
];

/// One fighter's fields, and the attacks that it can make.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FighterSheet {
    /// The fighter string for a request.
    pub fighter: String,
    /// The fighter's name in a sentence.
    pub name: String,
    /// The champion's index; `None` for a monster.
    pub champion: Option<u8>,
    /// The fields that count in combat.
    pub inputs: Vec<Input>,
    /// A champion's effective armour, if the copy's rules are available.
    pub armour: Option<u8>,
    /// A monster's hit points, if the copy has their table.
    pub monster_hp: Option<u16>,
    /// Whether the game ever lets the fighter strike from behind, which takes a Cutpurse.
    pub can_backstab: bool,
    /// Whether the game ever lets the fighter guard, which takes a champion.
    pub can_guard: bool,
    /// Whether the fighter can shoot.
    pub can_shoot: bool,
    /// The damaging spells that the fighter can cast.
    pub spells: Vec<&'static str>,
}

impl Draft {
    pub(crate) fn fighter_form(&self, text: &str, change: Option<[&str; 2]>) -> Fallible<FighterSheet> {
        let (copy, game) = (self.copy(), self.copy().game());
        let mut fighter = copy.fighter(text)?;
        if let Some([key, value]) = change {
            let field = FighterField::named(key, &fighter, game).about(copy.name())?;
            field.set(&mut fighter, field.parse(value, game).about(copy.name())?);
        }
        let text = game.fighter_phrase(&fighter);
        let ranged = copy.possible_ranged_attacks(&text, &fighter);
        let spell = |kind: &RangedKind| if let RangedKind::Spell(spell) = kind { Some(spell.name()) } else { None };
        let mut sheet = FighterSheet {
            fighter: text,
            name: game.fighter_name(&fighter),
            champion: None,
            inputs: Vec::new(),
            armour: None,
            monster_hp: None,
            can_backstab: false,
            can_guard: false,
            can_shoot: ranged.contains(&RangedKind::Bow),
            spells: ranged.iter().filter_map(spell).collect(),
        };
        match fighter {
            Fighter::Monster { level, .. } => {
                sheet.inputs.push(Input::new("level", level, Takes::Number { least: 0, most: u8::MAX.into() }));
                sheet.monster_hp = starting_hit_points(game, &fighter).ok();
            }
            Fighter::Champion { index, champion } => {
                let row = game.champion_row(index.into()).with(Record::Champion(champion));
                let fields = IN_COMBAT.into_iter().filter_map(|key| champion_field(key, game.edition()).ok());
                sheet.inputs.extend(fields.filter_map(|field| input(&CHAMPION_TABLE, field, &row)));
                sheet.champion = Some(index);
                sheet.can_backstab = game.profession(index, &champion) == Some(Profession::Cutpurse);
                sheet.can_guard = true;
                sheet.armour = ArmourRules::of_own_code(game).ok().map(|rules| rules.terms(&champion).total());
            }
        }
        Ok(sheet)
    }
}
