//! A scenario under one law, with every blow that it can see worked out once.

use super::{Fight, Scenario, Stroke, Who};
use crate::classic::{Rules, Stance};
use crate::game::{Fighter, Game, Unavailable};
use crate::law::{Bout, Generators, Law, Mapping, Model};

/// What any number of fights share.
#[derive(Debug)]
pub struct Arena<'a> {
    pub(super) game: &'a Game,
    pub(super) scenario: &'a Scenario,
    pub(super) law: &'static Law,
    pub(super) mapping: Mapping,
    /// By member and group.
    pairs: Vec<Vec<Pair>>,
}

#[derive(Debug)]
struct Pair {
    melee: Model,
    back_stab: Model,
    missile: Model,
    answer: Model,
}

impl<'a> Arena<'a> {
    /// Prepares a scenario that was read for `game`.
    pub fn new(
        game: &'a Game,
        scenario: &'a Scenario,
        law: &'static Law,
        mapping: &Mapping,
    ) -> Result<Self, Unavailable> {
        let rules = Rules::of(game)?;
        let model = |attacker: &Fighter, defender: &Fighter, backstab| {
            (law.model)(&Bout::new(&rules, attacker, defender, Stance { backstab, ..Stance::default() }), mapping)
        };
        let pair = |member: &Fighter, monster: &Fighter| {
            // A sword in hand does not help an arrow.
            let mut archer = *member;
            if let Fighter::Champion { champion, .. } = &mut archer {
                (champion.pockets.left, champion.pockets.right) = (0, 0);
            }
            Pair {
                melee: model(member, monster, false),
                back_stab: model(member, monster, true),
                missile: model(&archer, monster, false),
                answer: model(monster, member, false),
            }
        };
        let against_all = |member| scenario.groups.iter().map(|group| pair(member, &group.fighter)).collect();
        let pairs = scenario.members.iter().map(|member| against_all(&member.fighter)).collect();
        Ok(Self { game, scenario, law, mapping: mapping.clone(), pairs })
    }

    /// Its scenario.
    pub fn scenario(&self) -> &Scenario {
        self.scenario
    }

    /// Its law.
    pub fn law(&self) -> &'static Law {
        self.law
    }

    /// The start of one run. The same `seed` and `run` always give the same fight.
    pub fn fight(&self, seed: u64, run: u64) -> Fight<'_> {
        Fight::new(self, seed, run)
    }

    /// What the target loses to one blow; `None` for a miss.
    pub(super) fn roll(&self, attacker: Who, target: Who, stroke: Stroke, generators: &mut Generators) -> Option<u32> {
        let model = match (attacker, target, stroke) {
            (Who::Monster { group, .. }, Who::Member { member }, _) => &self.pairs[member][group].answer,
            (Who::Member { member }, Who::Monster { group, .. }, Stroke::Melee) => &self.pairs[member][group].melee,
            (Who::Member { member }, Who::Monster { group, .. }, Stroke::BackStab) => {
                &self.pairs[member][group].back_stab
            }
            (Who::Member { member }, Who::Monster { group, .. }, Stroke::Missile) => &self.pairs[member][group].missile,
            _ => return None,
        };
        let damage = match self.scenario.entrant(attacker).missile.filter(|_| stroke == Stroke::Missile) {
            Some(missile) => model.roll_missile(missile, self.mapping.dice, generators),
            None => model.roll(self.mapping.dice, generators),
        };
        Some(self.law.death.taken(damage?, &self.scenario.entrant(target).fighter, self.game.edition()))
    }
}
