//! Where two files differ.

use std::ops::Range;

/// The ranges of `target` that differ from `source` or lie past its end.
pub(crate) fn differing_runs<'a>(source: &'a [u8], target: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
    let differs = |at: &usize| source.get(*at) != target.get(*at);
    let mut done = 0;
    std::iter::from_fn(move || {
        let start = (done..target.len()).find(differs)?;
        done = (start..target.len()).find(|at| !differs(at)).unwrap_or(target.len());
        Some(start..done)
    })
}
