//! What happens in a fight.

use serde::Serialize;

use super::{Action, Move, Reason};

/// One side of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the names are the whole meaning")]
pub enum Side {
    Party,
    Monsters,
}

/// One fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[allow(missing_docs, reason = "each field is a number from 0")]
pub enum Who {
    Member { member: usize },
    Monster { group: usize, monster: usize },
}

/// How a blow is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the whole meaning")]
pub enum Stroke {
    Melee,
    BackStab,
    Missile,
}

/// One event of a fight. Members and groups are numbered from 0, and distances are in feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Event {
    /// The party's roll and the monsters', and who acts first.
    #[serde(rename = "battle.initiative")]
    Initiative { rolls: [u8; 2], first: Side },
    /// A side loses round 1.
    #[serde(rename = "battle.surprised")]
    Surprised { side: Side },
    /// A member's own move, with its new advance and its distance to a group, both before any re-basing.
    #[serde(rename = "battle.member.moved")]
    Moved {
        member: usize,
        #[serde(rename = "move")]
        movement: Move,
        advance: i32,
        group: Option<usize>,
        distance: Option<i32>,
    },
    /// The whole party falls back.
    #[serde(rename = "battle.formation.moved")]
    FormationMoved {
        #[serde(rename = "move")]
        movement: Move,
        feet: i32,
    },
    /// Two members swap places in the marching order.
    #[serde(rename = "battle.member.traded")]
    Traded { member: usize, partner: usize },
    /// A spell, an item or turning, none of which has a rule here.
    #[serde(rename = "battle.action.no_effect")]
    NoEffect { member: usize, action: Action },
    /// A declared melee attack that the actual positions no longer allow.
    #[serde(rename = "battle.melee.fizzled")]
    Fizzled { member: usize, group: usize, reason: Reason },
    /// A missile whose target group is dead or gone before it is shot.
    #[serde(rename = "battle.missile.lost")]
    ShotLost { member: usize, group: usize },
    /// A blow: what the target lost, or `None` for a miss, and the hit points that it has left.
    #[serde(rename = "battle.blow")]
    #[non_exhaustive]
    Blow { attacker: Who, target: Who, stroke: Stroke, damage: Option<u32>, hp: i32, lethal: bool },
    /// A group closes, to this distance from the line.
    #[serde(rename = "battle.group.closed")]
    GroupClosed { group: usize, distance: i32 },
    /// A group runs, to this distance from the line, and may then be gone.
    #[serde(rename = "battle.group.ran")]
    GroupRan { group: usize, distance: i32, gone: bool },
}

/// How a fight ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// Every group is dead or gone.
    Victory,
    /// Every member is dead.
    Defeat,
    /// The party retreated in formation, and no group can follow.
    Escaped,
    /// The party retreated in formation, and is followed. The gap is the distance that the retreat opened.
    Pursued(i32),
    /// The round limit was reached.
    Draw,
}

impl Ending {
    pub(super) fn is_retreat(self) -> bool {
        matches!(self, Self::Escaped | Self::Pursued(_))
    }

    /// The ending's one-word name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Victory => "victory",
            Self::Defeat => "defeat",
            Self::Escaped => "escaped",
            Self::Pursued(_) => "pursued",
            Self::Draw => "draw",
        }
    }
}
