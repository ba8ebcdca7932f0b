//! Many sampled fights in batches, for `fight` and `runs`.

use std::ops::{AddAssign, Range};

use crate::diagnostic::{Code, Diagnostic, Fallible};

/// Several series of fights, such as one for each law, which all have the same number of runs.
///
/// `T` is the total of some runs, and `E` is why a run could not be played.
#[derive(Debug)]
pub struct Sampler<T, E> {
    pub runs: u64,
    runs_in_a_batch: u64,
    /// The number of the batch that is to be added next.
    next: u64,
    /// The total of each series.
    totals: Vec<T>,
    /// The first failure, with the number of its series.
    pub failure: Option<(usize, E)>,
}

/// A batch of runs from one series.
#[derive(Clone, Debug)]
pub struct Batch<T, E> {
    number: u64,
    played: Result<T, E>,
}

impl<T: AddAssign + Clone + Default, E> Sampler<T, E> {
    pub fn new(series: usize, runs: u64, runs_in_a_batch: u64) -> Self {
        Self { runs, runs_in_a_batch, next: 0, totals: vec![T::default(); series], failure: None }
    }

    pub fn batches(&self) -> u64 {
        self.runs.div_ceil(self.runs_in_a_batch) * self.totals.len() as u64
    }

    pub fn fights(&self) -> u64 {
        self.runs * self.totals.len() as u64
    }

    pub fn fights_in(&self, batch: u64) -> u64 {
        assert!(batch < self.batches(), "there is no such batch");
        let (_, runs) = self.contents(batch);
        runs.end - runs.start
    }

    /// The number of a batch's series, and the numbers of its runs.
    fn contents(&self, batch: u64) -> (usize, Range<u64>) {
        let for_each_series = self.runs.div_ceil(self.runs_in_a_batch);
        let first = batch % for_each_series * self.runs_in_a_batch;
        ((batch / for_each_series) as usize, first..self.runs.min(first + self.runs_in_a_batch))
    }

    /// Calls `play` with the batch's series and runs. `play` returns their total.
    pub fn run(&self, batch: u64, play: impl FnOnce(usize, Range<u64>) -> Result<T, E>) -> Batch<T, E> {
        let (series, runs) = self.contents(batch);
        Batch { number: batch, played: play(series, runs) }
    }

    /// Adds a batch if it is the next in order, and otherwise ignores it.
    pub fn add(&mut self, Batch { number, played }: Batch<T, E>) {
        if number != self.next {
            return;
        }
        self.next += 1;
        let (series, _) = self.contents(number);
        match played {
            Ok(sum) => self.totals[series] += sum,
            Err(why) => _ = self.failure.get_or_insert((series, why)),
        }
    }

    /// The totals of each series, once every batch is added.
    pub fn totals(&self) -> Fallible<&[T]> {
        if self.next < self.batches() {
            return Err(unfinished());
        }
        Ok(&self.totals)
    }
}

/// The error of a job that is asked for its answer while batches are missing.
pub fn unfinished() -> Diagnostic {
    Diagnostic::error(Code::Partial, "the fights are not finished", "add each batch in turn")
}
