//! The exact damage of one attack in a tower, in both directions.

use std::collections::{BTreeMap, BTreeSet};

use super::Visit;
use crate::analysis::{Distribution, Fitting, Fraction};
use crate::classic::harm::HarmRules;
use crate::classic::{Rules, Stance};
use crate::fight::Group;
use crate::game::Fighter;
use crate::law::{Bout, Law, Mapping};
use crate::text::Mistake;

/// The mean damage dealt and taken in one tower, under one law.
#[derive(Clone, Debug)]
pub struct Damage {
    /// Mean damage of a blow or a shot, over the members who can attack and the tower's monsters.
    pub dealt: Fraction,
    /// Mean hit points lost to a monster's blow, over the tower's monsters and the front members, unguarded.
    pub taken: Fraction,
    /// The levels of the monsters that no member's blow or shot can wound.
    pub immune_levels: BTreeSet<u8>,
}

/// One monster of each level in the groups, with the number of monsters of that level.
pub(super) fn monsters_by_level(groups: &[Group]) -> Vec<(Fighter, u32)> {
    let mut counts = BTreeMap::<u8, u32>::new();
    for foe in groups.iter().flat_map(|group| &group.foes) {
        *counts.entry(foe.creature.level).or_default() += 1;
    }
    counts.into_iter().map(|(level, count)| (Fighter::monster(level), count)).collect()
}

impl Visit {
    /// The party's attackers: the front members, and the rear members' arrows, which strike as monsters do.
    fn attackers(&self, rules: &HarmRules) -> Vec<Fighter> {
        let attacker = |&(index, champion): &(u8, _)| {
            if self.party.is_in_front(index) {
                return Some(Fighter::Champion { index, champion });
            }
            rules.shot(index, &champion).filter(|shot| shot.count > 0).map(|shot| Fighter::monster(shot.missile.level))
        };
        self.party.members.iter().filter_map(attacker).collect()
    }

    /// The members that monsters strike: those in front, or the leader if nobody is in front.
    fn victims(&self) -> Vec<Fighter> {
        let mut members = self.party.members.clone();
        if members.iter().any(|(id, _)| self.party.is_in_front(*id)) {
            members.retain(|(id, _)| self.party.is_in_front(*id));
        } else {
            members.truncate(1);
        }
        members.into_iter().map(|(index, champion)| Fighter::Champion { index, champion }).collect()
    }

    /// Each distinct pair of attacker and defender, with how often it occurs in the tower.
    pub fn matchups(&self, rules: &HarmRules) -> Vec<([Fighter; 2], u32)> {
        let mut matchups = Vec::new();
        for (monster, count) in monsters_by_level(&self.groups) {
            matchups.extend(self.attackers(rules).into_iter().map(|attacker| ([attacker, monster], count)));
            matchups.extend(self.victims().into_iter().map(|victim| ([monster, victim], count)));
        }
        matchups
    }

    pub fn add_matchups(&self, fitting: &mut Fitting, blow_rules: &Rules, rules: &HarmRules) -> Result<(), Mistake> {
        for ([attacker, defender], count) in self.matchups(rules) {
            for _ in 0..count {
                fitting.add(&Bout::new(blow_rules, &attacker, &defender, Stance::default()))?;
            }
        }
        Ok(())
    }

    pub fn damage(&self, blow_rules: &Rules, rules: &HarmRules, law: &Law, mapping: &Mapping) -> Damage {
        let mut dealt = Vec::new();
        let mut taken = Vec::new();
        let mut immune_levels = BTreeSet::from_iter(self.monsters().map(|foe| foe.creature.level));
        for ([attacker, defender], count) in self.matchups(rules) {
            let distribution =
                Distribution::of_losses(law, &Bout::new(blow_rules, &attacker, &defender, Stance::default()), mapping);
            let Fighter::Monster { level, .. } = defender else {
                taken.push((distribution.mean(), count));
                continue;
            };
            immune_levels.retain(|immune| *immune != level || distribution.max() == 0);
            dealt.push((distribution.mean(), count));
        }
        Damage { dealt: Fraction::mean(&dealt), taken: Fraction::mean(&taken), immune_levels }
    }
}
