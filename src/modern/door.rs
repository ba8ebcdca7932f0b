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
    /// The armour column that meets it.
    pub damage_type: DamageType,
    /// Where it comes from.
    pub kind: Kind,
    /// Whether it bypasses armour.
    pub critical: bool,
    /// The caller's id for whoever dealt it.
    pub attacker: Option<u32>,
}

impl Blow {
    /// A blow that is not critical and has no attacker.
    pub fn new(amount: i32, damage_type: DamageType, kind: Kind) -> Self {
        Self { amount, damage_type, kind, critical: false, attacker: None }
    }

    /// What gets through `protection`; never negative.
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
    /// Whether it killed.
    pub lethal: bool,
    /// Whether a death event is due: once for each creature, and never for the player.
    pub death_event: bool,
}

/// Anything with hit points.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Creature {
    /// Its armour.
    pub protection: Protection,
    /// The player's death raises no event.
    pub is_player: bool,
    hp: i32,
    last_attacker: Option<u32>,
}

impl Creature {
    /// A creature that is not the player and wears nothing.
    pub fn new(hp: i32, own: Profile) -> Self {
        Self { protection: Protection::new(own), is_player: false, hp, last_attacker: None }
    }

    /// Its hit points, which overkill makes negative.
    pub fn hp(&self) -> i32 {
        self.hp
    }

    /// Whether its hit points are 0 or less.
    pub fn is_dead(&self) -> bool {
        self.hp <= 0
    }

    /// Who last wounded it with a kind of blow that names a killer.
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

    /// Sends its remaining hit points through the door as Blunt. If armour applies to `kind`, it can survive.
    pub fn execute(&mut self, kind: Kind, attacker: Option<u32>) -> Option<Hit> {
        self.take(&Blow { attacker, ..Blow::new(self.hp, DamageType::Blunt, kind) })
    }
}
