//! Who wears what: of all the ways to share the equipment, the one with the highest [rating](super::rating).
//!
//! The search leaves out only what cannot win, such as a weapon that two others beat in every way.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::inventory::{ARROW_KINDS, Inventory};
use super::rating::{MemberEstimate, Rater};
use crate::classic::Rules;
use crate::classic::harm::FRONT_PLACES;
use crate::fight::Party;
use crate::game::objects::{ACE_OF_SWORDS, CHAOS_GLOVES, MOST_COUNTED};
use crate::game::{Champion, Column, Game, Weapon, fields, objects};

const ARMOUR_KINDS: [(&Column, RangeInclusive<u8>); 3] =
    [(fields::BODY, objects::BODY_ARMOUR), (fields::SHIELD, objects::SHIELDS), (fields::GLOVES, objects::GLOVES)];

/// A member's slot, id and record.
type Member = (usize, u8, Champion);

/// What a copy's tables say of its equipment.
#[derive(Clone, Debug)]
pub struct Wardrobe {
    /// The codes of each of the [`ARMOUR_KINDS`], with the most armour first.
    armour: [Vec<u8>; 3],
    weapons: [Weapon; 16],
}

/// Dresses one party from one heap of equipment.
pub struct Outfitter<'a> {
    pub game: &'a Game,
    pub rules: &'a Rules,
    pub wardrobe: &'a Wardrobe,
    pub inventory: &'a Inventory,
}

impl Wardrobe {
    pub fn of(rules: &Rules) -> Self {
        let armour = ARMOUR_KINDS.map(|(field, codes)| {
            // Of two equal shields the large one comes first, which leaves the other for a Wizard or a Cutpurse.
            let mut codes = Vec::from_iter(codes.rev());
            codes.sort_by_key(|code| Reverse(rules.armour().terms(&with(Champion::default(), field, *code)).total()));
            codes
        });
        Self { armour, weapons: rules.weapons() }
    }

    /// A weapon's four values. Code 0 is bare hands.
    fn values(&self, code: u8) -> [u8; 4] {
        let Weapon { range, fixed, attack, defence } =
            if code == 0 { Weapon::default() } else { self.weapons[usize::from(code - objects::WEAPONS.start())] };
        [defence, attack, fixed, range]
    }
}

fn with(mut champion: Champion, field: &Column, code: u8) -> Champion {
    field.set(&mut champion, code.into());
    champion
}

fn is_at_least<T: PartialOrd>(first: &[T], second: &[T]) -> bool {
    first.iter().zip(second).all(|(first, second)| first >= second)
}

impl Outfitter<'_> {
    /// Gives the party its best outfit, and returns that outfit's rating.
    pub fn dress(&self, party: &mut Party, rater: &mut Rater<'_>) -> f64 {
        let bare = |(slot, (id, champion)): (usize, &(u8, Champion))| {
            let worn = [fields::LEFT, fields::RIGHT, fields::BODY, fields::SHIELD, fields::GLOVES];
            (slot, *id, worn.into_iter().fold(*champion, |champion, field| with(champion, field, 0)))
        };
        let (front, behind): (Vec<Member>, Vec<Member>) =
            party.members.iter().enumerate().map(bare).partition(|(_, id, _)| party.is_in_front(*id));
        let (rating, front, mut behind) = self.best(&front, &behind, rater);

        let mut left = self.inventory.clone();
        for (_, _, Champion { pockets, gloves, .. }) in &front {
            [pockets.left, pockets.body, pockets.shield, *gloves].into_iter().for_each(|code| left.take(code));
        }
        for member in &mut behind {
            self.give_leftovers(member, &mut left);
        }
        for (slot, _, champion) in front.into_iter().chain(behind) {
            party.members[slot].1 = champion;
        }
        rating
    }

    /// The best rating, with the front members' outfits and the rear members' bows that give it.
    fn best(&self, front: &[Member], behind: &[Member], rater: &mut Rater<'_>) -> (f64, Vec<Member>, Vec<Member>) {
        let weapons = self.useful_weapons();
        let rears = self.ways_to_shoot(behind, rater);
        let rear_estimates =
            Vec::from_iter(rears.iter().map(|rear| {
                Vec::from_iter(rear.iter().map(|(slot, id, champion)| rater.behind(*slot, *id, champion)))
            }));
        let armours = self.ways_to_share_armour(front);
        let mut best = (f64::NEG_INFINITY, 0, [0; FRONT_PLACES], 0);
        for (armour, members) in armours.iter().enumerate() {
            let estimates = Vec::from_iter(members.iter().map(|(slot, id, champion)| {
                Vec::from_iter(
                    weapons.iter().map(|code| rater.in_front(*slot, *id, &with(*champion, fields::LEFT, *code))),
                )
            }));
            let choices = |place: usize| if place < members.len() { weapons.len() } else { 1 };
            for picks in (0..choices(0)).flat_map(|first| (0..choices(1)).map(move |second| [first, second])) {
                let codes = [0, 1].map(|place| if place < members.len() { weapons[picks[place]] } else { 0 });
                if !self.inventory.has_both(codes) {
                    continue;
                }
                let nobody = MemberEstimate::default();
                let pair = [0, 1].map(|place| estimates.get(place).map_or(&nobody, |each| &each[picks[place]]));
                for (rear, rear_estimate) in rear_estimates.iter().enumerate() {
                    let rating = rater.rate(&pair[..members.len()], rear_estimate);
                    if rating > best.0 {
                        best = (rating, armour, codes, rear);
                    }
                }
            }
        }
        let (rating, armour, codes, rear) = best;
        let armed = armours[armour].iter().zip(codes);
        let front = armed.map(|((slot, id, champion), code)| (*slot, *id, with(*champion, fields::LEFT, code)));
        (rating, front.collect(), rears[rear].clone())
    }

    /// The weapons that were found, and bare hands, without those that the front row has enough better ones than.
    fn useful_weapons(&self) -> Vec<u8> {
        let mut all = Vec::from_iter(objects::WEAPONS.filter(|code| self.inventory.count(*code) > 0).chain([0]));
        all.sort_by_key(|code| Reverse(self.wardrobe.values(*code)));
        let is_useful = |(rank, code): &(usize, &u8)| {
            // What the Ace of Swords is worth depends on the gloves.
            let others = all[..*rank].iter().filter(|other| **other != ACE_OF_SWORDS);
            let better =
                others.filter(|other| is_at_least(&self.wardrobe.values(**other), &self.wardrobe.values(**code)));
            **code == ACE_OF_SWORDS
                || better.map(|other| usize::from(self.inventory.count(*other))).sum::<usize>() < FRONT_PLACES
        };
        all.iter().enumerate().filter(is_useful).map(|(_, code)| *code).collect()
    }

    /// For each kind of armour, either front member may choose first. Either may also keep Chaos Gloves for the Ace.
    fn ways_to_share_armour(&self, front: &[Member]) -> Vec<Vec<Member>> {
        let pairs = self.inventory.count(ACE_OF_SWORDS).min(self.inventory.count(CHAOS_GLOVES));
        let with_chaos_gloves = (0..1_u8 << front.len()).filter(|wearers| wearers.count_ones() <= pairs.into());
        let mut ways: Vec<Vec<Member>> = Vec::new();
        for wearers in with_chaos_gloves {
            for second_chooses_first in 0..1_u8 << ARMOUR_KINDS.len() {
                let (mut members, mut left) = (front.to_vec(), self.inventory.clone());
                for (_, member) in members.iter_mut().enumerate().filter(|(place, _)| wearers >> place & 1 == 1) {
                    member.2.gloves = CHAOS_GLOVES;
                    left.take(CHAOS_GLOVES);
                }
                for kind in 0..ARMOUR_KINDS.len() {
                    for turn in 0..members.len() {
                        let place = (turn + usize::from(second_chooses_first >> kind & 1)) % members.len();
                        self.put_on(&mut members[place], kind, &mut left);
                    }
                }
                if !ways.contains(&members) {
                    ways.push(members);
                }
            }
        }
        ways
    }

    /// Puts the best piece of one kind in an empty slot, if the game allows it and the armour does not wrap.
    fn put_on(&self, (_, id, champion): &mut Member, kind: usize, left: &mut Inventory) {
        let field = ARMOUR_KINDS[kind].0;
        let suits = |code: &u8| {
            let wearing = with(*champion, field, *code);
            self.game.refusal(*id, &wearing, field).is_none() && !self.rules.armour().terms(&wearing).wraps()
        };
        let mut found = self.wardrobe.armour[kind].iter().copied().filter(|code| left.count(*code) > 0);
        if let Some(code) = found.find(suits).filter(|_| field.get(champion) == 0) {
            *champion = with(*champion, field, code);
            left.take(code);
        }
    }

    /// Each way to give the rear members bows and arrows, unless another gives each as strong a shot and as many
    /// arrows.
    /// Archers who use the same kind of arrow share the supply.
    fn ways_to_shoot(&self, behind: &[Member], rater: &Rater<'_>) -> Vec<Vec<Member>> {
        let bows = objects::BOWS.rev().filter(|bow| self.inventory.count(*bow) > 0);
        let choices = Vec::from_iter(bows.flat_map(|bow| ARROW_KINDS.map(|kind| [bow, kind])).chain([[0, 0]]));
        let of_member = |place: usize| if place < behind.len() { &choices[..] } else { &[[0, 0]] };
        let mut ways: Vec<([u8; 4], Vec<Member>)> = Vec::new();
        for pair in of_member(0).iter().flat_map(|first| of_member(1).iter().map(move |second| [*first, *second])) {
            let sharers = 1 + u16::from(pair[0][1] == pair[1][1]);
            let share = |kind: u8| (self.inventory.count(kind) / sharers).min(MOST_COUNTED.into()) as u8;
            if !self.inventory.has_both(pair.map(|[bow, _]| bow))
                || pair.iter().any(|[bow, kind]| *bow != 0 && share(*kind) == 0)
            {
                continue;
            }
            let (mut members, mut worth) = (behind.to_vec(), [0; 4]);
            for (place, [bow, kind]) in pair.into_iter().enumerate().filter(|(_, [bow, _])| *bow != 0) {
                let (_, id, archer) = &mut members[place];
                (archer.pockets.left, archer.pockets.right) = (bow, kind);
                archer.pockets.counts[objects::count_index(kind)] = share(kind);
                worth[2 * place] = rater.rules.shot(*id, archer).map_or(0, |shot| shot.missile.level);
                worth[2 * place + 1] = share(kind);
            }
            if !ways.iter().any(|(other, _)| is_at_least(other, &worth)) {
                ways.retain(|(other, _)| !is_at_least(&worth, other));
                ways.push((worth, members));
            }
        }
        ways.into_iter().map(|(_, members)| members).collect()
    }

    /// A rear member is struck only once the front has fallen. It takes the best armour that is left and, if it has no
    /// bow, the weapon that defends best.
    fn give_leftovers(&self, member: &mut Member, left: &mut Inventory) {
        (0..ARMOUR_KINDS.len()).for_each(|kind| self.put_on(member, kind, left));
        if member.2.pockets.left == 0 {
            let weapons = objects::WEAPONS.filter(|code| left.count(*code) > 0);
            member.2.pockets.left = weapons.max_by_key(|code| self.wardrobe.values(*code)).unwrap_or(0);
            left.take(member.2.pockets.left);
        }
    }
}
