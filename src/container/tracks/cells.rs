//! A track as MFM cells, in which a clock cell comes before each data bit.

use std::ops::Range;

/// The data bits among 32 cells.
pub const DATA_BITS: u32 = 0x5555_5555;

/// How a file stores a run of cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// One bit for each cell, from the highest bit of each byte down.
    Cells,
    /// One bit for each cell, from the lowest bit of each byte up.
    CellsLowBitFirst,
    /// One bit for each data bit, from the highest bit down. The clocks are left out.
    DataBits,
}

/// Consecutive cells that are consecutive in the file too.
struct StoredRun {
    cells: Range<usize>,
    /// The first cell's position in the file, in bits.
    first_bit: usize,
    storage: Storage,
}

/// Collects a track's cells, and notes where the file holds each.
#[derive(Default)]
pub struct Recorder {
    longs: Vec<u32>,
    /// The latest cells, of which the lowest `pending` are not yet in `longs`.
    latest: u64,
    pending: usize,
    runs: Vec<StoredRun>,
    weak: Vec<Range<usize>>,
}

impl Recorder {
    pub fn count(&self) -> usize {
        self.longs.len() * 32 + self.pending
    }

    /// Adds the lowest `count` bits of `cells`, at most 32, which have no place in the file.
    #[inline]
    pub fn push(&mut self, cells: u32, count: usize) {
        self.latest = self.latest << count | u64::from(cells);
        self.pending += count;
        if self.pending >= 32 {
            self.pending -= 32;
            self.longs.push((self.latest >> self.pending) as u32);
        }
    }

    /// Adds the cells that these bits of the file stand for.
    pub fn push_stored(&mut self, file: &[u8], bits: Range<usize>, storage: Storage) {
        let start = self.count();
        let mut bit = bits.start;
        while bit < bits.end {
            let count = (8 - bit % 8).min(bits.end - bit);
            let byte = if storage == Storage::CellsLowBitFirst { file[bit / 8].reverse_bits() } else { file[bit / 8] };
            let value = u32::from(byte << (bit % 8) >> (8 - count));
            if storage == Storage::DataBits {
                let data = (0..count).fold(0, |data, index| data | (value >> index & 1) << (2 * index));
                let before = (self.latest as u32 & 1) << (2 * count);
                self.push(with_clocks(before | data, false) & ((1 << (2 * count)) - 1), 2 * count);
            } else {
                self.push(value, count);
            }
            bit += count;
        }
        self.runs.push(StoredRun { cells: start..self.count(), first_bit: bits.start, storage });
    }

    /// Adds cells that hold zeros, and have no place in the file.
    pub fn push_gap(&mut self, count: usize) {
        for done in (0..count).step_by(32) {
            let piece = (count - done).min(32);
            self.push(!DATA_BITS >> (32 - piece), piece);
        }
    }

    /// Adds cells that read differently each time.
    pub fn push_weak(&mut self, count: usize) {
        self.weak.push(self.count()..self.count() + count);
        self.push_gap(count);
    }

    /// Ends a recording that has a start and an end, as a flux dump does.
    pub fn into_line(self) -> Cells {
        self.finish(0)
    }

    /// Ends a recording of one turn of the disk. A read may then run on for `overlap` cells past its end.
    pub fn into_loop(self, overlap: usize) -> Cells {
        let overlap = overlap.min(self.count() / 32 * 32);
        self.finish(overlap)
    }

    fn finish(mut self, overlap: usize) -> Cells {
        let count = self.count();
        for index in 0..overlap.div_ceil(32) {
            self.push(self.longs[index], 32);
        }
        // `long_at` reads two longs.
        self.push(0, 32);
        self.push(0, 32);
        Cells { longs: self.longs, count, readable: count + overlap, runs: self.runs, weak: self.weak }
    }
}

/// The cells of one track.
pub struct Cells {
    longs: Vec<u32>,
    count: usize,
    /// `count`, plus the cells that a loop repeats after its end.
    readable: usize,
    runs: Vec<StoredRun>,
    weak: Vec<Range<usize>>,
}

impl Cells {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether every cell before `end` can be read.
    pub fn reaches(&self, end: usize) -> bool {
        end <= self.readable
    }

    /// The 32 cells from `start`, with the first as the highest bit.
    pub fn long_at(&self, start: usize) -> u32 {
        (self.pair_at(start / 32) >> (32 - start % 32)) as u32
    }

    pub fn is_set(&self, cell: usize) -> bool {
        self.long_at(cell) >> 31 == 1
    }

    fn pair_at(&self, index: usize) -> u64 {
        u64::from(self.longs[index]) << 32 | u64::from(self.longs[index + 1])
    }

    /// Each cell at which these 32 cells start.
    pub fn find(&self, pattern: u32) -> Vec<usize> {
        let mut starts = Vec::new();
        for index in 0..self.count.div_ceil(32) {
            let pair = self.pair_at(index);
            // Bit by bit of the pattern, this rules out starts among all 32 at once.
            let mut candidates = u32::MAX;
            for place in 0..32 {
                let cells = (pair >> (32 - place)) as u32;
                candidates &= if pattern >> (31 - place) & 1 == 1 { cells } else { !cells };
            }
            while candidates != 0 {
                let shift = candidates.leading_zeros();
                starts.push(index * 32 + shift as usize);
                candidates &= !(1 << 31 >> shift);
            }
        }
        starts.retain(|start| *start < self.count);
        starts
    }

    pub fn has_weak_cells(&self, cells: Range<usize>) -> bool {
        let overlaps = |start: usize, end: usize| {
            self.weak.get(self.weak.partition_point(|weak| weak.end <= start)).is_some_and(|weak| weak.start < end)
        };
        overlaps(cells.start, cells.end) || overlaps(0, cells.end.saturating_sub(self.count))
    }

    /// Whether the clocks come from the file, and so can show damage.
    pub fn has_stored_clocks(&self) -> bool {
        self.runs.iter().all(|run| run.storage != Storage::DataBits)
    }

    /// Sets a cell in the file that it was read from. A cell that the file does not store is skipped.
    pub fn write(&self, file: &mut [u8], cell: usize, is_set: bool) {
        let cell = cell % self.count;
        let run = self.runs.get(self.runs.partition_point(|run| run.cells.end <= cell));
        let Some(run) = run.filter(|run| run.cells.contains(&cell)) else { return };
        let in_run = cell - run.cells.start;
        let bit = match run.storage {
            Storage::DataBits if in_run.is_multiple_of(2) => return,
            Storage::DataBits => run.first_bit + in_run / 2,
            Storage::Cells | Storage::CellsLowBitFirst => run.first_bit + in_run,
        };
        let mask = if run.storage == Storage::CellsLowBitFirst { 1 << (bit % 8) } else { 0x80 >> (bit % 8) };
        file[bit / 8] = if is_set { file[bit / 8] | mask } else { file[bit / 8] & !mask };
    }
}

/// Adds the clocks to the data bits of 32 cells. A clock is 1 only between two zeros.
pub fn with_clocks(data: u32, follows_a_one: bool) -> u32 {
    data | !(data << 1 | data >> 1 | u32::from(follows_a_one) << 31) & !DATA_BITS
}
