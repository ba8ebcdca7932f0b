//! The exported raw bytes: whatever still differs after the named edits.

use std::ops::Range;

use crate::binary_patch::{MadeFor, differing_runs};
use crate::diff::{WORD_TABLES, are_alike};
use crate::extract::export::{BLOCK, BYTES, MADE_FOR, SAME_BYTE, UNUSED, WAS, entry, line};
use crate::game::Game;
use crate::release::{Block, Resource};

/// Differences this close together share an entry.
const JOINING_GAP: usize = 16;
/// How many unchanged bytes `was` gives on each side in a list. Another mod may shift a list, and a lone byte could
/// then match by chance.
const CONTEXT: usize = 4;
const BYTES_IN_A_LINE: usize = 32;

/// The parts of two copies that correspond byte for byte.
pub struct Comparable {
    ranges: Vec<Corresponding>,
    /// Whether the ranges cover the whole of the shorter file.
    is_whole: bool,
    made_for: &'static str,
}

struct Corresponding {
    /// The block's name and its start in the first copy; `None` for bytes outside every block.
    block: Option<(String, usize)>,
    /// The offsets in the first copy, and the start in the second.
    old: Range<usize>,
    new_start: usize,
    is_a_list: bool,
    /// Whether the bytes lie after the end of the second copy's list.
    is_unused: bool,
}

impl Comparable {
    /// With `is_whole`, every offset means the same in both copies. Otherwise only blocks of one name and size do.
    pub fn of(old: &Game, new: &Game, is_whole: bool) -> Self {
        let (layout, others) = (old.layout(), new.layout().blocks());
        let shared_length = old.bytes().len().min(new.bytes().len());
        let corresponding = |block: Block| {
            let [place] = <[_; 1]>::try_from(block.ranges).ok()?;
            let is_twin = |other: &&Block| other.name == block.name && other.ranges[0].len() == place.len();
            let new_start = if is_whole { place.start } else { others.iter().find(is_twin)?.ranges[0].start };
            let (resource, _) = layout.tables().find(|(_, table)| table.contains(&place.start))?;
            let is_fixed = block.name.ends_with(".map") || resource == Resource::Party;
            let is_a_list = resource.is_world_state() && !is_fixed || WORD_TABLES.contains(&resource);
            (new_start + place.len() <= new.bytes().len()).then_some(Corresponding {
                block: Some((block.name, place.start)),
                old: place,
                new_start,
                is_a_list,
                is_unused: false,
            })
        };
        let mut blocks =
            Vec::from_iter(layout.blocks().into_iter().filter(|_| are_alike(old, new)).filter_map(corresponding));
        blocks.sort_by_key(|block| block.old.start);

        let outside = |old: Range<usize>| {
            (is_whole && !old.is_empty()).then_some(Corresponding {
                block: None,
                new_start: old.start,
                old,
                is_a_list: false,
                is_unused: false,
            })
        };
        let unused = new.unused_ranges();
        let (mut ranges, mut done) = (Vec::new(), 0);
        for block in blocks {
            // In a build that is read by signature, one table can run into the next.
            if block.old.start >= done {
                ranges.extend(outside(done..block.old.start));
                done = block.old.end;
                ranges.extend(block.split_where_unused(&unused));
            }
        }
        ranges.extend(outside(done..shared_length));
        Self { ranges, is_whole, made_for: MadeFor::of(old).id() }
    }

    /// How many bytes differ, of those that the game reads.
    pub fn count_differing(&self, result: &Game, new: &Game) -> usize {
        let count = |[old, new]: [&[u8]; 2]| {
            if old == new { 0 } else { old.iter().zip(new).filter(|(old, new)| old != new).count() }
        };
        self.ranges.iter().filter(|range| !range.is_unused).map(|range| count(range.sides(result, new))).sum()
    }

    /// The entries that turn `result`, the first copy after the named edits, into the second copy.
    pub fn entries(&self, result: &Game, new: &Game) -> String {
        let mut text = String::new();
        for range in &self.ranges {
            let [was, now] = range.sides(result, new);
            let (key, start) = match &range.block {
                Some((name, start)) => (line(BLOCK, name.as_str()), range.old.start - start),
                None => (line(MADE_FOR, self.made_for), range.old.start),
            };
            let context = if range.is_a_list && !range.is_unused { CONTEXT } else { 0 };
            for run in joined(differing_runs(was, now)) {
                let wide = run.start.saturating_sub(context)..(run.end + context).min(was.len());
                let shown = |bytes: &[u8], has_context: bool| {
                    let is_shown = |at: &usize| was[*at] != now[*at] || has_context && !run.contains(at);
                    Vec::from_iter(wide.clone().map(|at| is_shown(&at).then(|| bytes[at])))
                };
                text += &raw_entry(key.clone(), start + wide.start, &shown(was, true), &shown(now, false));
                text.extend(range.is_unused.then(|| line(UNUSED, true) + "\n"));
            }
        }
        let end = result.bytes().len().min(new.bytes().len());
        let [was, now] = [result, new].map(|game| Vec::from_iter(game.bytes()[end..].iter().copied().map(Some)));
        if self.is_whole && was != now {
            text += &raw_entry(line(MADE_FOR, self.made_for), end, &was, &now);
        }
        text
    }
}

impl Corresponding {
    /// Splits a list's block where the second copy's list ends. `unused` has that copy's offsets.
    fn split_where_unused(self, unused: &[Range<usize>]) -> Vec<Self> {
        let own = self.new_start..self.new_start + self.old.len();
        let Some(tail) = unused.iter().find(|range| range.end == own.end && own.contains(&range.start)) else {
            return vec![self];
        };
        let middle = self.old.start + (tail.start - own.start);
        let used = Self { old: self.old.start..middle, block: self.block.clone(), ..self };
        vec![used, Self { old: middle..self.old.end, new_start: tail.start, is_unused: true, ..self }]
    }

    fn sides<'a>(&self, old: &'a Game, new: &'a Game) -> [&'a [u8]; 2] {
        [&old.bytes()[self.old.clone()], &new.bytes()[self.new_start..][..self.old.len()]]
    }
}

fn joined(runs: impl Iterator<Item = Range<usize>>) -> Vec<Range<usize>> {
    let mut joined: Vec<Range<usize>> = Vec::new();
    for run in runs {
        match joined.last_mut() {
            Some(last) if run.start < last.end + JOINING_GAP => last.end = run.end,
            _ => joined.push(run),
        }
    }
    joined
}

fn raw_entry(place: String, offset: usize, was: &[Option<u8>], now: &[Option<u8>]) -> String {
    let value = |key: &str, bytes: &[Option<u8>]| {
        let digits = |byte: &Option<u8>| byte.map_or(SAME_BYTE.to_owned(), |byte| format!("{byte:02X}"));
        let lines =
            Vec::from_iter(bytes.chunks(BYTES_IN_A_LINE).map(|row| Vec::from_iter(row.iter().map(digits)).join(" ")));
        if lines.len() > 1 {
            format!("{key} = \"\"\"\n{}\n\"\"\"", lines.join("\n"))
        } else {
            line(key, lines.concat())
        }
    };
    entry(BYTES, [place, format!("offset = {offset:#X}"), value(WAS, was), value("now", now)])
}
