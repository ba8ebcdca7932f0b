//! The layout of a WHDLoad save, which is a dump of memory starting at the champions' records.

use std::collections::BTreeMap;

use super::Resource::{self, *};
use super::{Edition, Layout, SAVE_BYTES};
use crate::container::SAVE_MARK;

/// The offset of a save's mark from the start of the party block.
const MARKER_OFFSET: usize = 0x5E;

fn offsets(edition: Edition) -> &'static [(Resource, usize)] {
    match edition {
        Edition::Retail => &[
            (Stats, 0),
            (Pockets, 0x200),
            (Party, 0x304),
            (Towers, 0x416),
            (LiveMonsters, 0x8052),
            (LiveTeams, 0x8864),
            (MonsterCounts, 0x8A4E),
            (Monsters, 0x8A5A),
        ],
        Edition::Extended => &[
            (Stats, 0),
            (Party, 0x404),
            (Towers, 0x516),
            (LiveMonsters, 0x595E),
            (LiveTeams, 0x6170),
            (MonsterCounts, 0x63DA),
            (Monsters, 0x63E2),
            (CarriedObjects, 0x6FE2),
        ],
        Edition::StDemo => &[(Stats, 0), (Pockets, 0x200)],
    }
}

/// The offset of the spell practice table from the champions' records, in a save and so also in memory. Each champion
/// has one byte per spell.
pub fn practice_offset(edition: Edition) -> usize {
    if edition.has_long_records() { 0x571E } else { 0x7E22 }
}

/// The edition whose marker `file` has, or `None` unless exactly one matches.
pub fn edition(file: &[u8]) -> Option<Edition> {
    let is_marked = |edition: &Edition| {
        let party = offsets(*edition).iter().find(|(resource, _)| *resource == Party);
        let rest = party.and_then(|(_, party)| file.get(party + MARKER_OFFSET..));
        rest.is_some_and(|rest| rest.starts_with(&SAVE_MARK))
    };
    let mut marked = [Edition::Retail, Edition::Extended].into_iter().filter(is_marked);
    match (marked.next(), marked.next()) {
        (Some(edition), None) => Some(edition),
        _ => None,
    }
}

/// The layout shared by all saves of an edition.
pub fn blank_layout(edition: Edition) -> Layout {
    layout(&[0; SAVE_BYTES], edition)
}

/// The layout of a save. `file` must be at least as long as a save.
pub fn layout(file: &[u8], edition: Edition) -> Layout {
    let place = |&(resource, offset): &(Resource, usize)| {
        let size = resource.measure(edition, &file[offset..]).expect("a save holds all its tables");
        (resource, offset..offset + size)
    };
    let tables = offsets(edition).iter().map(place).collect();
    let (symbols, harm, quest) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    Layout { edition, bias: None, section: 0..file.len(), tables, symbols, harm, quest }
}
