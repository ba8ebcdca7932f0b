//! A tower's object list: piles back to back. Each pile is a word `corner << 14 | index`, its number of entries minus
//! one, and then a code and a count for each entry.

use indexmap::IndexMap;

use super::bytes::word;
use super::{Map, Position};
use crate::release::{LIST_OFFSET, TOWER_BYTES};

/// A list's capacity in bytes. Original bug (docs/quirks.md#object-lists-overflow): the game never checks it.
pub(crate) const LIST_CAPACITY: usize = TOWER_BYTES - LIST_OFFSET - 2;
/// The longest list that leaves free space for 25 more piles. The fullest stock list has 831 bytes.
pub(crate) const LIST_SOFT_LIMIT: usize = LIST_CAPACITY - 128;
pub(crate) const CORNERS: [&str; 4] = ["north-west", "north-east", "south-west", "south-east"];

const PILE_HEAD_BYTES: usize = 3;
const ENTRY_BYTES: usize = 2;
const MOST_ENTRIES: usize = 256;
const INDEX_BITS: u32 = 14;

/// One entry of a pile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Item {
    /// The map index of the item's cell.
    pub index: usize,
    /// The item's cell, or `None` if no floor contains `index`.
    pub position: Option<Position>,
    pub corner: u8,
    pub code: u8,
    pub count: u8,
}

impl Item {
    /// The item at the same position of a resized map. If its cell is gone, it gets an odd index, which no cell has.
    pub fn on_resized(self, map: &Map) -> Self {
        let Some(position) = self.position else { return self };
        match map.index(position) {
            Some(index) => Self { index, ..self },
            None => Self { index: self.index | 1, position: None, ..self },
        }
    }

    /// The word that starts the item's pile.
    fn pile(&self) -> u16 {
        u16::from(self.corner) << INDEX_BITS | self.index as u16
    }
}

/// Reads a list from the start of `rest`. Like the game, reads past its capacity, but not past the next tower's map.
///
/// Also returns whether the list ends at the end of a pile.
pub fn read(rest: &[u8], stated_length: usize, map: &Map) -> (Vec<Item>, bool) {
    let mut list = &rest[..stated_length.min(LIST_CAPACITY + LIST_OFFSET).min(rest.len())];
    let mut items = Vec::new();
    while let Some((head, rest)) = list.split_first_chunk::<PILE_HEAD_BYTES>() {
        let Some((entries, rest)) = rest.split_at_checked(ENTRY_BYTES * (usize::from(head[2]) + 1)) else { break };
        let index = usize::from(word(head, 0)) % (1 << INDEX_BITS);
        let corner = (word(head, 0) >> INDEX_BITS) as u8;
        let position = map.position(index);
        let entries = entries.chunks(ENTRY_BYTES);
        items.extend(entries.map(|entry| Item { index, position, corner, code: entry[0], count: entry[1] }));
        list = rest;
    }
    (items, list.is_empty())
}

/// Groups items into piles by cell and corner, in order of first occurrence.
pub fn piles(items: &[Item]) -> IndexMap<u16, Vec<&Item>> {
    let mut piles: IndexMap<u16, Vec<&Item>> = IndexMap::new();
    for item in items {
        piles.entry(item.pile()).or_default().push(item);
    }
    piles
}

/// The indexes of `items`, in the order in which they would be written to a list.
pub(crate) fn in_pile_order(items: &[Item]) -> Vec<usize> {
    let piles = piles(items);
    let mut order = Vec::from_iter(0..items.len());
    order.sort_by_key(|index| piles.get_index_of(&items[*index].pile()));
    order
}

/// The size in bytes of a list of these items.
pub(crate) fn list_bytes(items: &[Item]) -> usize {
    PILE_HEAD_BYTES * piles(items).len() + ENTRY_BYTES * items.len()
}

/// Encodes the list. `None` if a pile has more entries than its count byte can hold.
pub fn pack(items: &[Item]) -> Option<Vec<u8>> {
    let mut list = Vec::new();
    for (head, entries) in piles(items) {
        if entries.len() > MOST_ENTRIES {
            return None;
        }
        list.extend(head.to_be_bytes());
        list.push((entries.len() - 1) as u8);
        list.extend(entries.iter().flat_map(|item| [item.code, item.count]));
    }
    Some(list)
}
