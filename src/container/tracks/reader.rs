//! What the reader of each track format provides.

use std::ops::Range;

use super::cells::Cells;

/// The most tracks that an image may list: every number that a sector's header can name.
const MOST_TRACKS: usize = 256;
/// The most bytes of flux in one track: over eighty revolutions.
const MOST_FLUX_IN_A_TRACK: usize = 8 << 20;

/// One track, as an image holds it.
pub enum Recording {
    Empty,
    /// The sectors' bytes, at these offsets of the file.
    Bytes(Range<usize>),
    Cells(Cells),
    /// The image's record of the track is damaged, for this reason.
    Lost(&'static str),
}

/// An image whose table of tracks has been checked against the file's size.
pub trait Reader {
    /// How many tracks the image lists.
    fn tracks(&self) -> usize;

    /// Reads a track below [`tracks`](Self::tracks).
    fn read(&self, track: usize) -> Result<Recording, Unreadable>;

    /// Updates the format's own checksums and marks in a copy of the file, after these tracks were changed.
    fn seal(&self, _patched: &mut [u8], _changed: &[usize]) {}

    /// Damage to the file that does not stop it from being read.
    fn warning(&self) -> Option<&'static str> {
        None
    }
}

/// Why an image cannot be read.
pub enum Unreadable {
    Damaged(String),
    /// The image uses this feature.
    Unsupported(String),
}

/// Checks that the `length` bytes at `start` are inside the file. `what` names them.
pub fn span(file: &[u8], start: u64, length: u64, what: impl FnOnce() -> String) -> Result<Range<usize>, Unreadable> {
    let end = start + length;
    if end > file.len() as u64 {
        let size = file.len();
        return Err(Unreadable::Damaged(format!("{} would end at byte {end}, but the file has {size}", what())));
    }
    Ok(start as usize..end as usize)
}

/// The file's first `N` bytes.
pub fn header<const N: usize>(file: &[u8]) -> Result<&[u8; N], Unreadable> {
    span(file, 0, N as u64, || "the header".to_owned())?;
    Ok(file.first_chunk().expect("the span fits"))
}

pub fn require_few_tracks(count: u64) -> Result<usize, Unreadable> {
    match count <= MOST_TRACKS as u64 {
        true => Ok(count as usize),
        false => Err(Unreadable::Damaged(format!("it lists {count} tracks, and the limit is {MOST_TRACKS}"))),
    }
}

/// Refuses tracks that share their bytes so much that reading them would take far longer than the file's size suggests.
pub fn require_room_for_all(file: &[u8], bytes: u64) -> Result<(), Unreadable> {
    match bytes <= file.len() as u64 {
        true => Ok(()),
        false => {
            Err(Unreadable::Damaged(format!("its tracks claim {bytes} bytes in all, but the file has {}", file.len())))
        }
    }
}

pub fn require_little_flux(bytes: u64, track: usize) -> Result<(), Unreadable> {
    match bytes <= MOST_FLUX_IN_A_TRACK as u64 {
        true => Ok(()),
        false => {
            Err(Unreadable::Damaged(format!("track {track} is over the limit of {} MiB", MOST_FLUX_IN_A_TRACK >> 20)))
        }
    }
}
