//! The models of every blow that a scenario can have, under one law.

use indexmap::IndexSet;

use super::scenario::Entrant;
use super::{Scenario, Stroke, Who};
use crate::classic::{Rules, Stance};
use crate::game::{Fighter, Game, Unavailable};
use crate::law::{Bout, Generators, Law, Mapping, Model};

/// The part of an arena that its fights use.
#[derive(Debug)]
pub(super) struct Setting<'a> {
    pub game: &'a Game,
    pub scenario: &'a Scenario,
    pub law: &'a Law,
    pub mapping: Mapping,
    /// The blow models, indexed by member and then by kind of monster.
    pub pairs: Vec<Vec<Pair<'a>>>,
    /// The kind of each monster of each group. Equal monsters share their pairs.
    pub kinds: Vec<Vec<usize>>,
}

/// The models of every blow between one member and one kind of monster.
#[derive(Debug)]
pub(super) struct Pair<'a> {
    pub melee: Model<'a>,
    pub back_stab: Model<'a>,
    pub missile: Model<'a>,
    /// A monster's blow at the member.
    pub answer: Model<'a>,
}

impl<'a> Setting<'a> {
    pub fn new(game: &'a Game, scenario: &'a Scenario, law: &'a Law, mapping: &Mapping) -> Result<Self, Unavailable> {
        let rules = Rules::of(game)?;
        let model = |attacker: &Fighter, defender: &Fighter, backstab| {
            law.model(&Bout::new(&rules, attacker, defender, Stance { backstab, ..Stance::default() }), mapping)
        };
        let pair = |member: &Fighter, monster: &Fighter| {
            // A sword in hand does not help an arrow.
            let mut archer = *member;
            if let Fighter::Champion { champion, .. } = &mut archer {
                champion.pockets.left = 0;
                champion.pockets.right = 0;
            }
            Pair {
                melee: model(member, monster, false),
                back_stab: model(member, monster, true),
                missile: model(&archer, monster, false),
                answer: model(monster, member, false),
            }
        };
        let mut monsters = IndexSet::new();
        let mut kind = |monster: &Entrant| monsters.insert_full(monster.fighter).0;
        let kinds = scenario.groups.iter().map(|group| group.iter().map(&mut kind).collect()).collect();
        let against_all = |member| monsters.iter().map(|monster| pair(member, monster)).collect();
        let pairs = scenario.members.iter().map(|member| against_all(&member.fighter)).collect();
        Ok(Self { game, scenario, law, mapping: mapping.clone(), pairs, kinds })
    }

    /// What the target loses to one blow; `None` for a miss.
    pub fn roll(&self, attacker: Who, target: Who, stroke: Stroke, generators: &mut Generators) -> Option<u32> {
        let pair = |member: usize, group: usize, monster: usize| &self.pairs[member][self.kinds[group][monster]];
        let model = match (attacker, target) {
            (Who::Monster { group, monster }, Who::Member { member }) => &pair(member, group, monster).answer,
            (Who::Member { member }, Who::Monster { group, monster }) => match stroke {
                Stroke::Melee => &pair(member, group, monster).melee,
                Stroke::BackStab => &pair(member, group, monster).back_stab,
                Stroke::Missile => &pair(member, group, monster).missile,
            },
            _ => return None,
        };
        let damage = match self.scenario.entrant(attacker).missile {
            Some(missile) if stroke == Stroke::Missile => model.roll_missile(missile, self.mapping.dice, generators),
            _ => model.roll(self.mapping.dice, generators),
        };
        Some(self.law.taken(damage?, &self.scenario.entrant(target).fighter, self.game.edition()))
    }
}
