//! A file on a disk image, which can be patched in place.

use std::ops::Range;
use std::sync::Arc;

use amiga_ffs::{checksum_compute, checksum_ok};

use super::error::ContainerError;
use super::geometry::BLOCK;
use super::image::Image;
use super::tracks::sector_name;
use super::wrapping::Wrapping;

/// The index of the checksum among a block's longwords.
const CHECKSUM_LONG: usize = 5;
pub(super) const CHECKSUM_BYTES: Range<usize> = CHECKSUM_LONG * 4..CHECKSUM_LONG * 4 + 4;

/// The bytes of an OFS data block that hold its sequence number in the file, counted from 1.
const NUMBER_IN_FILE: std::ops::Range<usize> = 8..12;

/// A file on a disk image, with the blocks that hold it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskFile {
    /// The file's printable path on the disk. The search fills it in.
    pub(crate) path: String,
    pub(super) image: Image,
    /// The kind of disk that holds the file. For a track image, this is the plain ADF that it decodes to.
    pub(crate) wrapping: Wrapping,
    /// The image offset of each of the file's data blocks.
    pub(crate) blocks: Vec<usize>,
    /// The bytes at the start of each block that are not data.
    pub(super) header_bytes: usize,
    pub(super) size: usize,
    /// Whether the file's header block or one of its extension blocks has a bad checksum.
    pub(super) has_bad_header: bool,
    /// Why a file whose sectors all have their checksums may still be wrong.
    pub(super) doubt: Option<String>,
    /// Whether this is one of a save disk's slots, and no file of a file system.
    pub(crate) is_save_slot: bool,
}

impl DiskFile {
    /// A file whose blocks hold nothing but its data.
    pub(super) fn new(image: &Image, wrapping: Wrapping, blocks: Vec<usize>, size: usize) -> Self {
        let is_doubtful = |block: &usize| image.track_of(*block).is_some_and(|track| track.is_doubtful(*block));
        let doubtful = blocks.iter().map(|start| start / BLOCK).find(is_doubtful).map(sector_name);
        let doubt = doubtful.map(|sector| format!("{sector} has the right checksum, but wrong clock cells"));
        let (path, image) = (String::new(), image.clone());
        Self { path, image, wrapping, blocks, header_bytes: 0, size, has_bad_header: false, doubt, is_save_slot: false }
    }

    /// The plain disk image with `contents` in place of this file. Only the data blocks that differ are touched.
    pub fn replace(&self, contents: &[u8]) -> Result<Vec<u8>, ContainerError> {
        if contents.len() != self.size {
            return Err(ContainerError::Resized { from: self.size, to: contents.len() });
        }
        let mut image = self.image().to_vec();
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

    /// Returns this file on a copy of the disk, with its contents replaced by `contents`.
    pub(crate) fn with_contents(&self, contents: &[u8]) -> Result<Self, ContainerError> {
        if contents == self.contents() {
            return Ok(self.clone());
        }
        let image = Image { bytes: Arc::new(self.replace(contents)?), ..self.image.clone() };
        Ok(Self { image, ..self.clone() })
    }

    /// Returns this file, which was found on a patched copy of the plain image of `other`, on the tracks of `other`.
    pub(crate) fn on_the_tracks_of(mut self, other: &Self) -> Self {
        self.image.tracks = self.image.tracks.or_else(|| other.image.tracks.clone());
        self
    }

    /// The format and the bytes of the file that holds the disk: a track image, or else the plain image.
    pub(crate) fn container(&self) -> (Wrapping, &Arc<Vec<u8>>) {
        self.image.tracks.as_ref().map_or((self.wrapping, &self.image.bytes), |tracks| (tracks.wrapping, &tracks.file))
    }

    pub(crate) fn is_plain_save_disk(&self) -> bool {
        self.is_save_slot && self.image.tracks.is_none()
    }

    /// The disk as a plain image.
    pub(crate) fn image(&self) -> &[u8] {
        &self.image.bytes
    }

    pub(crate) fn boot_block(&self) -> &[u8] {
        let blocks = if self.wrapping == Wrapping::AtariDisk { 1 } else { 2 };
        &self.image()[..blocks * BLOCK]
    }

    /// Converts an image offset to an offset in the file, or `None` if it is outside the file's data blocks.
    pub(crate) fn offset_in_file(&self, offset: usize) -> Option<usize> {
        let index = self.blocks.iter().position(|start| *start == offset / BLOCK * BLOCK)?;
        let in_block = (offset % BLOCK).checked_sub(self.header_bytes)?;
        Some(index * (BLOCK - self.header_bytes) + in_block)
    }

    pub(crate) fn contents(&self) -> Vec<u8> {
        let data = self.blocks.iter().flat_map(|start| &self.image()[start + self.header_bytes..start + BLOCK]);
        data.copied().take(self.size).collect()
    }

    /// Whether any of the file's blocks has a bad checksum, is in doubt, or is not the block that belongs there.
    pub(crate) fn is_damaged(&self) -> bool {
        self.has_bad_header || self.bad_checksums() > 0 || self.wrong_blocks() > 0 || self.doubt.is_some()
    }

    /// Counts the OFS data blocks with a valid checksum but the wrong sequence number, such as a sector of zeros.
    pub(super) fn wrong_blocks(&self) -> usize {
        let is_wrong = |(number, start): &(u32, &usize)| {
            let block = &self.image()[**start..][..BLOCK];
            self.header_bytes > 0 && checksum_ok(block) && block[NUMBER_IN_FILE] != number.to_be_bytes()
        };
        (1..).zip(&self.blocks).filter(is_wrong).count()
    }

    pub(super) fn bad_checksums(&self) -> usize {
        let is_bad = |start: &&usize| self.header_bytes > 0 && !checksum_ok(&self.image()[**start..][..BLOCK]);
        self.blocks.iter().filter(is_bad).count()
    }
}

/// Recomputes a block's checksum and stores it in the block.
pub(super) fn seal(block: &mut [u8]) {
    let checksum = checksum_compute(block, CHECKSUM_LONG);
    block[CHECKSUM_BYTES].copy_from_slice(&checksum.to_be_bytes());
}
