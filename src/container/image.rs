//! A disk's bytes, of which some may be lost.

use std::ops::Range;
use std::sync::Arc;

use super::geometry::BLOCK;

pub struct Image {
    pub bytes: Arc<Vec<u8>>,
    /// The stretches that its container could not give. They hold zeros, which no file may be read from.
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
            return Err(format!("block {number} is on a track that is lost"));
        }
        Ok(start..start + BLOCK)
    }
}
