//! The cache through which the bouts of a sweep share their work.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::{Distribution, enumerate};
use crate::law::{Bout, Law, Mapping, ModelKey};

/// What a caller makes of one law's distributions. Most bouts of a sweep differ only in what the law never sees,
/// and share an entry.
#[derive(Debug)]
pub struct Cache<'a, T> {
    law: Law,
    mapping: Cow<'a, Mapping>,
    entries: FxHashMap<ModelKey, T>,
    capacity: usize,
    /// The last entry of a law whose bouts share nothing.
    unshared: Option<T>,
}

impl<'a, T> Cache<'a, T> {
    /// An empty cache, which starts afresh whenever it has `capacity` entries.
    pub fn new(law: &Law, mapping: &'a Mapping, capacity: usize) -> Self {
        Self::with_mapping(law, Cow::Borrowed(mapping), capacity)
    }

    /// As [`new`](Self::new), for a cache that may own its mapping.
    pub(crate) fn with_mapping(law: &Law, mapping: Cow<'a, Mapping>, capacity: usize) -> Self {
        Self { law: law.clone(), mapping, entries: FxHashMap::default(), capacity, unshared: None }
    }

    /// The entry for a bout. A new one is made from the law's armour and the distribution of damage.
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
