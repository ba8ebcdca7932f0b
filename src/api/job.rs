//! Long work, in batches.

use super::{Answer, Result};

/// Long work, which owns all that it needs. To cancel it, drop it.
///
/// Any thread may [`run`](Self::run) any batch. The batches are then [`add`](Self::add)ed in their order, so the answer
/// never depends on who ran them.
pub trait Job: Send + Sync + Sized {
    /// What one batch found.
    type Batch: Send;
    /// The answer's result.
    type Output;

    /// How many batches there are. They are numbered from 0.
    fn batches(&self) -> u64;

    /// How many cases or fights there are in all, for a progress bar.
    fn size(&self) -> u64;

    /// How many of those one batch has. It panics if there is no such batch.
    fn size_of(&self, batch: u64) -> u64;

    /// Does one batch. It panics if there is no such batch.
    fn run(&self, batch: u64) -> Self::Batch;

    /// Takes in the next batch. Any other, such as one that was run twice, is left out.
    fn add(&mut self, batch: Self::Batch);

    /// Whether the answer is already known, so that the other batches need not run.
    fn is_decided(&self) -> bool {
        false
    }

    /// The answer. If batches were left out, it says so, or it is an error.
    fn finish(self) -> Result<Answer<Self::Output>>;

    /// Does every batch on this thread.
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
