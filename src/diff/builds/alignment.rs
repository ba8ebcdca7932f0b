//! Aligns two builds' tokens, and finds the ranges that differ by more than their addresses.

use std::collections::BTreeMap;
use std::ops::Range;

use super::matching::{Stretch, stretches};
use super::tokens::{Build, Key, Token};
use crate::binary_patch::differing_runs;

/// Differences this close together in both files are given as one range.
const JOINING_GAP: usize = 4;
/// How far an entry of a jump table may be from the table's start, in bytes.
const LONGEST_JUMP_TABLE: usize = 256;
/// How many instructions may lie from the one that names a jump table to the one that names its base.
const NEAR: usize = 2;
/// How many instructions are tried as the one that names a jump table, starting with the nearest address.
const MOST_USERS: usize = 16;

pub struct Alignment<'a> {
    builds: &'a [Build<'a>; 2],
    /// Both files whole, in order.
    stretches: Vec<Stretch>,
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
            0 => !stretch.is_matched || steps[0] == steps[1] && is_level,
            // A label may stand before instructions that only one build has.
            1 => steps == [0, 0],
            _ => false,
        }
    }

    /// Whether two run-time addresses are the same place. Outside the file are the hardware, and memory after its end.
    fn pairs_addresses(&self, addresses: [u32; 2]) -> bool {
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

    /// Every range of the first file that differs, with what the second has in its place.
    pub fn differing_ranges(&self) -> Vec<[Range<usize>; 2]> {
        let mut code = Vec::new();
        let mut data = Vec::new();
        for Stretch { runs: [old, new], is_matched } in &self.stretches {
            let mut add = |runs: [Range<usize>; 2]| {
                let has_code =
                    (0..2).any(|side| self.builds[side].tokens[runs[side].clone()].iter().any(|token| token.is_code));
                let places = [0, 1].map(|side| self.builds[side].place_of(runs[side].clone()));
                join(if has_code { &mut code } else { &mut data }, places, 0);
            };
            if !is_matched {
                add([old.clone(), new.clone()]);
                continue;
            }
            for (old, new) in old.clone().zip(new.clone()) {
                if !self.are_alike([&self.builds[0].tokens[old], &self.builds[1].tokens[new]]) {
                    add([old..old + 1, new..new + 1]);
                }
            }
        }
        code.extend(realigned(&data).into_iter().flat_map(|places| self.differing_data(places)));
        code.sort_by_key(|[old, new]| (old.start, new.start));
        let mut ranges = Vec::new();
        code.into_iter().for_each(|places| join(&mut ranges, places, JOINING_GAP));
        ranges
    }

    /// Whether two tokens with the same key differ at most in their encoding, and in addresses that pair.
    fn are_alike(&self, tokens: [&Token; 2]) -> bool {
        let is_code = tokens.iter().any(|token| token.is_code);
        let [old, new] = [0, 1].map(|side| self.bytes(side, &tokens[side].place));
        if !is_code && old == new {
            return true;
        }
        // In what may be data, only an address or plainly another encoding excuses other bytes. Two one-word
        // instructions with the same meaning may differ by a single bit, which data would do too.
        let is_encoded_otherwise = matches!(tokens[0].key, Key::Instruction(_))
            && (old.len() != new.len() || old.len() > 2 && old[..2] != new[..2]);
        if !is_code && tokens[0].addresses() == [None; 3] && !is_encoded_otherwise {
            return false;
        }
        let mut addresses = tokens[0].addresses().into_iter().zip(tokens[1].addresses());
        let must_follow_its_targets = is_code && !tokens.iter().any(|token| token.is_literal);
        let is_stale =
            |(old, new): (&Option<u32>, Option<u32>)| *old == new && new.is_some_and(|both| self.has_moved(both));
        addresses.all(|(old, new)| old == new || old.zip(new).is_some_and(|both| self.pairs_addresses(both.into())))
            && !(must_follow_its_targets && tokens[0].targets.iter().zip(tokens[1].targets).any(is_stale))
    }

    /// Whether what the first build has at an address is known to be elsewhere in the second.
    fn has_moved(&self, address: u32) -> bool {
        let first = &self.builds[0];
        let Some(index) = first.game.layout().offset(address).map(|offset| first.token_at(offset)) else {
            return false;
        };
        let stretch = self.stretches.get(self.stretches.partition_point(|stretch| stretch.runs[0].end <= index));
        stretch.is_some_and(|stretch| stretch.is_matched) && !self.pairs_addresses([address; 2])
    }

    /// The bytes that differ in a range that may be data, leaving out the entries of jump tables that pair.
    fn differing_data(&self, [old, new]: [Range<usize>; 2]) -> Vec<[Range<usize>; 2]> {
        let (first, second) = (self.bytes(0, &old), self.bytes(1, &new));
        if first.len() != second.len() {
            let start = first.iter().zip(second).take_while(|(one, other)| one == other).count();
            let ends = first[start..].iter().rev().zip(second[start..].iter().rev());
            let end = ends.take_while(|(one, other)| one == other).count();
            return vec![[old, new].map(|place| place.start + start..place.end - end)];
        }
        let offsets = differing_runs(first, second).flatten().map(|index| [old.start + index, new.start + index]);
        let unexplained = offsets.filter(|offsets| !self.is_in_a_jump_table(*offsets));
        unexplained.map(|offsets| offsets.map(|offset| offset..offset + 1)).collect()
    }

    /// Whether these bytes of the two files are in words that give the distance to paired places.
    ///
    /// The game jumps through a table by loading a base address and the table's address, and adding an entry to the
    /// base. So the base is named just beside an instruction that names the table.
    fn is_in_a_jump_table(&self, offsets: [usize; 2]) -> bool {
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

    fn bytes(&self, side: usize, place: &Range<usize>) -> &[u8] {
        &self.builds[side].game.bytes()[place.clone()]
    }
}

/// Joins ranges of data that shift the files against each other and soon shift them back. Read as instructions, a table
/// may have been cut at different places in the two files.
fn realigned(mut ranges: &[[Range<usize>; 2]]) -> Vec<[Range<usize>; 2]> {
    const LONGEST_SHIFT: usize = 32;
    let mut joined = Vec::new();
    while let Some(first) = ranges.first() {
        let up_to = |last: &[Range<usize>; 2]| [0, 1].map(|side| first[side].start..last[side].end);
        let mut spans = ranges.iter().map(up_to).take_while(|[old, _]| old.end <= first[0].end + LONGEST_SHIFT);
        let last = spans.position(|[old, new]| old.len() == new.len()).unwrap_or(0);
        joined.push(up_to(&ranges[last]));
        ranges = &ranges[last + 1..];
    }
    joined
}

/// Adds a range, or extends the last one if that ends at most `gap` bytes before it in both files.
fn join(ranges: &mut Vec<[Range<usize>; 2]>, places: [Range<usize>; 2], gap: usize) {
    match ranges.last_mut() {
        _ if places.iter().all(Range::is_empty) => {}
        Some(last) if (0..2).all(|side| places[side].start <= last[side].end + gap) => {
            (0..2).for_each(|side| last[side].end = last[side].end.max(places[side].end));
        }
        _ => ranges.push(places),
    }
}
