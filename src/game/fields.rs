//! Constants for the champion fields that code refers to. A name that is not in [`FIELDS`] does not compile.

use super::{Column, FIELDS};

pub const LEVEL: &Column = called("level");
pub const FORM: &Column = called("form");
pub const STRENGTH: &Column = called("strength");
pub const AGILITY: &Column = called("agility");
pub const HP: &Column = called("hp");
pub const MAX_HP: &Column = called("max_hp");
pub const VITALITY: &Column = called("vitality");
pub const MAX_VITALITY: &Column = called("max_vitality");
pub const STORED_ARMOUR: &Column = called("stored_armour");
pub const WORN_SPELL: &Column = called("worn_spell");
pub const SPELL_TO_CAST: &Column = called("spell_to_cast");
pub const CAST_POWER: &Column = called("cast_power");
pub const SPELL_COOLDOWN: &Column = called("spell_cooldown");
pub const SPEED: &Column = called("speed");
pub const X: &Column = called("x");
pub const Y: &Column = called("y");
pub const FACING: &Column = called("facing");
pub const FLOOR: &Column = called("floor");
pub const TOWER: &Column = called("tower");
pub const SPELL_BOOST: &Column = called("spell_boost");
pub const GLOVES: &Column = called("gloves");
pub const LEFT: &Column = called("left");
pub const RIGHT: &Column = called("right");
pub const BODY: &Column = called("body");
pub const SHIELD: &Column = called("shield");

const fn called(name: &str) -> &'static Column {
    let mut index = 0;
    while index < FIELDS.len() {
        if FIELDS[index].name.eq_ignore_ascii_case(name) {
            return &FIELDS[index];
        }
        index += 1;
    }
    panic!("no field has this name")
}
