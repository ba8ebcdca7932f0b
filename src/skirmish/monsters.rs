//! The monsters' movement and reach (rules 23 to 28).

use super::{Accepted, Event, Morale, REACH, Track};

/// A fleeing group is gone once it is further than this from every living member.
const OUT_OF_SIGHT: i32 = 120;

impl Track {
    /// Moves a group toward the nearest living, visible member (rules 23 and 24).
    pub fn close_group(&mut self, group: usize, report: &mut impl FnMut(Event)) {
        let state = self.groups[group];
        let seen = self.members.iter().filter(|member| member.is_seen()).map(|member| member.advance);
        // Between equally near members, the smaller advance is the one toward the line.
        let goal = match seen.min_by_key(|advance| ((state.distance - advance).abs(), *advance)) {
            Some(advance) => state.distance.clamp(advance - REACH, advance + REACH),
            None => REACH,
        };
        let stride = state.conditions.stride(state.rate);
        let destination = goal.clamp(state.distance - stride, state.distance + stride);
        if destination != state.distance && state.conditions.can_move() {
            self.shift_line(-destination.min(0));
            self.groups[group].distance = destination.max(0);
            report(Event::GroupClosed { group, distance: destination.max(0) });
        }
    }

    /// Makes a group run (rule 28).
    pub fn flee_group(&mut self, group: usize, report: &mut impl FnMut(Event)) {
        let state = &mut self.groups[group];
        if state.conditions.can_move() {
            state.distance += state.conditions.stride(state.running);
            let gone = self.living().all(|member| self.distance(member, group).abs() > OUT_OF_SIGHT);
            self.groups[group].morale = if gone { Morale::Fled } else { Morale::Fleeing };
            report(Event::GroupRan { group, distance: self.groups[group].distance, gone });
        }
    }

    /// The members that a group's melee may land on now, in marching order (rules 25 and 26).
    pub fn melee_targets(&self, group: usize, accepted: &Accepted) -> Vec<usize> {
        let mut targets = self.front_rank(group);
        if let Some(exposed) = accepted.exposed.get(group) {
            targets = self.living().filter(|member| targets.contains(member) || exposed.contains(member)).collect();
        }
        targets.retain(|member| self.members[*member].is_seen());
        targets
    }

    /// The members that a group's archers may aim at (rule 27).
    pub fn missile_targets(&self, group: usize) -> Vec<usize> {
        let mut targets = self.nearest_row(self.living(), group);
        targets.retain(|member| self.members[*member].is_seen());
        targets
    }
}
