//! What changed between two builds of the game.

use super::place::place;
use super::{Block, Document, Table};
use crate::diagnostic::{Term, Wording};
use crate::diff::{BuildDiff, BuildPart, DifferingRange, PartKind, PartState};
use crate::text::{list_with, plural};

/// More ranges than this outside the known parts are left to the JSON.
const MOST_RANGES: usize = 20;

const STATES: [(PartState, &str); 4] = [
    (PartState::Different, "different"),
    (PartState::Moved, "only moved"),
    (PartState::Identical, "identical"),
    (PartState::Unpaired, "known in only one"),
];

/// How many known parts are in each state, the different ones as a table, and the others by name.
///
/// Other ranges are listed only if the second build `has_other_layout`, since otherwise the comparison of bytes has them.
pub fn builds(diff: &BuildDiff, has_other_layout: bool, wording: Wording) -> Document {
    let in_state = |state| diff.parts.iter().filter(move |part| part.state == state);
    let counts = |kind, noun| {
        let count = |(state, words): (PartState, &str)| {
            let count = in_state(state).filter(|part| part.kind == kind).count();
            (count > 0).then(|| format!("{count} {words}"))
        };
        let all = diff.parts.iter().filter(|part| part.kind == kind).count();
        let counts = list_with("and", &Vec::from_iter(STATES.into_iter().filter_map(count)));
        (all > 0).then(|| format!("Of {}: {counts}.", plural(all, noun)))
    };
    let sentences = [counts(PartKind::Table, "known table"), counts(PartKind::Routine, "known routine")];
    let mut document = Document::from(Vec::from_iter(sentences.into_iter().flatten()).join("\n"));

    let row = |part: &BuildPart| {
        let [first, second] = [0, 1].map(|side| place(part.offsets[side].unwrap_or_default(), part.addresses[side]));
        let ranges = diff.ranges.iter().filter(|range| range.parts.contains(&part.name));
        [part.name.to_owned(), first, second, ranges.count().to_string()]
    };
    if in_state(PartState::Different).next().is_some() {
        let headings = ["different", "in the first", "in the second", "ranges"];
        document.add(Table::new(&headings, in_state(PartState::Different).map(row)));
    }
    for (state, words) in &STATES[1..] {
        let names = Vec::from_iter(in_state(*state).map(|part| part.name));
        if !names.is_empty() && names.len() < diff.parts.len() {
            document.add(Block::Prose(format!("{}{}: {}.", words[..1].to_uppercase(), &words[1..], names.join(", "))));
        }
    }

    if !has_other_layout {
        return document;
    }
    let elsewhere = Vec::from_iter(diff.ranges.iter().filter(|range| range.parts.is_empty()));
    if (1..=MOST_RANGES).contains(&elsewhere.len()) {
        let row = |range: &&DifferingRange| {
            let [first, second] = [0, 1].map(|side| place(range.offsets[side], range.addresses[side]));
            [first, range.lengths[0].to_string(), second, range.lengths[1].to_string()]
        };
        document
            .add(Table::new(&["elsewhere in the first", "bytes", "in the second", "bytes"], elsewhere.iter().map(row)));
    }
    let elsewhere = elsewhere.len();
    let [first, second] = [0, 1].map(|side| diff.ranges.iter().map(|range| range.lengths[side]).sum::<usize>());
    document.add(Block::Prose(match diff.ranges.len() {
        0 => "Apart from addresses, no byte differs.".to_owned(),
        count => format!(
            "Apart from addresses, the files differ in {}, {elsewhere} of them outside the known tables and routines: \
             {} of the first file, and {second} of the second. For each range, see {}.",
            plural(count, "range"),
            plural(first, "byte"),
            wording.term(&Term::Json),
        ),
    }));
    document
}
