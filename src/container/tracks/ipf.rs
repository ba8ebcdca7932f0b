//! IPF, the format of the Software Preservation Society (SPS), from either of its two encoders.

use std::collections::HashMap;
use std::ops::Range;

use super::cells::{Recorder, Storage};
use super::reader::{Reader, Recording, Unreadable, require_few_tracks, span};
use super::sector::REACH;

/// The id by which disk-utilities marks an image that the SPS did not make.
const UNOFFICIAL: u32 = 0x8432_65BB;
/// The SPS's images of the game, from MAME's list: release number, size and CRC-32.
const KNOWN_IMAGES: [(u32, usize, u32); 4] = [
    (439, 1_049_304, 0xA739_658D),
    (102, 1_048_872, 0xB010_6F9E),
    (1927, 1_049_612, 0xA0B5_44B5),
    (43, 1_049_946, 0xCE1D_61E7),
];

/// A record starts with its name, its length and its CRC-32.
const RECORD_HEADER: usize = 12;
const RECORD_CRC: Range<usize> = 8..12;

// Indexes of the longs in an `INFO` record.
const ENCODER: usize = 1;
const RELEASE: usize = 3;
const REVISION: usize = 4;
const CREATOR: usize = 17;
// In an `IMGE` record.
const CYLINDER: usize = 0;
const HEAD: usize = 1;
const BLOCKS: usize = 10;
const TRACK_KEY: usize = 13;
// In a `DATA` record.
const AREA_BYTES: usize = 0;
const AREA_CRC: usize = 2;
const AREA_KEY: usize = 3;

const SPS_ENCODER: u32 = 2;
/// The flag of a block whose elements are counted in bits.
const COUNTS_BITS: u32 = 4;
const BLOCK_DESCRIPTOR_BYTES: usize = 32;
/// A track has about 100,000 cells, or twice that at high density. Gaps take no room, so the file's size is no limit.
const MOST_CELLS: u64 = 300_000;

/// What an IPF says of its origin, and whether that is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpsRelease {
    /// The release number in the file; `None` if the file is marked as unofficial.
    pub number: Option<u32>,
    /// Whether the file has the size and CRC-32 of the SPS's image of that release of the game.
    pub is_known_image: bool,
}

/// A record's offsets in the file.
#[derive(Clone)]
struct Record(Range<usize>);

impl Record {
    /// Checks the record at `start`, and returns it with its name.
    fn at(file: &[u8], start: usize) -> Result<(Self, &[u8]), Unreadable> {
        let what = || format!("the record at byte {start}");
        let header = &file[span(file, start as u64, RECORD_HEADER as u64, what)?];
        let [name, length, crc] = [0, 1, 2].map(|index| &header.as_chunks::<4>().0[index]);
        let record = Self(span(file, start as u64, u32::from_be_bytes(*length).into(), what)?);
        let longs = match name {
            b"INFO" => CREATOR + 1,
            b"IMGE" => TRACK_KEY + 1,
            b"DATA" => AREA_KEY + 1,
            _ => 0,
        };
        if record.0.len() < RECORD_HEADER + 4 * longs {
            return Err(Unreadable::Damaged(format!("{} is too short", what())));
        }
        if record.crc(file) != u32::from_be_bytes(*crc) {
            return Err(Unreadable::Damaged(format!("{} fails its CRC", what())));
        }
        Ok((record, name))
    }

    fn long(&self, file: &[u8], index: usize) -> u32 {
        u32::from_be_bytes(file[self.0.start + RECORD_HEADER..].as_chunks().0[index])
    }

    /// Sets a long, and updates the record's CRC.
    fn set_long(&self, file: &mut [u8], index: usize, value: u32) {
        file[self.0.start + RECORD_HEADER..].as_chunks_mut().0[index] = value.to_be_bytes();
        let crc = self.crc(file);
        file[self.0.clone()][RECORD_CRC].copy_from_slice(&crc.to_be_bytes());
    }

    fn crc(&self, file: &[u8]) -> u32 {
        let record = &file[self.0.clone()];
        crc32fast::hash(&[&record[..RECORD_CRC.start], &[0; 4], &record[RECORD_CRC.end..]].concat())
    }
}

/// A track that has blocks.
struct TrackData {
    blocks: u32,
    record: Record,
    /// The blocks' descriptors and streams, which follow the `DATA` record.
    area: Range<usize>,
}

pub struct Ipf<'a> {
    file: &'a [u8],
    info: Record,
    tracks: Vec<Option<TrackData>>,
}

impl<'a> Ipf<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self, Unreadable> {
        let mut info = None;
        let mut described = Vec::new();
        let mut areas = HashMap::new();
        let mut next = 0;
        // A file transfer may have padded the file.
        let padding = file.iter().rev().take_while(|byte| Some(*byte) == file.last()).count();
        while next < file.len() - padding {
            let (record, name) = Record::at(file, next)?;
            next = record.0.end;
            match name {
                b"INFO" => info = Some(record),
                b"IMGE" => described.push(record),
                b"DATA" => {
                    let length = record.long(file, AREA_BYTES).into();
                    let area = span(file, next as u64, length, || format!("the track data at byte {next}"))?;
                    next = area.end;
                    areas.insert(record.long(file, AREA_KEY), (record, area));
                }
                _ => {}
            }
        }
        let Some(info) = info.filter(|_| !described.is_empty()) else {
            return Err(Unreadable::Damaged("it describes no track: it is cut short, or is a CT Raw dump".to_owned()));
        };

        let mut tracks = Vec::new();
        for image in described {
            let [cylinder, head, blocks, key] =
                [CYLINDER, HEAD, BLOCKS, TRACK_KEY].map(|index| image.long(file, index));
            let count = require_few_tracks(2 * u64::from(cylinder) + u64::from(head) + 1)?;
            let track = count - 1;
            tracks.resize_with(tracks.len().max(count), || None);
            if head > 1 {
                return Err(Unreadable::Damaged(format!("it describes head {head} of cylinder {cylinder}")));
            }
            if tracks[track].is_some() {
                return Err(Unreadable::Damaged(format!("it describes track {track} twice")));
            }
            if blocks > 0 {
                let missing = || Unreadable::Damaged(format!("it has no data for track {track}"));
                let (record, area) = areas.remove(&key).ok_or_else(missing)?;
                tracks[track] = Some(TrackData { blocks, record, area });
            }
        }
        Ok(Self { file, info, tracks })
    }

    pub fn release(&self) -> SpsRelease {
        let number = self.info.long(self.file, RELEASE);
        let is_known = |&(known, size, crc): &(u32, usize, u32)| {
            (known, size) == (number, self.file.len()) && crc == crc32fast::hash(self.file)
        };
        let number = Some(number).filter(|number| ![0, UNOFFICIAL].contains(number));
        SpsRelease { number, is_known_image: KNOWN_IMAGES.iter().any(is_known) }
    }

    /// Adds the cells of a block's stream. Returns `None` if the stream is malformed, or does not end inside `stream`.
    fn read_stream(&self, mut stream: Range<usize>, counts_bits: bool, recorder: &mut Recorder) -> Option<()> {
        let mut take = |count: usize| {
            let taken = stream.start..stream.start.checked_add(count).filter(|end| *end <= stream.end)?;
            stream.start = taken.end;
            Some(taken)
        };
        loop {
            let head = self.file[take(1)?.start];
            if head == 0 {
                return Some(());
            }
            let count =
                self.file[take((head >> 5).into())?].iter().fold(0, |count, byte| count << 8 | u64::from(*byte));
            let bits = if counts_bits { count } else { 8 * count };
            // An element of no bits would let many blocks walk one long stream.
            if bits == 0 || recorder.count() as u64 + bits > MOST_CELLS {
                return None;
            }
            let bits = bits as usize;
            let storage = match head & 0x1F {
                1 | 4 => Storage::Cells,
                2 | 3 => Storage::DataBits,
                5 => {
                    recorder.push_weak(2 * bits);
                    continue;
                }
                _ => return None,
            };
            let first_bit = 8 * take(bits.div_ceil(8))?.start;
            recorder.push_stored(self.file, first_bit..first_bit + bits, storage);
        }
    }
}

impl Reader for Ipf<'_> {
    fn tracks(&self) -> usize {
        self.tracks.len()
    }

    fn read(&self, track: usize) -> Result<Recording, Unreadable> {
        let Some(TrackData { blocks, record, area }) = &self.tracks[track] else { return Ok(Recording::Empty) };
        // The SPS's own decoder drops such a track too.
        if ![0, crc32fast::hash(&self.file[area.clone()])].contains(&record.long(self.file, AREA_CRC)) {
            return Ok(Recording::Lost("the track's data fails its CRC"));
        }
        let outside =
            |what: &str| Unreadable::Damaged(format!("{what} of track {track} would be past the track's data"));
        let descriptors = self.file[area.clone()].as_chunks::<BLOCK_DESCRIPTOR_BYTES>().0.get(..*blocks as usize);
        let mut recorder = Recorder::default();
        for descriptor in descriptors.ok_or_else(|| outside("the last block"))? {
            let [data_cells, gap_cells, _, _, _, flags, _, stream_offset] =
                std::array::from_fn(|index| u32::from_be_bytes(descriptor.as_chunks().0[index]));
            let start = recorder.count();
            if start as u64 + u64::from(data_cells) + u64::from(gap_cells) > MOST_CELLS {
                return Err(Unreadable::Damaged(format!("track {track} has over {MOST_CELLS} cells")));
            }
            if data_cells > 0 {
                if stream_offset as usize >= area.len() {
                    return Err(outside("a block's stream"));
                }
                let counts_bits = self.info.long(self.file, ENCODER) == SPS_ENCODER && flags & COUNTS_BITS != 0;
                let read = self.read_stream(area.start + stream_offset as usize..area.end, counts_bits, &mut recorder);
                // The other tracks are still good, and this one need only be copied.
                if read.is_none() || recorder.count() - start != data_cells as usize {
                    return Ok(Recording::Lost("one of the track's blocks is malformed"));
                }
            }
            recorder.push_gap(gap_cells as usize);
        }
        Ok(Recording::Cells(recorder.into_loop(REACH)))
    }

    fn seal(&self, patched: &mut [u8], changed: &[usize]) {
        for TrackData { record, area, .. } in changed.iter().filter_map(|track| self.tracks[*track].as_ref()) {
            let crc = crc32fast::hash(&patched[area.clone()]);
            record.set_long(patched, AREA_CRC, crc);
        }
        for id in [RELEASE, REVISION, CREATOR] {
            self.info.set_long(patched, id, UNOFFICIAL);
        }
    }
}
