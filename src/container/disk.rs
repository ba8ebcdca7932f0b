//! AmigaDOS disk images, read in spite of light damage.

use std::collections::HashSet;
use std::io;
use std::ops::Range;
use std::sync::Arc;

use amiga_ffs::{BlockSource, EntryKind, Finding, Variant, Volume};

use super::disk_file::{DiskFile, seal};
use super::error::ContainerError;
use super::visitor::{Visitor, join};
use super::wrapping::{BLOCK, DOUBLE_DENSITY, HIGH_DENSITY, Wrapping};
use crate::text::{latin1, plural, printable};

/// An OFS data block starts with a header; an FFS one is all data.
const OFS_HEADER: usize = 24;

pub fn walk(path: &str, image: &Arc<Vec<u8>>, visitor: &mut dyn Visitor) -> Result<(), ContainerError> {
    let nominal = if image.len() >= HIGH_DENSITY { HIGH_DENSITY } else { DOUBLE_DENSITY };
    let mut volume = open(image, nominal, true).ok_or_else(|| match image.len() {
        size if size < nominal => damaged(format!("it ends after {size} of {nominal} bytes")),
        _ => ContainerError::NoFileSystem,
    })?;
    if image.len() != nominal {
        visitor.warn(path, &format!("the disk image has {} bytes, not the usual {nominal}", image.len()));
    }
    if let Some(warning) = audit(image, nominal) {
        visitor.warn(path, &warning);
    }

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
    let bad = file.bad_checksums();
    if bad > 0 {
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

/// The first thing that a strict reading finds wrong with the checksums or the bitmap.
fn audit(image: &[u8], nominal: usize) -> Option<String> {
    let Some(mut volume) = open(image, nominal, false) else {
        return Some("bad checksum in the root block; read as it stands".to_owned());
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
    bad_block.or(bitmap)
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
