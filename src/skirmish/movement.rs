//! The party's movement (rules 5 to 13).

use super::{Accepted, Conditions, Declaration, Event, Morale, Move, REACH, Track};

impl Track {
    /// Makes an accepted round's moves and trades, and re-bases the line.
    pub fn move_party(&mut self, accepted: &Accepted, report: &mut impl FnMut(Event)) {
        self.make_moves(&accepted.declarations, accepted.formation, report);
    }

    /// The smallest distance between a member and a group that can follow; `None` if the party escapes (rule 13).
    pub fn pursuit_gap(&self) -> Option<i32> {
        let can_follow = |group: &usize| {
            let group = &self.groups[*group];
            group.morale == Morale::Standing && group.conditions.can_move() && group.rate > 0
        };
        let fugitives = self.living().filter(|member| !self.members[*member].conditions.petrified);
        let gaps = |group| fugitives.clone().map(move |member| self.distance(member, group).abs());
        self.present_groups().filter(can_follow).flat_map(gaps).min()
    }

    /// `declarations` are in marching order, and hold only trades that are allowed.
    pub(super) fn make_moves(
        &mut self,
        declarations: &[Declaration],
        formation: Option<Move>,
        report: &mut impl FnMut(Event),
    ) {
        if let Some(movement) = formation {
            self.move_formation(movement, report);
        } else {
            for declaration in declarations {
                self.fall_back(declaration, report);
            }
            for place in 0..self.order.len() {
                let declaration = declarations.iter().find(|declaration| declaration.member == self.order[place]);
                if let Some(Declaration { member, movement: Some(Move::Close), group: Some(group), .. }) = declaration {
                    self.close(*member, *group, report);
                }
            }
        }
        self.rebase();
    }

    fn move_formation(&mut self, movement: Move, report: &mut impl FnMut(Event)) {
        let living = || self.members.iter().filter(|member| member.is_alive);
        let Some(slowest) = living().map(|member| member.rate).min() else { return };
        let is_hasted = living().all(|member| member.conditions.hasted);
        let feet = Conditions { hasted: is_hasted, ..Conditions::default() }.stride(backward(movement, slowest));
        for group in self.groups.iter_mut().filter(|group| group.morale != Morale::Fled) {
            group.distance += feet;
        }
        report(Event::FormationMoved { movement, feet });
    }

    fn fall_back(&mut self, declaration: &Declaration, report: &mut impl FnMut(Event)) {
        let member = declaration.member;
        let state = self.members[declaration.member];
        let Some(movement) = declaration.fall_back() else { return };
        if !self.step_to(member, state.advance - state.conditions.stride(backward(movement, state.rate))) {
            return;
        }
        let nearest = self.present_groups().min_by_key(|group| self.distance(member, *group).abs());
        report(self.moved(member, movement, nearest));
        if let Some(partner) = declaration.trade.filter(|partner| self.members[*partner].is_alive) {
            let place_of = |who| self.order.iter().position(|other| *other == who).expect("each member has a place");
            let [own_place, partners_place] = [member, partner].map(place_of);
            self.order.swap(own_place, partners_place);
            report(Event::Traded { member, partner });
        }
    }

    fn close(&mut self, member: usize, group: usize, report: &mut impl FnMut(Event)) {
        let state = self.members[member];
        if self.groups.get(group).is_none_or(|group| group.morale == Morale::Fled) {
            return;
        }
        let stops = self.present_groups().chain([group]).map(|group| self.groups[group].distance - REACH);
        let advance = stops.fold(state.advance + state.conditions.stride(state.rate), i32::min);
        if self.step_to(member, advance.max(state.advance)) {
            report(self.moved(member, Move::Close, Some(group)));
        }
    }

    /// Whether the member moved.
    fn step_to(&mut self, member: usize, advance: i32) -> bool {
        let member = &mut self.members[member];
        let is_moving = member.is_alive && member.conditions.can_move() && member.advance != advance;
        if is_moving {
            member.advance = advance;
            member.arrival = self.round;
        }
        is_moving
    }

    fn moved(&self, member: usize, movement: Move, group: Option<usize>) -> Event {
        let distance = group.map(|group| self.distance(member, group));
        Event::Moved { member, movement, advance: self.members[member].advance, group, distance }
    }
}

fn backward(movement: Move, rate: u16) -> u16 {
    if movement == Move::Withdraw { rate / 2 } else { rate }
}
