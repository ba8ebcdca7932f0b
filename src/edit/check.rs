//! What the game would refuse, overwrite or wrap.

use serde::Serialize;

use crate::classic::{ArmourRules, Rules};
use crate::game::{ARMOUR_SPELL, Champion, Field, FieldKind, Fighter, Game, Profession, WARPOWER, objects, worn_power};

const MOST_COUNTED: i64 = 99;

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The game would refuse it, or it breaks the game.
    Error,
    /// It will surprise.
    Warning,
}

/// One thing wrong with a champion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// How bad it is.
    pub severity: Severity,
    /// Which check found it, as a fixed word for programs.
    pub rule: &'static str,
    /// The champion's index.
    pub index: u8,
    /// The champion's name.
    pub champion: String,
    /// The field at fault.
    pub field: &'static str,
    /// The field's value.
    pub value: i64,
    /// What is wrong.
    pub reason: String,
    /// What to do.
    pub fix: String,
    /// Whether the edits brought it in.
    pub is_new: bool,
}

/// Checks every champion, errors first. `before` is the copy without the edits, if there were any.
pub fn check(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let mut problems = find(game, before);
    if let Some(before) = before {
        let key = |problem: &Problem| (problem.rule, problem.index, problem.field, problem.value);
        let old: Vec<_> = find(before, None).iter().map(key).collect();
        problems.iter_mut().for_each(|problem| problem.is_new = !old.contains(&key(problem)));
    }
    problems.sort_by_key(|problem| problem.severity);
    problems
}

fn find(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let (armour_rules, rules) = (ArmourRules::of(game).ok(), Rules::of(game).ok());
    let mut problems = Vec::new();
    for (champion, index) in game.champions().iter().zip(0..) {
        let mut inspection = Inspection { game, index, champion, problems: &mut problems };
        for field in Field::all(game.edition()) {
            inspection.inventory(field);
            inspection.overwritten(field, before.map(|before| &before.champions()[usize::from(index)]));
        }
        inspection.above_maximum();
        inspection.large_shield();
        inspection.weak_ace();
        armour_rules.inspect(|rules| inspection.armour_wraps(rules));
        rules.as_ref().inspect(|rules| inspection.attack_wraps(rules));
    }
    problems
}

struct Inspection<'a> {
    game: &'a Game,
    index: u8,
    champion: &'a Champion,
    problems: &'a mut Vec<Problem>,
}

impl Inspection<'_> {
    fn report(&mut self, severity: Severity, rule: &'static str, field: &'static str, reason: String, fix: String) {
        let value = Field::named(field, self.game.edition()).map_or(0, |field| field.get(self.champion));
        let (index, champion) = (self.index, self.game.names().champion(self.index.into()));
        self.problems.push(Problem { severity, rule, index, champion, field, value, reason, fix, is_new: false });
    }

    fn object(&self, code: u8) -> String {
        self.game.names().object_and_code(code)
    }

    fn inventory(&mut self, field: &'static Field) {
        let value = field.get(self.champion);
        let pockets = &self.champion.pockets;
        let is_held = |code: &u8| [pockets.left, pockets.right].contains(code) || pockets.carried.contains(code);
        match &field.kind {
            FieldKind::Object(allowed) if value != 0 && !allowed.contains(&(value as u8)) => {
                let reason = format!("{} does not go in this slot", self.object(value as u8));
                let fix = format!(
                    "choose none, or an object from {:#04X} to {:#04X}",
                    allowed.start().max(&1),
                    allowed.end()
                );
                self.report(Severity::Error, "wrong_object", field.name, reason, fix);
            }
            FieldKind::Count(_) if value > MOST_COUNTED => {
                let reason = format!("the count is {value}, and the game keeps at most {MOST_COUNTED}");
                self.report(
                    Severity::Error,
                    "count_too_large",
                    field.name,
                    reason,
                    format!("give 0 to {MOST_COUNTED}"),
                );
            }
            FieldKind::Count(code) if value > 0 && !is_held(code) => {
                let reason = format!("the count is {value}, but no hand or pocket holds {}", self.object(*code));
                let fix = format!("put {code:#04X} in a pocket, or make the count 0");
                self.report(Severity::Warning, "count_without_object", field.name, reason, fix);
            }
            _ => {}
        }
    }

    /// Without the earlier record, only a worn spell is known to be a change: stock executables have none.
    fn overwritten(&mut self, field: &'static Field, before: Option<&Champion>) {
        let value = field.get(self.champion);
        let is_edited = before.is_some_and(|before| field.get(before) != value);
        let is_worn = field.kind == FieldKind::WornSpell && !matches!(value, 0 | 0xFF);
        if field.reset_by_new_game && !self.game.is_save() && (is_edited || is_worn) {
            let reason =
                format!("a new game overwrites it, so {} has no effect in play", self.game.format_value(field, value));
            self.report(Severity::Warning, "overwritten", field.name, reason, "edit it in a save instead".to_owned());
        }
    }

    fn above_maximum(&mut self) {
        let Champion { hp, max_hp, vitality, max_vitality, .. } = *self.champion;
        for (field, value, most) in [("hp", hp, max_hp), ("vitality", vitality.into(), max_vitality.into())] {
            if value > most {
                let reason = format!("{value} is more than its maximum of {most}");
                self.report(Severity::Warning, "above_maximum", field, reason, format!("raise max_{field} too"));
            }
        }
    }

    /// The rule is not established for the Extended Levels.
    fn large_shield(&mut self) {
        let (shield, profession) = (self.champion.pockets.shield, Profession::from_code(self.index));
        if objects::LARGE_SHIELDS.contains(&shield)
            && matches!(profession, Profession::Wizard | Profession::Cutpurse)
            && !self.game.edition().has_long_records()
        {
            let reason = format!("{} is a large shield, which a {profession} cannot take up", self.object(shield));
            let (first, last) = (objects::SHIELDS.start(), objects::LARGE_SHIELDS.start() - 1);
            let fix = format!("choose a shield from {first:#04X} to {last:#04X}");
            self.report(Severity::Error, "large_shield", "shield", reason, fix);
        }
    }

    fn weak_ace(&mut self) {
        if self.champion.has_weak_ace() {
            let hand = if self.champion.pockets.left == objects::ACE_OF_SWORDS { "left" } else { "right" };
            let (ace, gloves) = (self.object(objects::ACE_OF_SWORDS), self.object(objects::CHAOS_GLOVES));
            let reason = format!("{ace} loses most of its worth without {gloves}");
            self.report(
                Severity::Warning,
                "weak_ace",
                hand,
                reason,
                format!("set gloves to {:#04X}", objects::CHAOS_GLOVES),
            );
        }
    }

    fn wraps(&mut self, rule: &'static str, field: &'static str, what: &str, sum: u16) {
        if sum > 255 {
            let reason = format!("{what} comes to {sum}, which wraps to {}", sum & 0xFF);
            self.report(Severity::Warning, rule, field, reason, format!("lower the sum by {} or more", sum - 255));
        }
    }

    fn armour_wraps(&mut self, rules: &ArmourRules) {
        let terms = rules.terms(self.champion);
        let field = if terms.base() == terms.stored {
            "stored_armour"
        } else if Some(terms.base()) == terms.body {
            "body"
        } else {
            "worn_spell"
        };
        self.wraps("armour_wraps", field, "armour with gloves and shield", terms.unwrapped());
        if let Some(power) = worn_power(self.champion.worn_spell, ARMOUR_SPELL) {
            self.wraps("armour_wraps", "spell_boost", "the Armour spell", rules.unwrapped_spell(power, self.champion));
        }
    }

    fn attack_wraps(&mut self, rules: &Rules) {
        let champion = self.champion;
        let power = u16::from(worn_power(champion.worn_spell, WARPOWER).unwrap_or(0));
        self.wraps(
            "damage_wraps",
            "strength",
            "strength with its combat bonus",
            u16::from(champion.strength) + power + 8,
        );
        self.wraps("agility_wraps", "agility", "agility with Warpower", u16::from(champion.agility) + power);
        // A backstab uses the whole level, so it wraps first.
        let mut backstab = rules.profession(self.index, champion) == Profession::Cutpurse;
        let fighter = rules.combatant(&Fighter::Champion { index: self.index, champion: *champion }, &mut backstab);
        let best = u16::from(fighter.weapon.range.max(1)) + fighter.level + u16::from(fighter.weapon.fixed);
        self.wraps("damage_wraps", "level", "the best damage from level and weapon", best);
    }
}
