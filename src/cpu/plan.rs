//! How much a proof runs.

/// One case in this many always runs on the core, so that no proof relies on the quick interpreter alone.
/// The number is prime, so that the sampled cases cycle through every value on each axis of a grid.
pub(super) const CORE_SAMPLE_INTERVAL: u64 = 61;

/// How much a proof runs. The cases aimed at boundaries always run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The random seed for every byte that a suite does not set.
    pub seed: u64,
    /// The number of random cases for each routine: half with realistic values, and half with arbitrary bytes.
    pub random_cases: u64,
    /// Adds each rule's whole input space, which takes minutes.
    pub exhaustive: bool,
    /// Whether to check the rest of combat and the quest too. Their rules get fewer cases.
    pub harm: bool,
}

impl Default for Plan {
    fn default() -> Self {
        Self { seed: 1, random_cases: 60_000, exhaustive: false, harm: true }
    }
}
