//! `door`: the whole modern pipeline, fed with a classic combatant's values.

use super::{Bout, Death, DoorModel, Law, Mapping, Model};
use crate::game::{Fighter, objects};
use crate::modern::{DamageType, Dice, Profile, Protection, Strike};

/// The modern damage door. It always lands, so guard does nothing.
pub static DOOR: Law =
    Law { name: "door", retail_only: false, takes_dice: false, death: Death::AtZero, model, describe };

fn describe(mapping: &Mapping) -> String {
    format!(
        "always lands: 1d(range) + level + fixed + strength bonus, through uniform armour × {}{}",
        mapping.armour_scale,
        if mapping.door.is_empty() { "" } else { ", as the rules file overrides it" }
    )
}

fn model(bout: &Bout<'_>, mapping: &Mapping) -> Model {
    let matchup = bout.matchup();
    let attacker = matchup.attacker;
    let changes = mapping.door.for_attacker(bout.attacker, attacker.weapon_code);
    let sides = if attacker.weapon.range == 0 { 2 } else { attacker.weapon.range };
    // The whole strength counts: the classic wrap to a byte is no part of this law.
    let strength_bonus = attacker.strength.saturating_sub(20) / 8;
    let strike = Strike {
        dice: changes.dice.unwrap_or(Dice { count: 1, sides }),
        add: i32::from(attacker.level + strength_bonus) + changes.fixed.unwrap_or(attacker.weapon.fixed.into()),
        percent: match changes.backstab_percent.filter(|_| matchup.stance.backstab) {
            Some(percent) => percent << u8::from(matchup.stance.double_damage),
            None => changes.percent.unwrap_or(100) * i32::from(matchup.damage_factor()),
        },
        luck: changes.luck.unwrap_or(0),
    };
    let damage_type = changes.damage_type.unwrap_or(match attacker.weapon_code {
        Some(code) if objects::DAGGERS.contains(&code) => DamageType::Pierce,
        Some(0x32..=0x3C) => DamageType::Slash,
        _ => DamageType::Blunt,
    });
    Model::Door(DoorModel { strike, damage_type, protection: protection(bout, mapping) })
}

/// A piece with columns of its own is taken off, the classic rule grades what is left, and the piece is worn over that.
fn protection(bout: &Bout<'_>, mapping: &Mapping) -> Protection {
    let mut defender = *bout.defender;
    let pieces = match (&mut defender, bout.armour) {
        (Fighter::Champion { champion, .. }, None) => {
            [&mut champion.pockets.body, &mut champion.pockets.shield, &mut champion.gloves]
                .map(|slot| mapping.door.piece(*slot).inspect(|_| *slot = 0))
        }
        _ => [None; 3],
    };
    let rest = bout.armour.unwrap_or_else(|| bout.rules.armour().total(&defender));
    let mut protection = Protection::new(Profile::uniform(mapping.armour_scale.apply(rest) as i32));
    pieces.into_iter().flatten().for_each(|piece| protection.wear(piece));
    protection
}
