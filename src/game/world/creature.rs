//! What a monster's form and type mean. The game names only Zendik, so the other names are descriptions.

use crate::game::objects::{ACE_OF_SWORDS, CHROMATIC_KEY};
use crate::release::Edition;

/// What each type does.
pub(crate) const BEHAVIOURS: [&str; LAST_TYPE as usize + 1] =
    ["chases", "chases and casts", "wanders", "wanders and seldom casts", "a trap that stands and fires"];
/// The type that stands still and fires a spell. Stock towers set some into walls.
pub(crate) const TRAP: u8 = 4;
/// Any larger type makes the game jump into garbage.
pub(crate) const LAST_TYPE: u8 = 4;
/// This form and all higher ones are projectiles: arrows and spells in flight.
pub const FIRST_MISSILE: u8 = 0x80;

/// The forms of the traders, who never attack.
pub(crate) const TRADERS: [u8; 2] = [0x15, 0x16];
/// The form that the spell Summon creates.
pub(crate) const SUMMONED: u8 = 0x64;
pub(crate) const ZENDIK: u8 = 0x40;
pub(crate) const ENTROPY: u8 = 0x6B;

/// A named range of forms that look alike.
#[derive(Debug)]
pub(crate) struct Creature {
    pub name: &'static str,
    /// The first and last form of the range.
    forms: [u8; 2],
    only_in: Option<Edition>,
}

const fn creature(name: &'static str, first: u8, last: u8) -> Creature {
    Creature { name, forms: [first, last], only_in: None }
}

/// The creature names. Where ranges overlap, the first match wins.
static CREATURES: &[Creature] = &[
    creature("champion's double", 0x00, 0x0F),
    creature("skeleton", 0x11, 0x11),
    creature("arms trader", TRADERS[0], TRADERS[0]),
    creature("potion trader", TRADERS[1], TRADERS[1]),
    creature("horned demon", 0x17, 0x1B),
    creature("Zendik", ZENDIK, ZENDIK).only_in(Edition::Retail),
    creature("skeleton", 0x47, 0x4B),
    creature("humanoid", 0x10, 0x55),
    creature("brute", 0x65, 0x65),
    creature("summoned brute", SUMMONED, SUMMONED),
    creature("beholder", 0x66, 0x66),
    creature("behemoth", 0x67, 0x67),
    creature("crab", 0x68, 0x68),
    creature("large dragon", 0x69, 0x69),
    creature("small dragon", 0x6A, 0x6A),
    creature("Entropy", ENTROPY, ENTROPY).only_in(Edition::Retail),
    creature("lesser Entropy", ENTROPY, ENTROPY).only_in(Edition::Extended),
    creature("tower's boss", 0x6C, 0x6C).only_in(Edition::Extended),
    creature("arrow or spell", FIRST_MISSILE, 0xFF),
];

impl Creature {
    const fn only_in(self, edition: Edition) -> Self {
        Self { only_in: Some(edition), ..self }
    }

    pub fn all(edition: Edition) -> impl Iterator<Item = &'static Self> {
        CREATURES.iter().filter(move |creature| creature.only_in.is_none_or(|only| only == edition))
    }

    /// The creature with this form. `None` if the game has no picture for the form.
    pub fn of(form: u8, edition: Edition) -> Option<&'static Self> {
        Self::all(edition).find(|creature| (creature.forms[0]..=creature.forms[1]).contains(&form))
    }

    pub fn first_form(&self) -> u8 {
        self.forms[0]
    }
}

/// What a retail monster drops in place of a random object. The code decides it by the form.
pub fn fixed_drop(form: u8) -> Option<u8> {
    match form {
        ZENDIK => Some(ACE_OF_SWORDS),
        ENTROPY => Some(CHROMATIC_KEY),
        _ => None,
    }
}
