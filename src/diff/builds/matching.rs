//! Matches two long sequences, as a diff of text does.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, Interner, Token};

/// A run of this many items that occurs just once in each sequence is taken to be the same in both.
const ANCHOR_LENGTH: usize = 8;

/// Runs of two sequences that stand in place of each other, by their indexes.
pub struct Stretch {
    pub runs: [Range<usize>; 2],
    /// Whether the runs are equal, item for item.
    pub is_matched: bool,
}

/// Cuts two sequences into stretches, which are matched and unmatched by turns.
///
/// Pictures repeat a few values so often that a plain diff is slow and loses its way. So unique runs are matched first.
pub fn stretches<T: Eq + Hash>(sequences: [impl Iterator<Item = T>; 2]) -> Vec<Stretch> {
    let mut interner = Interner::new(0);
    let [old, new] = sequences.map(|items| Vec::from_iter(items.map(|item| interner.intern(item))));

    let mut unmatched: Vec<[Range<usize>; 2]> = Vec::new();
    let mut done = [0, 0];
    for anchor in anchors(&old, &new).into_iter().chain([[old.len(), new.len()]]) {
        let between = [&old[done[0]..anchor[0]], &new[done[1]..anchor[1]]];
        if between[0] != between[1] {
            unmatched.extend(
                hunks(between)
                    .map(|hunk| [0, 1].map(|side| done[side] + hunk[side].start..done[side] + hunk[side].end)),
            );
        }
        done = anchor.map(|index| index + 1);
    }

    let mut stretches = Vec::new();
    let mut done = [0, 0];
    for runs in unmatched.into_iter().chain([[old.len()..old.len(), new.len()..new.len()]]) {
        stretches.push(Stretch { runs: [0, 1].map(|side| done[side]..runs[side].start), is_matched: true });
        done = runs.each_ref().map(|run| run.end);
        stretches.push(Stretch { runs, is_matched: false });
    }
    stretches
}

fn hunks(pieces: [&[Token]; 2]) -> impl Iterator<Item = [Range<usize>; 2]> + use<> {
    // Numbering the tokens afresh keeps the work in proportion to the pieces.
    let mut interner = Interner::new(0);
    let [old, new] = pieces.map(|piece| Vec::from_iter(piece.iter().map(|token| interner.intern(token.0))));
    let mut diff = Diff::default();
    diff.compute_with(Algorithm::Myers, &old, &new, interner.num_tokens());
    let hunks = diff.hunks().map(|hunk| [hunk.before, hunk.after].map(|run| run.start as usize..run.end as usize));
    Vec::from_iter(hunks).into_iter()
}

/// The starts of as many unique runs as can be matched in order.
fn anchors(old: &[Token], new: &[Token]) -> Vec<[usize; 2]> {
    let (in_old, in_new) = (unique_runs(old), unique_runs(new));
    let pair = |(start, run): (usize, &[Token])| in_old[run].and(*in_new.get(run)?).map(|other| [start, other]);
    let pairs = Vec::from_iter(old.windows(ANCHOR_LENGTH).enumerate().filter_map(pair));

    // The longest ascending subsequence, by patience sorting.
    let mut tops: Vec<usize> = Vec::new();
    let mut earlier = Vec::new();
    for (index, [_, start]) in pairs.iter().enumerate() {
        let pile = tops.partition_point(|top| pairs[*top][1] < *start);
        earlier.push(pile.checked_sub(1).map(|pile| tops[pile]));
        match tops.get_mut(pile) {
            Some(top) => *top = index,
            None => tops.push(index),
        }
    }
    let chain = std::iter::successors(tops.last().copied(), |index| earlier[*index]);
    let mut anchors = Vec::from_iter(chain.map(|index| pairs[index]));
    anchors.reverse();
    anchors
}

/// Each run of a sequence, with its start if it occurs only once.
fn unique_runs(tokens: &[Token]) -> HashMap<&[Token], Option<usize>> {
    let mut runs = HashMap::new();
    for (start, run) in tokens.windows(ANCHOR_LENGTH).enumerate() {
        runs.entry(run).and_modify(|only| *only = None).or_insert(Some(start));
    }
    runs
}
