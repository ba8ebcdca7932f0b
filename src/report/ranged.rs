//! One shot or one spell in words: each step with its source.

use super::blow::{Row, add_steps, row};
use super::{Block, Document, Table};
use crate::classic::Rules;
use crate::classic::harm::{Casting, Dice, Effect, Event, Magic, Missile, Quality, Shot, Who, form};
use crate::cpu::Attack;
use crate::game::{Fighter, Game, objects};
use crate::law::{RangedAttack, RangedKind};

pub struct RangedAttackReport<'a> {
    pub game: &'a Game,
    pub rules: &'a Rules,
    pub ranged: &'a RangedAttack,
    /// The attacker, then the defender.
    pub fighters: [Fighter; 2],
    /// The defender, as the events name it.
    pub victim: Who,
    pub dice: Dice,
}

impl RangedAttackReport<'_> {
    /// The report on one attack. `blow` is the blow that the projectile struck at the defender, if any.
    pub fn document(&self, events: &[Event], blow: Option<&Attack>, after: Dice) -> Document {
        let [attacker, defender] = self.fighters.map(|fighter| self.game.fighter_name(&fighter));
        let action = match self.ranged.kind {
            RangedKind::Bow => format!("shoots at {defender}"),
            RangedKind::Spell(spell) if matches!(spell.effect(), Effect::Worn(_)) => format!("casts {}", spell.name()),
            RangedKind::Spell(spell) => format!("casts {} at {defender}", spell.name()),
        };
        let Dice { rng, die } = self.dice;
        let mut document = Document::from(format!(
            "{attacker} {action}, with the generator at {} and the die at {}.",
            rng.state(),
            die.0
        ));

        let mut rows = Vec::new();
        let mut launched = None;
        for event in events {
            match *event {
                Event::Shot { shot, .. } => rows.extend(self.shot(&shot)),
                Event::Cast { casting, .. } => rows.extend(self.casting(&casting)),
                Event::Worn { power, .. } => {
                    rows.push(row("worn power", power, "power / 2, up to 31; for Armour, (power + 2) / 2"))
                }
                Event::Launched { missile } if launched.is_none() => {
                    launched = Some(missile);
                    rows.push(row("level", missile.shown_level(), self.level_source(missile)));
                }
                Event::Deflected { .. } => rows.push(row("deflected", "yes", "the defender's spell sends it back")),
                Event::Blast { dice, total } => {
                    rows.push(row("blast", total, format!("{dice} dice: the projectile's level + 1")))
                }
                Event::Saves { before, after, .. } => rows.extend(self.saves(launched, before, after)),
                Event::Wound { who, damage, .. } if who != self.victim => {
                    rows.push(row("the attacker loses", damage, "its blow"))
                }
                _ => {}
            }
        }
        if blow.is_none() {
            if !events.iter().any(|event| matches!(event, Event::Saves { .. } | Event::Worn { .. })) {
                rows.push(row("damage", 0, self.no_damage_reason(launched, events)));
            }
            rows.push(row("generator after", after.rng.state(), ""));
        }
        rows.push(row("die after", after.die.0, ""));
        document.add(Table::new(&["step", "value", "from"], rows));
        if let Some(attack) = blow {
            document.add(Block::Prose(self.before_the_blow(attack)));
            add_steps(&mut document, self.game, self.rules, attack);
        }
        document
    }

    fn before_the_blow(&self, attack: &Attack) -> String {
        let mut text = format!(
            "The projectile strikes like a {}, with no backstab and no guard.",
            self.game.fighter_name(&attack.attacker)
        );
        if let Fighter::Champion { champion, .. } = &attack.defender {
            text += &format!(" Choosing the victim advanced the generator to {}.", attack.rng);
            if self.ranged.rules.deflects_arrows(champion) {
                text += " The defender's spell does not deflect projectiles from a party in the next cell.";
            }
        }
        text
    }

    fn shot(&self, shot: &Shot) -> Vec<Row> {
        let Fighter::Champion { index, champion } = &self.fighters[0] else { return Vec::new() };
        let profession = self.ranged.rules.profession(*index, champion);
        let names = self.game.names();
        vec![
            row(
                "skill",
                shot.skill,
                format!(
                    "{profession} of level {}: the level for a Cutpurse, half for an Adventurer, else a quarter",
                    champion.level
                ),
            ),
            row(
                "arrows",
                u8::from(shot.arrows == objects::ELF_ARROWS),
                format!("{}, of which {} are left", names.object_label(shot.arrows), shot.count - 1),
            ),
            row(
                "bow",
                shot.bonus,
                format!("{}, whose divisor is {}", names.object_label(shot.bow), 1_u64 << (shot.shift % 64)),
            ),
        ]
    }

    fn casting(&self, casting: &Casting) -> Vec<Row> {
        let Casting { cost, spell_points, .. } = *casting;
        let source =
            if cost == 0 { "a charged ring pays".to_owned() } else { format!("of {spell_points} spell points") };
        let mut rows = vec![row("cost", cost, source)];
        let Some((quality, dice)) = casting.rolled else { return rows };
        let Quality { affinity, practice, wizard_level, boost, staff, cooldown, difficulty } = quality;
        let terms = format!(
            "affinity {affinity} + practice {practice} + 2 × wizard level {wizard_level} + boost {boost} + staff {staff}\n\
             - cooldown {cooldown} - difficulty {difficulty}, in a signed byte"
        );
        if matches!(self.fighters[0], Fighter::Champion { champion, .. } if champion.cast_power as i8 != boost) {
            rows.push(row("boost", boost, "`cast_power`, shifted by the game until the spell's cost is valid"));
        }
        rows.push(row("quality", quality.total() as i8, terms));
        let [first, second, third] = dice;
        let power = quality.total().wrapping_add(dice.iter().sum()) as i8;
        rows.push(row("power", power, format!("quality + dice {first} + {second} + {third}; below 0 it fails")));
        rows
    }

    fn level_source(&self, missile: Missile) -> String {
        let formula = match (self.fighters[0], missile.form) {
            (Fighter::Monster { .. }, form::WYCHWIND) => return "3 × the monster's level, in a byte".to_owned(),
            (Fighter::Monster { .. }, _) => return "3 × the monster's level, in a byte, / 2".to_owned(),
            (_, form::ARROW | form::ELF_ARROW) => "2 × ((skill + arrow bonus) / bow divisor + bow bonus)",
            (_, form::MISSILE) => "power / 2",
            (_, form::WYCHWIND) => "2 × (power + 10)",
            (_, form::BLAZE) => "(power + 10) / 2",
            (_, form::DISRUPT) => "2 × (power + 5)",
            _ => "3 × power / 2",
        };
        if self.ranged.rules.edition.has_stronger_spells() {
            format!("{formula}, up to 127")
        } else {
            formula.to_owned()
        }
    }

    fn saves(&self, missile: Option<Missile>, before: u16, after: u16) -> Vec<Row> {
        let Some(missile) = missile else { return Vec::new() };
        let magic = Magic::of(missile, self.ranged.rules.edition);
        let (level, antimage) = match self.fighters[1] {
            Fighter::Monster { level, .. } => (level & 0x7F, None),
            Fighter::Champion { champion, .. } => (champion.level, self.ranged.rules.antimage_of(&champion)),
        };
        if matches!(self.fighters[1], Fighter::Monster { level, .. } if magic.is_immune_at(level)) {
            return vec![row("damage", after, format!("Disrupt does nothing to a monster of level {level}"))];
        }
        let mut rows = Vec::new();
        match antimage {
            Some(power) => {
                rows.push(row("Antimage", power, "always halves the damage, then gives extra, easier saves"))
            }
            None => rows.push(row(
                "save",
                magic.threshold(level),
                format!(
                    "8 × level {level} + 100 - 2 × {}: a random byte up to this halves the damage",
                    missile.power()
                ),
            )),
        }
        let whole = if missile.is_special() { "hit points + 1, after any earlier saves" } else { "the blast" };
        rows.push(row("before the save", before, whole));
        rows.push(row("damage", after, "armour counts for nothing"));
        rows
    }

    fn no_damage_reason(&self, missile: Option<Missile>, events: &[Event]) -> &'static str {
        let casting =
            events.iter().find_map(|event| if let Event::Cast { casting, .. } = event { Some(casting) } else { None });
        match (missile, casting) {
            (None, Some(Casting { rolled: None, .. })) => "the caster has too few spell points",
            (None, _) => "the spell fails",
            _ if events.iter().any(|event| matches!(event, Event::Deflected { .. })) => "it never reaches the defender",
            (Some(missile), _) if missile.strikes_a_blow() => "a monster's projectile does not hit another monster",
            _ => "a blast of level 128 or more does nothing, as in the game",
        }
    }
}
