//! Long work, spread over the threads of the current pool.

use std::convert::Infallible;
use std::ops::Range;

use rayon::prelude::*;

use crate::api::sweep::{Column, Reader, Rows, Stretch};
use crate::api::{self, Answer, Job};

/// The most threads that a user may ask for.
pub const MOST_THREADS: u16 = 256;
/// The number of batches scheduled at once. A job may have millions, so the limit keeps memory use flat.
const BATCHES_AT_A_TIME: u64 = 256;
/// The most threads that a sweep uses. Each has its own caches, so this bounds the memory.
const MOST_THREADS_OF_A_SWEEP: usize = 4;

/// Lets a front end track the progress of long work, and cancel it.
pub trait Progress: Sync {
    /// Reports that this many more cases, fights or points are done.
    fn advance(&self, _amount: u64) {}

    /// Whether the user has cancelled. The work then ends early, and its result must be discarded.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Runs `write` with the progress display hidden, since it may print to the same place.
    fn while_hidden<T>(&self, write: impl FnOnce() -> T) -> T {
        write()
    }
}

/// Runs a job to completion on all the pool's threads.
pub fn complete<J: Job>(job: J, progress: &impl Progress) -> api::Result<Answer<J::Output>> {
    complete_while(job, progress, |_| true)
}

/// Like [`complete`], but calls `goes_on` whenever batches have been added. The job ends early if it returns false.
pub fn complete_while<J: Job>(
    mut job: J,
    progress: &impl Progress,
    mut goes_on: impl FnMut(&mut J) -> bool,
) -> api::Result<Answer<J::Output>> {
    let mut next = 0;
    while next < job.batches() && !job.is_decided() && !progress.is_cancelled() {
        let numbers: Vec<u64> = (next..job.batches().min(next + BATCHES_AT_A_TIME)).collect();
        next += BATCHES_AT_A_TIME;
        let run = |number: u64| {
            if progress.is_cancelled() {
                return None;
            }
            let batch = job.run(number);
            progress.advance(job.size_of(number));
            Some(batch)
        };
        let batches: Vec<J::Batch> = numbers.into_par_iter().with_max_len(1).filter_map(run).collect();
        for batch in batches {
            job.add(batch);
        }
        if !goes_on(&mut job) {
            break;
        }
    }
    job.finish()
}

/// The rows of these points of a sweep, as columns.
pub fn read_columns(rows: &Rows, points: Range<u64>, progress: &impl Progress) -> Vec<Column> {
    let mut columns = rows.columns();
    let take = |stretch: &Stretch| {
        columns.par_iter_mut().for_each(|column| column.append(stretch));
        Ok::<(), Infallible>(())
    };
    let Ok(()) = in_order(rows, points, progress, Rows::reader, Reader::read, take);
    columns
}

/// Computes a sweep's points with one worker per thread, and passes the results to `take` in order. Stops when the
/// points run out or the rows fail their check.
pub(super) fn in_order<Worker: Send, Piece: ?Sized + Sync, Error>(
    rows: &Rows,
    points: Range<u64>,
    progress: &impl Progress,
    new_worker: impl Fn(&Rows) -> Worker,
    work: impl Fn(&mut Worker, Range<u64>) -> &Piece + Sync,
    mut take: impl FnMut(&Piece) -> Result<(), Error>,
) -> Result<(), Error> {
    let threads = rayon::current_num_threads().min(MOST_THREADS_OF_A_SWEEP);
    let share = rows.points_at_a_time().div_ceil(threads as u64);
    let mut workers: Vec<Worker> = (0..threads).map(|_| new_worker(rows)).collect();
    let end = points.end.min(rows.points());
    for start in (points.start..end).step_by(share as usize * threads) {
        let pieces = workers.par_iter_mut().enumerate().map(|(thread, worker)| {
            let first = start + thread as u64 * share;
            work(worker, first..end.min(first + share))
        });
        for piece in pieces.collect::<Vec<&Piece>>() {
            take(piece)?;
        }
        progress.advance(share * threads as u64);
        if rows.check().is_err() || progress.is_cancelled() {
            break;
        }
    }
    Ok(())
}
