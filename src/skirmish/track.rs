//! Who stands where, and the ranks that follow from it.

use serde::{Deserialize, Serialize};

use super::{Declaration, Side};

/// The greatest distance, in feet, at which a melee blow lands.
pub const REACH: i32 = 5;

/// Conditions that change how a member or a group moves, acts or is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Conditions {
    /// Moves twice as far.
    pub hasted: bool,
    /// Is neither approached nor chosen as a target.
    pub invisible: bool,
    /// Acts, but cannot move.
    pub immobile: bool,
    /// Neither acts nor moves: asleep or paralysed.
    pub helpless: bool,
    /// Neither acts nor moves, and is left behind in a pursuit.
    pub petrified: bool,
}

impl Conditions {
    pub(super) fn can_act(self) -> bool {
        !self.helpless && !self.petrified
    }

    pub(super) fn can_move(self) -> bool {
        self.can_act() && !self.immobile
    }

    pub(super) fn stride(self, feet: u16) -> i32 {
        i32::from(feet) * if self.hasted { 2 } else { 1 }
    }
}

/// One member of the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// The movement rate, in feet per round.
    pub rate: u16,
    /// Feet in front of the party's line; negative behind it.
    pub advance: i32,
    /// The round in which the member last moved on its own, or 0.
    pub arrival: u16,
    /// Whether the member is alive.
    pub is_alive: bool,
    /// The conditions that affect the member.
    pub conditions: Conditions,
    /// Whether the member can back-stab, as a Cutpurse can.
    pub can_back_stab: bool,
    /// The object code of the member's melee weapon.
    pub weapon: Option<u8>,
    /// Whether the member can shoot.
    pub has_missile: bool,
}

impl Member {
    /// A living, unarmed member on the line.
    pub fn new(rate: u16) -> Self {
        let conditions = Conditions::default();
        Self {
            rate,
            advance: 0,
            arrival: 0,
            is_alive: true,
            conditions,
            can_back_stab: false,
            weapon: None,
            has_missile: false,
        }
    }

    pub(super) fn is_seen(&self) -> bool {
        self.is_alive && !self.conditions.invisible
    }
}

/// Whether a group still fights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Morale {
    /// The group is fighting.
    #[default]
    Standing,
    /// The group is running away, and can still be struck.
    Fleeing,
    /// The group has left the fight.
    Fled,
}

/// Monsters that move as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// Feet from the party's line; never negative.
    pub distance: i32,
    /// The movement rate, in feet per round.
    pub rate: u16,
    /// The movement rate when fleeing, in feet per round.
    pub running: u16,
    /// The number of living monsters in the group.
    pub living: usize,
    /// The conditions that affect the whole group.
    pub conditions: Conditions,
    /// Whether the group is fighting, fleeing or gone.
    pub morale: Morale,
}

impl Group {
    /// A group that runs at three times its rate.
    pub fn new(living: usize, distance: u16, rate: u16) -> Self {
        Self {
            distance: distance.into(),
            rate,
            running: rate.saturating_mul(3),
            living,
            conditions: Conditions::default(),
            morale: Morale::Standing,
        }
    }

    /// Whether the group has living monsters and has not left the fight.
    pub fn is_present(&self) -> bool {
        self.living > 0 && self.morale != Morale::Fled
    }

    pub(super) fn can_be_attacked(&self) -> bool {
        self.living > 0 && !self.conditions.invisible
    }
}

/// Every position in a fight. Members and groups are identified by their numbers, which never change.
///
/// [`Fight`](super::Fight) plays a whole round. To use your own damage rules on the track, call the steps yourself:
/// [`accept`](Self::accept), then [`move_party`](Self::move_party) and [`fizzle`](Self::fizzle) for the party, and
/// [`close_group`](Self::close_group) and [`melee_targets`](Self::melee_targets) for each group.
///
/// # Panics
///
/// A method panics if it is given a member or group number that does not exist, or an [`Accepted`](super::Accepted)
/// from another track. A declaration with such a number is refused instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    pub(super) members: Vec<Member>,
    pub(super) groups: Vec<Group>,
    pub(super) order: Vec<usize>,
    pub(super) width: usize,
    /// The side that loses round 1.
    pub surprised: Option<Side>,
    /// The round that is being declared or played, from 1.
    pub round: u16,
}

impl Track {
    /// The start of a fight, with `members` in marching order. A row holds `width` of them; `None` is unlimited.
    pub fn new(members: Vec<Member>, groups: Vec<Group>, width: Option<usize>) -> Self {
        let order = (0..members.len()).collect();
        let width = width.unwrap_or(usize::MAX).max(1);
        Self { members, groups, order, width, surprised: None, round: 1 }
    }

    /// The members.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// Mutable access to the members.
    pub fn members_mut(&mut self) -> &mut [Member] {
        &mut self.members
    }

    /// The groups.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Mutable access to the groups.
    pub fn groups_mut(&mut self) -> &mut [Group] {
        &mut self.groups
    }

    /// The members' numbers, in marching order.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// A member's distance to a group; negative once the group has passed it (rule 2).
    pub fn distance(&self, member: usize, group: usize) -> i32 {
        self.groups[group].distance - self.members[member].advance
    }

    /// Whether a member must declare this round.
    pub fn is_declarer(&self, member: usize) -> bool {
        let is_able = |member: &Member| member.is_alive && member.conditions.can_act();
        self.members.get(member).is_some_and(is_able) && !self.loses_round(Side::Party)
    }

    /// The living members in rows toward a group, the nearest row first, each in marching order (rule 14).
    ///
    /// A breath attack would cover these rows from the front (rule 27).
    pub fn rows(&self, group: usize) -> Vec<Vec<usize>> {
        let mut rows = Vec::<Vec<usize>>::new();
        let mut living: Vec<usize> = self.living().collect();
        while !living.is_empty() {
            let row = self.nearest_row(living.iter().copied(), group);
            living.retain(|member| !row.contains(member));
            rows.push(row);
        }
        rows
    }

    /// The first row if it is within reach, and otherwise nobody (rule 15).
    pub fn front_rank(&self, group: usize) -> Vec<usize> {
        self.nearest_row(self.living().filter(|member| self.is_in_reach(*member, group)), group)
    }

    pub(super) fn nearest_row(&self, members: impl Iterator<Item = usize> + Clone, group: usize) -> Vec<usize> {
        let away = |member: &usize| self.distance(*member, group).abs();
        let nearest = members.clone().map(|member| away(&member)).min();
        let mut row: Vec<usize> = members.filter(|member| Some(away(member)) == nearest).collect();
        while row.len() > self.width {
            // On a tie `max_by_key` takes the last, who is the latest in marching order.
            let latest = (0..row.len()).max_by_key(|place| self.members[row[*place]].arrival);
            row.remove(latest.unwrap_or_default());
        }
        row
    }

    pub(super) fn is_in_reach(&self, member: usize, group: usize) -> bool {
        self.distance(member, group).abs() <= REACH
    }

    pub(super) fn loses_round(&self, side: Side) -> bool {
        self.round == 1 && self.surprised == Some(side)
    }

    pub(super) fn is_party_dead(&self) -> bool {
        self.living().next().is_none()
    }

    /// The living members, in marching order.
    pub(super) fn living(&self) -> impl Iterator<Item = usize> + Clone {
        self.order.iter().copied().filter(|member| self.members[*member].is_alive)
    }

    /// The members who must declare but have no entry in `declarations`, in marching order.
    pub(super) fn silent(&self, declarations: &[Declaration]) -> impl Iterator<Item = usize> {
        let is_silent = |member: &usize| declarations.iter().all(|declaration| declaration.member != *member);
        self.living().filter(|member| self.is_declarer(*member)).filter(is_silent)
    }

    pub(super) fn present_groups(&self) -> impl Iterator<Item = usize> {
        (0..self.groups.len()).filter(|group| self.groups[*group].is_present())
    }

    /// Moves the line back, which changes no distance between a member and a group.
    pub(super) fn shift_line(&mut self, feet: i32) {
        for member in &mut self.members {
            member.advance += feet;
        }
        for group in &mut self.groups {
            group.distance += feet;
        }
    }

    /// Moves the line back to the foremost living, visible member, if all of those are behind it (rule 11).
    pub fn rebase(&mut self) {
        let foremost = self.members.iter().filter(|member| member.is_seen()).map(|member| member.advance).max();
        if let Some(advance @ ..0) = foremost {
            self.shift_line(-advance);
        }
    }
}
