//! One row of the release table, and how a file is compared with it.

use std::ops::Range;

use super::harm::HarmRow;
use super::{Edition, Layout, PatchSpace, Resource, Symbol, quest};

const LANDMARK_BYTES: usize = 32;

/// A known build.
#[derive(Debug, PartialEq, Eq)]
pub struct Release {
    /// The release's short name, such as `sps439`.
    pub id: &'static str,
    /// The release's full name.
    pub title: &'static str,
    /// The release's record layout and rule set.
    pub edition: Edition,
    /// The stock file's SHA-256.
    pub sha256: &'static str,
    /// The stock file's CRC-32, which a BPS patch uses to identify its source.
    pub crc32: u32,
    pub(super) section_bytes: usize,
    /// The run-time address minus the file offset.
    pub(super) bias: u32,
    /// Offsets and checksums of short ranges outside the tables, used to recognise an edited copy.
    pub(super) landmarks: &'static [(usize, u32)],
    pub(super) tables: &'static [StockTable],
    pub(super) symbols: &'static [(Symbol, u32)],
    /// The address ranges of the combat routines, as start and exclusive end.
    pub(super) code: &'static [(u32, u32)],
    pub(super) code_crc32: u32,
    /// Where the code for turns, wounds, arrows, spells and levels is, or `None` if that is not known.
    pub(super) harm: Option<&'static HarmRow>,
    /// The release's column in the table of the quest's routines, or `None` if they are not known.
    pub(super) quest_column: Option<usize>,
    /// Where new rules can be installed, or `None` if no such place is known.
    pub(crate) patch_space: Option<&'static PatchSpace>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StockTable {
    resource: Resource,
    offset: usize,
    size: usize,
    crc32: u32,
}

pub(super) const fn table(resource: Resource, offset: usize, size: usize, crc32: u32) -> StockTable {
    StockTable { resource, offset, size, crc32 }
}

impl StockTable {
    fn place(&self) -> Range<usize> {
        self.offset..self.offset + self.size
    }
}

impl Release {
    /// The file offsets of the release's combat routines.
    pub fn combat_code(&self) -> impl Iterator<Item = Range<usize>> {
        self.code.iter().map(|(start, end)| (start - self.bias) as usize..(end - self.bias) as usize)
    }

    /// The layout of the stock file.
    pub(crate) fn stock_layout(&self) -> Layout {
        self.layout(0..usize::MAX).expect("every table fits")
    }

    /// The CRC-32 of a table in the stock file.
    pub(crate) fn stock_crc32(&self, resource: Resource) -> Option<u32> {
        self.tables.iter().find(|table| table.resource == resource).map(|table| table.crc32)
    }

    /// The number of landmarks that match in `file`, or `None` unless most match and the section's size is right.
    pub(super) fn likeness(&self, file: &[u8], section: &Range<usize>) -> Option<usize> {
        let stands = |(offset, crc): &&(usize, u32)| {
            file.get(*offset..offset + LANDMARK_BYTES).is_some_and(|bytes| crc32fast::hash(bytes) == *crc)
        };
        let standing = self.landmarks.iter().filter(stands).count();
        (section.len() == self.section_bytes && standing * 2 > self.landmarks.len()).then_some(standing)
    }

    /// The release's layout, if its records and combat tables fit in `section`. Towers and pictures that do not fit are
    /// left out.
    pub(super) fn layout(&self, section: Range<usize>) -> Option<Layout> {
        let (fitting, others): (Vec<&StockTable>, Vec<_>) =
            self.tables.iter().partition(|table| table.place().end <= section.end);
        others.iter().all(|table| table.resource.is_scenery()).then(|| Layout {
            edition: self.edition,
            bias: Some(self.bias),
            section,
            tables: fitting.iter().map(|table| (table.resource, table.place())).collect(),
            symbols: self.symbols.iter().copied().collect(),
            harm: self.harm.iter().flat_map(|harm| harm.symbols()).collect(),
            quest: quest::addresses(self.quest_column),
        })
    }

    pub(super) fn changed_tables(&self, file: &[u8]) -> Vec<Resource> {
        let is_changed =
            |table: &&StockTable| file.get(table.place()).is_some_and(|bytes| crc32fast::hash(bytes) != table.crc32);
        self.tables.iter().filter(is_changed).map(|table| table.resource).collect()
    }

    /// Whether the routines for turns, wounds, arrows, spells and levels are unmodified. True if none are known.
    pub(crate) fn has_stock_harm_code(&self, file: &[u8]) -> bool {
        self.harm.is_none_or(|harm| harm.has_stock_code(file, self.bias))
    }

    pub(crate) fn has_stock_code(&self, file: &[u8]) -> bool {
        let mut crc = crc32fast::Hasher::new();
        for range in self.combat_code() {
            crc.update(file.get(range).unwrap_or_default());
        }
        crc.finalize() == self.code_crc32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::{DEMO, RELEASES};

    #[test]
    fn the_demo_row_holds_the_demo_checksums() {
        let row = Release::named("demo").unwrap();
        for table in row.tables {
            let measured = table.resource.measure(row.edition, &DEMO[table.offset..]).unwrap();
            // The demo has free space after its word list.
            let size = if table.resource == Resource::OtherWords { measured.max(table.size) } else { measured };
            let crc = crc32fast::hash(&DEMO[table.offset..][..size]);
            assert_eq!((table.size, table.crc32), (size, crc), "{:?}: {size}, {crc:#X}", table.resource);
        }
        let code: Vec<u8> = row.combat_code().flat_map(|range| DEMO[range].to_vec()).collect();
        assert_eq!(row.code_crc32, crc32fast::hash(&code), "code_crc32: {:#X}", crc32fast::hash(&code));
        let harm_crc32 = row.harm.unwrap().measure_code(DEMO, row.bias);
        assert!(row.has_stock_harm_code(DEMO), "the code_crc32 of the rest of combat: {harm_crc32:#X}");
        assert_eq!(row.crc32, crc32fast::hash(DEMO), "crc32: {:#X}", crc32fast::hash(DEMO));
    }

    #[test]
    fn no_landmark_lies_in_a_table_or_in_combat_code() {
        for release in RELEASES {
            let editable = release.tables.iter().map(|table| table.place()).chain(release.combat_code());
            for range in editable {
                let overlaps =
                    |(offset, _): &(usize, u32)| range.start < offset + LANDMARK_BYTES && *offset < range.end;
                assert!(!release.landmarks.iter().any(overlaps), "{} at {range:x?}", release.id);
            }
        }
    }
}
