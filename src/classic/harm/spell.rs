//! What each spell of the book does, and the projectiles that spells and bows make.

use crate::game::spells::{BOOK, VANISH, WORN};
use crate::release::Edition;
use crate::text::{Mistake, choose};

/// The forms of projectiles.
pub mod form {
    pub const FIREBALL: u8 = 0x80;
    pub const WYCHWIND: u8 = 0x81;
    pub const ARC_BOLT: u8 = 0x82;
    pub const DISRUPT: u8 = 0x83;
    pub const BLAZE: u8 = 0x84;
    pub const FIREPATH: u8 = 0x87;
    pub const ARROW: u8 = 0x88;
    pub const ELF_ARROW: u8 = 0x89;
    pub const MISSILE: u8 = 0x8A;
    pub const CONFUSE: u8 = 0x8B;
    pub const PARALYZE: u8 = 0x8C;
    pub const SPELLTAP: u8 = 0x8E;
    pub const TERROR: u8 = 0x8F;

    /// The form that an entry of the monsters' list of spells stands for.
    pub fn of_entry(entry: u8) -> u8 {
        entry | 0x80
    }
}

/// A flag in a projectile's level: the spell has its form's special effect instead of a blast.
pub(super) const IS_SPECIAL: u8 = 0x80;

/// The name of each projectile form. Spells have the same names as in the spell book.
const NAMES: [(u8, &str); 13] = [
    (form::FIREBALL, "Fireball"),
    (form::WYCHWIND, "Wychwind"),
    (form::ARC_BOLT, "Arc Bolt"),
    (form::DISRUPT, "Disrupt"),
    (form::BLAZE, "Blaze"),
    (form::FIREPATH, "Firepath"),
    (form::ARROW, "arrow"),
    (form::ELF_ARROW, "elf arrow"),
    (form::MISSILE, "Missile"),
    (form::CONFUSE, "Confuse"),
    (form::PARALYZE, "Paralyze"),
    (form::SPELLTAP, "Spelltap"),
    (form::TERROR, "Terror"),
];

/// A projectile: an arrow or a spell in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Missile {
    pub form: u8,
    pub level: u8,
}

impl Missile {
    /// Bit 8 of a power becomes bit 7 of the level.
    pub(super) fn new(form: u8, power: u16) -> Self {
        // Original bug (docs/quirks.md#strong-blasts-do-nothing): a power from 128 sets that bit too.
        Self { form, level: power as u8 | if power & 0x100 != 0 { IS_SPECIAL } else { 0 } }
    }

    /// A projectile launched by a party member. The Extended Levels cap its power at 127.
    pub(super) fn of_a_member(form: u8, power: u16, edition: Edition) -> Self {
        let is_capped = edition.has_stronger_spells() && power & 0x80 != 0;
        Self::new(form, if is_capped { power & 0xFF00 | 127 } else { power })
    }

    /// Whether the projectile hits as a physical blow from a monster of the same level.
    pub fn strikes_a_blow(self) -> bool {
        (form::ARROW..=form::MISSILE).contains(&self.form)
    }

    /// The projectile's level without the bit that marks a special spell.
    pub fn power(self) -> u8 {
        self.level & !IS_SPECIAL
    }

    /// Whether the projectile has its form's special effect instead of a blast.
    pub fn is_special(self) -> bool {
        self.level & IS_SPECIAL != 0
    }

    /// The level to display. The top bit is cleared only for spells that are meant to be special.
    pub fn shown_level(self) -> u8 {
        let is_a_blast = matches!(self.form, form::FIREBALL | form::WYCHWIND | form::ARC_BOLT | form::BLAZE);
        if is_a_blast || self.strikes_a_blow() { self.level } else { self.power() }
    }

    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(form, _)| *form == self.form).map_or("unknown spell", |(_, name)| name)
    }
}

/// A spell, identified by its index in the spell book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spell(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The caster wears a spell of this type.
    Worn(u8),
    /// The spell launches a projectile of this form.
    Thrown(u8),
    NotModelled,
}

/// The projectile form of each damaging spell, by the spell's index in the book.
const THROWN: [(u8, u8); 7] = [
    (8, form::MISSILE),
    (20, form::FIREPATH),
    (24, form::DISRUPT),
    (25, form::FIREBALL),
    (26, form::WYCHWIND),
    (27, form::ARC_BOLT),
    (30, form::BLAZE),
];

impl Spell {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..BOOK.len() as u8).map(Self)
    }

    pub fn named(name: &str) -> Result<Self, Mistake> {
        choose("spell", name, Self::all().map(|spell| (spell.name(), spell)))
    }

    pub fn name(self) -> &'static str {
        BOOK.get(usize::from(self.0)).unwrap_or(&"unknown spell")
    }

    pub fn is_in(self, spell_book: u32) -> bool {
        spell_book << self.0 >> 31 == 1
    }

    /// Why wych does not model this spell; `None` if it does.
    pub fn why_not_modelled(self) -> Option<String> {
        match self.effect() {
            Effect::Thrown(form::FIREPATH) => {
                Some("Firepath only sets the floor on fire, which wych does not model".into())
            }
            // Vanish is worn like other spells, but wych does not model what it hides the wearer from.
            Effect::NotModelled | Effect::Worn(VANISH) => {
                Some(format!("wych does not model the spell {}", self.name()))
            }
            Effect::Thrown(_) | Effect::Worn(_) => None,
        }
    }

    pub fn effect(self) -> Effect {
        if let Some((_, form)) = THROWN.iter().find(|(spell, _)| *spell == self.0) {
            return Effect::Thrown(*form);
        }
        WORN.iter().position(|name| *name == self.name()).map_or(Effect::NotModelled, |at| Effect::Worn(at as u8))
    }
}

/// The colour of a spell, or of a champion.
pub(super) fn hue(index: u8) -> u8 {
    let turn = if index < 16 { index } else { !index };
    index.wrapping_add(turn >> 2) & 3
}
