//! What happens in a scene, for a log or an explanation.

use super::{Missile, Quality, Spell};
use crate::classic::{Generator, Stance};

/// A participant in a scene. Monsters are identified by tag, since an index changes when another monster dies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Champion(u8),
    Monster(u8),
    Projectile(Missile),
}

/// Why a champion's action did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    Guarded,
    OutOfArrows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A tick starts.
    Tick,
    Idle {
        champion: u8,
        why: Idle,
    },
    /// `rng` is the generator before the blow, and `damage` is `None` for a miss.
    Blow {
        attacker: Who,
        defender: Who,
        stance: Stance,
        rng: Generator,
        damage: Option<u16>,
    },
    Shot {
        champion: u8,
        shot: Shot,
    },
    Cast {
        champion: u8,
        casting: Casting,
    },
    MonsterCast {
        monster: Who,
        missile: Missile,
    },
    /// A champion's spell has become its worn spell, at this power.
    Worn {
        champion: u8,
        power: u8,
    },
    Launched {
        missile: Missile,
    },
    Deflected {
        champion: u8,
    },
    /// A blast's dice, before any save.
    Blast {
        dice: u8,
        total: u16,
    },
    /// A spell's damage to one victim, before and after the saving throws.
    Saves {
        who: Who,
        before: u16,
        after: u16,
    },
    /// A wound. `hp` is the hit points left, or `None` if the wound was fatal.
    Wound {
        who: Who,
        damage: u16,
        hp: Option<u16>,
    },
    /// Retail keeps only the low byte of the damage dealt to a party member.
    DamageTruncated {
        damage: u16,
    },
    /// A team's second blow hit the champion that its first blow had already killed.
    AlreadyDead {
        champion: u8,
    },
    NewLeader {
        champion: u8,
    },
    Dropped(Dropped),
    NotEstablished {
        what: &'static str,
    },
}

/// The record of one attempt to cast a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Casting {
    pub spell: Spell,
    pub cost: u8,
    /// The caster's spell points before paying the cost.
    pub spell_points: u8,
    /// The quality and the three dice. `None` if the caster could not pay.
    pub rolled: Option<(Quality, [u8; 3])>,
    /// The spell's power; `None` if the spell did not take effect.
    pub power: Option<u8>,
}

/// The shot that a champion would make with the bow and arrows in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub bow: u8,
    /// The object code of the ammunition: arrows or elf arrows.
    pub arrows: u8,
    /// How many of these arrows the champion has.
    pub count: u8,
    pub skill: u8,
    /// The bow's right shift of the skill. `bonus` is added after the shift.
    pub shift: u8,
    pub bonus: u8,
    pub missile: Missile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dropped {
    pub object: u8,
    pub count: u8,
}
