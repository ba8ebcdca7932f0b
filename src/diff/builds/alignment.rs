//! Aligns two builds' tokens, and says which of their places correspond.

use std::collections::BTreeMap;

use super::matching::{Stretch, stretches};
use super::tokens::{Build, Key};

/// How far an entry of a jump table may be from the table's start, in bytes.
const LONGEST_JUMP_TABLE: usize = 256;
/// How many instructions may lie from the one that names a jump table to the one that names its base.
const NEAR: usize = 2;
/// How many instructions are tried as the one that names a jump table, starting with the nearest address.
const MOST_USERS: usize = 16;

pub struct Alignment<'a> {
    pub builds: &'a [Build<'a>; 2],
    /// Both files whole, in order.
    pub stretches: Vec<Stretch>,
    /// For each address of the first file, the matched instructions that name it, by their indexes.
    users: BTreeMap<u32, Vec<[usize; 2]>>,
}

impl<'a> Alignment<'a> {
    pub fn of(builds: &'a [Build<'a>; 2]) -> Self {
        let stretches = stretches(builds.each_ref().map(|build| build.tokens.iter().map(|token| token.key)));
        let mut users: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for Stretch { runs: [old, new], .. } in stretches.iter().filter(|stretch| stretch.is_matched) {
            for (old, new) in old.clone().zip(new.clone()) {
                let token = &builds[0].tokens[old];
                for target in token.targets.into_iter().flatten() {
                    users.entry(target).or_default().push([old, new]);
                }
            }
        }
        Self { builds, stretches, users }
    }

    /// Whether an offset of the first file and one of the second are the same place.
    pub fn pairs(&self, old: usize, new: usize) -> bool {
        let [first, second] = self.builds;
        let indexes = [first.token_at(old), second.token_at(new)];
        let (Some(one), Some(other)) = (first.tokens.get(indexes[0]), second.tokens.get(indexes[1])) else {
            return false;
        };
        let is_level = old - one.place.start == new - other.place.start;
        if matches!(one.key, Key::Table(_)) || matches!(other.key, Key::Table(_)) {
            return one.key == other.key && is_level;
        }
        let stretch_of =
            |side: usize| self.stretches.partition_point(|stretch| stretch.runs[side].end <= indexes[side]);
        let [number, other_number] = [0, 1].map(stretch_of);
        let [stretch, other_stretch] = [number, other_number].map(|number| &self.stretches[number]);
        let steps = [indexes[0] - stretch.runs[0].start, indexes[1] - other_stretch.runs[1].start];
        match number.abs_diff(other_number) {
            0 if stretch.is_matched => steps[0] == steps[1] && is_level,
            // Data may have been cut into other tokens, so go by the bytes from either end.
            0 => {
                let [one, other] = [0, 1].map(|side| self.builds[side].place_of(stretch.runs[side].clone()));
                old - one.start == new - other.start || one.end - old == other.end - new
            }
            // A label may stand before instructions that only one build has.
            1 => steps == [0, 0],
            _ => false,
        }
    }

    /// Whether two run-time addresses are the same place. Outside the file are the hardware, and memory after its end.
    pub fn pairs_addresses(&self, addresses: [u32; 2]) -> bool {
        let games = self.builds.each_ref().map(|build| build.game);
        match [0, 1].map(|side| games[side].layout().offset(addresses[side])) {
            [Some(old), Some(new)] => self.pairs(old, new),
            [None, None] => {
                let past_the_end = |side: usize| addresses[side].checked_sub(games[side].layout().end()?);
                past_the_end(0).is_some() && past_the_end(0) == past_the_end(1)
            }
            _ => false,
        }
    }

    /// Whether what the first build has at an address is known to be elsewhere in the second.
    pub fn has_moved(&self, address: u32) -> bool {
        let first = &self.builds[0];
        let Some(index) = first.game.layout().offset(address).map(|offset| first.token_at(offset)) else {
            return false;
        };
        let stretch = self.stretches.get(self.stretches.partition_point(|stretch| stretch.runs[0].end <= index));
        stretch.is_some_and(|stretch| stretch.is_matched) && !self.pairs_addresses([address; 2])
    }

    /// Whether these bytes of the two files are in words that give the distance to paired places.
    ///
    /// The game jumps through a table by loading a base address and the table's address, and adding an entry to the
    /// base. So the base is named just beside an instruction that names the table.
    pub fn is_in_a_jump_table(&self, offsets: [usize; 2]) -> bool {
        let [first, second] = self.builds;
        let start = first.game.layout().address(offsets[0].saturating_sub(LONGEST_JUMP_TABLE));
        let (Some(start), Some(end)) = (start, first.game.layout().address(offsets[0])) else { return false };
        let words = [0, 1].map(|side| self.builds[side].game.bytes()[offsets[side] & !1..].first_chunk().copied());
        let [Some(old), Some(new)] = words.map(|word| word.map(i16::from_be_bytes)) else { return false };
        if start > end || matches!(first.tokens[first.token_at(offsets[0])].key, Key::Table(_)) {
            return false;
        }
        let users = self.users.range(start..=end).rev().flat_map(|(_, users)| users);
        let mut neighbours = users.take(MOST_USERS).flat_map(|&[one, other]| {
            let near = |index: usize| index.saturating_sub(NEAR)..=index + NEAR;
            near(one).zip(near(other)).filter_map(|(one, other)| first.tokens.get(one).zip(second.tokens.get(other)))
        });
        neighbours.any(|(one, other)| {
            let mut bases =
                one.addresses().into_iter().zip(other.addresses()).filter_map(|(one, other)| one.zip(other));
            bases.any(|(one, other)| {
                self.pairs_addresses([one.wrapping_add_signed(old.into()), other.wrapping_add_signed(new.into())])
            })
        })
    }
}
