//! Checks each champion's record.

use super::fault::Fault;
use super::{Problem, Severity};
use crate::classic::{ArmourRules, Rules, adventurer_level, unwrapped_agility, unwrapped_strength};
use crate::diagnostic::{Message, Term, message};
use crate::game::CHAMPION_TABLE;
use crate::game::fields::{
    AGILITY, BODY, HP, LEFT, LEVEL, MAX_HP, MAX_VITALITY, RIGHT, SHIELD, SPEED, SPELL_BOOST, STORED_ARMOUR, STRENGTH,
    VITALITY, WORN_SPELL,
};
use crate::game::objects::MOST_COUNTED;
use crate::game::objects::{ACE_OF_SWORDS, CHAOS_GLOVES};
use crate::game::rule_mod::Fix;
use crate::game::{
    ARMOUR_SPELL, Champion, Column, ColumnKind, Fighter, Game, Profession, Refusal, champion_fields, objects,
    worn_power,
};

pub fn find(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let of_champion = |(champion, index): (&Champion, u8)| {
        check_champion(game, index, champion, before.map(|before| &before.champions()[usize::from(index)]))
    };
    game.champions().iter().zip(0..).flat_map(of_champion).collect()
}

/// The problems that `champion` would have as champion `index`. `before` is the unedited record.
pub fn check_champion(game: &Game, index: u8, champion: &Champion, before: Option<&Champion>) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut inspection = Inspection { game, index, champion, problems: &mut problems };
    for field in champion_fields(game.edition()) {
        inspection.inventory(field);
        inspection.overwritten(field, before);
    }
    inspection.no_speed(before);
    inspection.above_maximum();
    inspection.large_shield();
    inspection.weak_ace();
    // A save opened without its executable has no tables, so it cannot be checked for overflow.
    if let Ok(rules) = ArmourRules::of_own_code(game) {
        inspection.armour_wraps(&rules);
    }
    if let Ok(rules) = Rules::of_own_code(game) {
        inspection.attack_wraps(&rules);
    }
    problems
}

/// The state for checking one champion.
struct Inspection<'a> {
    game: &'a Game,
    index: u8,
    champion: &'a Champion,
    problems: &'a mut Vec<Problem>,
}

impl Inspection<'_> {
    fn report(
        &mut self,
        severity: Severity,
        rule: &'static str,
        field: &Column,
        reason: String,
        fix: impl Into<Message>,
    ) {
        let (name, value) = (self.game.names().champion(self.index.into()), field.get(self.champion));
        let fault = Fault::of_row(&CHAMPION_TABLE, self.index.into(), name, field.name, value);
        self.problems.push(Problem { severity, ..fault.error(rule, reason, fix) });
    }

    fn object(&self, code: u8) -> String {
        self.game.names().object_label(code)
    }

    fn inventory(&mut self, field: &Column) {
        let value = field.get(self.champion);
        let refusal = self.game.refusal(self.index, self.champion, field);
        match &field.kind {
            ColumnKind::Object(allowed) if refusal == Some(Refusal::WrongSlot) => {
                let reason = format!("{} does not go in this slot", self.object(value as u8));
                let fix = match *allowed.start() {
                    0 => "choose none, or an object by its name".to_owned(),
                    _ => format!("choose none, {}", self.game.names().choice_of(allowed.clone())),
                };
                self.report(Severity::Error, "wrong_object", field, reason, fix);
            }
            ColumnKind::Count(_) if value > MOST_COUNTED.into() => {
                let reason = format!("the count is {value}, and the game keeps at most {MOST_COUNTED}");
                self.report(Severity::Error, "count_too_large", field, reason, format!("give 0 to {MOST_COUNTED}"));
            }
            ColumnKind::Count(code) if value > 0 && !self.champion.pockets.holds(*code) => {
                let reason = format!("the count is {value}, but no hand or pocket holds {}", self.object(*code));
                let fix = format!("put {} in a pocket, or make the count 0", self.object(*code));
                self.report(Severity::Warning, "count_without_object", field, reason, fix);
            }
            _ => {}
        }
    }

    /// Warns of edits that a new game overwrites. Without `before`, only a worn spell counts: stock games have none.
    fn overwritten(&mut self, field: &Column, before: Option<&Champion>) {
        let value = field.get(self.champion);
        let is_edited = before.is_some_and(|before| field.get(before) != value);
        let is_worn = field.kind == ColumnKind::WornSpell && !matches!(value, 0 | 0xFF);
        if field.is_reset_in(self.game.edition()) && !self.game.is_save() && (is_edited || is_worn) {
            let shown = field.format(self.game, value);
            let reason = format!("a new game overwrites this field, so {shown} has no effect in play");
            self.report(Severity::Warning, "overwritten", field, reason, "edit it in a save instead".to_owned());
        }
    }

    fn no_speed(&mut self, before: Option<&Champion>) {
        if self.game.is_save() && self.champion.speed == 0 && before.is_some_and(|before| before.speed != 0) {
            let reason = "a speed of 0 occurs only in an executable, never in a game in progress".to_owned();
            self.report(Severity::Error, "no_speed", SPEED, reason, "leave the speed out".to_owned());
        }
    }

    fn above_maximum(&mut self) {
        for (field, maximum) in [(HP, MAX_HP), (VITALITY, MAX_VITALITY)] {
            let value = field.get(self.champion);
            let most = maximum.get(self.champion);
            if value > most {
                let reason = format!("{value} is more than its maximum of {most}");
                self.report(
                    Severity::Warning,
                    "above_maximum",
                    field,
                    reason,
                    message!["raise ", Term::Field(maximum.name), " too"],
                );
            }
        }
    }

    fn large_shield(&mut self) {
        let shield = self.champion.pockets.shield;
        if let Some(Refusal::LargeShield(profession)) = self.game.refusal(self.index, self.champion, SHIELD) {
            let reason = format!("{} is a large shield, which a {profession} cannot equip", self.object(shield));
            let small = *objects::SHIELDS.start()..*objects::LARGE_SHIELDS.start();
            let fix = format!("choose {}", self.game.names().choice_of(small));
            self.report(Severity::Error, "large_shield", SHIELD, reason, fix);
        }
    }

    fn weak_ace(&mut self) {
        if self.champion.has_weak_ace() {
            let hand = if self.champion.pockets.left == ACE_OF_SWORDS { LEFT } else { RIGHT };
            let reason = format!("{} is much weaker without {}", self.object(ACE_OF_SWORDS), self.object(CHAOS_GLOVES));
            self.report(
                Severity::Warning,
                "weak_ace",
                hand,
                reason,
                format!("set gloves to {}", self.object(CHAOS_GLOVES)),
            );
        }
    }

    /// Warns if `sum`, which the game keeps in a byte, does not fit in one.
    fn wraps(&mut self, rule: &'static str, field: &Column, what: &str, sum: u16) {
        let excess = sum.saturating_sub(u8::MAX.into());
        if excess > 0 {
            let reason = format!("{what} comes to {sum}, which wraps to {}", sum as u8);
            self.report(Severity::Warning, rule, field, reason, format!("lower the sum by {excess} or more"));
        }
    }

    fn armour_wraps(&mut self, rules: &ArmourRules) {
        if rules.fixes.has(Fix::ArmourWraps) {
            return;
        }
        let terms = rules.terms(self.champion);
        let largest_term = if terms.base() == terms.stored {
            STORED_ARMOUR
        } else if Some(terms.base()) == terms.body {
            BODY
        } else {
            WORN_SPELL
        };
        self.wraps("armour_wraps", largest_term, "armour with gloves and shield", terms.unwrapped());
        if let Some(power) = worn_power(self.champion.worn_spell, ARMOUR_SPELL) {
            self.wraps("armour_wraps", SPELL_BOOST, "the Armour spell", rules.unwrapped_spell(power, self.champion));
        }
    }

    fn adventurer_wraps(&mut self, rules: &Rules) {
        let level = self.champion.level;
        let meant = 3 * u16::from(level) / 4;
        let used = adventurer_level(level);
        if rules.profession(self.index, self.champion) == Profession::Adventurer && used != meant {
            let reason = format!("an Adventurer of level {level} should fight as level {meant}, which wraps to {used}");
            self.report(Severity::Warning, "level_wraps", LEVEL, reason, "give 85 or less".to_owned());
        }
    }

    fn attack_wraps(&mut self, rules: &Rules) {
        let champion = self.champion;
        self.wraps("damage_wraps", STRENGTH, "strength with its combat bonus", unwrapped_strength(champion));
        self.wraps("agility_wraps", AGILITY, "agility with Warpower", unwrapped_agility(champion));

        self.adventurer_wraps(rules);

        if rules.armour().fixes.has(Fix::DamageWraps) {
            return;
        }
        // A backstab uses the whole level, so it wraps first.
        let mut backstab = rules.profession(self.index, champion) == Profession::Cutpurse;
        let attacker = rules.combatant(&Fighter::Champion { index: self.index, champion: *champion }, &mut backstab);
        let best_draw = attacker.weapon.range.saturating_sub(1);
        self.wraps(
            "damage_wraps",
            LEVEL,
            "the best damage from level and weapon",
            attacker.unwrapped_damage(best_draw),
        );
    }
}
