//! The differences between two disks, file by file.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use crate::container::{BLOCK, DiskFile, files_on};

/// How a second disk differs from a first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DiskDiff {
    /// Whether the two images are the same, byte for byte.
    pub identical: bool,
    /// Whether their boot blocks differ.
    pub boot_block: bool,
    /// The paths of the files that only the second disk has.
    pub added: Vec<String>,
    /// The paths of the files that only the first disk has.
    pub removed: Vec<String>,
    /// The paths of the files whose contents differ.
    pub changed: Vec<String>,
    /// How many other blocks differ: those of directories, of free space, and of files that only moved.
    pub other_blocks: usize,
}

impl DiskDiff {
    /// Compares the disks that two files are on.
    pub(crate) fn between(old: &DiskFile, new: &DiskFile) -> Self {
        if old.image() == new.image() {
            return Self { identical: true, ..Self::default() };
        }
        let [old_files, new_files] = [old, new].map(|disk| BTreeMap::from_iter(files_on(disk)));
        let mut diff = Self { boot_block: old.boot_block() != new.boot_block(), ..Self::default() };
        let mut explained: HashSet<usize> = (0..new.boot_block().len()).step_by(BLOCK).collect();
        for (path, file) in &new_files {
            let earlier = old_files.get(path);
            match earlier {
                None => diff.added.push(path.clone()),
                Some(earlier) if earlier.contents() != file.contents() => diff.changed.push(path.clone()),
                Some(_) => continue,
            }
            explained.extend(earlier.into_iter().chain([file]).flat_map(|file| &file.blocks));
        }
        for (path, file) in old_files.iter().filter(|(path, _)| !new_files.contains_key(*path)) {
            diff.removed.push(path.clone());
            explained.extend(&file.blocks);
        }

        let offsets = (0..old.image().len().max(new.image().len())).step_by(BLOCK);
        let differs = |offset: &usize| block_at(old.image(), *offset) != block_at(new.image(), *offset);
        diff.other_blocks = offsets.filter(|offset| !explained.contains(offset)).filter(differs).count();
        diff
    }
}

fn block_at(image: &[u8], offset: usize) -> Option<&[u8]> {
    image.get(offset..)?.chunks(BLOCK).next()
}
