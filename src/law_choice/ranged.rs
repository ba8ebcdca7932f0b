//! A request's shot or spell: checks that wych can compute it, and adds notes on the result.

use serde::Deserialize;

use super::mapping::{MappingRequest, asks_for_fit};
use crate::classic::Stance;
use crate::classic::harm::{Effect, HarmRules, Quality, Spell, form};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::game::{Column, Fighter, NamedChampion, objects};
use crate::law::{DiceKind, Projectile, RangedAttack, RangedKind};
use crate::open::GameCopy;
use crate::text::list_with;

/// A shot or a spell in place of the blow. The default is neither.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ThrowRequest {
    /// Whether the attacker shoots its bow.
    pub shoot: bool,
    /// The name of a spell that the attacker casts.
    pub cast: Option<String>,
    /// How often the attacker has cast the spell before. By default, the count in a save, or else 0.
    pub practice: Option<u8>,
}

impl ThrowRequest {
    fn kind(&self, stance: Stance) -> Fallible<Option<RangedKind>> {
        let conflict =
            |cause: &str, help: &str, option| Err(Diagnostic::error(Code::Conflict, cause, help).about(option));
        match (self.shoot, self.cast.as_deref()) {
            (true, Some(_)) => conflict("an attack cannot be both a shot and a spell", "leave one out", Term::Cast),
            (_, None) if self.practice.is_some() => {
                conflict("practice applies only to a spell", "leave it out", Term::Practice)
            }
            (false, None) => Ok(None),
            _ if stance != Stance::default() => {
                let cause = "backstab, guard and double damage do not apply to an arrow or a spell";
                conflict(cause, "leave those flags out", if self.shoot { Term::Shoot } else { Term::Cast })
            }
            (true, None) => Ok(Some(RangedKind::Bow)),
            (false, Some(name)) => Ok(Some(RangedKind::Spell(modelled_spell(name)?))),
        }
    }
}

fn modelled_spell(name: &str) -> Fallible<Spell> {
    let spell = Spell::named(name).about(Term::Cast)?;
    let Some(cause) = spell.why_not_modelled() else { return Ok(spell) };
    Err(Diagnostic::error(Code::NotEstablished, cause, damaging_spells_help()).about(Term::Cast))
}

fn damaging_spells() -> impl Iterator<Item = Spell> {
    Spell::all().filter(|spell| matches!(spell.effect(), Effect::Thrown(_)) && spell.why_not_modelled().is_none())
}

fn damaging_spells_help() -> String {
    format!("choose {}", list_with("or", &Vec::from_iter(damaging_spells().map(Spell::name))))
}

/// The note for a spell that wych models only in part.
pub(crate) fn partial_spell_note(spell: Spell) -> Option<Diagnostic> {
    let cause = "only the blast of a direct hit is counted; wych leaves out Blaze's fire and its rebound";
    (spell.effect() == Effect::Thrown(form::BLAZE)).then(|| Diagnostic::note(Code::NotEstablished, cause))
}

/// A note for a spell that fails even on the best roll, because its power is below 0 or overflows past 127.
pub(crate) fn failure_note(caster: &str, spell: Spell, quality: Option<Quality>) -> Option<Diagnostic> {
    let quality = quality.filter(Quality::fails_on_the_best_roll)?;
    let when = if quality.always_fails() {
        "always fails".to_owned()
    } else {
        format!("fails whenever its three dice show over {}", i8::MAX as u8 - quality.total())
    };
    let terms = [
        (-i16::from(quality.difficulty), "the spell's difficulty"),
        (-i16::from(quality.cooldown), "the spell cooldown"),
        (quality.boost.into(), "the cast power"),
        (2 * i16::from(quality.wizard_level), "level"),
        (quality.practice.into(), "practice"),
        (i16::from(quality.affinity) + i16::from(quality.staff), "the caster's colour, wand or staff"),
    ];
    let sum: i16 = terms.iter().map(|(points, _)| points).sum();
    let terms = terms.iter().filter(|(points, _)| *points != 0).map(|(points, what)| format!("{points:+} for {what}"));
    let why = if sum < 0 {
        format!("three dice add at most {}, and a power below 0 fails", Quality::BEST_ROLL)
    } else {
        "the game treats a power of 128 or more as negative".to_owned()
    };
    // No caster can pay for a `cast_power` over 100, so the value must have wrapped.
    let wrapped = if quality.boost > 100 {
        "; the game shifts the cast power until the spell's cost is valid, and here it wrapped round to the value shown"
    } else {
        ""
    };
    let cause = format!(
        "{} {when} for {caster}: its power starts at {sum} ({}); {why}{wrapped}",
        spell.name(),
        Vec::from_iter(terms).join(", ")
    );
    Some(Diagnostic::note(Code::Partial, cause))
}

pub(crate) fn note_unmodelled_effects(ranged: &RangedAttack, warnings: &mut Warnings) {
    if let RangedKind::Spell(spell) = ranged.kind {
        warnings.extend(partial_spell_note(spell).map(|note| note.about(Term::Cast)));
    }
}

/// Refuses a spell that deals no damage, or a mapping that cannot be used with spells.
pub(crate) fn require_damage(ranged: &RangedAttack, mapping: &MappingRequest) -> Fallible<()> {
    let RangedKind::Spell(spell) = ranged.kind else { return Ok(()) };
    let refusal = if let Effect::Worn(_) = spell.effect() {
        let help = message![damaging_spells_help(), "; to study it, give a fighter its `worn_spell`"];
        Diagnostic::error(Code::Conflict, format!("{} is a lasting spell, and deals no damage", spell.name()), help)
    } else if mapping.dice == Some(DiceKind::Ideal) {
        Diagnostic::error(
            Code::Conflict,
            "a spell's damage is always computed with the game's own generators",
            message!["leave out ", Term::IdealDice],
        )
    } else if mapping.armour_scale.as_deref().is_some_and(asks_for_fit) {
        Diagnostic::error(
            Code::Conflict,
            "cannot fit an armour scale to spells",
            "fit the scale with blows or shots, then pass that number as the scale for the spell",
        )
    } else {
        return Ok(());
    };
    Err(refusal.about(Term::Cast))
}

impl GameCopy {
    /// The attacker, if it is a champion who shoots or casts.
    pub(crate) fn ranged_champion(&self, text: &str, asked: &ThrowRequest) -> Fallible<Option<NamedChampion>> {
        if asked.shoot || asked.cast.is_some() { self.game.named_champion(text).about(self.name()) } else { Ok(None) }
    }

    /// The champion who shoots or casts, with each `+=` in `text` applied to the value that the game derives
    /// for it, such as its spell points. `None` for any other attacker, or if no `+=` changes such a value.
    pub(crate) fn prepared_attacker(&self, text: &str, asked: &ThrowRequest) -> Fallible<Option<NamedChampion>> {
        let adds = |named: &NamedChampion| named.adds_to_a_derived_field() || named.adds_to_cast_power();
        let Some(named) = self.ranged_champion(text, asked)?.filter(adds) else { return Ok(None) };
        let rules = HarmRules::of(&self.game).about(self.name())?;
        let prepared = rules.prepare(&self.game, &named, true).about(self.name())?;
        Ok(Some(named.with_derived_values(&prepared)))
    }

    /// The fighter who makes this attack.
    pub(crate) fn attacker(&self, text: &str, asked: &ThrowRequest) -> Fallible<Fighter> {
        match self.prepared_attacker(text, asked)? {
            Some(named) => named.fighter(&self.game, named.index).about(self.name()),
            None => self.fighter(text),
        }
    }

    /// The request's ranged attack; `None` for a blow. `given` lists the fields that the request set on the attacker.
    pub(crate) fn ranged_attack(
        &self,
        asked: &ThrowRequest,
        stance: Stance,
        given: Vec<&'static Column>,
        warnings: &mut Warnings,
    ) -> Fallible<Option<RangedAttack>> {
        let Some(kind) = asked.kind(stance)? else { return Ok(None) };
        let mut ranged = RangedAttack::new(&self.game, kind, given).about(self.name())?;
        if let Some(practice) = asked.practice {
            ranged.practice.fill(practice);
        }
        self.warn_of_changed_harm_code(warnings);
        Ok(Some(ranged))
    }

    /// Refuses an attacker who cannot make the attack, and notes what the user may not expect of it.
    pub(crate) fn check_ranged_attacker(
        &self,
        ranged: &RangedAttack,
        by: &Fighter,
        notes: &mut Warnings,
    ) -> Fallible<()> {
        self.require_ranged_attacker(ranged, by)?;
        note_unmodelled_effects(ranged, notes);
        self.note_casting_problems(ranged, by, notes);
        Ok(())
    }

    /// Refuses an attacker who has no such attack.
    pub(crate) fn require_ranged_attacker(&self, ranged: &RangedAttack, attacker: &Fighter) -> Fallible<()> {
        let name = self.game.fighter_name(attacker);
        let has_projectile = ranged.projectile(attacker) != Projectile::Nothing;
        let (code, cause, help) = match (ranged.kind, attacker) {
            (RangedKind::Spell(spell), Fighter::Champion { index, champion }) => {
                if !ranged.rules.is_replaced(spell, &ranged.ready(*index, *champion)) {
                    return Ok(());
                }
                let cause = format!(
                    "{name} would cast one of the Extended Levels' new spells in place of {}; wych does not model them",
                    spell.name()
                );
                (Code::NotEstablished, cause, message!["give the caster `unknown_0f=255`"])
            }
            _ if has_projectile => return Ok(()),
            (RangedKind::Spell(spell), _) => {
                (Code::Conflict, format!("no monster casts {}", spell.name()), message!["let a champion cast it"])
            }
            (RangedKind::Bow, Fighter::Monster { .. }) => (
                Code::Conflict,
                "a monster has no bow".to_owned(),
                message!["the closest equivalent is ", Term::Cast, " with Missile"],
            ),
            (RangedKind::Bow, Fighter::Champion { index, champion }) => {
                let cause = match ranged.rules.shot(*index, champion) {
                    Some(shot) => format!("{name} has no {} left", self.game.names().object_label(shot.arrows)),
                    None => format!("{name} does not hold a bow in one hand and arrows in the other"),
                };
                (
                    Code::Missing,
                    cause,
                    message![
                        "give the fighter a bow and arrows",
                        Term::WhatToType(format!(", as in `{index}:left=0x5C,right=3,arrows=20`"))
                    ],
                )
            }
        };
        Err(Diagnostic::error(code, cause, help).about(if ranged.kind == RangedKind::Bow {
            Term::Shoot
        } else {
            Term::Cast
        }))
    }

    /// Adds a note if the game would not cast the spell as requested.
    pub(crate) fn note_casting_problems(&self, ranged: &RangedAttack, attacker: &Fighter, warnings: &mut Warnings) {
        let RangedKind::Spell(spell) = ranged.kind else { return };
        let name = self.game.fighter_name(attacker);
        if let Fighter::Champion { index, champion } = *attacker {
            let quality = ranged.quality(spell, index, champion);
            warnings.extend(failure_note(&name, spell, quality).map(|note| note.about(Term::Cast)));
        }
        let note = |cause| Diagnostic::note(Code::Partial, cause).about(Term::Cast);
        warnings.extend(self.why_never_cast(ranged, spell, attacker).map(note));
    }

    /// Why this attacker would not cast the spell in the game, if it would not.
    fn why_never_cast(&self, ranged: &RangedAttack, spell: Spell, attacker: &Fighter) -> Option<String> {
        let name = self.game.fighter_name(attacker);
        Some(match (attacker, ranged.projectile(attacker)) {
            (Fighter::Champion { .. }, Projectile::Nothing) if matches!(spell.effect(), Effect::Thrown(_)) => {
                format!("{name} has too few spell points for {}, so nothing is cast", spell.name())
            }
            (Fighter::Champion { champion, .. }, _) if !spell.is_in(champion.spell_book) => {
                format!("{} is not in the spell book of {name}, but is cast here anyway", spell.name())
            }
            (Fighter::Monster { level, .. }, Projectile::One(missile))
                if !ranged
                    .rules
                    .monster_repertoire(*level)
                    .iter()
                    .any(|entry| form::of_entry(*entry) == missile.form) =>
            {
                format!("a {name} never chooses {}, but casts it here anyway", spell.name())
            }
            _ => return None,
        })
    }

    /// The shot and the damaging spells that the fighter named by `text` could use in the game.
    pub(crate) fn possible_ranged_attacks(&self, text: &str, attacker: &Fighter) -> Vec<RangedKind> {
        let is_possible = |kind: &RangedKind| {
            RangedAttack::new(&self.game, *kind, self.game.fields_named_in(text)).is_ok_and(|ranged| {
                let is_never_cast = matches!(*kind, RangedKind::Spell(spell) if self.why_never_cast(&ranged, spell, attacker).is_some());
                self.require_ranged_attacker(&ranged, attacker).is_ok() && !is_never_cast
            })
        };
        [RangedKind::Bow].into_iter().chain(damaging_spells().map(RangedKind::Spell)).filter(is_possible).collect()
    }

    /// Adds a note for each fighter who holds a bow in melee. The first fighter is the attacker.
    pub(crate) fn note_bows<'a>(&self, fighters: impl IntoIterator<Item = &'a Fighter>, warnings: &mut Warnings) {
        for (number, fighter) in fighters.into_iter().enumerate() {
            let Some(note) = self.bow_note(fighter) else { continue };
            warnings.push(if number == 0 {
                note.with_help(message![Term::Shoot, " shoots an arrow instead"])
            } else {
                note
            });
        }
    }

    pub(crate) fn bow_note(&self, fighter: &Fighter) -> Option<Diagnostic> {
        let Fighter::Champion { champion, .. } = fighter else { return None };
        let bow =
            [champion.pockets.left, champion.pockets.right].into_iter().find(|code| objects::BOWS.contains(code))?;
        let with = champion.weapon_code().map_or("bare hands".to_owned(), |code| self.game.names().object_label(code));
        let cause = format!(
            "{} holds a bow, {}, which counts for nothing in a melee blow, and so fights with {with}",
            self.game.fighter_name(fighter),
            self.game.names().object_label(bow)
        );
        Some(Diagnostic::note(Code::Partial, cause))
    }
}
