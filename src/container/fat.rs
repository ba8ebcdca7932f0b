//! Atari ST floppies, whose file system is FAT12.

use std::collections::HashSet;

use super::disk_file::DiskFile;
use super::error::ContainerError;
use super::fat_layout::{ENTRY_BYTES, FatLayout};
use super::folders::Folders;
use super::geometry::BLOCK;
use super::image::Image;
use super::visitor::{Outcome, Visitor, join};
use super::wrapping::Wrapping;
use crate::text::latin1;

const VOLUME_LABEL: u8 = 0x08;
const FOLDER: u8 = 0x10;
const DELETED: u8 = 0xE5;
/// A FAT entry with this value or higher ends its cluster chain.
const END_OF_CHAIN: usize = 0xFF8;

pub fn walk(path: &str, image: &Image, visitor: &mut dyn Visitor) -> Outcome {
    let layout = FatLayout::of(&image.bytes).ok_or(ContainerError::NoFileSystem)?;
    let mut seen = HashSet::new();
    let mut folders = Folders::new(path, layout.root.clone().map(|sector| sector * BLOCK).collect::<Vec<_>>());
    while let Some((folder, sectors)) = folders.next() {
        let slots = sectors.iter().flat_map(|start| image.bytes[*start..][..BLOCK].as_chunks().0);
        for entry in slots.take_while(|slot| slot[0] != 0).filter_map(Entry::parse) {
            visitor.budget().count_entries(1)?;
            let name = join(&folder, &entry.name);
            if !entry.is_folder {
                let file = chain(&layout, image, entry.cluster, Some(entry.size))
                    .map(|blocks| DiskFile::new(image, Wrapping::AtariDisk, blocks, entry.size));
                visitor.disk_file(&name, file)?;
                continue;
            }
            match chain(&layout, image, entry.cluster, None) {
                Ok(sectors) if sectors.iter().all(|sector| seen.insert(*sector)) => folders.add(name, sectors, visitor),
                Ok(_) => visitor.damage(&name, "skipped, since another folder uses the same clusters".to_owned()),
                Err(cause) => visitor.damage(&name, format!("skipped, since its cluster chain is broken: {cause}")),
            }
        }
    }
    Ok(())
}

struct Entry {
    name: String,
    is_folder: bool,
    cluster: usize,
    size: usize,
}

impl Entry {
    /// Parses a directory entry. Returns `None` for a deleted entry, a volume label, `.` or `..`.
    fn parse(slot: &[u8; ENTRY_BYTES]) -> Option<Self> {
        let attributes = slot[11];
        if matches!(slot[0], DELETED | b'.') || attributes & VOLUME_LABEL != 0 {
            return None;
        }
        let unpadded = |part: &[u8]| latin1(part.split(|byte| *byte == 0).next().unwrap_or(part).trim_ascii_end());
        let (stem, extension) = (unpadded(&slot[..8]), unpadded(&slot[8..11]));
        Some(Self {
            name: if extension.is_empty() { stem } else { format!("{stem}.{extension}") },
            is_folder: attributes & FOLDER != 0,
            cluster: u16::from_le_bytes([slot[26], slot[27]]).into(),
            size: u32::from_le_bytes([slot[28], slot[29], slot[30], slot[31]]) as usize,
        })
    }
}

/// The offsets of the sectors that hold `size` bytes from `cluster` on. A folder has no size, and takes the whole chain.
fn chain(layout: &FatLayout, image: &Image, mut cluster: usize, size: Option<usize>) -> Result<Vec<usize>, String> {
    let wanted = size.map_or(usize::MAX, |size| size.div_ceil(BLOCK));
    let mut seen = HashSet::new();
    let mut offsets = Vec::new();
    while offsets.len() < wanted && (size.is_some() || cluster < END_OF_CHAIN) {
        let sectors = layout.sectors_of(cluster).ok_or("it ends early")?;
        if !seen.insert(cluster) {
            return Err(format!("it loops at cluster {cluster}"));
        }
        for sector in sectors.take(wanted - offsets.len()) {
            offsets.push(image.block(sector)?.start);
        }
        cluster = next_cluster(layout, image, cluster).ok_or("it points outside the FAT")?;
    }
    Ok(offsets)
}

/// Looks up the next cluster in the FAT, which packs two 12-bit entries into three bytes.
fn next_cluster(layout: &FatLayout, image: &Image, cluster: usize) -> Option<usize> {
    let table = &image.bytes[layout.table.start * BLOCK..layout.table.end * BLOCK];
    let pair = u16::from_le_bytes(*table.get(cluster * 3 / 2..)?.first_chunk()?);
    Some(usize::from(if cluster.is_multiple_of(2) { pair & 0xFFF } else { pair >> 4 }))
}
