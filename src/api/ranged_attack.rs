//! One shot or one spell, played from given states of the generators.

use serde::Serialize;

use super::attack::Resolved;
use super::{Answer, GameCopy};
use crate::classic::Rules;
use crate::classic::harm::{Dice, Event, Missile, Who};
use crate::cpu::Attack;
use crate::diagnostic::{About, Fallible};
use crate::game::Fighter;
use crate::law::RangedAttack;
use crate::report::ranged::RangedAttackReport;

/// What a shot or a spell did, apart from any blow that it struck.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Thrown {
    /// `shot`, or the spell's name.
    pub name: &'static str,
    /// The cost of a champion's spell, in spell points.
    pub cost: Option<u8>,
    /// The power of a champion's spell; `None` if the spell failed, or could not be paid for.
    pub power: Option<u8>,
    /// The level of the projectile, if one flew.
    pub level: Option<u8>,
    /// The sum of a blast's dice.
    pub blast: Option<u16>,
    /// Whether the defender deflected the projectile back at the attacker.
    pub deflected: bool,
    /// The damage that the attacker took from a deflected projectile.
    pub damage_to_attacker: u16,
    /// The caster's `worn_spell` afterwards.
    pub worn_spell: Option<u8>,
    /// The second generator's state afterwards.
    pub die_after: u16,
}

/// The outcome of an attack that struck no blow at the defender.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct WithoutBlow {
    /// The damage that the defender takes.
    pub damage: u16,
    /// The generator's state afterwards.
    pub rng_after: u8,
}

impl GameCopy {
    pub(super) fn resolve_ranged_attack(
        &self,
        ranged: &RangedAttack,
        [attacker, defender]: [Fighter; 2],
        dice: Dice,
    ) -> Fallible<Answer<Resolved>> {
        let rules = Rules::of_own_code(&self.game).about(self.name())?;
        let (scene, events) = ranged.play(&rules, &attacker, &defender, dice);
        let [id, defenders_id] = RangedAttack::ids(&attacker, &defender);
        let victim =
            if matches!(defender, Fighter::Monster { .. }) { Who::Monster(1) } else { Who::Champion(defenders_id) };

        let mut thrown = Thrown { name: ranged.name(), die_after: scene.dice.die.0, ..Thrown::default() };
        let mut blow = None;
        let mut lost = 0;
        for event in &events {
            match *event {
                Event::Launched { missile } => thrown.level = thrown.level.or(Some(missile.shown_level())),
                Event::Cast { casting, .. } => {
                    thrown.cost = Some(casting.cost);
                    thrown.power = casting.power;
                    thrown.worn_spell = Some(scene.champion(id).worn_spell);
                }
                Event::Blast { total, .. } => thrown.blast = Some(total),
                Event::Deflected { .. } => thrown.deflected = true,
                Event::Blow {
                    attacker: Who::Projectile(Missile { level, .. }), defender: struck, stance, rng, ..
                } if struck == victim => {
                    blow = Some(Attack { attacker: Fighter::monster(level), defender, stance, rng: rng.state() });
                }
                Event::Wound { who, damage, .. } if who == victim => lost = damage,
                Event::Wound { damage, .. } => thrown.damage_to_attacker = damage,
                _ => {}
            }
        }

        let story = RangedAttackReport {
            game: &self.game,
            rules: &rules,
            ranged,
            fighters: [attacker, defender],
            victim,
            dice,
        };
        let text = story.document(&events, blow.as_ref(), scene.dice);
        let without_blow = Some(WithoutBlow { damage: lost, rng_after: scene.dice.rng.state() });
        let result =
            blow.map_or(Resolved { without_blow, ..Resolved::default() }, |blow| Resolved::native(&rules, &blow));
        Ok(Answer::new(Resolved { thrown: Some(thrown), ..result }, text))
    }
}
