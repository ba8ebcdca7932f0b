//! Finds the ranges in which two aligned builds differ by more than their addresses.

use std::ops::Range;

use super::alignment::Alignment;
use super::matching::Stretch;
use super::tokens::{Key, Token};
use crate::binary_patch::differing_runs;

/// Differences this close together in both files are given as one range.
const JOINING_GAP: usize = 4;

impl Alignment<'_> {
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
