//! What one fight gives to programs.

use serde::Serialize;

use super::Events;
use crate::api::MappingUsed;
use crate::skirmish::{Ending, Fight, Member, Morale, Preview, Refused, Scenario, Who};

/// One fight, as far as it was played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Played {
    /// The seed that it began from.
    pub seed: u64,
    /// Which of that seed's fights it is.
    pub run: u64,
    /// Its law's name.
    pub law: String,
    /// The mapping that the law was given.
    pub mapping: MappingUsed,
    /// The scenario's title.
    pub title: Option<String>,
    /// What must be said beside any result from the track.
    pub caveat: &'static str,
    /// What happened, in order.
    pub events: Events,
    /// The round that was refused, if one was.
    pub refused: Option<Refused>,
    /// What the coming round would come to, if that was asked for.
    pub preview: Option<Preview>,
    /// How things stand.
    pub outcome: Outcome,
}

/// How things stand when a fight ends or stops.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The name of its [`ending`](Self::ending), or else `refused` or `stopped`.
    pub result: &'static str,
    /// How it ended, if it has.
    #[serde(skip)]
    pub ending: Option<Ending>,
    /// How many rounds were played.
    pub rounds: u16,
    /// The party's start on its pursuers, in feet.
    pub pursuit_gap: Option<i32>,
    /// How many members live.
    pub survivors: usize,
    /// Each member.
    pub members: Vec<MemberState>,
    /// Each group.
    pub groups: Vec<GroupState>,
}

/// One member of the party.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MemberState {
    /// Its name.
    pub name: String,
    /// Its hit points.
    pub hp: i32,
    /// Whether it lives.
    pub alive: bool,
    /// Feet in front of the party's line.
    pub advance: i32,
}

/// One group of monsters.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GroupState {
    /// Its name.
    pub name: String,
    /// Each monster's hit points.
    pub hp: Vec<i32>,
    /// How many live.
    pub living: usize,
    /// Feet from the party's line.
    pub distance: i32,
    /// Whether it still fights.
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
