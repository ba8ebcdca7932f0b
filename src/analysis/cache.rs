//! The cache through which the bouts of a sweep share their work.

use rustc_hash::FxHashMap;

use super::{Distribution, enumerate};
use crate::law::{Bout, Law, Mapping, ModelKey};

/// Caches a value that the caller computes from each of one law's distributions. Most bouts of a sweep differ only in
/// fields that the law ignores, and so share an entry.
#[derive(Debug)]
pub struct Cache<T> {
    law: Law,
    mapping: Mapping,
    entries: FxHashMap<ModelKey, T>,
    capacity: usize,
    /// The latest result for a bout that has no key, and so cannot be cached.
    unshared: Option<T>,
}

impl<T> Cache<T> {
    /// An empty cache, which is cleared whenever it reaches `capacity` entries.
    pub fn new(law: &Law, mapping: &Mapping, capacity: usize) -> Self {
        Self { law: law.clone(), mapping: mapping.clone(), entries: FxHashMap::default(), capacity, unshared: None }
    }

    /// The entry for a bout. If there is none yet, `make` builds it from the law's armour and the damage distribution.
    #[inline]
    pub fn get(&mut self, bout: &Bout<'_>, make: impl FnOnce(u32, Distribution) -> T) -> &T {
        if self.entries.len() >= self.capacity {
            self.entries.clear();
        }
        let model = self.law.model(bout, &self.mapping);
        let compute = || make(model.armour(), enumerate::distribution(&model, self.mapping.dice));
        match model.key() {
            Some(key) => self.entries.entry(key).or_insert_with(compute),
            None => self.unshared.insert(compute()),
        }
    }
}
