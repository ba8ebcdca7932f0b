//! The exact damage of one attack in a stage or a tower, in both directions.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::AddAssign;

use crate::analysis::{Cache, Fraction};
use crate::classic::harm::HarmRules;
use crate::classic::{Generator, Stance};
use crate::fight::{Group, Party};
use crate::game::Fighter;
use crate::law::{Bout, Law, Mapping};
use crate::law_choice::rulebook::Rulebook;

/// The number of blows past which a cache is emptied.
const MOST_BLOWS: usize = 100_000;

/// The damage dealt and taken under one law, as sums over the match-ups and the generator's states.
#[derive(Clone, Debug, Default)]
pub struct Damage {
    /// The damage of the members' blows and shots, and how many that is the sum of.
    dealt: [u64; 2],
    /// The hit points that unguarded front members lose to the monsters' blows, and how many that is the sum of.
    taken: [u64; 2],
    /// The slot and the level of each monster that no member's blow or shot can wound.
    pub immune: BTreeSet<(usize, u8)>,
}

/// One law's sum over the generator's states for each blow: at a monster, and at a member.
#[derive(Debug)]
pub struct Sums {
    law: Law,
    by_victim: [Cache<u64>; 2],
}

/// The party's attackers: the front members, and the rear members' arrows, which strike as monsters do.
fn attackers(party: &Party, rules: &HarmRules) -> Vec<Fighter> {
    let attacker = |&(index, champion): &(u8, _)| {
        if party.is_in_front(index) {
            return Some(Fighter::Champion { index, champion });
        }
        rules.shot(index, &champion).filter(|shot| shot.count > 0).map(|shot| Fighter::monster(shot.missile.level))
    };
    party.members.iter().filter_map(attacker).collect()
}

/// The members that monsters strike: those in front, or the leader if nobody is in front.
fn victims(party: &Party) -> Vec<Fighter> {
    let mut members = party.members.clone();
    if members.iter().any(|(id, _)| party.is_in_front(*id)) {
        members.retain(|(id, _)| party.is_in_front(*id));
    } else {
        members.truncate(1);
    }
    members.into_iter().map(|(index, champion)| Fighter::Champion { index, champion }).collect()
}

/// Each pair of attacker and defender between a party and these groups, with how often it occurs.
pub fn matchups(party: &Party, groups: &[Group], rules: &HarmRules) -> Vec<([Fighter; 2], u64)> {
    let mut counts = BTreeMap::<u8, u64>::new();
    for foe in groups.iter().flat_map(|group| &group.foes) {
        *counts.entry(foe.creature.level).or_default() += 1;
    }
    let (attackers, victims) = (attackers(party, rules), victims(party));
    let mut matchups = Vec::new();
    for (monster, count) in counts.into_iter().map(|(level, count)| (Fighter::monster(level), count)) {
        matchups.extend(attackers.iter().map(|attacker| ([*attacker, monster], count)));
        matchups.extend(victims.iter().map(|victim| ([monster, *victim], count)));
    }
    matchups
}

impl Sums {
    pub fn new(law: &Law, mapping: &Mapping) -> Self {
        Self { law: law.clone(), by_victim: [(); 2].map(|()| Cache::new(law, mapping, MOST_BLOWS)) }
    }

    fn of(&mut self, bout: &Bout<'_>) -> u64 {
        let edition = bout.rules.armour().edition();
        let cache = &mut self.by_victim[usize::from(matches!(bout.defender, Fighter::Champion { .. }))];
        *cache.get(bout, |_, distribution| {
            let weights = distribution.weights().iter();
            let states = |weight| u64::try_from(weight).expect("the generator has few states");
            weights
                .map(|(damage, weight)| u64::from(self.law.taken(*damage, bout.defender, edition)) * states(weight))
                .sum()
        })
    }
}

impl Damage {
    pub(super) fn of(party: &Party, groups: &[Group], rulebook: &Rulebook, sums: &mut Sums) -> Self {
        let mut damage = Self::default();
        let foes = groups.iter().flat_map(|group| &group.foes);
        damage.immune.extend(foes.filter_map(|foe| Some((foe.origin?.1, foe.creature.level))));
        for ([attacker, defender], count) in matchups(party, groups, &rulebook.harm) {
            let sum = sums.of(&Bout::new(&rulebook.blow_rules, &attacker, &defender, Stance::default()));
            let [total, blows] = match defender {
                Fighter::Champion { .. } => &mut damage.taken,
                Fighter::Monster { level, .. } => {
                    damage.immune.retain(|(_, immune)| *immune != level || sum == 0);
                    &mut damage.dealt
                }
            };
            *total += count * sum;
            *blows += count * Generator::CYCLE.len() as u64;
        }
        damage
    }

    /// The mean damage of a blow or a shot, over the members who can attack and the monsters.
    pub fn dealt(&self) -> Fraction {
        Fraction::of_sum(self.dealt[0], self.dealt[1])
    }

    /// The mean hit points lost to a monster's blow, over the monsters and the front members, unguarded.
    pub fn taken(&self) -> Fraction {
        Fraction::of_sum(self.taken[0], self.taken[1])
    }
}

impl AddAssign<&Self> for Damage {
    fn add_assign(&mut self, other: &Self) {
        for part in 0..2 {
            self.dealt[part] += other.dealt[part];
            self.taken[part] += other.taken[part];
        }
        self.immune.extend(&other.immune);
    }
}
