//! The differences between two disks, file by file.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::Serialize;

use crate::container::{BLOCK, DiskFile, Survey, TrackState, files_on};

/// How a second disk differs from a first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DiskDiff {
    /// Whether the two images are the same, byte for byte. A track image counts as the plain ADF that it decodes to.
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
    /// The tracks that were not compared whole, since in a track image they are not standard.
    pub uncompared_tracks: Vec<usize>,
}

impl DiskDiff {
    /// Compares the disks that two files are on.
    pub(crate) fn between(old: &DiskFile, new: &DiskFile) -> Self {
        let uncompared_tracks = uncompared_tracks(old, new);
        if old.image() == new.image() {
            return Self { identical: true, uncompared_tracks, ..Self::default() };
        }
        let [old_files, new_files] = [old, new].map(|disk| BTreeMap::from_iter(files_on(disk)));
        let mut diff = Self { boot_block: old.boot_block() != new.boot_block(), uncompared_tracks, ..Self::default() };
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

fn uncompared_tracks(old: &DiskFile, new: &DiskFile) -> Vec<usize> {
    let mut tracks = BTreeSet::new();
    // A patch keeps such tracks as they are, and its disks share one file.
    if old.container() != new.container() {
        for floppy in [old, new].into_iter().filter(|disk| disk.container().0.has_tracks()).filter_map(Survey::of) {
            tracks
                .extend(floppy.beyond_a_plain_adf().filter(|row| row.state != TrackState::Empty).map(|row| row.track));
        }
    }
    tracks.into_iter().collect()
}

fn block_at(image: &[u8], offset: usize) -> Option<&[u8]> {
    image.get(offset..)?.chunks(BLOCK).next()
}
