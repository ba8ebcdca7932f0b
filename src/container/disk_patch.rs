//! Judges whether a patch with no source checksum was made for a disk, from its effect on the disk's blocks.

use std::collections::HashSet;
use std::ops::Range;

use amiga_ffs::checksum_ok;

use super::boot_block::boots;
use super::disk_file::{CHECKSUM_BYTES, DiskFile};
use super::geometry::BLOCK;
use super::search::files_on;
use super::wrapping::Wrapping;

/// The effect of a patch on one block that it changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BlockEffect {
    /// The block gets a new, valid checksum.
    ValidChecksum,
    /// The block's checksum was valid, and is now wrong.
    Broken,
    /// Nothing on the disk uses the block.
    Unused,
    /// The block has no checksum to judge by.
    Unchecked,
}

/// The set of effects on the blocks of `disk` if its image is replaced by `patched`.
pub(crate) fn block_effects(disk: &DiskFile, patched: &[u8]) -> HashSet<BlockEffect> {
    let in_files: HashSet<usize> = files_on(disk).into_iter().flat_map(|(_, file)| file.blocks).collect();
    let is_amiga = disk.wrapping != Wrapping::AtariDisk;
    let is_ofs = disk.header_bytes > 0;
    let is_blank = |block: &[u8]| block.iter().all(|byte| *byte == block[0]);
    let has_valid_checksum = |block: &[u8]| is_amiga && !is_blank(block) && checksum_ok(block);

    let mut block_effects = HashSet::new();
    let boot = ..disk.boot_block().len();
    if let Some(new) = patched.get(boot).filter(|new| **new != disk.image()[boot]) {
        block_effects.insert(match (is_amiga && boots(&disk.image()[boot]), is_amiga && boots(new)) {
            (_, true) => BlockEffect::ValidChecksum,
            (true, false) => BlockEffect::Broken,
            (false, false) => BlockEffect::Unchecked,
        });
    }
    let blocks =
        disk.image().as_chunks::<BLOCK>().0.iter().zip(patched.as_chunks::<BLOCK>().0).zip((0..).step_by(BLOCK));
    for ((old, new), offset) in blocks.filter(|((old, new), offset)| old != new && *offset >= boot.end) {
        // A bitmap keeps its checksum in its first long.
        let has_new_checksum = [CHECKSUM_BYTES, 0..4].into_iter().any(|place| old[place.clone()] != new[place]);
        block_effects.insert(match (has_valid_checksum(old), has_valid_checksum(new)) {
            (_, true) if has_new_checksum => BlockEffect::ValidChecksum,
            (true, false) if is_ofs || !in_files.contains(&offset) => BlockEffect::Broken,
            // OFS gives a checksum to every block that it uses.
            (false, _) if !in_files.contains(&offset) && (is_ofs || is_blank(old)) => BlockEffect::Unused,
            _ => BlockEffect::Unchecked,
        });
    }
    block_effects
}

/// Whether writes to these ranges also write the checksum of every block that they change, as OFS requires.
pub(crate) fn writes_checksums(places: &[Range<usize>]) -> bool {
    let mut changed = HashSet::new();
    let mut checksummed = HashSet::new();
    for place in places {
        let blocks = place.start / BLOCK..place.end.div_ceil(BLOCK);
        let reaches_checksum = |block: &usize| place.end > block * BLOCK + CHECKSUM_BYTES.start;
        // Any large write crosses checksum fields, so count only writes that start at a block or in its checksum.
        if place.start.is_multiple_of(BLOCK) || CHECKSUM_BYTES.contains(&(place.start % BLOCK)) {
            checksummed.extend(blocks.clone().filter(reaches_checksum));
        }
        changed.extend(blocks);
    }
    let writes_data = places.iter().any(|place| place.start % BLOCK + place.len() > CHECKSUM_BYTES.end);
    writes_data && checksummed == changed
}

/// Whether some writes touch only checksum fields, and cover about as many bytes as the other writes would change in
/// those checksums.
pub(crate) fn writes_checksums_separately(places: &[Range<usize>]) -> bool {
    let is_apart = |place: &&Range<usize>| {
        CHECKSUM_BYTES.contains(&(place.start % BLOCK)) && place.start % BLOCK + place.len() <= CHECKSUM_BYTES.end
    };
    let apart: usize = places.iter().filter(is_apart).map(ExactSizeIterator::len).sum();
    let others: usize = places.iter().filter(|place| !is_apart(place)).map(ExactSizeIterator::len).sum();
    // A checksum is a sum of longwords, so changing many bytes usually changes at least three of its four bytes.
    apart >= others.clamp(1, CHECKSUM_BYTES.len() - 1)
}
