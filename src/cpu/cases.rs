//! Seeded cases: a grid of chosen values, over a background of random ones.

use std::ops::RangeInclusive;

use super::Attack;
use super::attack::Side;
use super::step::StepInputs;
use crate::classic::{Generator, Rules, Stance, scale};
use crate::game::numbers::{ROLL_BOUND, WORST_QUALITY, most_raw_damage};
use crate::game::{Champion, Column, Fighter, objects};
use crate::release::{CHAMPIONS, Edition};
use crate::seed::SplitMix;

/// The most times that a background is redrawn before the case is accepted as it is.
const TRIES: usize = 200;

/// Where the bytes that a grid does not choose come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    /// Realistic values, such as occur in play.
    Play,
    /// Any value in every byte.
    Any,
    /// `Play` or `Any`, chosen at random.
    Either,
}

/// What one dimension of a grid sets.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    Field(Side, &'static Column),
    /// The champion's index, which in retail games is the profession.
    Index(Side),
    MonsterLevel(Side),
    /// The defender's effective armour.
    Armour,
    /// The blow's margin, which is obtained by choosing the generator's state.
    Margin,
    Generator,
    Backstab,
    Guard,
    DoubleDamage,
    // Only the armour step accepts these two inputs.
    Raw,
    Quality,
}

/// Where a suite's calls enter the copy's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    Attack,
    /// The armour routine. It uses only the defender, who must be a champion.
    Armour,
    /// The armour step, where a law is installed.
    Step,
}

impl Routine {
    pub fn name(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Armour => "armour",
            Self::Step => "step",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Case {
    Attack(Attack),
    /// A call of the armour routine for the attack's defender.
    Armour(Attack),
    Step(StepInputs),
}

#[derive(Clone, Debug)]
pub struct Suite {
    pub name: &'static str,
    pub routine: Routine,
    pub background: Background,
    pub grid: Vec<(Input, Vec<i32>)>,
    /// How many backgrounds each point of the grid gets.
    pub repeats: u64,
}

impl Suite {
    pub fn cases(&self) -> u64 {
        self.repeats * self.grid.iter().map(|(_, values)| values.len() as u64).product::<u64>()
    }

    /// Describes exactly which inputs the suite covers.
    pub fn describe(&self) -> String {
        let side = |side: &Side| match side {
            _ if self.routine == Routine::Armour => "",
            Side::Attacker => "attacker's ",
            Side::Defender => "defender's ",
        };
        let dimensions = self.grid.iter().map(|(input, values)| {
            let name = match input {
                Input::Field(who, field) => format!("{}{}", side(who), field.name),
                Input::Index(who) => format!("{}index", side(who)),
                Input::MonsterLevel(who) => format!("{}monster level", side(who)),
                Input::Armour => "armour".to_owned(),
                Input::Margin => "margin".to_owned(),
                Input::Generator => "generator".to_owned(),
                Input::Backstab => "backstab".to_owned(),
                Input::Guard => "guard".to_owned(),
                Input::DoubleDamage => "double damage".to_owned(),
                Input::Raw => "raw damage".to_owned(),
                Input::Quality => "quality".to_owned(),
            };
            match values[..] {
                [only] => format!("{name} {only}"),
                [0, 1] => format!("{name} off and on"),
                [first, .., last] if values.iter().copied().eq(first..=last) => format!("{name} {first} to {last}"),
                _ => format!("{} values of {name}", values.len()),
            }
        });
        match (self.grid.is_empty(), self.background) {
            (true, Background::Play) => "realistic values, such as occur in play".to_owned(),
            (true, _) => "any value in every byte".to_owned(),
            (false, _) => dimensions.collect::<Vec<_>>().join(" × "),
        }
    }

    /// Generates case `number`. With `rules`, redraws the background until the blow has the given margin, or wounds.
    pub fn case(&self, number: u64, random: &mut SplitMix, edition: Edition, rules: Option<&Rules>) -> Case {
        match self.routine {
            // Only suites with a grid redraw their backgrounds.
            Routine::Attack => {
                Case::Attack(self.attack(number, random, edition, rules.filter(|_| !self.grid.is_empty())))
            }
            Routine::Armour => Case::Armour(self.attack(number, random, edition, None)),
            Routine::Step => Case::Step(self.step(number, random, edition)),
        }
    }

    /// What each dimension of the grid is set to in case `number`.
    fn point(&self, mut number: u64) -> impl Iterator<Item = (Input, i32)> {
        self.grid.iter().map(move |(input, values)| {
            let value = values[(number % values.len() as u64) as usize];
            number /= values.len() as u64;
            (*input, value)
        })
    }

    fn step(&self, number: u64, random: &mut SplitMix, edition: Edition) -> StepInputs {
        let raw = random.below(usize::from(most_raw_damage(edition)) + 1) as u16;
        let mut inputs = StepInputs { raw, armour: random.byte(), quality: random.within(0..=WORST_QUALITY) };
        for (input, value) in self.point(number) {
            match input {
                Input::Raw => inputs.raw = value as u16,
                Input::Armour => inputs.armour = value as u8,
                Input::Quality => inputs.quality = value as u8,
                _ => unreachable!("the armour step has no fighters"),
            }
        }
        inputs
    }

    fn attack(&self, number: u64, random: &mut SplitMix, edition: Edition, rules: Option<&Rules>) -> Attack {
        let mut tries = TRIES;
        loop {
            let (mut attack, margin) = self.draw(number, random, edition);
            let is_aimed = match (rules, margin) {
                (None, _) => true,
                (Some(rules), Some(margin)) => aim(&mut attack, margin, rules, random),
                (Some(rules), None) => attack.resolve(rules).damage > 0,
            };
            // Some grid points cannot wound at all; their scores are still compared.
            tries = tries.saturating_sub(if margin.is_some() { 1 } else { 25 });
            if is_aimed || tries == 0 {
                return attack;
            }
        }
    }

    fn draw(&self, number: u64, random: &mut SplitMix, edition: Edition) -> (Attack, Option<i32>) {
        let is_play = self.background == Background::Play || self.background == Background::Either && random.one_in(2);
        let mut fighter = |side| {
            let is_chosen = |(input, _): &(Input, _)| match input {
                Input::Field(who, _) | Input::Index(who) => *who == side,
                Input::Armour => side == Side::Defender,
                _ => false,
            };
            match (self.routine == Routine::Armour, side) {
                (true, Side::Attacker) => Fighter::monster(0),
                (false, _) if !self.grid.iter().any(is_chosen) && random.one_in(3) => {
                    Fighter::monster(if is_play { random.within(0..=30) } else { random.byte() })
                }
                _ => champion(random, edition, is_play),
            }
        };
        let attacker = fighter(Side::Attacker);
        let defender = fighter(Side::Defender);
        let double_damage = edition.has_double_damage() && random.one_in(3);
        let stance = Stance { backstab: random.one_in(3), guard: random.one_in(3), double_damage };
        let rng = if is_play { Generator::CYCLE[random.below(Generator::CYCLE.len())].state() } else { random.byte() };
        let mut attack = Attack { attacker, defender, stance, rng };
        let mut margin = None;
        for (input, value) in self.point(number) {
            set(input, value, &mut attack, &mut margin);
        }
        (attack, margin)
    }
}

fn set(input: Input, value: i32, attack: &mut Attack, margin: &mut Option<i32>) {
    match input {
        Input::Field(side, field) => {
            if let Fighter::Champion { champion, .. } = attack.side(side) {
                field.set(champion, value.into());
            }
        }
        Input::Index(side) => {
            if let Fighter::Champion { index, .. } = attack.side(side) {
                *index = value as u8;
            }
        }
        Input::Armour => {
            if let Fighter::Champion { champion, .. } = &mut attack.defender {
                champion.stored_armour = value as u8;
                champion.worn_spell = 0xFF;
                champion.gloves = 0;
                champion.pockets.body = 0;
                champion.pockets.shield = 0;
            }
        }
        Input::MonsterLevel(side) => *attack.side(side) = Fighter::monster(value as u8),
        Input::Margin => *margin = Some(value),
        Input::Generator => attack.rng = value as u8,
        Input::Backstab => attack.stance.backstab = value != 0,
        Input::Guard => attack.stance.guard = value != 0,
        Input::DoubleDamage => attack.stance.double_damage = value != 0,
        Input::Raw | Input::Quality => unreachable!("an attack comes to these by itself"),
    }
}

/// Chooses a state of the generator whose two rolls give `margin`, if there is one.
fn aim(attack: &mut Attack, margin: i32, rules: &Rules, random: &mut SplitMix) -> bool {
    let needed = margin - rules.matchup(&attack.attacker, &attack.defender, attack.stance).exchange().lead;
    let gives_it = |state: &u8| {
        let mut generator = Generator::new(*state);
        let mut roll = || i32::from(scale(generator.step(), ROLL_BOUND));
        roll() - roll() == needed
    };
    let start = random.byte();
    if needed.abs() >= ROLL_BOUND.into() {
        return false;
    }
    let Some(state) = (0..=255).map(|step| start.wrapping_add(step)).find(gives_it) else { return false };
    attack.rng = state;
    true
}

fn champion(random: &mut SplitMix, edition: Edition, is_play: bool) -> Fighter {
    let champion = random_champion(random, edition, is_play);
    Fighter::Champion { index: random.below(CHAMPIONS) as u8, champion }
}

/// A champion made of random bytes. With `is_play`, the fields that a blow reads get realistic values.
pub fn random_champion(random: &mut SplitMix, edition: Edition, is_play: bool) -> Champion {
    let bytes: [[u8; 8]; 8] = std::array::from_fn(|_| random.draw().to_be_bytes());
    let mut champion = Champion::from_bytes(bytes.as_flattened(), edition).expect("no record has over 64 bytes");
    if is_play {
        champion.level = random.within(1..=25);
        champion.strength = random.within(5..=99);
        champion.agility = random.within(5..=99);
        champion.vitality = random.within(0..=99);
        champion.stored_armour = random.within(0..=9);
        if random.one_in(2) {
            champion.worn_spell = if random.one_in(2) { 0 } else { 0xFF };
        }
        if edition.has_professions_by_form() {
            champion.form = random.within(0..=31);
        }
        if edition.has_spell_boost() {
            champion.spell_boost = random.within(0..=4);
        }
        let mut slot = |codes: RangeInclusive<u8>| if random.one_in(3) { 0 } else { random.within(codes) };
        let pockets = &mut champion.pockets;
        champion.gloves = slot(objects::GLOVES);
        pockets.body = slot(objects::BODY_ARMOUR);
        pockets.shield = slot(objects::SHIELDS);
        pockets.left = slot(objects::WEAPONS);
        pockets.right = slot(objects::ALL);
        if random.one_in(2) {
            std::mem::swap(&mut pockets.left, &mut pockets.right);
        }
    }
    champion
}
