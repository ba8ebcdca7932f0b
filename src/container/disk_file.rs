//! A file on a disk image, which is patched where it stands.

use std::sync::Arc;

use amiga_ffs::{checksum_compute, checksum_ok};

use super::error::ContainerError;
use super::wrapping::BLOCK;

/// Which of a block's longs is its checksum.
const CHECKSUM_LONG: usize = 5;

/// A file on a disk image, with the blocks that hold it.
#[derive(Clone, Debug)]
pub struct DiskFile {
    pub(super) image: Arc<Vec<u8>>,
    /// The offset in the image of each of its data blocks.
    pub(super) blocks: Vec<usize>,
    /// The bytes at the start of each block that are not data.
    pub(super) header_bytes: usize,
    pub(super) size: usize,
}

impl DiskFile {
    /// The disk with `contents` in place of this file. Only the data blocks that differ are touched.
    pub fn replace(&self, contents: &[u8]) -> Result<Vec<u8>, ContainerError> {
        if contents.len() != self.size {
            return Err(ContainerError::Resized { from: self.size, to: contents.len() });
        }
        let mut image = self.image.to_vec();
        for (start, piece) in self.blocks.iter().zip(contents.chunks(BLOCK - self.header_bytes)) {
            let block = &mut image[*start..][..BLOCK];
            let data = &mut block[self.header_bytes..][..piece.len()];
            if data != piece {
                data.copy_from_slice(piece);
                if self.header_bytes > 0 {
                    seal(block);
                }
            }
        }
        Ok(image)
    }

    pub(super) fn contents(&self) -> Vec<u8> {
        let data = self.blocks.iter().flat_map(|start| &self.image[start + self.header_bytes..start + BLOCK]);
        data.copied().take(self.size).collect()
    }

    pub(super) fn bad_checksums(&self) -> usize {
        let is_bad = |start: &&usize| self.header_bytes > 0 && !checksum_ok(&self.image[**start..][..BLOCK]);
        self.blocks.iter().filter(is_bad).count()
    }
}

/// Gives a block its right checksum.
pub(super) fn seal(block: &mut [u8]) {
    let checksum = checksum_compute(block, CHECKSUM_LONG);
    block[CHECKSUM_LONG * 4..][..4].copy_from_slice(&checksum.to_be_bytes());
}
