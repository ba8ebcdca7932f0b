//! A tower's object list: piles back to back, each a word `corner << 14 | index`, its number of entries less one, and
//! that many pairs of code and count.

use indexmap::IndexMap;

use super::bytes::word;
use super::{Map, Position};
use crate::release::{LIST_OFFSET, TOWER_BYTES};

/// Original bug (docs/quirks.md#object-lists-overflow): the game never holds a list against this.
pub(crate) const LIST_ROOM: usize = TOWER_BYTES - LIST_OFFSET - 2;
/// A list of this length has room for 25 more piles. The fullest stock list has 831 bytes.
pub(crate) const ROOMY_LIST: usize = LIST_ROOM - 128;
pub(crate) const CORNERS: [&str; 4] = ["north-west", "north-east", "south-west", "south-east"];

const PILE_HEAD_BYTES: usize = 3;
const ENTRY_BYTES: usize = 2;
const MOST_ENTRIES: usize = 256;
const INDEX_BITS: u32 = 14;

/// One entry of a pile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Item {
    /// Its cell's index in the map.
    pub index: usize,
    /// `None` if no floor has that index.
    pub position: Option<Position>,
    pub corner: u8,
    pub code: u8,
    pub count: u8,
}

impl Item {
    /// The word that starts the item's pile.
    fn pile(&self) -> u16 {
        u16::from(self.corner) << INDEX_BITS | self.index as u16
    }
}

/// Reads a list from the start of `rest`. A list is read past its room, as the game reads it, but not past the end of the next tower's map.
///
/// Also says whether it ends where a pile does.
pub fn read(rest: &[u8], stated_length: usize, map: &Map) -> (Vec<Item>, bool) {
    let mut list = &rest[..stated_length.min(LIST_ROOM + LIST_OFFSET).min(rest.len())];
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

/// The items of each cell and corner, in the order in which those first occur.
pub fn piles(items: &[Item]) -> IndexMap<u16, Vec<&Item>> {
    let mut piles: IndexMap<u16, Vec<&Item>> = IndexMap::new();
    for item in items {
        piles.entry(item.pile()).or_default().push(item);
    }
    piles
}

/// The indexes of these items, in the order in which a list that is written of them has them.
pub(crate) fn in_pile_order(items: &[Item]) -> Vec<usize> {
    let piles = piles(items);
    let mut order = Vec::from_iter(0..items.len());
    order.sort_by_key(|index| piles.get_index_of(&items[*index].pile()));
    order
}

/// How long the list of these items is.
pub(crate) fn list_bytes(items: &[Item]) -> usize {
    PILE_HEAD_BYTES * piles(items).len() + ENTRY_BYTES * items.len()
}

/// The list, or `None` if a pile has more entries than its byte can count.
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
