//! Long-running jobs, split into batches.

use super::{Answer, Result};

/// A long-running job, which owns all its data. To cancel it, drop it.
///
/// Any thread may [`run`](Self::run) any batch. The batches are then [`add`](Self::add)ed in their order, so the answer
/// never depends on who ran them.
pub trait Job: Send + Sync + Sized {
    /// The result of one batch.
    type Batch: Send;
    /// The type of the answer's result.
    type Output;

    /// How many batches there are. They are numbered from 0.
    fn batches(&self) -> u64;

    /// How many cases or fights there are in all, for a progress bar.
    fn size(&self) -> u64;

    /// How many cases or fights one batch has. Panics if there is no such batch.
    fn size_of(&self, batch: u64) -> u64;

    /// Runs one batch. Panics if there is no such batch.
    fn run(&self, batch: u64) -> Self::Batch;

    /// Adds the result of the next batch. A batch that is out of order, or a duplicate, is ignored.
    fn add(&mut self, batch: Self::Batch);

    /// Whether the answer is already known, so that the other batches need not run.
    fn is_decided(&self) -> bool {
        false
    }

    /// Returns the answer. If batches are missing, either the answer says so or this fails.
    fn finish(self) -> Result<Answer<Self::Output>>;

    /// Runs every batch on this thread.
    fn complete(mut self) -> Result<Answer<Self::Output>> {
        for batch in 0..self.batches() {
            if self.is_decided() {
                break;
            }
            self.add(self.run(batch));
        }
        self.finish()
    }
}

/// Implements the `Job` methods shared by every job that has a `sampler` field and wraps the sampler's `Batch`.
macro_rules! sampled_job {
    () => {
        fn batches(&self) -> u64 {
            self.sampler.batches()
        }

        fn size(&self) -> u64 {
            self.sampler.fights()
        }

        fn size_of(&self, batch: u64) -> u64 {
            self.sampler.fights_in(batch)
        }

        fn add(&mut self, batch: Self::Batch) {
            self.sampler.add(batch.0);
        }

        fn is_decided(&self) -> bool {
            self.sampler.failure.is_some()
        }
    };
}
pub(super) use sampled_job;
