//! Which cases a proof runs.

use super::Plan;
use super::cases::Input::{Armour, Backstab, DoubleDamage, Generator, Guard, Index, Margin, MonsterLevel};
use super::cases::{Background, Input, Suite};
use crate::game::Field;
use crate::release::Edition;

const ARMOUR_FIELDS: [&str; 6] = ["stored_armour", "worn_spell", "spell_boost", "body", "gloves", "shield"];
const ATTACK_FIELDS: [&str; 9] =
    ["level", "form", "strength", "agility", "vitality", "worn_spell", "gloves", "left", "right"];
const ATTACKER: usize = 0;
const DEFENDER: usize = 1;

type Dimension = (Input, Vec<i32>);

/// The attack's suites come first, since a mismatch there is the one that `wych attack` repeats.
pub fn suites(plan: &Plan, edition: Edition) -> Vec<Suite> {
    let mut list = List { edition, suites: Vec::new(), is_armour: false };
    list.random(plan.random_cases);
    list.attack_boundaries();
    if plan.exhaustive {
        list.whole_attack_rules();
    }
    list.is_armour = true;
    list.random(plan.random_cases);
    for name in ARMOUR_FIELDS {
        list.add("each byte", 32, [list.byte(DEFENDER, name)]);
    }
    if plan.exhaustive {
        list.whole_armour_rules();
    }
    list.suites
}

struct List {
    edition: Edition,
    suites: Vec<Suite>,
    is_armour: bool,
}

fn over(input: Input, values: impl IntoIterator<Item = i32>) -> Option<Dimension> {
    Some((input, values.into_iter().collect()))
}

fn flag(input: Input) -> Option<Dimension> {
    over(input, 0..=1)
}

/// Past both ends of the quality bands: the miss at −64, and the best quality from 65.
fn margins() -> Option<Dimension> {
    over(Margin, -66..=66)
}

impl List {
    /// `None` if the edition has no such field.
    fn field(&self, side: usize, name: &str, values: impl IntoIterator<Item = i32>) -> Option<Dimension> {
        over(Input::Field(side, Field::named(name, self.edition).ok()?), values)
    }

    fn byte(&self, side: usize, name: &str) -> Option<Dimension> {
        self.field(side, name, 0..=255)
    }

    /// Adds a grid, unless the edition lacks one of its dimensions.
    fn add<const N: usize>(&mut self, name: &'static str, repeats: u64, grid: [Option<Dimension>; N]) {
        if let Some(grid) = grid.into_iter().collect() {
            self.suites.push(Suite { name, is_armour: self.is_armour, background: Background::Either, grid, repeats });
        }
    }

    fn random(&mut self, cases: u64) {
        for (background, repeats) in [(Background::Play, cases.div_ceil(2)), (Background::Any, cases / 2)] {
            self.suites.push(Suite {
                name: "random",
                is_armour: self.is_armour,
                background,
                grid: Vec::new(),
                repeats,
            });
        }
    }

    fn attack_boundaries(&mut self) {
        self.add("quality bands", 1, [margins(), over(Armour, 0..=15), flag(Backstab)]);
        let hands = || (0x2F..=0x40).chain([0]);
        for side in [ATTACKER, DEFENDER] {
            let gloves = self.field(side, "gloves", [0, 0x2A, 0x2B, 0x2C]);
            let [left, right] = ["left", "right"].map(|hand| self.field(side, hand, hands()));
            self.add("weapons and the Ace", 1, [left, right, gloves, flag(Backstab)]);
            self.add("monsters", 4, [over(MonsterLevel(side), 0..=255), flag(Guard)]);
            for name in ATTACK_FIELDS {
                self.add("each byte", 1, [self.byte(side, name), over(Index(side), 0..=3), flag(Backstab)]);
            }
        }
        self.add("shields", 16, [self.field(DEFENDER, "shield", 0x23..=0x2B)]);
        self.add("generator", 4, [over(Generator, 0..=255)]);
    }

    fn whole_attack_rules(&mut self) {
        let warpower = || (0..32).map(|power| power << 3 | 2).chain([0]);
        for side in [ATTACKER, DEFENDER] {
            let byte = |name| self.byte(side, name);
            let unarmed = ["left", "right"].map(|hand| self.field(side, hand, [0]));
            let [level, worn_spell, form, agility, left, right] =
                ["level", "worn_spell", "form", "agility", "left", "right"].map(byte);
            let (gloves, powers) = (self.field(side, "gloves", [0, 0x2B]), self.field(side, "worn_spell", warpower()));
            let other = byte(if side == ATTACKER { "strength" } else { "level" });
            let [no_left, no_right] = unarmed;
            self.add(
                "level",
                1,
                [level.clone(), worn_spell, over(Index(side), 0..=3), flag(Backstab), no_left, no_right],
            );
            self.add("profession", 1, [level, form]);
            self.add("score", 1, [other, agility, powers]);
            self.add("weapon", 1, [left, right, gloves, flag(Backstab)]);
        }
        let [attacker, defender] = [ATTACKER, DEFENDER].map(|side| over(MonsterLevel(side), 0..=255));
        self.add("monsters", 1, [attacker, defender, flag(Backstab), flag(Guard)]);
        let weapons = self.field(ATTACKER, "left", 0x2F..=0x3F);
        self.add("raw damage", 1, [over(Generator, 0..=255), weapons, self.byte(ATTACKER, "level")]);
        let doubled = over(DoubleDamage, 0..=i32::from(self.edition.has_long_records()));
        self.add("cut and multiplier", 4, [margins(), over(Armour, 0..=255), flag(Backstab), doubled]);
    }

    fn whole_armour_rules(&mut self) {
        for names in [["worn_spell", "body"], ["worn_spell", "spell_boost"], ["gloves", "shield"]] {
            let [first, second] = names.map(|name| self.byte(DEFENDER, name));
            self.add("armour terms", 1, [self.byte(DEFENDER, "stored_armour"), first, second]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::{Generator, Rules};
    use crate::game::Game;
    use crate::seed::SplitMix;

    #[test]
    fn aimed_cases_have_the_margin_and_the_armour_that_their_suite_claims() {
        let (rules, mut random) = (Rules::of(&Game::demo()).unwrap(), SplitMix::derive(&[1]));
        let suite =
            suites(&Plan::default(), Edition::Retail).into_iter().find(|suite| suite.name == "quality bands").unwrap();
        for number in 0..suite.cases() {
            let case = suite.case(number, &mut random, Edition::Retail, Some(&rules));
            let matchup = rules.matchup(&case.attacker, &case.defender, case.stance);
            let reached = (matchup.strike(&mut Generator::new(case.rng)).margin, matchup.defender.armour);
            assert_eq!(reached, (number as i32 % 133 - 66, (number / 133 % 16) as u8));
        }
    }
}
