//! Which cases a proof runs.

use super::Plan;
use super::attack::Side::{self, Attacker, Defender};
use super::cases::Input::{
    Armour, Backstab, DoubleDamage, Generator, Guard, Index, Margin, MonsterLevel, Quality, Raw,
};
use super::cases::{Background, Input, Routine, Suite};
use crate::game::Column;
use crate::game::fields::{
    AGILITY, BODY, FORM, GLOVES, LEFT, LEVEL, RIGHT, SHIELD, SPELL_BOOST, STORED_ARMOUR, STRENGTH, VITALITY, WORN_SPELL,
};
use crate::game::numbers::{WORST_QUALITY, most_raw_damage};
use crate::release::Edition;

/// The fields that each routine reads, in the editions that have them.
const ARMOUR_FIELDS: [&Column; 6] = [STORED_ARMOUR, WORN_SPELL, SPELL_BOOST, BODY, GLOVES, SHIELD];
const ATTACK_FIELDS: [&Column; 9] = [LEVEL, FORM, STRENGTH, AGILITY, VITALITY, WORN_SPELL, GLOVES, LEFT, RIGHT];

/// One input, and the values that it takes.
type Dimension = (Input, Vec<i32>);

/// Lists the suites. The attack's come first, since a mismatch there can be traced and so is the most informative.
pub fn suites(plan: &Plan, edition: Edition) -> Vec<Suite> {
    let mut list = List { edition, suites: Vec::new(), routine: Routine::Attack };
    list.random(plan.random_cases);
    list.attack_boundaries();
    if plan.exhaustive {
        list.whole_attack_rules();
    }
    list.routine = Routine::Armour;
    list.random(plan.random_cases);
    for field in list.in_edition(&ARMOUR_FIELDS) {
        list.add("each byte", 32, [byte(Defender, field)]);
    }
    if plan.exhaustive {
        list.whole_armour_rules();
    }
    list.routine = Routine::Step;
    list.law(plan.exhaustive);
    list.suites
}

struct List {
    edition: Edition,
    suites: Vec<Suite>,
    /// Which routine the next suites are for.
    routine: Routine,
}

fn over(input: Input, values: impl IntoIterator<Item = i32>) -> Dimension {
    (input, values.into_iter().collect())
}

fn field(side: Side, field: &'static Column, values: impl IntoIterator<Item = i32>) -> Dimension {
    over(Input::Field(side, field), values)
}

fn byte(side: Side, which: &'static Column) -> Dimension {
    field(side, which, 0..=255)
}

fn flag(input: Input) -> Dimension {
    over(input, 0..=1)
}

/// In retail games the low two bits of the index are the profession.
fn professions(side: Side) -> Dimension {
    over(Index(side), 0..=3)
}

/// Margins that extend past both ends of the quality bands: the miss at −64, and the best quality from 65.
fn margins() -> Dimension {
    over(Margin, -66..=66)
}

impl List {
    fn in_edition(&self, fields: &[&'static Column]) -> Vec<&'static Column> {
        fields.iter().copied().filter(|field| field.is_in(self.edition)).collect()
    }

    /// Adds a grid, each point of which gets `repeats` backgrounds.
    fn add(&mut self, name: &'static str, repeats: u64, grid: impl Into<Vec<Dimension>>) {
        let grid = grid.into();
        self.suites.push(Suite { name, routine: self.routine, background: Background::Either, grid, repeats });
    }

    fn random(&mut self, cases: u64) {
        let routine = self.routine;
        for (background, repeats) in [(Background::Play, cases.div_ceil(2)), (Background::Any, cases / 2)] {
            self.suites.push(Suite { name: "random", routine, background, grid: Vec::new(), repeats });
        }
    }

    /// Adds the boundary suites. Object codes range from one below their kind to one above it; 0 is an empty slot.
    fn attack_boundaries(&mut self) {
        self.add("quality bands", 1, [margins(), over(Armour, 0..=15), flag(Backstab)]);
        for side in Side::BOTH {
            let hand = |which| field(side, which, (0x2F..=0x40).chain([0]));
            let gloves = field(side, GLOVES, [0, 0x2A, 0x2B, 0x2C]);
            self.add("weapons and the Ace", 1, [hand(LEFT), hand(RIGHT), gloves, flag(Backstab)]);
            self.add("monsters", 4, [over(MonsterLevel(side), 0..=255), flag(Guard)]);
            for field in self.in_edition(&ATTACK_FIELDS) {
                self.add("each byte", 1, [byte(side, field), professions(side), flag(Backstab)]);
            }
        }
        self.add("shields", 16, [field(Defender, SHIELD, 0x23..=0x2B)]);
        self.add("generator", 4, [over(Generator, 0..=255)]);
    }

    fn whole_attack_rules(&mut self) {
        for side in Side::BOTH {
            self.whole_rules_of_one_side(side);
        }
        let monster = |side| over(MonsterLevel(side), 0..=255);
        self.add("monsters", 1, [monster(Attacker), monster(Defender), flag(Backstab), flag(Guard)]);
        let weapons = field(Attacker, LEFT, 0x2F..=0x3F);
        self.add("raw damage", 1, [over(Generator, 0..=255), weapons, byte(Attacker, LEVEL)]);
        let doubled = over(DoubleDamage, 0..=i32::from(self.edition.has_double_damage()));
        self.add("cut and multiplier", 4, [margins(), over(Armour, 0..=255), flag(Backstab), doubled]);
    }

    fn whole_rules_of_one_side(&mut self, side: Side) {
        let empty = |hand| field(side, hand, [0]);
        let level =
            [byte(side, LEVEL), byte(side, WORN_SPELL), professions(side), flag(Backstab), empty(LEFT), empty(RIGHT)];
        self.add("level", 1, level);
        if self.edition.has_professions_by_form() {
            self.add("profession", 1, [byte(side, LEVEL), byte(side, FORM)]);
        }

        let scored_with_agility = if side == Attacker { STRENGTH } else { LEVEL };
        let warpower_or_none = field(side, WORN_SPELL, (0..32).map(|power| power << 3 | 2).chain([0]));
        self.add("score", 1, [byte(side, scored_with_agility), byte(side, AGILITY), warpower_or_none]);

        let chaos_gloves_or_none = field(side, GLOVES, [0, 0x2B]);
        self.add("weapon", 1, [byte(side, LEFT), byte(side, RIGHT), chaos_gloves_or_none, flag(Backstab)]);
    }

    /// Covers each pair of the step's inputs, which is all that most formulas read. An exhaustive proof covers all
    /// three together.
    fn law(&mut self, is_exhaustive: bool) {
        let raw = over(Raw, 0..=most_raw_damage(self.edition).into());
        let armour = over(Armour, 0..=255);
        let quality = over(Quality, 0..=WORST_QUALITY.into());
        if is_exhaustive {
            return self.add("the law", 1, [raw, armour, quality]);
        }
        self.add("the law", 1, [raw.clone(), armour.clone()]);
        self.add("the law", 1, [raw, quality.clone()]);
        self.add("the law", 1, [armour, quality]);
    }

    fn whole_armour_rules(&mut self) {
        let with_stored = |first, second| [STORED_ARMOUR, first, second].map(|field| byte(Defender, field));
        self.add("armour terms", 1, with_stored(WORN_SPELL, BODY));
        if self.edition.has_spell_boost() {
            self.add("armour terms", 1, with_stored(WORN_SPELL, SPELL_BOOST));
        }
        self.add("armour terms", 1, with_stored(GLOVES, SHIELD));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::{Generator, Rules};
    use crate::cpu::cases::Case;
    use crate::game::Game;
    use crate::seed::SplitMix;

    #[test]
    fn aimed_cases_have_the_margin_and_the_armour_that_their_suite_claims() {
        let rules = Rules::of(&Game::demo()).unwrap();
        let mut random = SplitMix::derive(&[1]);
        let suite =
            suites(&Plan::default(), Edition::Retail).into_iter().find(|suite| suite.name == "quality bands").unwrap();
        for number in 0..suite.cases() {
            let Case::Attack(case) = suite.case(number, &mut random, Edition::Retail, Some(&rules)) else { panic!() };
            let matchup = rules.matchup(&case.attacker, &case.defender, case.stance);
            let reached = (matchup.strike(&mut Generator::new(case.rng)).margin, matchup.defender.armour);
            assert_eq!(reached, (number as i32 % 133 - 66, (number / 133 % 16) as u8));
        }
    }
}
