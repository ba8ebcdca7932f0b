//! Reads AmigaDOS floppies and hardfiles, tolerating light damage.

use std::collections::HashSet;
use std::io;

use amiga_ffs::{BlockSource, EntryKind, Finding, Volume, checksum_ok};

use super::disk_file::{DiskFile, seal};
use super::error::ContainerError;
use super::folders::Folders;
use super::geometry::{BLOCK, FLOPPY_BYTES, Geometry, file_system, has_dos_mark, is_floppy_size};
use super::image::Image;
use super::save_disk;
use super::tracks::SECTORS;
use super::visitor::{Outcome, Visitor, join};
use super::wrapping::Wrapping;
use crate::text::{latin1, printable};

/// An OFS data block starts with a header; an FFS one is all data.
const OFS_HEADER: usize = 24;

/// Visits a disk's files, and on a floppy its saves.
pub fn walk(path: &str, image: &Image, wrapping: Wrapping, visitor: &mut dyn Visitor) -> Outcome {
    let mut in_files = HashSet::new();
    let outcome = walk_files(path, image, wrapping, &mut in_files, visitor);
    if wrapping == Wrapping::Hardfile || matches!(outcome, Err(ContainerError::PastLimit { .. })) {
        return outcome;
    }
    // A save disk needs no file system.
    if save_disk::walk(path, image, &in_files, visitor)? { Ok(()) } else { outcome }
}

/// Why a disk's file system cannot be opened.
fn unopened(image: &Image, wrapping: Wrapping) -> ContainerError {
    let Some(tracks) = &image.tracks else {
        return match image.bytes.len() {
            size @ ..FLOPPY_BYTES => ContainerError::Damaged { wrapping, cause: ends_early(size, FLOPPY_BYTES) },
            _ => image
                .unread_sectors()
                .map_or(ContainerError::NoFileSystem, |cause| ContainerError::Damaged { wrapping, cause }),
        };
    };
    let wrapping = tracks.wrapping;
    let root = FLOPPY_BYTES / BLOCK / 2;
    match image.block(root) {
        // An emulator's unused save disk.
        _ if tracks.tracks.iter().all(|track| !track.is_recorded) => ContainerError::NoFileSystem,
        _ if tracks.tracks.iter().all(|track| track.good_sectors() == 0) => ContainerError::NoSectors { wrapping },
        // A flux dump has cells on every track that it covers.
        Err(cause)
            if has_dos_mark(&image.bytes) || wrapping.is_flux() && !tracks.tracks[root / SECTORS].is_recorded =>
        {
            ContainerError::Damaged { wrapping, cause: format!("it has no root directory, as {cause}") }
        }
        _ => ContainerError::NoFileSystem,
    }
}

/// Adds the offsets of the blocks of a floppy's sound files to `in_files`.
fn walk_files(
    path: &str,
    image: &Image,
    wrapping: Wrapping,
    in_files: &mut HashSet<usize>,
    visitor: &mut dyn Visitor,
) -> Outcome {
    let unopened = || unopened(image, wrapping);
    let geometry = Geometry::of(&image.bytes).ok_or_else(unopened)?;
    let mut volume = open(image, geometry, true).ok_or_else(unopened)?;
    warn_about_geometry(path, image, geometry, visitor);
    if let Some(finding) = audit(image, geometry) {
        visitor.oddity(path, finding);
    }

    let mut seen = HashSet::new();
    let mut folders = Folders::new(path, volume.root_lba());
    while let Some((folder, block)) = folders.next() {
        for mut next in volume.hash_table(block).unwrap_or_default() {
            while next != 0 {
                if !seen.insert(next) {
                    visitor.damage(&folder, format!("a directory chain loops at block {next}"));
                    break;
                }
                visitor.budget().count_entries(1)?;
                let Ok(entry) = volume.entry_at(next.into()) else {
                    let why = image.block(next as usize).err().filter(|_| image.tracks.is_some());
                    let why = why.map(|why| format!(": {why}")).unwrap_or_default();
                    visitor.damage(&folder, format!("the directory entry in block {next} is unreadable{why}"));
                    break;
                };
                let name = join(&folder, &latin1(&entry.name));
                match entry.kind {
                    EntryKind::Directory => folders.add(name, entry.lba, visitor),
                    EntryKind::File => {
                        let file = locate(&mut volume, image, wrapping, entry.lba);
                        let sound = file.iter().filter(|file| wrapping == Wrapping::Adf && !file.is_damaged());
                        in_files.extend(sound.flat_map(|file| &file.blocks));
                        visitor.disk_file(&name, file)?;
                    }
                    _ => {}
                }
                next = entry.hash_chain;
            }
        }
    }
    Ok(())
}

fn ends_early(size: usize, nominal: usize) -> String {
    format!("it ends after {size} of {nominal} bytes")
}

fn warn_about_geometry(path: &str, image: &Image, geometry: Geometry, visitor: &mut dyn Visitor) {
    let size = image.bytes.len();
    let nominal = geometry.blocks * BLOCK;
    if size < nominal {
        visitor.damage(path, ends_early(size, nominal));
    } else if geometry.is_floppy() && !is_floppy_size(size) {
        visitor.oddity(path, format!("the disk image has {size} bytes, not the usual {nominal}"));
    }
    if let Some(cause) = image.block(0).err().filter(|_| image.tracks.is_some()) {
        visitor.oddity(path, format!("the boot block cannot be read: {cause}"));
    } else if !has_dos_mark(&image.bytes) {
        visitor.oddity(path, "the boot block names no file system, so an Amiga would not mount this disk".to_owned());
    }
}

fn locate(volume: &mut Volume<Blocks<'_>>, image: &Image, wrapping: Wrapping, header: u64) -> Result<DiskFile, String> {
    let chain = volume.file_chain(header).map_err(|error| printable(&error.to_string()))?;
    let mut seen = HashSet::new();
    let start = |block: &u32| match seen.insert(*block) {
        true => Ok(image.block(*block as usize)?.start),
        false => Err(format!("it loops at block {block}")),
    };
    let lists = chain.extensions.iter().map(|block| *block as usize).chain([header as usize]);
    let has_bad_header =
        lists.filter_map(|block| image.block(block).ok()).any(|block| !checksum_ok(&image.bytes[block]));
    let blocks = chain.blocks.iter().map(start).collect::<Result<_, _>>()?;
    Ok(DiskFile {
        has_bad_header,
        header_bytes: if volume.variant().is_ffs() { 0 } else { OFS_HEADER },
        ..DiskFile::new(image, wrapping, blocks, chain.byte_size as usize)
    })
}

/// The first problem that strict validation finds in the checksums or the bitmap.
fn audit(image: &Image, geometry: Geometry) -> Option<String> {
    let Some(mut volume) = open(image, geometry, false) else {
        return Some("bad checksum in the root block; read anyway".to_owned());
    };
    let findings = volume.validate().findings;
    let bad_block = findings.iter().find_map(|finding| match finding {
        Finding::Checksum { lba } => Some(format!("bad checksum in block {lba}; read anyway")),
        Finding::Unreadable { lba, .. } => Some(format!("block {lba} is damaged")),
        _ => None,
    });
    let is_about_bitmap = |finding: &Finding<_>| {
        use Finding::{BitmapIncomplete, BitmapInvalid, OrphanBlock, ReachableButFree};
        matches!(finding, BitmapInvalid | BitmapIncomplete { .. } | OrphanBlock { .. } | ReachableButFree { .. })
    };
    let bitmap = findings
        .iter()
        .any(is_about_bitmap)
        .then(|| "the disk's free-block bitmap is wrong, but wych does not need it".to_owned());
    bad_block.or(bitmap)
}

fn open(image: &Image, geometry: Geometry, forgiving: bool) -> Option<Volume<Blocks<'_>>> {
    let source = Blocks { image, forgiving };
    Volume::open_at_root(source, file_system(&image.bytes), geometry.blocks as u64, geometry.root as u64).ok()
}

struct Blocks<'a> {
    image: &'a Image,
    /// amiga-ffs refuses a header with a bad checksum, so a forgiving source hands it a corrected copy.
    forgiving: bool,
}

impl BlockSource for Blocks<'_> {
    type Error = io::Error;

    fn block_size(&self) -> usize {
        BLOCK
    }

    fn read_block(&mut self, lba: u64, buffer: &mut [u8]) -> io::Result<()> {
        let range = self.image.block(lba.try_into().unwrap_or(usize::MAX)).map_err(io::Error::other)?;
        buffer.copy_from_slice(&self.image.bytes[range]);
        if self.forgiving {
            seal(buffer);
        }
        Ok(())
    }

    fn block_count(&self) -> Option<u64> {
        Some((self.image.bytes.len() / BLOCK) as u64)
    }
}
