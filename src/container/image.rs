//! A disk image, parts of which may be unreadable.

use std::ops::Range;
use std::sync::Arc;

use super::geometry::BLOCK;
use super::save_slots::is_save_track;
use super::tracks::{SECTORS, TRACK_BYTES, TRACKS, Track, TrackImage, sector_name};
use crate::text::plural;

/// The filler that Greaseweazle and FluxEngine write in place of a sector that they cannot read.
pub const BAD_SECTOR: &[u8] = b"-=[BAD SECTOR]=-";

/// Whether a file copied off a disk contains a bad sector's filler. Half a sector of it is enough, since OFS uses 24
/// bytes of each sector as a header.
pub fn has_unread_sector(file: &[u8]) -> bool {
    let filler = BAD_SECTOR.repeat(BLOCK / BAD_SECTOR.len() / 2);
    file.windows(filler.len()).any(|bytes| bytes[0] == filler[0] && bytes == filler)
}

fn is_unread(block: &[u8]) -> bool {
    block.chunks(BAD_SECTOR.len()).all(|piece| piece == BAD_SECTOR)
}

/// A disk's blocks in order, as in a plain ADF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub bytes: Arc<Vec<u8>>,
    /// The ranges that could not be unpacked from the container. They hold zeros, and no file may be read from them.
    pub lost: Vec<Range<usize>>,
    /// The track image that the blocks came from. Edits to `bytes` reach it only when the disk is written.
    pub tracks: Option<Arc<TrackImage>>,
}

impl Image {
    pub fn plain(bytes: Arc<Vec<u8>>) -> Self {
        Self { bytes, lost: Vec::new(), tracks: None }
    }

    /// The blocks of a track image, with zeros for each that it lacks.
    pub fn of_tracks(tracks: TrackImage) -> Self {
        Self { bytes: Arc::new(blocks_of(&tracks)), lost: Vec::new(), tracks: Some(Arc::new(tracks)) }
    }

    /// A block's offsets, or why a file system cannot read it.
    pub fn block(&self, number: usize) -> Result<Range<usize>, String> {
        let place = self.block_under_any_track_number(number)?;
        match self.track_of(number).and_then(|track| track.other_number) {
            Some(other) => Err(format!("{} is missing, since the track calls itself {other}", sector_name(number))),
            None => Ok(place),
        }
    }

    /// A block's offsets, or why it cannot be read. The game loads a save without checking its track numbers.
    pub fn block_under_any_track_number(&self, number: usize) -> Result<Range<usize>, String> {
        if number >= self.bytes.len() / BLOCK {
            return Err(format!("block {number} is past the end of the disk"));
        }
        let start = number * BLOCK;
        if let Some(lack) = self.track_of(number).and_then(|track| track.lack(number)) {
            return Err(lack);
        }
        if self.lost.iter().any(|lost| lost.contains(&start)) {
            return Err(format!("block {number} is on a missing or damaged track"));
        }
        if is_unread(&self.bytes[start..start + BLOCK]) {
            return Err(format!("block {number} is a bad sector, which the tool that dumped the disk could not read"));
        }
        Ok(start..start + BLOCK)
    }

    /// The track that a block is on, if the disk came from a track image.
    pub fn track_of(&self, block: usize) -> Option<&Track> {
        self.tracks.as_ref()?.tracks.get(block / SECTORS)
    }

    /// A message that reports how many tracks of a track image are bad, if any are.
    pub fn bad_tracks(&self) -> Option<String> {
        let tracks = self.tracks.as_ref()?.tracks[..TRACKS].iter().enumerate();
        let mut bad = tracks.filter(|(_, track)| track.is_bad());
        let (number, first) = bad.next()?;
        let lack = (number * SECTORS..).take(SECTORS).find_map(|block| first.lack(block))?;
        Some(match bad.count() {
            0 => format!("the disk has a bad track: {lack}"),
            more => format!("the disk has {} bad tracks; on the first, {lack}", more + 1),
        })
    }

    /// A message that reports how many sectors the dumping tool could not read, if there are any.
    pub fn unread_sectors(&self) -> Option<String> {
        let mut unread = self.bytes.chunks_exact(BLOCK).enumerate().filter(|(_, block)| is_unread(block));
        let (first, _) = unread.next()?;
        let count = plural(1 + unread.count(), "bad sector");
        Some(format!("the tool that dumped the disk could not read {count}, starting with block {first}"))
    }
}

/// A track image as a plain ADF. Sectors under a wrong track number are kept only where the game puts its saves.
pub fn blocks_of(image: &TrackImage) -> Vec<u8> {
    let mut bytes = image.sectors.clone();
    for (number, (track, data)) in image.tracks.iter().zip(bytes.chunks_mut(TRACK_BYTES)).enumerate() {
        if track.other_number.is_some() && !is_save_track(number) {
            data.fill(0);
        }
    }
    bytes
}
