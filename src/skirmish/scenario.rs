//! A scenario file: who fights, and from where. `docs/reference/skirmish.md` gives the format.

use super::{Plan, Track, Who};
use crate::game::Fighter;
use crate::modern::Dice;

/// The most members in a party.
pub const MAX_MEMBERS: usize = 16;
/// The most groups in a fight.
pub const MAX_GROUPS: usize = 8;
/// The most monsters in a group.
pub const MAX_MONSTERS: usize = 128;
/// The most rounds in a fight.
pub const MAX_ROUNDS: u16 = 1000;

/// A fight, before it starts.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(super) title: Option<String>,
    pub(super) track: Track,
    pub(super) members: Vec<Entrant>,
    /// For each group, its monsters.
    pub(super) groups: Vec<Vec<Entrant>>,
    /// For each group, the losses at which it flees.
    pub(super) breaking_points: Vec<Option<usize>>,
    pub(super) max_rounds: u16,
    pub(super) script: Vec<Plan>,
}

/// The data about a member or a monster that the track does not hold. A monster has its group's name and missile.
#[derive(Clone, Debug)]
pub(super) struct Entrant {
    pub name: String,
    pub fighter: Fighter,
    pub hp: u16,
    pub missile: Option<Dice>,
}

impl Scenario {
    /// The scenario's title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The letter that stands for a member in scripts and pictures: its place in the first marching order.
    pub fn letter(member: usize) -> char {
        ('A'..='Z').nth(member).unwrap_or('?')
    }

    /// A member's name. Panics if there is no such member.
    pub fn member_name(&self, member: usize) -> &str {
        &self.members[member].name
    }

    /// A group's name. Panics if there is no such group.
    pub fn group_name(&self, group: usize) -> &str {
        &self.groups[group][0].name
    }

    /// Every monster that a group starts with.
    pub(crate) fn monsters(&self, group: usize) -> impl Iterator<Item = Who> + use<> {
        (0..self.track.groups()[group].living).map(move |monster| Who::Monster { group, monster })
    }

    /// The highest total that any missile's dice can roll; `None` if nobody has a missile.
    pub(crate) fn most_missile_damage(&self) -> Option<u16> {
        let missiles = self.members.iter().chain(self.groups.iter().flatten()).filter_map(|entrant| entrant.missile);
        missiles.map(|dice| u16::from(dice.count) * u16::from(dice.sides.max(1))).max()
    }

    pub(super) fn entrant(&self, who: Who) -> &Entrant {
        match who {
            Who::Member { member } => &self.members[member],
            Who::Monster { group, monster } => &self.groups[group][monster],
        }
    }
}
