//! The fields that code names. A name that is not in [`FIELDS`] does not compile.

use super::{FIELDS, Field};

pub const LEVEL: &Field = called("level");
pub const FORM: &Field = called("form");
pub const STRENGTH: &Field = called("strength");
pub const AGILITY: &Field = called("agility");
pub const HP: &Field = called("hp");
pub const MAX_HP: &Field = called("max_hp");
pub const VITALITY: &Field = called("vitality");
pub const MAX_VITALITY: &Field = called("max_vitality");
pub const STORED_ARMOUR: &Field = called("stored_armour");
pub const SPELL_BOOK: &Field = called("spell_book");
pub const WORN_SPELL: &Field = called("worn_spell");
pub const SPELL_TO_CAST: &Field = called("spell_to_cast");
pub const CAST_POWER: &Field = called("cast_power");
pub const SPELL_COOLDOWN: &Field = called("spell_cooldown");
pub const SPEED: &Field = called("speed");
pub const X: &Field = called("x");
pub const Y: &Field = called("y");
pub const FACING: &Field = called("facing");
pub const FLOOR: &Field = called("floor");
pub const TOWER: &Field = called("tower");
pub const SPELL_BOOST: &Field = called("spell_boost");
pub const GLOVES: &Field = called("gloves");
pub const LEFT: &Field = called("left");
pub const RIGHT: &Field = called("right");
pub const BODY: &Field = called("body");
pub const SHIELD: &Field = called("shield");

const fn called(name: &str) -> &'static Field {
    let mut index = 0;
    while index < FIELDS.len() {
        if FIELDS[index].name.eq_ignore_ascii_case(name) {
            return &FIELDS[index];
        }
        index += 1;
    }
    panic!("no field has this name")
}
