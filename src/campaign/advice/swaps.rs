//! The swaps that lead from a party's outfit and formation to another. They move objects, and never make or lose one.

use crate::campaign::inventory::ARROW_KINDS;
use crate::classic::harm::{FRONT_PLACES, NONE};
use crate::fight::Party;
use crate::game::{Champion, Column, Game, fields, objects};

/// A champion's slots are numbered: the hands, the three kinds of armour, and then the pockets.
const SLOTS: usize = 13;
const LEFT: usize = 0;
const RIGHT: usize = 1;
const FIRST_POCKET: usize = 5;
const ARMOUR_SLOTS: [(usize, &Column); 3] = [(2, fields::BODY), (3, fields::SHIELD), (4, fields::GLOVES)];

/// One thing that the wanted party has, and the present one lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WantedSwap {
    /// Whoever stands in these two places trades them.
    Trade([usize; 2]),
    /// The member in a slot uses this object.
    Use { member: usize, code: u8 },
}

/// What a player does for a wanted swap. Members are given by their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    /// Two places of the formation trade whoever stands there, which may be [`NONE`]. The first is in front.
    Trade {
        places: [usize; 2],
        members: [u8; 2],
    },
    /// A member takes an object from a member, who may be the same. The object that it replaces goes to `keeper`.
    Take {
        member: u8,
        code: u8,
        from: u8,
        replaced: u8,
        keeper: u8,
    },
    /// A member hands an object to another, to make room, and gets one back or nothing.
    Exchange {
        member: u8,
        gives: u8,
        other: u8,
        gets: u8,
    },
    Arrows {
        member: u8,
        code: u8,
        from: u8,
        count: u8,
    },
}

fn slot(champion: &mut Champion, number: usize) -> &mut u8 {
    let Champion { pockets, gloves, .. } = champion;
    match number {
        LEFT => &mut pockets.left,
        RIGHT => &mut pockets.right,
        2 => &mut pockets.body,
        3 => &mut pockets.shield,
        4 => gloves,
        _ => &mut pockets.carried[number - FIRST_POCKET],
    }
}

fn contents(champion: &Champion) -> [u8; SLOTS] {
    let mut champion = *champion;
    std::array::from_fn(|number| *slot(&mut champion, number))
}

/// Whether two objects are both weapons, both bows or both arrows.
fn are_alike(first: u8, second: u8) -> bool {
    let kind =
        |code: u8| [objects::WEAPONS.contains(&code), objects::BOWS.contains(&code), ARROW_KINDS.contains(&code)];
    kind(first) == kind(second)
}

/// The slot in which the champion uses an object like this one, if there is any. Of two hands, the game takes the left.
fn slot_in_use(champion: &Champion, code: u8) -> Option<usize> {
    let kinds = [objects::BODY_ARMOUR, objects::SHIELDS, objects::GLOVES];
    let worn = kinds.iter().position(|kind| kind.contains(&code)).map(|kind| ARMOUR_SLOTS[kind].0);
    let is_held = objects::is_equipment(code) || ARROW_KINDS.contains(&code);
    worn.or_else(|| [LEFT, RIGHT].into_iter().find(|hand| is_held && are_alike(contents(champion)[*hand], code)))
}

/// Whether the champion fights with this object, or wears it.
fn uses(champion: &Champion, code: u8) -> bool {
    slot_in_use(champion, code).is_some_and(|slot| contents(champion)[slot] == code)
}

/// Where a champion would put an object to use it: in place of a like one, or else in the hand that is needed least.
fn slot_for(champion: &Champion, code: u8) -> usize {
    let need = |hand: &usize| {
        let held = contents(champion)[*hand];
        let is_for_shooting = !objects::WEAPONS.contains(&held) && slot_in_use(champion, held) == Some(*hand);
        (held != 0, is_for_shooting && !objects::WEAPONS.contains(&code), objects::COUNTED.contains(&held))
    };
    slot_in_use(champion, code).or([LEFT, RIGHT].into_iter().min_by_key(need)).unwrap_or(LEFT)
}

/// The trades that put exactly these members in front.
pub fn trades(mut places: [u8; 4], front: &[u8]) -> Vec<WantedSwap> {
    let mut wanted_swaps = Vec::new();
    for ahead in 0..FRONT_PLACES {
        let behind =
            |is_wanted: &dyn Fn(u8) -> bool| (FRONT_PLACES..places.len()).find(|place| is_wanted(places[*place]));
        let other =
            behind(&|id| front.contains(&id)).or_else(|| behind(&|id| id == NONE).filter(|_| places[ahead] != NONE));
        if let Some(other) = other.filter(|_| !front.contains(&places[ahead])) {
            places.swap(ahead, other);
            wanted_swaps.push(WantedSwap::Trade([ahead, other]));
        }
    }
    wanted_swaps
}

/// What the members of `wanted` use, those in front first.
pub fn outfits(wanted: &Party) -> Vec<WantedSwap> {
    let mut members = Vec::from_iter(wanted.members.iter().enumerate());
    members.sort_by_key(|(_, (id, _))| !wanted.is_in_front(*id));
    let of_member = |(member, (_, champion)): (usize, &(u8, Champion))| {
        contents(champion)
            .into_iter()
            .take(FIRST_POCKET)
            .filter(|code| *code != 0)
            .map(move |code| WantedSwap::Use { member, code })
    };
    members.into_iter().flat_map(of_member).collect()
}

/// A party while it makes wanted swaps.
pub struct Swapping<'a> {
    pub game: &'a Game,
    pub party: Party,
    /// The party that the wanted swaps lead to. Nothing is taken from a member who is to keep it.
    pub wanted: &'a Party,
    pub swaps: Vec<Swap>,
    /// Whether a wanted swap was left out for lack of room.
    pub was_blocked: bool,
}

impl Swapping<'_> {
    /// Makes the swaps that one wanted swap takes: none if the party is already so, or if the pockets have no room.
    pub fn apply(&mut self, wanted_swap: WantedSwap) {
        match wanted_swap {
            WantedSwap::Trade(places) => {
                self.swaps.push(Swap::Trade { places, members: places.map(|place| self.party.places[place]) });
                self.party.places.swap(places[0], places[1]);
            }
            WantedSwap::Use { member, code } => {
                let has_its_arrows = !ARROW_KINDS.contains(&code) || self.gather_arrows(member, code).is_some();
                let uses_it = uses(&self.party.members[member].1, code) || self.take(member, code).is_some();
                self.was_blocked |= !has_its_arrows || !uses_it;
            }
        }
    }

    fn take(&mut self, member: usize, code: u8) -> Option<()> {
        let members = &self.party.members;
        let places = (0..members.len()).flat_map(|from| (0..SLOTS).map(move |number| (from, number)));
        let is_free = |&(from, number): &(usize, usize)| {
            let (giver, wanted) = (&members[from].1, &self.wanted.members[from].1);
            let is_kept = slot_in_use(giver, code) == Some(number) && uses(wanted, code);
            contents(giver)[number] == code && !is_kept && (from == member || !objects::COUNTED.contains(&code))
        };
        let (from, source) =
            places.filter(is_free).min_by_key(|(from, number)| (*number < FIRST_POCKET, *from != member))?;

        self.equip(member, from, source).or_else(|| {
            // What the member puts away needs one of the member's own pockets.
            let pocket = self.exchange(member, from, source)?;
            self.equip(member, member, pocket)
        })
    }

    /// Whether an object in this slot of a member would be used in place of one that the member is to keep using.
    fn would_disturb(&self, champion: &Champion, member: usize, number: usize, code: u8) -> bool {
        let mut after = *champion;
        *slot(&mut after, number) = code;
        let mut wanted = contents(&self.wanted.members[member].1).into_iter().take(FIRST_POCKET);
        wanted.any(|kept| uses(champion, kept) && !uses(&after, kept))
    }

    /// Hands a spare object from a member's pockets to a slot of another member, and takes what was there. Returns that
    /// pocket.
    fn exchange(&mut self, member: usize, other: usize, number: usize) -> Option<usize> {
        let (held, giver) = (contents(&self.party.members[member].1), &self.party.members[other].1);
        let is_spare = |pocket: &usize| {
            let code = held[*pocket];
            let is_needed = objects::COUNTED.contains(&code) || uses(&self.wanted.members[member].1, code);
            !is_needed && !self.would_disturb(giver, other, number, code)
        };
        let takes_anything = member != other && !(RIGHT + 1..FIRST_POCKET).contains(&number);
        let pocket = (FIRST_POCKET..SLOTS).rfind(is_spare).filter(|_| takes_anything)?;
        let members = &mut self.party.members;
        let gets = std::mem::replace(slot(&mut members[other].1, number), held[pocket]);
        *slot(&mut members[member].1, pocket) = gets;
        self.swaps.push(Swap::Exchange {
            member: members[member].0,
            gives: held[pocket],
            other: members[other].0,
            gets,
        });
        Some(pocket)
    }

    /// Moves the object in a member's slot to where a member uses it. Changes nothing if what it replaces has nowhere
    /// to go.
    fn equip(&mut self, member: usize, from: usize, source: usize) -> Option<()> {
        let mut members = self.party.members.clone();
        let code = contents(&members[from].1)[source];
        let target = slot_for(&members[member].1, code);
        *slot(&mut members[from].1, source) = 0;
        let replaced = std::mem::replace(slot(&mut members[member].1, target), code);
        let pockets =
            [member, from].into_iter().flat_map(|keeper| (FIRST_POCKET..SLOTS).map(move |number| (keeper, number)));
        let has_room = |&(keeper, number): &(usize, usize)| {
            let (id, mut champion) = members[keeper];
            let was_empty = std::mem::replace(slot(&mut champion, number), replaced) == 0;
            let is_refused = ARMOUR_SLOTS
                .iter()
                .any(|(worn, field)| *worn == number && self.game.refusal(id, &champion, field).is_some());
            // The count of coins, keys or arrows stays with its champion.
            was_empty
                && !is_refused
                && !self.would_disturb(&members[keeper].1, keeper, number, replaced)
                && (keeper == member || !objects::COUNTED.contains(&replaced))
        };
        let (keeper, number) = [(from, source)].into_iter().chain(pockets).find(has_room)?;
        *slot(&mut members[keeper].1, number) = replaced;
        let [member, from, keeper] = [member, from, keeper].map(|slot| members[slot].0);
        self.swaps.push(Swap::Take { member, code, from, replaced, keeper });
        self.party.members = members;
        Some(())
    }

    /// Brings a member's arrows up to its share, from members who have more than theirs.
    fn gather_arrows(&mut self, member: usize, code: u8) -> Option<()> {
        let (index, wanted) = (objects::count_index(code), &self.wanted.members);
        let share = |slot: usize| if uses(&wanted[slot].1, code) { wanted[slot].1.pockets.counts[index] } else { 0 };
        for from in (0..wanted.len()).filter(|from| *from != member) {
            let [has, spare] = [member, from].map(|slot| self.party.members[slot].1.pockets.counts[index]);
            let count = share(member).saturating_sub(has).min(spare.saturating_sub(share(from)));
            if count == 0 {
                continue;
            }
            if !self.party.members[member].1.pockets.holds(code) {
                let number = self.free_slot(member)?;
                *slot(&mut self.party.members[member].1, number) = code;
            }
            let members = &mut self.party.members;
            members[member].1.pockets.counts[index] += count;
            let pockets = &mut members[from].1.pockets;
            pockets.counts[index] -= count;
            if count == spare {
                pockets.slots_mut().filter(|slot| **slot == code).for_each(|slot| *slot = 0);
            }
            self.swaps.push(Swap::Arrows { member: members[member].0, code, from: members[from].0, count });
        }
        Some(())
    }

    /// An empty pocket or hand of a member, who may have to hand something to another member for it.
    fn free_slot(&mut self, member: usize) -> Option<usize> {
        let empty = |champion: &Champion| {
            (FIRST_POCKET..SLOTS).chain([RIGHT, LEFT]).find(|number| contents(champion)[*number] == 0)
        };
        empty(&self.party.members[member].1).or_else(|| {
            let mut members = self.party.members.iter().enumerate();
            let (other, number) = members.find_map(|(other, (_, champion))| Some((other, empty(champion)?)))?;
            self.exchange(member, other, number)
        })
    }
}

#[cfg(test)]
#[path = "../../../tests/unit/swaps.rs"]
mod tests;
