//! What a route starts from and never changes: the towers, and what can be found in each cell.

use super::rules::Rules;
use super::start::Start;
use crate::game::objects::{COMMON_KEYS, count_index};
use crate::game::quest::Quest;
use crate::game::world::{CELL_BYTES, ENTROPY, Item, Position, SUMMONED, Tower};
use crate::game::{Game, Unavailable};
use crate::release::Resource;

/// Something in a tower that a party takes or meets once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Find {
    /// An item's slot. The objects in sockets are numbered after the items.
    Item(usize),
    Monster(usize),
    Champion(usize),
    /// An object in a socket that was empty, or no socket, at the start.
    Conjured(u8),
}

pub(super) struct Dungeon<'a> {
    pub game: &'a Game,
    pub quest: Quest<'a>,
    pub start: Start,
    pub towers: Vec<Contents<'a>>,
}

pub(super) struct Contents<'a> {
    pub tower: &'a Tower,
    /// The tower's items, and then the objects in its sockets.
    pub items: Vec<Item>,
    /// What is in each cell, by its number.
    finds: Vec<Vec<Find>>,
}

impl<'a> Dungeon<'a> {
    pub fn new(game: &'a Game, start: Start) -> Result<Self, Unavailable> {
        let world = game.world_holding(Resource::Towers)?;
        let quest = Quest::of(game)?;
        let towers = world.towers.iter().map(|tower| Contents::new(game, tower)).collect();
        Ok(Self { game, quest, start, towers })
    }

    pub fn rules(&self, tower: usize) -> Rules<'a> {
        Rules { quest: self.quest, tower, map: &self.towers[tower].tower.map }
    }

    /// The objects that a find gives, with their counts.
    pub fn objects_of(&self, tower: usize, find: Find) -> Vec<(u8, u8)> {
        let Contents { tower, items, .. } = &self.towers[tower];
        let edition = self.game.edition();
        match find {
            Find::Item(slot) => vec![(items[slot].code, items[slot].count)],
            Find::Conjured(code) => vec![(code, 1)],
            Find::Monster(slot) => Vec::from_iter(match tower.monsters[slot] {
                monster if monster.form == SUMMONED => None,
                monster if monster.form == ENTROPY && !edition.has_carried_objects() => {
                    Some((self.quest.entropy_drop(), 1))
                }
                monster => monster.carries(edition).map(|code| (code, 1)),
            }),
            Find::Champion(index) => {
                let pockets = self.game.champions()[index].pockets;
                let slots = [pockets.left, pockets.right].into_iter().chain(pockets.carried);
                let others = slots.filter(|code| ![0, COMMON_KEYS].contains(code)).map(|code| (code, 1));
                others.chain([(COMMON_KEYS, pockets.counts[count_index(COMMON_KEYS)])]).collect()
            }
        }
    }
}

impl<'a> Contents<'a> {
    fn new(game: &Game, tower: &'a Tower) -> Self {
        let items = Vec::from_iter(tower.items.iter().copied().chain(tower.socketed()));
        let index = |position: Position| tower.map.index(position);
        let of_items = items.iter().enumerate().map(|(slot, item)| (item.position, Find::Item(slot)));
        let monsters = tower.creatures().map(|(slot, monster)| (tower.standing_place(monster), Find::Monster(slot)));
        let here = game.world().champions.iter().filter(|champion| champion.tower == tower.number);
        let champions = here.map(|champion| (Some(champion.position), Find::Champion(champion.index)));
        let mut finds = vec![Vec::new(); tower.map.room()];
        for (position, find) in of_items.chain(monsters).chain(champions) {
            if let Some(in_cell) = position.and_then(index).and_then(|index| finds.get_mut(index / CELL_BYTES)) {
                in_cell.push(find);
            }
        }
        Self { tower, items, finds }
    }

    pub fn finds_at(&self, index: usize) -> &[Find] {
        self.finds.get(index / CELL_BYTES).map_or(&[], Vec::as_slice)
    }
}
