//! The layout of a FAT12 floppy, read from its boot sector.

use std::ops::Range;

use nom::Parser;
use nom::bytes::complete::take;
use nom::number::complete::{le_u16, u8 as byte};

use super::geometry::BLOCK;

pub const ENTRY_BYTES: usize = 32;
const PARAMETERS_OFFSET: usize = 11;
const FIRST_CLUSTER: usize = 2;
/// The most clusters that FAT12 can address.
const MOST_CLUSTERS: usize = 4084;

/// The regions of a FAT12 disk. Ranges are in sectors.
pub struct FatLayout {
    pub table: Range<usize>,
    pub root: Range<usize>,
    sectors_per_cluster: usize,
    clusters: usize,
}

impl FatLayout {
    /// Parses the boot sector. It has no signature, so it is accepted only if its numbers are consistent.
    pub fn of(image: &[u8]) -> Option<Self> {
        let word = || le_u16::<_, ()>.map(usize::from);
        let small = || byte.map(usize::from);
        let mut parameters = (take(PARAMETERS_OFFSET), word(), small(), word(), small(), word(), word(), byte, word());
        let (_, (_, sector_bytes, sectors_per_cluster, reserved, tables, entries, sectors, _media, table_sectors)) =
            parameters.parse(image).ok()?;

        let root_start = reserved + tables * table_sectors;
        let root = root_start..root_start + (entries * ENTRY_BYTES).div_ceil(BLOCK);
        let clusters = sectors.checked_sub(root.end)?.checked_div(sectors_per_cluster)?;
        let is_plausible = sector_bytes == BLOCK
            && sectors_per_cluster.is_power_of_two()
            && matches!(tables, 1 | 2)
            && [reserved, entries, table_sectors].iter().all(|count| *count > 0)
            && (1..=MOST_CLUSTERS).contains(&clusters)
            && root.end * BLOCK <= image.len();
        is_plausible.then_some(Self { table: reserved..reserved + table_sectors, root, sectors_per_cluster, clusters })
    }

    /// A cluster's sectors, or `None` if the disk has no such cluster.
    pub fn sectors_of(&self, cluster: usize) -> Option<Range<usize>> {
        let index = cluster.checked_sub(FIRST_CLUSTER).filter(|index| *index < self.clusters)?;
        let start = self.root.end + index * self.sectors_per_cluster;
        Some(start..start + self.sectors_per_cluster)
    }
}
