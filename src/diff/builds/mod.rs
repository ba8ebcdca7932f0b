//! What changed between two builds of the game, in which code and tables are at different addresses.
//!
//! Both files are cut into tokens, which leave addresses out, and are aligned as lines of text would be. Two aligned
//! instructions are the same only if their addresses point to places that are aligned too.

mod alignment;
mod differences;
mod known;
mod matching;
mod tokens;

use std::ops::Range;

use serde::Serialize;

use self::alignment::Alignment;
use self::known::{Known, known_parts};
use self::tokens::Build;
use crate::game::Game;

pub use self::known::PartKind;

/// How a second build differs from a first, apart from addresses.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BuildDiff {
    /// Every table and routine that wych knows in either build.
    pub parts: Vec<BuildPart>,
    /// Every range that differs, known or not, in file order.
    pub ranges: Vec<DifferingRange>,
}

/// A table or a routine in two builds.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BuildPart {
    /// The part's name.
    pub name: &'static str,
    /// Table or routine.
    pub kind: PartKind,
    /// How the two builds' versions compare.
    pub state: PartState,
    /// Where the part starts in each file, if that is known.
    pub offsets: [Option<usize>; 2],
    /// Where the part starts at run time.
    pub addresses: [Option<u32>; 2],
}

/// How two builds' versions of a table or a routine compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PartState {
    /// The same bytes at the same addresses.
    Identical,
    /// The same data or instructions. Only addresses and encodings differ.
    Moved,
    /// Other data or other instructions.
    Different,
    /// One of the builds lacks the part, or wych does not know where it is.
    Unpaired,
}

/// Bytes of the first file, and what the second has in their place. Either may be empty.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DifferingRange {
    /// The known tables and routines that the range lies in.
    pub parts: Vec<&'static str>,
    /// Where the range starts in each file.
    pub offsets: [usize; 2],
    /// Where the range starts at run time.
    pub addresses: [Option<u32>; 2],
    /// The range's length in each file.
    pub lengths: [usize; 2],
}

impl BuildDiff {
    /// Compares two executables.
    pub(crate) fn between(old: &Game, new: &Game) -> Self {
        let known = [old, new].map(known_parts);
        let builds = [Build::new(old, &known[0]), Build::new(new, &known[1])];
        let alignment = Alignment::of(&builds);
        let differing = alignment.differing_ranges();

        let is_new = |part: &&Known| known[0].iter().all(|other| other.name != part.name);
        let part = |Known { name, kind, .. }: &Known| {
            let versions = known.each_ref().map(|parts| parts.iter().find(|part| part.name == *name));
            let offsets = versions.map(|part| Some(part?.start));
            let state = match versions {
                [Some(first), Some(second)] => state_of([first, second], [old, new], &alignment, &differing),
                _ => PartState::Unpaired,
            };
            let addresses = [0, 1].map(|side| builds[side].game.layout().address(offsets[side]?));
            BuildPart { name, kind: *kind, state, offsets, addresses }
        };
        let parts = Vec::from_iter(known[0].iter().chain(known[1].iter().filter(is_new)).map(part));

        let range = |places: &[Range<usize>; 2]| {
            let is_in = |part: &&BuildPart| {
                (0..2).any(|side| known[side].iter().any(|known| known.name == part.name && known.meets(&places[side])))
            };
            DifferingRange {
                parts: parts
                    .iter()
                    .filter(|part| part.state != PartState::Moved)
                    .filter(is_in)
                    .map(|part| part.name)
                    .collect(),
                offsets: places.each_ref().map(|place| place.start),
                addresses: [0, 1].map(|side| builds[side].game.layout().address(places[side].start)),
                lengths: places.each_ref().map(ExactSizeIterator::len),
            }
        };
        Self { ranges: differing.iter().map(range).collect(), parts }
    }
}

fn state_of(
    versions: [&Known; 2],
    games: [&Game; 2],
    alignment: &Alignment<'_>,
    differing: &[[Range<usize>; 2]],
) -> PartState {
    let contents = [0, 1]
        .map(|side| Vec::from_iter(versions[side].places.iter().map(|place| &games[side].bytes()[place.clone()])));
    let addresses = [0, 1].map(|side| {
        Vec::from_iter(versions[side].places.iter().map(|place| games[side].layout().address(place.start)))
    });
    let is_alike = match versions[0].kind {
        PartKind::Table => contents[0] == contents[1],
        PartKind::Routine => {
            alignment.pairs(versions[0].start, versions[1].start)
                && !differing.iter().any(|places| (0..2).any(|side| versions[side].meets(&places[side])))
        }
    };
    match is_alike {
        false => PartState::Different,
        true if contents[0] == contents[1] && addresses[0] == addresses[1] => PartState::Identical,
        true => PartState::Moved,
    }
}
