//! A law, with the caches that a campaign fills under it.

use super::damage::Sums;
use super::rating::Means;
use crate::law::{BlowTables, Law, Mapping};

/// One law, with what has been worked out under it. It serves one copy. The caches change no result.
#[derive(Debug)]
pub struct Worker {
    pub law: Law,
    pub(super) mapping: Mapping,
    pub(super) tables: BlowTables,
    pub(super) means: Means,
    pub(super) sums: Sums,
}

impl Worker {
    pub fn new(law: Law, mapping: Mapping) -> Self {
        Self { sums: Sums::new(&law, &mapping), law, mapping, tables: BlowTables::default(), means: Means::default() }
    }
}
