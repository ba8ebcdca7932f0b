//! Joins the KryoFlux streams among a user's files, so that each dump can be opened as one file.

use std::collections::BTreeMap;

use super::File;
use crate::container::{Dump, StreamName};

impl File {
    /// Takes the KryoFlux streams, which are known by their names, out of `files`. Returns one file for each dump, to
    /// be [opened](crate::api::open). Each is named by what the names of its streams share, such as `track`.
    pub fn take_dumps(files: &mut Vec<Self>) -> Vec<Self> {
        let mut dumps: BTreeMap<String, Dump> = BTreeMap::new();
        files.retain(|file| {
            let Some(name) = StreamName::of(&file.name) else { return true };
            dumps.entry(name.prefix.to_owned()).or_default().add(name.track, &file.bytes);
            false
        });
        dumps
            .into_iter()
            .map(|(prefix, dump)| {
                Self::new(if prefix.is_empty() { "streams".to_owned() } else { prefix }, dump.into_bytes())
            })
            .collect()
    }
}
