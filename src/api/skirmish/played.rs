//! The result types of one skirmish.

use serde::Serialize;

use super::Events;
use crate::api::MappingUsed;
use crate::skirmish::{Ending, Fight, Member, Morale, Preview, Refused, Scenario, Who};

/// One fight, as far as it was played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Played {
    /// The fight's random seed.
    pub seed: u64,
    /// Which of the seed's fights this is.
    pub run: u64,
    /// The law's name.
    pub law: String,
    /// The mapping that the law was given.
    pub mapping: MappingUsed,
    /// The scenario's title.
    pub title: Option<String>,
    /// The caveat to show with any result from the range track.
    pub caveat: &'static str,
    /// What happened, in order.
    pub events: Events,
    /// The round that was refused, if one was.
    pub refused: Option<Refused>,
    /// A preview of the next round, if requested.
    pub preview: Option<Preview>,
    /// The state in which the fight ended or stopped.
    pub outcome: Outcome,
}

/// The state of a fight when it ends or stops.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The name of the fight's [`ending`](Self::ending), or else `refused` or `stopped`.
    pub result: &'static str,
    /// How the fight ended, if it has.
    #[serde(skip)]
    pub ending: Option<Ending>,
    /// How many rounds were played.
    pub rounds: u16,
    /// The party's head start on its pursuers, in feet.
    pub pursuit_gap: Option<i32>,
    /// How many members are alive.
    pub survivors: usize,
    /// The state of each party member.
    pub members: Vec<MemberState>,
    /// The state of each group of monsters.
    pub groups: Vec<GroupState>,
}

/// One member of the party.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MemberState {
    /// The member's name.
    pub name: String,
    /// The member's hit points.
    pub hp: i32,
    /// Whether the member is alive.
    pub alive: bool,
    /// Feet in front of the party's line.
    pub advance: i32,
}

/// One group of monsters.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GroupState {
    /// The group's name.
    pub name: String,
    /// Each monster's hit points.
    pub hp: Vec<i32>,
    /// How many of the monsters are alive.
    pub living: usize,
    /// Feet from the party's line.
    pub distance: i32,
    /// The group's morale, which says whether it still fights.
    pub morale: Morale,
}

impl Outcome {
    pub(super) fn new(scenario: &Scenario, fight: &Fight<'_>, is_refused: bool) -> Self {
        let track = fight.track();
        let member = |(member, state): (usize, &Member)| MemberState {
            name: scenario.member_name(member).to_owned(),
            hp: fight.hp(Who::Member { member }),
            alive: state.is_alive,
            advance: state.advance,
        };
        let groups = track.groups().iter().enumerate().map(|(group, state)| GroupState {
            name: scenario.group_name(group).to_owned(),
            hp: scenario.monsters(group).map(|monster| fight.hp(monster)).collect(),
            living: state.living,
            distance: state.distance,
            morale: state.morale,
        });
        Self {
            result: match fight.ending() {
                Some(ending) => ending.name(),
                None if is_refused => "refused",
                None => "stopped",
            },
            ending: fight.ending(),
            rounds: fight.rounds(),
            pursuit_gap: if let Some(Ending::Pursued(gap)) = fight.ending() { Some(gap) } else { None },
            survivors: track.members().iter().filter(|member| member.is_alive).count(),
            members: track.members().iter().enumerate().map(member).collect(),
            groups: groups.collect(),
        }
    }
}
