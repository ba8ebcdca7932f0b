//! The damage door: the one function that subtracts hit points.

use super::{DamageType, Profile, Protection, mitigate};

/// Where a blow comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A weapon in hand.
    Melee,
    /// A spell or a missile.
    Spell,
    /// A fall.
    Fall,
    /// A scripted event.
    Script,
    /// A developer's command.
    Dev,
}

struct KindRow {
    names_killer: bool,
    armour_applies: bool,
}

impl Kind {
    const fn row(self) -> KindRow {
        match self {
            Self::Melee | Self::Spell => KindRow { names_killer: true, armour_applies: true },
            Self::Fall | Self::Script => KindRow { names_killer: false, armour_applies: false },
            Self::Dev => KindRow { names_killer: true, armour_applies: false },
        }
    }
}

/// Damage on its way to a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blow {
    /// The damage before armour.
    pub amount: i32,
    /// The damage type, which selects the armour column.
    pub damage_type: DamageType,
    /// The source of the blow.
    pub kind: Kind,
    /// Whether the blow is a critical hit, which bypasses armour.
    pub critical: bool,
    /// The caller's id for the attacker.
    pub attacker: Option<u32>,
}

impl Blow {
    /// A blow that is not critical and has no attacker.
    pub fn new(amount: i32, damage_type: DamageType, kind: Kind) -> Self {
        Self { amount, damage_type, kind, critical: false, attacker: None }
    }

    /// The damage that gets through `protection`; never negative.
    pub fn wound(&self, protection: &Protection) -> i32 {
        let is_mitigated = self.kind.row().armour_applies && !self.critical;
        mitigate(self.amount, if is_mitigated { protection.against(self.damage_type) } else { 0 })
    }
}

/// The report of a blow that wounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The hit points lost, overkill included.
    pub amount: i32,
    /// Whether the blow killed.
    pub lethal: bool,
    /// Whether a death event is due: once for each creature, and never for the player.
    pub death_event: bool,
}

/// Anything with hit points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Creature {
    /// The creature's armour.
    pub protection: Protection,
    /// Whether this is the player, whose death raises no event.
    pub is_player: bool,
    hp: i32,
    last_attacker: Option<u32>,
}

impl Creature {
    /// A creature that is not the player and wears nothing.
    pub fn new(hp: i32, own: Profile) -> Self {
        Self { protection: Protection::new(own), is_player: false, hp, last_attacker: None }
    }

    /// The creature's hit points, which are negative after overkill.
    pub fn hp(&self) -> i32 {
        self.hp
    }

    /// Whether the creature's hit points are 0 or less.
    pub fn is_dead(&self) -> bool {
        self.hp <= 0
    }

    /// The last attacker to wound the creature. Falls and scripted events do not change this.
    pub fn last_attacker(&self) -> Option<u32> {
        self.last_attacker
    }

    /// Applies a blow. `None` means that nothing happened: the creature was dead, or nothing got through.
    pub fn take(&mut self, blow: &Blow) -> Option<Hit> {
        let amount = blow.wound(&self.protection);
        if self.is_dead() || amount == 0 {
            return None;
        }
        self.hp -= amount;
        if blow.kind.row().names_killer {
            self.last_attacker = blow.attacker;
        }
        Some(Hit { amount, lethal: self.is_dead(), death_event: self.is_dead() && !self.is_player })
    }

    /// Deals the creature's remaining hit points as Blunt damage. The creature can survive if armour applies to `kind`.
    pub fn execute(&mut self, kind: Kind, attacker: Option<u32>) -> Option<Hit> {
        self.take(&Blow { attacker, ..Blow::new(self.hp, DamageType::Blunt, kind) })
    }
}
