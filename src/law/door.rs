//! `door`: the whole modern pipeline, fed with a classic combatant's values.

use super::{BlowRule, Bout, DoorModel, Law, Mapping, Mark, Style};
use crate::game::numbers::{BACKSTAB_FACTOR, strength_bonus};
use crate::game::{Fighter, objects};
use crate::modern::{DamageType, Dice, Profile, Protection, Strike};

/// The modern damage door. It always lands, so guard does nothing.
pub static DOOR: Law =
    Law::new(std::borrow::Cow::Borrowed("door"), Style { colour: [0, 0, 0], mark: Mark::Cross }, BlowRule::Door);

pub fn describe(mapping: &Mapping) -> String {
    format!(
        "always lands: 1d(range) + level + fixed + strength bonus, through uniform armour × {}{}",
        mapping.armour_scale,
        if mapping.door.is_empty() { "" } else { ", with the rules file's overrides" }
    )
}

pub fn model(bout: &Bout<'_>, mapping: &Mapping) -> DoorModel {
    let matchup = bout.matchup();
    let attacker = matchup.attacker;
    let changes = mapping.door.for_attacker(bout.attacker, attacker.weapon_code);
    let sides = if attacker.weapon.range == 0 { 2 } else { attacker.weapon.range };
    // The whole strength counts: the classic wrap to a byte is no part of this law.
    let strength_bonus = strength_bonus(attacker.strength);
    let strike = Strike {
        dice: changes.dice.unwrap_or(Dice { count: 1, sides }),
        add: i32::from(attacker.level + strength_bonus) + changes.fixed.unwrap_or(attacker.weapon.fixed.into()),
        percent: match changes.backstab_percent {
            // `backstab_percent` replaces the backstab's own factor.
            Some(percent) if matchup.stance.backstab => percent * i32::from(matchup.damage_factor() / BACKSTAB_FACTOR),
            _ => changes.percent.unwrap_or(100) * i32::from(matchup.damage_factor()),
        },
        luck: changes.luck.unwrap_or(0),
    };
    let damage_type = changes.damage_type.unwrap_or(match attacker.weapon_code {
        Some(code) if objects::DAGGERS.contains(&code) => DamageType::Pierce,
        Some(code) if objects::BLADES.contains(&code) => DamageType::Slash,
        _ => DamageType::Blunt,
    });
    DoorModel { strike, damage_type, protection: protection(bout, mapping) }
}

/// The defender's protection. Pieces that have their own columns in the rules file are removed, the classic rule rates
/// the remaining armour, and those pieces are then worn on top.
fn protection(bout: &Bout<'_>, mapping: &Mapping) -> Protection {
    let mut defender = *bout.defender;
    let mut pieces = [None; 3];
    if let (Fighter::Champion { champion, .. }, None) = (&mut defender, bout.armour) {
        let slots = [&mut champion.pockets.body, &mut champion.pockets.shield, &mut champion.gloves];
        for (slot, piece) in slots.into_iter().zip(&mut pieces) {
            *piece = mapping.door.piece(*slot);
            if piece.is_some() {
                *slot = 0;
            }
        }
    }
    let rest = bout.armour.unwrap_or_else(|| bout.rules.armour().total(&defender));
    let mut protection = Protection::new(Profile::uniform(mapping.armour_scale.apply(rest) as i32));
    for piece in pieces.into_iter().flatten() {
        protection.wear(piece);
    }
    protection
}
