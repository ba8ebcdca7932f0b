//! The bytes that differ outside any field.

use std::collections::HashSet;
use std::ops::Range;

use super::changes::{Diff, Stretch};
use super::comparison::Comparison;
use crate::binary_patch::differing_runs;
use crate::game::Game;
use crate::release::Resource;
use crate::text::{hex, latin1};

/// Differences this close together are merged into one stretch.
const JOINING_GAP: usize = 16;

/// The shortest run of letters that counts as text. Shorter runs occur by chance in machine code.
const SHORTEST_TEXT: usize = 4;

/// The longest stretch whose bytes are shown.
const LONGEST_SHOWN: usize = 32;

impl Comparison<'_> {
    pub fn compare_other_bytes(&mut self) {
        let are_alike = self.are_alike();
        let Self { old, new, diff, explained, .. } = self;
        if diff.whole {
            diff.sum_up(differing_runs(old.bytes(), new.bytes()).flatten().filter(|at| !explained.contains(at)), new);
        } else {
            diff.compare_moved_tables(old, new, are_alike, explained);
        }
        for stretch in diff.other.iter_mut().filter(|stretch| stretch.length <= LONGEST_SHOWN) {
            stretch.quote(old, new);
        }
        if old.bytes().len() != new.bytes().len() {
            diff.notes.push(format!("the files have {} and {} bytes", old.bytes().len(), new.bytes().len()));
        }
    }
}

impl Diff {
    fn compare_moved_tables(&mut self, old: &Game, new: &Game, are_alike: bool, explained: &HashSet<usize>) {
        let is_comparable = |resource: Resource| {
            !resource.has_columns()
                && resource != Resource::ObjectTextAddress
                && (are_alike || !resource.is_world_state() && !resource.is_of_the_quest())
                && ![Resource::Start, Resource::EntropyDrop].contains(&resource)
        };
        for (resource, table) in new.layout().tables().filter(|(resource, _)| is_comparable(*resource)) {
            if let Some(earlier) = old.layout().table(resource) {
                let runs = differing_runs(&old.bytes()[earlier], &new.bytes()[table.clone()]);
                self.sum_up(runs.flatten().map(|at| table.start + at).filter(|at| !explained.contains(at)), new);
            }
        }
    }

    fn sum_up(&mut self, offsets: impl Iterator<Item = usize>, game: &Game) {
        let regions = Vec::from_iter(game.known_regions());
        for offset in offsets {
            let region = regions.iter().find(|(_, range)| range.contains(&offset)).map_or("other", |(name, _)| name);
            match self.other.last_mut() {
                Some(last)
                    if last.region == region
                        && (last.offset..last.offset + last.length + JOINING_GAP).contains(&offset) =>
                {
                    last.length = offset + 1 - last.offset;
                    last.differing += 1;
                }
                _ => {
                    let address = game.layout().address(offset);
                    self.other.push(Stretch { region, offset, address, length: 1, differing: 1, ..Stretch::default() });
                }
            }
        }
    }
}

impl Stretch {
    fn quote(&mut self, old: &Game, new: &Game) {
        // If the table has moved, compare with the same place within the old copy's table.
        let table = new.layout().tables().find(|(_, table)| table.contains(&self.offset));
        let moved =
            table.and_then(|(resource, table)| Some(old.layout().table(resource)?.start + self.offset - table.start));
        let sides = [(old.bytes(), moved.unwrap_or(self.offset)), (new.bytes(), self.offset)];
        let places = sides.map(|(file, start)| (file, start.min(file.len())..(start + self.length).min(file.len())));
        self.bytes = Some(places.clone().map(|(file, place)| hex(&file[place])));
        if places.iter().all(|(file, place)| is_text(file, place)) {
            self.text = Some(places.map(|(file, place)| latin1(&file[place])));
        }
    }
}

/// Whether these bytes are words, or part of a word.
fn is_text(file: &[u8], place: &Range<usize>) -> bool {
    let is_wordy = |byte: &&u8| byte.is_ascii_alphanumeric() || b" .,:;!?'-".contains(byte);
    let before = file[..place.start].iter().rev().take(SHORTEST_TEXT).take_while(is_wordy).count();
    let after = file[place.end..].iter().take(SHORTEST_TEXT).take_while(is_wordy).count();
    let is_printable = file[place.clone()].iter().all(|byte| (b' '..=b'~').contains(byte));
    is_printable && before + file[place.clone()].iter().filter(is_wordy).count() + after >= SHORTEST_TEXT
}
