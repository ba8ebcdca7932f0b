//! The equipment that a party has found, and who wears what.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::damage::monsters_by_level;
use crate::classic::harm::HarmRules;
use crate::classic::{Generator, Rules, Stance};
use crate::fight::{Group, Party};
use crate::game::world::Tower;
use crate::game::{Champion, Field, Fighter, Game, fields, objects};

const ARROW_KINDS: [u8; 2] = [objects::ELF_ARROWS, objects::ARROWS];
/// The most of one kind that a champion can carry.
const MOST_ARROWS: u32 = 99;

#[derive(Clone, Debug, Default)]
pub struct Hoard {
    /// One entry for each piece.
    pieces: Vec<u8>,
    /// For each of [`ARROW_KINDS`].
    arrows: [u32; 2],
}

impl Hoard {
    /// What the party wears and carries.
    pub fn of(party: &Party) -> Self {
        let mut hoard = Self::default();
        for (_, Champion { gloves, pockets, .. }) in &party.members {
            for code in
                [pockets.left, pockets.right, pockets.body, pockets.shield, *gloves].into_iter().chain(pockets.carried)
            {
                hoard.add(code, 0);
            }
            for kind in ARROW_KINDS {
                hoard.add(kind, pockets.counts[usize::from(kind - objects::COINS)]);
            }
        }
        hoard
    }

    /// `count` matters only for arrows.
    fn add(&mut self, code: u8, count: u8) {
        if let Some(kind) = ARROW_KINDS.iter().position(|kind| *kind == code) {
            self.arrows[kind] += u32::from(count);
        } else if objects::is_equipment(code) {
            self.pieces.push(code);
        }
    }

    /// Adds what lies in a tower, and what its monsters are sure to drop.
    pub fn gather(&mut self, game: &Game, tower: &Tower) {
        for item in &tower.items {
            self.add(item.code, item.count);
        }
        for code in tower.creatures().filter_map(|(_, monster)| monster.carries(game.edition())) {
            self.add(code, 1);
        }
    }

    /// Gives each member the best of what is left, starting with those in front, who strike and are struck.
    pub fn dress(&self, game: &Game, blows: &Rules, rules: &HarmRules, party: &mut Party, groups: &[Group]) {
        let mut dresser = Dresser { game, blows, rules, monsters: monsters_by_level(groups), left: self.clone() };
        let places = party.places;
        let mut members: Vec<&mut (u8, Champion)> = party.members.iter_mut().collect();
        members.sort_by_key(|(id, _)| places.iter().position(|place| place == id).unwrap_or(places.len()));
        let in_front = members.iter().filter(|(id, _)| places[..2].contains(id)).count();
        for (_, champion) in members.iter_mut().map(|member| &mut **member) {
            for field in [fields::LEFT, fields::RIGHT, fields::BODY, fields::SHIELD, fields::GLOVES] {
                field.set(champion, 0);
            }
        }
        let (front, behind) = members.split_at_mut(in_front);
        dresser.arm_the_front(front);
        dresser.arm_archers(behind);
        for (id, champion) in behind.iter_mut().map(|member| &mut **member).filter(|member| member.1.pockets.left == 0)
        {
            dresser.arm(*id, champion);
        }
        for (id, champion) in members {
            dresser.put_on(*id, champion, fields::BODY, objects::BODY_ARMOUR);
            dresser.put_on(*id, champion, fields::SHIELD, objects::SHIELDS);
            if champion.gloves == 0 {
                dresser.put_on(*id, champion, fields::GLOVES, objects::GLOVES);
            }
        }
    }

    fn among(&self, codes: RangeInclusive<u8>) -> impl Iterator<Item = u8> {
        codes.filter(|code| self.pieces.contains(code))
    }

    fn take(&mut self, code: u8) {
        if let Some(at) = self.pieces.iter().position(|piece| *piece == code) {
            self.pieces.swap_remove(at);
        }
    }
}

#[derive(Clone)]
struct Dresser<'a> {
    game: &'a Game,
    blows: &'a Rules,
    rules: &'a HarmRules,
    /// Each level in the tower, with how many have it.
    monsters: Vec<(Fighter, u32)>,
    left: Hoard,
}

impl Dresser<'_> {
    /// The piece of a kind that gives the most armour, if the member may wear it and gains by it.
    fn put_on(&mut self, index: u8, champion: &mut Champion, field: &Field, kind: RangeInclusive<u8>) {
        let wearing = |code: u8| {
            let mut wearing = *champion;
            field.set(&mut wearing, code.into());
            wearing
        };
        let allowed = self.left.among(kind).filter(|code| self.game.refusal(index, &wearing(*code), field).is_none());
        // Of equals, the first is taken, and that is to wear nothing.
        let armour = |code: &u8| Reverse(self.blows.armour().terms(&wearing(*code)).total());
        let best = std::iter::once(0).chain(allowed).min_by_key(armour).unwrap_or(0);
        field.set(champion, best.into());
        self.left.take(best);
    }

    /// One weapon may be the best of both. It goes to the one with whom the two deal more.
    fn arm_the_front(&mut self, front: &mut [&mut (u8, Champion)]) {
        let in_order = |order: Vec<usize>| {
            let mut dresser = self.clone();
            let mut members: Vec<(u8, Champion)> = front.iter().map(|member| **member).collect();
            let dealt: u64 = order.into_iter().map(|at| dresser.arm(members[at].0, &mut members[at].1)).sum();
            (dealt, dresser, members)
        };
        let first_to_last = in_order((0..front.len()).collect());
        let last_to_first = in_order((0..front.len()).rev().collect());
        let (_, dresser, members) = if last_to_first.0 > first_to_last.0 { last_to_first } else { first_to_last };
        *self = dresser;
        for (member, armed) in front.iter_mut().zip(members) {
            **member = armed;
        }
    }

    /// The weapon that deals the tower's monsters the most, and of equals, that lets the least through. Gives what it deals.
    fn arm(&mut self, index: u8, champion: &mut Champion) -> u64 {
        let holding = |weapon: u8| {
            let mut holding = *champion;
            holding.pockets.left = weapon;
            if weapon == objects::ACE_OF_SWORDS && self.left.pieces.contains(&objects::CHAOS_GLOVES) {
                holding.gloves = objects::CHAOS_GLOVES;
            }
            holding
        };
        let worth = |champion: &Champion| {
            let member = Fighter::Champion { index, champion: *champion };
            let dealt: u64 = self.monsters.iter().map(|(monster, count)| self.damage(&member, monster, *count)).sum();
            let taken: u64 = self.monsters.iter().map(|(monster, count)| self.damage(monster, &member, *count)).sum();
            (Reverse(dealt), taken)
        };
        let choices = std::iter::once(0).chain(self.left.among(objects::WEAPONS)).map(holding);
        *champion = choices.min_by_key(worth).expect("bare hands are a choice");
        let (Reverse(dealt), _) = worth(champion);
        self.left.take(champion.pockets.left);
        self.left.take(champion.gloves);
        dealt
    }

    /// The sum over the generator's states, `count` times.
    fn damage(&self, attacker: &Fighter, defender: &Fighter, count: u32) -> u64 {
        let matchup = self.blows.matchup(attacker, defender, Stance::default());
        let damages =
            Generator::CYCLE.into_iter().map(|mut generator| u64::from(matchup.strike(&mut generator).damage));
        damages.sum::<u64>() * u64::from(count)
    }

    /// The strongest shot that anyone behind can have goes first. Those who use one kind of arrow share it.
    fn arm_archers(&mut self, behind: &mut [&mut (u8, Champion)]) {
        let kinds: Vec<u8> = ARROW_KINDS
            .into_iter()
            .zip(self.left.arrows)
            .filter(|(_, count)| *count > 0)
            .map(|(kind, _)| kind)
            .collect();
        loop {
            let mut choices = Vec::new();
            for (at, (id, champion)) in
                behind.iter().map(|member| **member).enumerate().filter(|(_, member)| member.1.pockets.left == 0)
            {
                for (bow, arrows) in
                    self.left.among(objects::BOWS).flat_map(|bow| kinds.iter().map(move |kind| (bow, *kind)))
                {
                    let mut archer = champion;
                    [archer.pockets.left, archer.pockets.right] = [bow, arrows];
                    choices.extend(self.rules.shot(id, &archer).map(|shot| (shot.missile.level, at, archer)));
                }
            }
            let Some((_, at, archer)) = choices.into_iter().max_by_key(|(level, ..)| *level) else { break };
            behind[at].1 = archer;
            self.left.take(archer.pockets.left);
        }
        for (kind, found) in ARROW_KINDS.into_iter().zip(self.left.arrows) {
            let mut users: Vec<&mut Champion> = behind
                .iter_mut()
                .map(|member| &mut member.1)
                .filter(|champion| champion.pockets.right == kind)
                .collect();
            let sharers = users.len() as u32;
            for champion in &mut users {
                champion.pockets.counts[usize::from(kind - objects::COINS)] = (found / sharers).min(MOST_ARROWS) as u8;
            }
        }
    }
}
