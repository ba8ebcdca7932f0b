//! AmigaDOS disk images, read in spite of light damage and patched in place.

use std::collections::HashSet;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use amiga_ffs::{BlockSource, EntryKind, Finding, Variant, Volume, checksum_compute, checksum_ok};

use super::search::{ContainerError, Visitor, Wrapping, join};
use crate::text::{latin1, plural, printable};

const BLOCK: usize = 512;
const DOUBLE_DENSITY: usize = 1760 * BLOCK;
const HIGH_DENSITY: usize = 2 * DOUBLE_DENSITY;
/// An OFS data block starts with a header; an FFS one is all data.
const OFS_HEADER: usize = 24;
const CHECKSUM_LONG: usize = 5;

/// A file on a disk image, with the blocks that hold it.
#[derive(Clone, Debug)]
pub struct DiskFile {
    image: Arc<Vec<u8>>,
    blocks: Vec<usize>,
    header_bytes: usize,
    size: usize,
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

    fn contents(&self) -> Vec<u8> {
        let data = self.blocks.iter().flat_map(|start| &self.image[start + self.header_bytes..start + BLOCK]);
        data.copied().take(self.size).collect()
    }

    fn bad_checksums(&self) -> usize {
        let is_bad = |start: &&usize| self.header_bytes > 0 && !checksum_ok(&self.image[**start..][..BLOCK]);
        self.blocks.iter().filter(is_bad).count()
    }
}

pub fn is_disk(bytes: &[u8]) -> bool {
    let is_program = bytes.starts_with(&super::hunk::MAGIC);
    matches!(bytes, [b'D', b'O', b'S', 0..=7, ..])
        || (!is_program && [DOUBLE_DENSITY, HIGH_DENSITY].contains(&bytes.len()))
}

pub fn walk(path: &str, image: &Arc<Vec<u8>>, visitor: &mut dyn Visitor) -> Result<(), ContainerError> {
    let nominal = if image.len() >= HIGH_DENSITY { HIGH_DENSITY } else { DOUBLE_DENSITY };
    let mut volume = open(image, nominal, true).ok_or_else(|| match image.len() {
        size if size < nominal => damaged(format!("it ends after {size} of {nominal} bytes")),
        _ => ContainerError::NoFileSystem,
    })?;
    if image.len() != nominal {
        visitor.warn(path, &format!("the disk image has {} bytes, not the usual {nominal}", image.len()));
    }
    audit(image, nominal).iter().for_each(|warning| visitor.warn(path, warning));

    let mut seen = HashSet::new();
    let mut folders = vec![(path.to_owned(), volume.root_lba())];
    while let Some((folder, block)) = folders.pop() {
        for mut next in volume.hash_table(block).unwrap_or_default() {
            while next != 0 {
                if !seen.insert(next) {
                    visitor.warn(&folder, &format!("a directory chain loops at block {next}"));
                    break;
                }
                visitor.budget().count_entries(1)?;
                let Ok(entry) = volume.entry_at(next.into()) else {
                    visitor.warn(&folder, &format!("the directory entry in block {next} is unreadable"));
                    break;
                };
                let name = join(&folder, &latin1(&entry.name));
                match entry.kind {
                    EntryKind::Directory => folders.push((name, entry.lba)),
                    EntryKind::File => offer(&name, locate(&mut volume, image, entry.lba), visitor)?,
                    _ => {}
                }
                next = entry.hash_chain;
            }
        }
    }
    Ok(())
}

fn offer(path: &str, file: Result<DiskFile, String>, visitor: &mut dyn Visitor) -> Result<(), ContainerError> {
    let file = match file {
        Ok(file) => file,
        Err(cause) => {
            visitor.warn(path, &format!("skipped, since its block chain is broken: {cause}"));
            return Ok(());
        }
    };
    visitor.budget().count_bytes(file.size)?;
    if let bad @ 1.. = file.bad_checksums() {
        visitor.warn(path, &format!("bad checksum in {}; read as it stands", plural(bad, "data block")));
    }
    visitor.file(path, file.contents(), Some(file))
}

fn locate(volume: &mut Volume<Blocks<'_>>, image: &Arc<Vec<u8>>, header: u64) -> Result<DiskFile, String> {
    let chain = volume.file_chain(header).map_err(|error| printable(&error.to_string()))?;
    let mut seen = HashSet::new();
    let start = |block: &u32| match block_range(image, u64::from(*block)) {
        None => Err(format!("block {block} is past the end of the disk")),
        Some(_) if !seen.insert(*block) => Err(format!("it loops at block {block}")),
        Some(range) => Ok(range.start),
    };
    Ok(DiskFile {
        image: Arc::clone(image),
        blocks: chain.blocks.iter().map(start).collect::<Result<_, _>>()?,
        header_bytes: if volume.variant().is_ffs() { 0 } else { OFS_HEADER },
        size: chain.byte_size as usize,
    })
}

/// What a strict reading finds wrong with the checksums and the bitmap.
fn audit(image: &[u8], nominal: usize) -> Vec<String> {
    let Some(mut volume) = open(image, nominal, false) else {
        return vec!["bad checksum in the root block; read as it stands".to_owned()];
    };
    let findings = volume.validate().findings;
    let bad_block = findings.iter().find_map(|finding| match finding {
        Finding::Checksum { lba } => Some(format!("bad checksum in block {lba}; read as it stands")),
        Finding::Unreadable { lba, .. } => Some(format!("block {lba} is damaged")),
        _ => None,
    });
    let is_about_bitmap = |finding: &Finding<_>| {
        use Finding::{BitmapIncomplete, BitmapInvalid, OrphanBlock, ReachableButFree};
        matches!(finding, BitmapInvalid | BitmapIncomplete { .. } | OrphanBlock { .. } | ReachableButFree { .. })
    };
    let bitmap =
        findings.iter().any(is_about_bitmap).then(|| "the disk's bitmap is wrong; it is not needed".to_owned());
    bad_block.or(bitmap).into_iter().collect()
}

fn open(image: &[u8], nominal: usize, forgiving: bool) -> Option<Volume<Blocks<'_>>> {
    let variant = Variant::from_dostype(u32::from_be_bytes(*image.first_chunk()?))?;
    let blocks = (nominal / BLOCK) as u64;
    Volume::open_at_root(Blocks { image, forgiving }, variant, blocks, blocks / 2).ok()
}

fn damaged(cause: String) -> ContainerError {
    ContainerError::Damaged { wrapping: Wrapping::Adf, cause }
}

fn block_range(image: &[u8], block: u64) -> Option<Range<usize>> {
    (block < (image.len() / BLOCK) as u64).then(|| block as usize * BLOCK..(block as usize + 1) * BLOCK)
}

fn seal(block: &mut [u8]) {
    let checksum = checksum_compute(block, CHECKSUM_LONG);
    block[CHECKSUM_LONG * 4..][..4].copy_from_slice(&checksum.to_be_bytes());
}

struct Blocks<'a> {
    image: &'a [u8],
    /// amiga-ffs refuses a header with a bad checksum, so a forgiving source hands it a corrected copy.
    forgiving: bool,
}

impl BlockSource for Blocks<'_> {
    type Error = io::Error;

    fn block_size(&self) -> usize {
        BLOCK
    }

    fn read_block(&mut self, lba: u64, buffer: &mut [u8]) -> io::Result<()> {
        let range = block_range(self.image, lba).ok_or(io::ErrorKind::UnexpectedEof)?;
        buffer.copy_from_slice(&self.image[range]);
        if self.forgiving {
            seal(buffer);
        }
        Ok(())
    }

    fn block_count(&self) -> Option<u64> {
        Some((self.image.len() / BLOCK) as u64)
    }
}
