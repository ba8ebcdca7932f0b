//! Judges declarations, before the round and again at the melee step (rules 16 to 22 and 29).

use serde::Serialize;

use super::{Action, Declaration, Morale, Move, Reason, Refusal, Refused, Side, Stroke, Track, Weapon};

/// A round that passed every check, with the state that later steps need from the time of declaration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accepted {
    /// The declarations, in marching order.
    pub(super) declarations: Vec<Declaration>,
    pub(super) formation: Option<Move>,
    /// Each member's attack, indexed by member.
    pub(super) attacks: Vec<Option<Attack>>,
    /// In a formation retreat, each group's front rank.
    pub(super) exposed: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Attack {
    pub group: usize,
    pub stroke: Stroke,
    was_in_reach: bool,
}

/// The projected result of some declarations, ignoring the monsters' turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Preview {
    /// The refusals; empty if the declarations are valid.
    pub refusals: Vec<Refusal>,
    /// Each member's projected advance.
    pub advances: Vec<i32>,
    /// Each group's projected distance.
    pub distances: Vec<i32>,
    /// Each group's projected front rank.
    pub front_ranks: Vec<Vec<usize>>,
}

struct Judgement {
    accepted: Accepted,
    projected: Track,
    refusals: Vec<Refusal>,
}

impl Track {
    /// Accepts a whole round, or refuses it. Either way the track stays as it is.
    pub fn accept(&self, declarations: &[Declaration]) -> Result<Accepted, Refused> {
        let refused = |refusals| Refused { round: self.round, refusals };
        if let Some(refusal) = self.stray(declarations).or_else(|| self.missing(declarations)) {
            return Err(refused(vec![refusal]));
        }
        let Judgement { accepted, refusals, .. } = self.judge(declarations);
        if refusals.is_empty() { Ok(accepted) } else { Err(refused(refusals)) }
    }

    /// Judges any subset of a round's declarations (rule 29).
    pub fn preview(&self, declarations: &[Declaration]) -> Preview {
        let stray = self.stray(declarations);
        let Judgement { projected, refusals, .. } = self.judge(if stray.is_some() { &[] } else { declarations });
        Preview {
            refusals: stray.into_iter().chain(refusals).collect(),
            advances: projected.members.iter().map(|member| member.advance).collect(),
            distances: projected.groups.iter().map(|group| group.distance).collect(),
            front_ranks: (0..self.groups.len()).map(|group| projected.front_rank(group)).collect(),
        }
    }

    /// Why a member's accepted melee attack fizzles at the actual positions, if it does (rules 21 and 22).
    pub fn fizzle(&self, accepted: &Accepted, member: usize) -> Option<Reason> {
        let attack = accepted.attacks[member].filter(|attack| attack.stroke != Stroke::Missile)?;
        let group = &self.groups[attack.group];
        if !group.can_be_attacked() {
            return Some(Reason::NoTarget);
        }
        let is_parting_blow = attack.was_in_reach && group.morale != Morale::Standing;
        if is_parting_blow { None } else { self.melee_fault(member, attack.group) }
    }

    /// Finds a declaration by a member who may not declare, or a second declaration by the same member.
    fn stray(&self, declarations: &[Declaration]) -> Option<Refusal> {
        let is_stray = |(place, this): &(usize, &Declaration)| {
            !self.is_declarer(this.member) || declarations[..*place].iter().any(|other| other.member == this.member)
        };
        let (_, stray) = declarations.iter().enumerate().find(is_stray)?;
        Some(Refusal { member: stray.member, reason: Reason::RosterMismatch })
    }

    fn missing(&self, declarations: &[Declaration]) -> Option<Refusal> {
        self.silent(declarations).next().map(|member| Refusal { member, reason: Reason::RosterMismatch })
    }

    fn judge(&self, declared: &[Declaration]) -> Judgement {
        let declaration_of =
            |member: &usize| declared.iter().find(|declaration| declaration.member == *member).copied();
        let mut declarations: Vec<Declaration> = self.order.iter().filter_map(declaration_of).collect();
        let formation = declarations.first().and_then(Declaration::fall_back).filter(|movement| {
            declarations.iter().all(|other| other.movement == Some(*movement)) && self.missing(declared).is_none()
        });
        let bad_trades = self.drop_bad_trades(&mut declarations, formation);
        let mut projected = self.clone();
        projected.make_moves(&declarations, formation, &mut |_| ());

        let mut attacks = vec![None; self.members.len()];
        let mut refusals = Vec::new();
        for declaration in &declarations {
            match self.check(declaration, &projected) {
                Ok(attack) => attacks[declaration.member] = attack,
                Err(reason) => refusals.push(Refusal { member: declaration.member, reason }),
            }
        }
        refusals.extend(bad_trades);
        let mut exposed = Vec::new();
        if formation == Some(Move::Retreat) {
            exposed.extend((0..self.groups.len()).map(|group| self.front_rank(group)));
        }
        Judgement { accepted: Accepted { declarations, formation, attacks, exposed }, projected, refusals }
    }

    /// Removes the trades that rule 12 forbids, and returns their refusals.
    fn drop_bad_trades(&self, declarations: &mut [Declaration], formation: Option<Move>) -> Vec<Refusal> {
        let mut refusals = Vec::new();
        for place in 0..declarations.len() {
            let this = declarations[place];
            let Some(partner) = this.trade else { continue };
            let is_allowed = this.fall_back().is_some()
                && formation.is_none()
                && self.is_declarer(partner)
                && !declarations.iter().any(|other| other.member == partner && other.fall_back().is_some())
                && !declarations[..place].iter().any(|earlier| earlier.trade == Some(partner));
            if !is_allowed {
                declarations[place].trade = None;
                refusals.push(Refusal { member: this.member, reason: Reason::ReplacementUnavailable });
            }
        }
        refusals
    }

    /// Rule 18's checks, in their order.
    fn check(&self, declaration: &Declaration, projected: &Self) -> Result<Option<Attack>, Reason> {
        let refuse_if = |is_faulty: bool, reason| if is_faulty { Err(reason) } else { Ok(()) };
        let Declaration { member, action, movement, weapon, back_stab, .. } = *declaration;
        let state = &self.members[member];
        let is_attack = action == Action::Attack;
        let is_moving = movement.is_some();
        let group = declaration.group.filter(|group| self.groups.get(*group).is_some_and(|g| g.morale != Morale::Fled));
        let is_combinable = action == Action::Move || is_attack && movement == Some(Move::Close);
        let is_wielded = match weapon {
            Some(Weapon::Object(code)) => state.weapon == Some(code),
            Some(Weapon::Missile) => state.has_missile,
            None => true,
        };
        refuse_if(back_stab && !is_attack, Reason::BackStabNotAttack)?;
        refuse_if(back_stab && !state.can_back_stab, Reason::BackStabNoAbility)?;
        refuse_if(back_stab && !self.loses_round(Side::Monsters), Reason::BackStabTargetAware)?;
        refuse_if(is_moving && action == Action::Cast, Reason::CastCannotMove)?;
        refuse_if(is_moving && !is_combinable, Reason::MoveNotCombinable)?;
        refuse_if(!is_moving && action == Action::Move, Reason::MissingMove)?;
        refuse_if(group.is_none() && (is_attack || movement == Some(Move::Close)), Reason::UnknownGroup)?;
        let target = if is_attack { group } else { None };
        refuse_if(target.is_some_and(|group| !self.groups[group].can_be_attacked()), Reason::NoTarget)?;
        refuse_if(is_attack && !is_wielded, Reason::WeaponNotWielded)?;
        refuse_if(is_moving && !state.conditions.can_move(), Reason::CannotMove)?;
        let Some(group) = target else { return Ok(None) };

        let by_default = || state.has_missile && !projected.is_in_reach(member, group);
        let is_missile = weapon.map_or_else(by_default, |weapon| weapon == Weapon::Missile);
        refuse_if(back_stab && is_missile, Reason::BackStabNotMelee)?;
        if !is_missile && let Some(reason) = projected.melee_fault(member, group) {
            return Err(reason);
        }
        let stroke = if is_missile {
            Stroke::Missile
        } else if back_stab {
            Stroke::BackStab
        } else {
            Stroke::Melee
        };
        Ok(Some(Attack { group, stroke, was_in_reach: self.is_in_reach(member, group) }))
    }

    pub(super) fn melee_fault(&self, member: usize, group: usize) -> Option<Reason> {
        if !self.is_in_reach(member, group) {
            return Some(Reason::OutOfReach(self.distance(member, group).abs()));
        }
        (!self.front_rank(group).contains(&member)).then_some(Reason::NotInFrontRank)
    }
}
