//! The party's default behaviour in rounds that have no script.

use super::{Action, Declaration, Morale, Move, Side, Track, Weapon};

impl Track {
    /// The default declarations for a round, which are always accepted.
    ///
    /// Each member takes on the nearest group. Those without a missile close; whoever then stands in its front rank
    /// strikes, by a back-stab if possible; and anyone else shoots if able.
    pub fn default_declarations(&self) -> Vec<Declaration> {
        let mut declarations: Vec<Declaration> = self.silent(&[]).map(|member| self.approach(member)).collect();
        let mut projected = self.clone();
        projected.make_moves(&declarations, None, &mut |_| ());
        for declaration in &mut declarations {
            let Some(group) = declaration.group.filter(|group| self.groups[*group].can_be_attacked()) else { continue };
            let member = &self.members[declaration.member];
            if projected.melee_fault(declaration.member, group).is_none() {
                declaration.action = Action::Attack;
                declaration.back_stab = member.can_back_stab && self.loses_round(Side::Monsters);
            } else if member.has_missile {
                declaration.action = Action::Attack;
                declaration.weapon = Some(Weapon::Missile);
            }
        }
        declarations
    }

    fn approach(&self, member: usize) -> Declaration {
        // The lowest rank wins: a group that can be seen, then one that is not getting away, then the nearest.
        let rank = |group: &usize| {
            let state = &self.groups[*group];
            let is_getting_away = state.morale == Morale::Fleeing && !self.is_in_reach(member, *group);
            (state.conditions.invisible, is_getting_away, self.distance(member, *group).abs())
        };
        let group = self.present_groups().min_by_key(rank);
        let state = &self.members[member];
        let is_far = group.is_some_and(|group| !self.is_in_reach(member, group));
        let movement = (is_far && state.conditions.can_move() && !state.has_missile).then_some(Move::Close);
        let action = if movement.is_some() { Action::Move } else { Action::Hold };
        Declaration { movement, group, ..Declaration::new(member, action) }
    }
}
