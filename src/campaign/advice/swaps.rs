//! The swaps that lead from a party's outfit and formation to another. They move objects, and never make or lose one.

use crate::campaign::finds::ARROW_KINDS;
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
pub enum Wish {
    /// Whoever stands in these two places trades them.
    Trade([usize; 2]),
    /// The member in a slot uses this object.
    Use { member: usize, code: u8 },
}

/// What a player does to grant a wish. Members are given by their ids.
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

/// Whether the champion fights with this object, or wears it.
fn uses(champion: &Champion, code: u8) -> bool {
    if objects::WEAPONS.contains(&code) {
        return champion.weapon_code() == Some(code);
    }
    let slots = if objects::is_armour(code) { RIGHT + 1..FIRST_POCKET } else { LEFT..RIGHT + 1 };
    contents(champion)[slots].contains(&code)
}

/// The slot in which a champion would use an object.
fn slot_for(champion: &Champion, code: u8) -> usize {
    let kinds = [objects::BODY_ARMOUR, objects::SHIELDS, objects::GLOVES];
    if let Some(kind) = kinds.iter().position(|kind| kind.contains(&code)) {
        return ARMOUR_SLOTS[kind].0;
    }
    let kind_of =
        |code: u8| [objects::WEAPONS.contains(&code), objects::BOWS.contains(&code), ARROW_KINDS.contains(&code)];
    let goes_with =
        |held: u8| !objects::WEAPONS.contains(&code) && (objects::BOWS.contains(&held) || ARROW_KINDS.contains(&held));
    // Best a hand with the same kind of object, then an empty one. The bow and the arrows must not replace each other.
    let cost = |hand: &usize| {
        let held = contents(champion)[*hand];
        (kind_of(held) != kind_of(code), held != 0, goes_with(held))
    };
    [LEFT, RIGHT].into_iter().min_by_key(cost).unwrap_or(LEFT)
}

/// The trades that put exactly these members in front.
pub fn trades(mut places: [u8; 4], front: &[u8]) -> Vec<Wish> {
    let mut wishes = Vec::new();
    for ahead in 0..FRONT_PLACES {
        let behind =
            |is_wanted: &dyn Fn(u8) -> bool| (FRONT_PLACES..places.len()).find(|place| is_wanted(places[*place]));
        let other =
            behind(&|id| front.contains(&id)).or_else(|| behind(&|id| id == NONE).filter(|_| places[ahead] != NONE));
        if let Some(other) = other.filter(|_| !front.contains(&places[ahead])) {
            places.swap(ahead, other);
            wishes.push(Wish::Trade([ahead, other]));
        }
    }
    wishes
}

/// What the members of `wanted` use, those in front first.
pub fn outfits(wanted: &Party) -> Vec<Wish> {
    let mut members = Vec::from_iter(wanted.members.iter().enumerate());
    members.sort_by_key(|(_, (id, _))| !wanted.is_in_front(*id));
    let of_member = |(member, (_, champion)): (usize, &(u8, Champion))| {
        contents(champion)
            .into_iter()
            .take(FIRST_POCKET)
            .filter(|code| *code != 0)
            .map(move |code| Wish::Use { member, code })
    };
    members.into_iter().flat_map(of_member).collect()
}

/// A party while it grants wishes.
pub struct Swapping<'a> {
    pub game: &'a Game,
    pub party: Party,
    /// The party that the wishes lead to. Nothing is taken from a member who is to keep it.
    pub wanted: &'a Party,
    pub swaps: Vec<Swap>,
}

impl Swapping<'_> {
    /// Makes the swaps for a wish. It makes none if the wish is granted already, or if the pockets have no room.
    pub fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Trade(places) => {
                self.swaps.push(Swap::Trade { places, members: places.map(|place| self.party.places[place]) });
                self.party.places.swap(places[0], places[1]);
            }
            Wish::Use { member, code } => {
                if ARROW_KINDS.contains(&code) {
                    self.gather_arrows(member, code);
                }
                if !uses(&self.party.members[member].1, code) {
                    self.take(member, code);
                }
            }
        }
    }

    fn take(&mut self, member: usize, code: u8) -> Option<()> {
        let members = &self.party.members;
        let places = (0..members.len()).flat_map(|from| (0..SLOTS).map(move |number| (from, number)));
        let is_free = |&(from, number): &(usize, usize)| {
            let (giver, wanted) = (&members[from].1, &self.wanted.members[from].1);
            let is_kept = number < FIRST_POCKET && uses(giver, code) && uses(wanted, code);
            contents(giver)[number] == code && !is_kept && (from == member || !objects::COUNTED.contains(&code))
        };
        let (from, source) =
            places.filter(is_free).min_by_key(|(from, number)| (*number < FIRST_POCKET, *from != member))?;

        let mut members = members.clone();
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
            was_empty && !is_refused && (keeper == member || !objects::COUNTED.contains(&replaced))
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
        let (index, members) = (objects::count_index(code), &mut self.party.members);
        let share = |member: usize| {
            Some(&self.wanted.members[member].1)
                .filter(|wanted| uses(wanted, code))
                .map_or(0, |wanted| wanted.pockets.counts[index])
        };
        for from in (0..members.len()).filter(|from| *from != member) {
            let [has, spare] = [member, from].map(|slot| members[slot].1.pockets.counts[index]);
            let count = share(member).saturating_sub(has).min(spare.saturating_sub(share(from)));
            if count == 0 {
                continue;
            }
            let pockets = &mut members[member].1.pockets;
            if !pockets.holds(code) {
                *pockets.slots_mut().filter(|slot| **slot == 0).last()? = code;
            }
            pockets.counts[index] += count;
            let pockets = &mut members[from].1.pockets;
            pockets.counts[index] -= count;
            if count == spare {
                pockets.slots_mut().filter(|slot| **slot == code).for_each(|slot| *slot = 0);
            }
            self.swaps.push(Swap::Arrows { member: members[member].0, code, from: members[from].0, count });
        }
        Some(())
    }
}
