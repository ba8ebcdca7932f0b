//! Turns the times between a track's flux changes into cells, following the disk's speed as a drive does.

use std::ops::RangeInclusive;

use super::cells::{Cells, Recorder};

const CELLS_IN_A_REVOLUTION: f64 = 100_500.0;
const USUAL_CELL_SECONDS: f64 = 2e-6;
/// A revolution takes 0.2 s, or a sixth of a second in a 360 rpm drive. Any other time is no guide to the cell's.
const REVOLUTION_SECONDS: RangeInclusive<f64> = 0.14..=0.26;
/// How far the cell's length may move from its first estimate, in percent.
const MOST_DRIFT: i64 = 15;
/// No sector has more than four cells between two ones, so a longer silence need not be kept whole.
const LONGEST_INTERVAL: i64 = 16;

/// Times are in ticks, with this many bits after the point.
const FRACTION_BITS: u32 = 16;
const fn fraction(percent: i64) -> i64 {
    (percent << FRACTION_BITS) / 100
}
/// The share of a flux change's timing error that is passed on to the next interval.
const CARRIED: i64 = fraction(40);
/// The share of the error that corrects the cell's length, by the number of cells in the interval.
const CORRECTION: [i64; 5] = [0, fraction(5), fraction(5) / 2, fraction(5) / 3, fraction(5) / 4];

/// A phase-locked loop.
pub struct FluxClock {
    cell: i64,
    limits: (i64, i64),
    carry: i64,
    recorder: Recorder,
}

impl FluxClock {
    pub fn new(ticks_a_second: f64, ticks_a_revolution: Option<u64>) -> Self {
        let revolution = ticks_a_revolution.map(|ticks| ticks as f64 / ticks_a_second);
        let cell_seconds = revolution
            .filter(|seconds| REVOLUTION_SECONDS.contains(seconds))
            .map_or(USUAL_CELL_SECONDS, |seconds| seconds / CELLS_IN_A_REVOLUTION);
        let cell = (cell_seconds * ticks_a_second * f64::from(1 << FRACTION_BITS)) as i64;
        let drift = cell * MOST_DRIFT / 100;
        Self { cell, limits: (cell - drift, cell + drift), carry: 0, recorder: Recorder::default() }
    }

    /// Takes the ticks from each flux change to the next.
    pub fn feed(&mut self, intervals: impl Iterator<Item = u32>) {
        let Self { mut cell, mut carry, limits: (shortest, longest), .. } = *self;
        for ticks in intervals {
            let time = (i64::from(ticks) << FRACTION_BITS) + carry;
            let doubled = 2 * time;
            // Nearly every interval has two to four cells, which two comparisons tell apart faster than a division.
            let cells = if (3 * cell..9 * cell).contains(&doubled) {
                2 + i64::from(doubled >= 5 * cell) + i64::from(doubled >= 7 * cell)
            } else {
                (doubled + cell) / (2 * cell)
            };
            if cells <= 0 {
                carry = time;
                continue;
            }
            let error = time - cells * cell;
            carry = (error * CARRIED) >> FRACTION_BITS;
            if let Some(share) = CORRECTION.get(cells as usize) {
                cell = (cell + ((error * share) >> FRACTION_BITS)).clamp(shortest, longest);
            }
            self.recorder.push(1, cells.min(LONGEST_INTERVAL) as usize);
        }
        (self.cell, self.carry) = (cell, carry);
    }

    /// Lengthens the next interval, or shortens it.
    pub fn wait(&mut self, ticks: i64) {
        self.carry += ticks << FRACTION_BITS;
    }

    pub fn into_cells(self) -> Cells {
        self.recorder.into_line()
    }
}
