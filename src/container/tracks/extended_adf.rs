//! UAE's extended ADF, in which each track is either plain bytes or cells. FS-UAE's `.sdf` files are of this kind.

use std::ops::Range;

use super::cells::{Recorder, Storage};
use super::reader::{Reader, Recording, Unreadable, header, require_few_tracks, span};
use super::sector::REACH;
use super::track::TRACKS;

const OLD_MAGIC: &[u8] = b"UAE--ADF";

pub struct ExtendedAdf<'a> {
    file: &'a [u8],
    tracks: Vec<(Entry, Range<usize>)>,
}

/// A track's entry in the table.
struct Entry {
    /// How many bytes the file has for the track.
    room: u32,
    /// How many bits of them are used. UAE may give more than fit.
    bits: u32,
    is_cells: bool,
    /// A word that goes before the stored cells.
    sync: Option<u16>,
}

impl<'a> ExtendedAdf<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self, Unreadable> {
        let (entries, mut next) = if file.starts_with(OLD_MAGIC) { old_table(file)? } else { new_table(file)? };
        let mut tracks = Vec::new();
        for (track, entry) in entries.into_iter().enumerate() {
            let room = span(file, next as u64, entry.room.into(), || format!("track {track}"))?;
            next = room.end;
            tracks.push((entry, room));
        }
        Ok(Self { file, tracks })
    }
}

/// The entries of a `UAE--ADF`, and the offset of the first track.
fn old_table(file: &[u8]) -> Result<(Vec<Entry>, usize), Unreadable> {
    let table = span(file, OLD_MAGIC.len() as u64, 4 * TRACKS as u64, || "the table of tracks".to_owned())?;
    let entry = |&[sync_high, sync_low, high, low]: &[u8; 4]| {
        let sync = Some(u16::from_be_bytes([sync_high, sync_low])).filter(|sync| *sync != 0);
        let room = u32::from(u16::from_be_bytes([high, low]));
        Entry { room, bits: 8 * room, is_cells: sync.is_some(), sync }
    };
    Ok((file[table.clone()].as_chunks().0.iter().map(entry).collect(), table.end))
}

/// The entries of a `UAE-1ADF`, and the offset of the first track.
fn new_table(file: &[u8]) -> Result<(Vec<Entry>, usize), Unreadable> {
    let [.., high, low] = *header::<12>(file)?;
    let count = require_few_tracks(u16::from_be_bytes([high, low]).into())?;
    let table = span(file, 12, 12 * count as u64, || "the table of tracks".to_owned())?;
    let entry = |(track, &[[_, _, _revolutions, kind], room, bits]): (usize, &[[u8; 4]; 3])| match kind {
        0 | 1 => Ok(Entry {
            room: u32::from_be_bytes(room),
            bits: u32::from_be_bytes(bits),
            is_cells: kind == 1,
            sync: None,
        }),
        _ => Err(Unreadable::Damaged(format!("track {track} is of the unknown type {kind}"))),
    };
    let entries = file[table.clone()].as_chunks().0.as_chunks().0.iter().enumerate().map(entry);
    Ok((entries.collect::<Result<_, _>>()?, table.end))
}

impl Reader for ExtendedAdf<'_> {
    fn tracks(&self) -> usize {
        self.tracks.len()
    }

    fn read(&self, track: usize) -> Result<Recording, Unreadable> {
        let (entry, room) = &self.tracks[track];
        let bits = (entry.bits as usize).min(8 * room.len());
        if bits == 0 {
            return Ok(Recording::Empty);
        }
        if !entry.is_cells {
            return Ok(Recording::Bytes(room.start..room.start + bits / 8));
        }
        let mut recorder = Recorder::default();
        if let Some(sync) = entry.sync {
            recorder.push(sync.into(), 16);
        }
        recorder.push_stored(self.file, 8 * room.start..8 * room.start + bits, Storage::Cells);
        Ok(Recording::Cells(recorder.into_loop(REACH)))
    }
}
