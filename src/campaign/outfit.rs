//! The equipment that a party has found, and who wears what.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::damage::monsters_by_level;
use crate::classic::harm::HarmRules;
use crate::classic::{Generator, Rules, Stance};
use crate::fight::{Group, Party};
use crate::game::world::Tower;
use crate::game::{Champion, Column, Fighter, Game, fields, objects};

const ARROW_KINDS: [u8; 2] = [objects::ELF_ARROWS, objects::ARROWS];
/// The most arrows of one kind that a champion can carry.
const MOST_ARROWS: u32 = 99;
/// About as many arrows as an archer shoots in a long fight. A smaller supply makes a strong arrow worth less.
const ENOUGH_ARROWS: u32 = 30;

#[derive(Clone, Copy)]
struct Member {
    id: u8,
    champion: Champion,
}

impl Member {
    fn is_unarmed(&self) -> bool {
        self.champion.pockets.left == 0
    }
}

#[derive(Clone, Debug, Default)]
pub struct Finds {
    /// One entry for each piece.
    pieces: Vec<u8>,
    /// The number of arrows of each of [`ARROW_KINDS`].
    arrows: [u32; 2],
}

impl Finds {
    /// What the party wears and carries.
    pub fn of(party: &Party) -> Self {
        let mut finds = Self::default();
        for (_, Champion { gloves, pockets, .. }) in &party.members {
            for code in
                [pockets.left, pockets.right, pockets.body, pockets.shield, *gloves].into_iter().chain(pockets.carried)
            {
                finds.add(code, 0);
            }
            for kind in ARROW_KINDS {
                finds.add(kind, pockets.counts[objects::count_index(kind)]);
            }
        }
        finds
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
    pub fn dress(&self, game: &Game, blow_rules: &Rules, rules: &HarmRules, party: &mut Party, groups: &[Group]) {
        let mut outfitter =
            Outfitter { game, blow_rules, rules, monsters: monsters_by_level(groups), left: self.clone() };
        let mut members = Vec::from_iter(party.members.iter().map(|&(id, champion)| Member { id, champion }));
        members.sort_by_key(|member| party.places.iter().position(|place| *place == member.id).unwrap_or(usize::MAX));
        for member in &mut members {
            for field in [fields::LEFT, fields::RIGHT, fields::BODY, fields::SHIELD, fields::GLOVES] {
                field.set(&mut member.champion, 0);
            }
        }
        let in_front = members.iter().filter(|member| party.is_in_front(member.id)).count();
        let (front, behind) = members.split_at_mut(in_front);
        outfitter.arm_the_front(front);
        outfitter.arm_archers(behind);
        for member in behind.iter_mut().filter(|member| member.is_unarmed()) {
            outfitter.arm(member);
        }
        for member in &mut members {
            outfitter.put_on(member, fields::BODY, objects::BODY_ARMOUR);
            outfitter.put_on(member, fields::SHIELD, objects::SHIELDS);
            if member.champion.gloves == 0 {
                outfitter.put_on(member, fields::GLOVES, objects::GLOVES);
            }
        }
        for (id, champion) in &mut party.members {
            *champion = members.iter().find(|member| member.id == *id).expect("each was dressed").champion;
        }
    }

    /// How many arrows of a kind each archer gets, when `archers` share them.
    fn share_of(&self, kind: u8, archers: usize) -> u32 {
        let found = ARROW_KINDS.iter().position(|known| *known == kind).map_or(0, |at| self.arrows[at]);
        (found / archers as u32).min(MOST_ARROWS)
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
struct Outfitter<'a> {
    game: &'a Game,
    blow_rules: &'a Rules,
    rules: &'a HarmRules,
    /// One monster of each level in the tower, with the number of monsters of that level.
    monsters: Vec<(Fighter, u32)>,
    left: Finds,
}

impl Outfitter<'_> {
    /// Equips the piece of this kind that gives the most armour, if the member may wear it and gains by it.
    fn put_on(&mut self, member: &mut Member, field: &Column, kind: RangeInclusive<u8>) {
        let (index, champion) = (member.id, &mut member.champion);
        let wearing = |code: u8| {
            let mut wearing = *champion;
            field.set(&mut wearing, code.into());
            wearing
        };
        let allowed = self.left.among(kind).filter(|code| self.game.refusal(index, &wearing(*code), field).is_none());
        // Ties go to the first choice, which is to wear nothing.
        let armour = |code: &u8| Reverse(self.blow_rules.armour().terms(&wearing(*code)).total());
        let best = std::iter::once(0).chain(allowed).min_by_key(armour).unwrap_or(0);
        field.set(champion, best.into());
        self.left.take(best);
    }

    /// Arms the front members. Both may want the same weapon, so it goes to whoever makes their total damage higher.
    fn arm_the_front(&mut self, front: &mut [Member]) {
        let in_order = |order: Vec<usize>| {
            let mut outfitter = self.clone();
            let mut members = front.to_vec();
            let dealt: u64 = order.into_iter().map(|at| outfitter.arm(&mut members[at])).sum();
            (dealt, outfitter, members)
        };
        // Ties go to the last order.
        let orders = [(0..front.len()).rev().collect(), (0..front.len()).collect()];
        let (_, outfitter, members) =
            orders.map(in_order).into_iter().max_by_key(|(dealt, ..)| *dealt).expect("there are two");
        *self = outfitter;
        front.copy_from_slice(&members);
    }

    /// Equips the weapon that deals the most damage to the tower's monsters, breaking ties by least damage taken.
    /// Returns the damage dealt.
    fn arm(&mut self, member: &mut Member) -> u64 {
        let (index, champion) = (member.id, &mut member.champion);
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

    /// The damage summed over all the generator's states, multiplied by `count`.
    fn damage(&self, attacker: &Fighter, defender: &Fighter, count: u32) -> u64 {
        let matchup = self.blow_rules.matchup(attacker, defender, Stance::default());
        let damages =
            Generator::CYCLE.into_iter().map(|mut generator| u64::from(matchup.strike(&mut generator).damage));
        damages.sum::<u64>() * u64::from(count)
    }

    /// Arms the rear members with bows, the best archer first. Archers who use the same kind of arrow share the supply.
    fn arm_archers(&mut self, behind: &mut [Member]) {
        while let Some((at, archer)) = self.best_archer(behind) {
            behind[at].champion = archer;
            self.left.take(archer.pockets.left);
        }
        for kind in ARROW_KINDS {
            let archers = users_of(kind, behind);
            for member in behind.iter_mut().filter(|member| member.champion.pockets.right == kind) {
                member.champion.pockets.counts[objects::count_index(kind)] = self.left.share_of(kind, archers) as u8;
            }
        }
    }

    /// The unarmed member with the highest shot level × share of arrows, holding the bow and arrows that achieve it.
    fn best_archer(&self, behind: &[Member]) -> Option<(usize, Champion)> {
        let mut choices = Vec::new();
        for (at, member) in behind.iter().enumerate().filter(|(_, member)| member.is_unarmed()) {
            for kind in ARROW_KINDS {
                let share = self.left.share_of(kind, users_of(kind, behind) + 1);
                for bow in self.left.among(objects::BOWS).filter(|_| share > 0) {
                    let mut archer = member.champion;
                    archer.pockets.left = bow;
                    archer.pockets.right = kind;
                    let level = self.rules.shot(member.id, &archer).map_or(0, |shot| shot.missile.level);
                    let worth = u32::from(level) * share.min(ENOUGH_ARROWS);
                    choices.push(((worth, share), at, archer));
                }
            }
        }
        choices.into_iter().max_by_key(|(worth, ..)| *worth).map(|(_, at, archer)| (at, archer))
    }
}

fn users_of(arrows: u8, members: &[Member]) -> usize {
    members.iter().filter(|member| member.champion.pockets.right == arrows).count()
}
