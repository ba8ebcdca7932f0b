//! Joins the KryoFlux streams among a user's files, so that each dump can be opened as one file.

use super::File;
use crate::container::{Dumps, StreamName};

impl File {
    /// Takes the KryoFlux streams, which are known by their names, out of `files`. Returns one file for each dump, to
    /// be [opened](crate::api::open). Each is named by what the names of its streams share, such as `track`.
    pub fn take_dumps(files: &mut Vec<Self>) -> Vec<Self> {
        let mut dumps = Dumps::default();
        files.retain(|file| StreamName::of(&file.name).map(|name| dumps.add(name, &file.bytes)).is_none());
        dumps.into_files().map(|(name, dump)| Self::new(name, dump)).collect()
    }
}
