//! A disk image, parts of which may be unreadable.

use std::ops::Range;
use std::sync::Arc;

use super::geometry::BLOCK;
use crate::text::plural;

/// The filler that Greaseweazle and FluxEngine write in place of a sector that they cannot read.
const BAD_SECTOR: &[u8] = b"-=[BAD SECTOR]=-";

/// Whether a file copied off a disk contains a bad sector's filler. Half a sector of it is enough, since OFS uses 24
/// bytes of each sector as a header.
pub fn has_unread_sector(file: &[u8]) -> bool {
    let filler = BAD_SECTOR.repeat(BLOCK / BAD_SECTOR.len() / 2);
    file.windows(filler.len()).any(|bytes| bytes[0] == filler[0] && bytes == filler)
}

fn is_unread(block: &[u8]) -> bool {
    block.chunks(BAD_SECTOR.len()).all(|piece| piece == BAD_SECTOR)
}

pub struct Image {
    pub bytes: Arc<Vec<u8>>,
    /// The ranges that could not be unpacked from the container. They hold zeros, and no file may be read from them.
    pub lost: Vec<Range<usize>>,
}

impl Image {
    /// A block's offsets, or why it cannot be read.
    pub fn block(&self, number: usize) -> Result<Range<usize>, String> {
        if number >= self.bytes.len() / BLOCK {
            return Err(format!("block {number} is past the end of the disk"));
        }
        let start = number * BLOCK;
        if self.lost.iter().any(|lost| lost.contains(&start)) {
            return Err(format!("block {number} is on a missing or damaged track"));
        }
        if is_unread(&self.bytes[start..start + BLOCK]) {
            return Err(format!("block {number} is a bad sector, which the tool that dumped the disk could not read"));
        }
        Ok(start..start + BLOCK)
    }

    /// A message that reports how many sectors the dumping tool could not read, if there are any.
    pub fn unread_sectors(&self) -> Option<String> {
        let mut unread = self.bytes.chunks_exact(BLOCK).enumerate().filter(|(_, block)| is_unread(block));
        let (first, _) = unread.next()?;
        let count = plural(1 + unread.count(), "bad sector");
        Some(format!("the tool that dumped the disk could not read {count}, starting with block {first}"))
    }
}
