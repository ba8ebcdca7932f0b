//! Finds and rewrites AmigaDOS sectors in a track's cells.
//!
//! After the sync, a sector has five fields: info, label, header checksum, data checksum and data. Each field is stored
//! as its odd bits and then its even bits.

use std::ops::Range;

use super::cells::{Cells, DATA_BITS, with_clocks};
use crate::container::geometry::BLOCK;

const SYNC: u32 = 0x4489_4489;
/// The first byte of the info field.
const AMIGA_FORMAT: u8 = 0xFF;

// The cells of each field, counted from the end of the sync.
const INFO: Range<usize> = 0..64;
const INFO_AND_LABEL: Range<usize> = 0..320;
const HEADER_CHECKSUM: Range<usize> = 320..384;
const DATA_CHECKSUM: Range<usize> = 384..448;
const DATA: Range<usize> = 448..8640;

/// How far past a loop's end a sector can reach: the sync, the fields, and the clock and data bit after them.
pub const REACH: usize = 32 + DATA.end + 2;

pub type Data = [u8; BLOCK];

/// One copy of a sector, whose header has the right checksum.
pub struct Sector<'a> {
    cells: &'a Cells,
    /// The first cell after the sync.
    start: usize,
    /// The track that the header names.
    pub track: u8,
    pub number: u8,
}

/// Every sector whose header is sound and whose data was recorded to the end.
pub fn sectors_in(cells: &Cells) -> impl Iterator<Item = Sector<'_>> {
    cells.find(SYNC).into_iter().filter_map(|sync| Sector::at(cells, sync + 32))
}

impl<'a> Sector<'a> {
    fn at(cells: &'a Cells, start: usize) -> Option<Self> {
        let unnumbered = cells.reaches(start + DATA.end).then_some(Self { cells, start, track: 0, number: 0 })?;
        let [format, track, number, _sectors_until_the_gap] = unnumbered.long(&INFO, 0).to_be_bytes();
        let is_sound = format == AMIGA_FORMAT && unnumbered.has_checksum(INFO_AND_LABEL, &HEADER_CHECKSUM);
        is_sound.then_some(Self { track, number, ..unnumbered })
    }

    /// The sector's data, if that has the right checksum.
    pub fn data(&self) -> Option<Data> {
        if self.cells.has_weak_cells(self.start..self.start + DATA.end) || !self.has_checksum(DATA, &DATA_CHECKSUM) {
            return None;
        }
        let mut data = [0; BLOCK];
        for (index, long) in data.as_chunks_mut().0.iter_mut().enumerate() {
            *long = self.long(&DATA, index).to_be_bytes();
        }
        Some(data)
    }

    /// Whether the clocks inside the data fit the data bits.
    ///
    /// An Amiga ignores clocks. But the checksum is only 16 parity bits, so it misses two wrong bits in one column, and
    /// the clocks show most such damage. The first clock of each half is left out, as a writer may encode them apart.
    pub fn has_right_clocks(&self) -> bool {
        DATA.step_by(32).all(|place| {
            let cells = self.cells.long_at(self.start + place);
            let wrong = cells ^ with_clocks(cells & DATA_BITS, self.cells.is_set(self.start + place - 1));
            let starts_a_half = (place - DATA.start).is_multiple_of(DATA.len() / 2);
            wrong << u32::from(starts_a_half) == 0
        })
    }

    /// Stores new data and its checksum in the file that the cells were read from.
    pub fn rewrite(&self, file: &mut [u8], data: &Data) {
        let longs = data.as_chunks().0.iter().map(|long| u32::from_be_bytes(*long));
        let halves =
            || longs.clone().map(|long| long >> 1 & DATA_BITS).chain(longs.clone().map(|long| long & DATA_BITS));
        let checksum = halves().fold(0, |parity, bits| parity ^ bits);

        let mut cell = self.start + DATA_CHECKSUM.start;
        let mut last_bit = self.cells.is_set(cell - 1);
        for bits in [0, checksum].into_iter().chain(halves()) {
            let cells = with_clocks(bits, last_bit);
            for index in 0..32 {
                self.cells.write(file, cell + index, cells >> (31 - index) & 1 == 1);
            }
            cell += 32;
            last_bit = bits & 1 == 1;
        }
        // The clock after the sector depends on the sector's last bit.
        if last_bit != self.cells.is_set(cell - 1) && self.cells.reaches(cell + 2) {
            self.cells.write(file, cell, !last_bit && !self.cells.is_set(cell + 1));
        }
    }

    /// The long at `index` in a field.
    fn long(&self, field: &Range<usize>, index: usize) -> u32 {
        let odd = self.start + field.start + 32 * index;
        (self.cells.long_at(odd) & DATA_BITS) << 1 | self.cells.long_at(odd + field.len() / 2) & DATA_BITS
    }

    fn has_checksum(&self, covered: Range<usize>, checksum: &Range<usize>) -> bool {
        let parity = covered.step_by(32).fold(0, |parity, place| parity ^ self.cells.long_at(self.start + place));
        parity & DATA_BITS == self.long(checksum, 0)
    }
}
