//! Infers an AmigaDOS volume's root block and file system. A disk image does not reliably state either.

use amiga_ffs::{Variant, checksum_ok};

/// The size of a disk's block or sector.
pub const BLOCK: usize = 512;
const DOUBLE_DENSITY_BLOCKS: usize = 1760;
const HIGH_DENSITY_BLOCKS: usize = 2 * DOUBLE_DENSITY_BLOCKS;
const CYLINDERS: usize = 80;
/// Disk copiers may read a few cylinders beyond the 80 that AmigaDOS uses.
const MOST_CYLINDERS: usize = 84;
/// An emulator rounds a hardfile down to whole cylinders, which moves its root down by up to this many blocks.
const FURTHEST_ROOT: usize = 4096;

// Indexes of longwords in a block, then the values that identify the block's type.
const TYPE: usize = 0;
const OWNER: usize = 1;
const TABLE_SIZE: usize = 3;
const FIRST_DATA: usize = 4;
const SECONDARY_TYPE: usize = 127;
const HEADER: usize = 2;
const DATA: usize = 8;
const ROOT: usize = 1;
const HASH_SLOTS: usize = 72;

#[derive(Clone, Copy)]
pub struct Geometry {
    /// The number of blocks in the file system. The image may have more, or be truncated.
    pub blocks: usize,
    pub root: usize,
}

impl Geometry {
    pub fn of(image: &[u8]) -> Option<Self> {
        let in_image = image.len() / BLOCK;
        let centred = |blocks: usize| Self { blocks, root: blocks.div_ceil(2) };
        let usual = [in_image, HIGH_DENSITY_BLOCKS, DOUBLE_DENSITY_BLOCKS].map(centred);
        if !has_dos_mark(image) {
            // Arbitrary files reach this point, so accept only a root block with a valid checksum in a usual position.
            let is_flawless = |root| is_root(image, root) && checksum_ok(&image[root * BLOCK..][..BLOCK]);
            return usual.into_iter().find(|geometry| is_flawless(geometry.root));
        }
        let rounded = (1..in_image / 2 + 1).rev().take(FURTHEST_ROOT).map(|root| centred(2 * root));
        usual.into_iter().chain(rounded).find(|geometry| is_root(image, geometry.root))
    }

    pub fn is_floppy(self) -> bool {
        [DOUBLE_DENSITY_BLOCKS, HIGH_DENSITY_BLOCKS].contains(&self.blocks)
    }
}

/// Whether a boot block names one of the AmigaDOS file systems.
pub fn has_dos_mark(image: &[u8]) -> bool {
    matches!(image, [b'D', b'O', b'S', 0..=7, ..])
}

/// Whether `size` is that of a floppy image with a whole number of cylinders.
pub fn is_floppy_size(size: usize) -> bool {
    let cylinders = [DOUBLE_DENSITY_BLOCKS, HIGH_DENSITY_BLOCKS].map(|blocks| blocks / CYLINDERS * BLOCK);
    cylinders.iter().any(|bytes| size.is_multiple_of(*bytes) && (CYLINDERS..=MOST_CYLINDERS).contains(&(size / bytes)))
}

/// The size of the smallest floppy.
pub const FLOPPY_BYTES: usize = DOUBLE_DENSITY_BLOCKS * BLOCK;

/// The file system named in the boot block, or else the one inferred from the data blocks.
pub fn file_system(image: &[u8]) -> Variant {
    let named = long(image, 0, 0).and_then(|dos_type| Variant::from_dostype(dos_type as u32));
    // Only OFS gives a data block a header, which points at a file that points back.
    let starts_ofs_file = |block: usize| {
        let first_of_owner = long(image, block, OWNER).and_then(|owner| long(image, owner, FIRST_DATA));
        long(image, block, TYPE) == Some(DATA) && first_of_owner == Some(block)
    };
    named.unwrap_or_else(|| if (0..image.len() / BLOCK).any(starts_ofs_file) { Variant::Ofs } else { Variant::Ffs })
}

fn is_root(image: &[u8], block: usize) -> bool {
    let marks = [(TYPE, HEADER), (TABLE_SIZE, HASH_SLOTS), (SECONDARY_TYPE, ROOT)];
    marks.iter().all(|(index, value)| long(image, block, *index) == Some(*value))
}

fn long(image: &[u8], block: usize, index: usize) -> Option<usize> {
    let block = image.as_chunks::<BLOCK>().0.get(block)?;
    Some(u32::from_be_bytes(block.as_chunks().0[index]) as usize)
}
