//! What happens in a scene, for a log or an explanation.

use super::{Casting, Dropped, Missile, Shot};
use crate::classic::{Generator, Stance};

/// Someone in a scene. A monster's index changes when another dies, so it goes by its tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Champion(u8),
    Monster(u8),
    Projectile(Missile),
}

/// Why an action came to nothing.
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
    /// A champion now wears its spell, at this power.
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
    /// What a spell would take from someone, and what is left of that after the saves.
    Saves {
        who: Who,
        before: u16,
        after: u16,
    },
    /// `hp` is `None` if it killed.
    Wound {
        who: Who,
        damage: u16,
        hp: Option<u16>,
    },
    /// Retail keeps only the low byte of what comes at a member.
    CutToAByte {
        damage: u16,
    },
    /// A team's second blow has landed on the one whom its first killed.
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
