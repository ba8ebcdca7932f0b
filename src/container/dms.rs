//! DiskMasher images. xdms unpacks the tracks, and each is then placed in the disk image by its track number.

use std::ops::Range;

use delharc::crc::Crc16;
use xdms::DmsArchive;

use super::error::ContainerError;
use super::unpacking::{CUT_SHORT, CappedBuffer, damaged, unpack, unsupported};
use super::visitor::{Contents, Outcome, Visitor};
use super::wrapping::Wrapping;
use crate::text::{plural, printable};

const HEADER_BYTES: usize = 56;
const RECORD_HEADER_BYTES: usize = 20;
/// DMS calls a cylinder a track. Records with higher numbers hold banners.
const TRACKS: usize = 80;
/// A record up to this size is an advert's boot block, not a track.
const LARGEST_ADVERT: usize = 2048;

pub fn walk(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    let records = records(bytes);
    let end = records.last().map_or(HEADER_BYTES.min(bytes.len()), |record| record.packed.end);
    let mut archive = DmsArchive::read(&bytes[..end]).map_err(unreadable)?.with_salvage(true);
    let info = archive.info();
    if info.info.encrypted() {
        return Err(unsupported(Wrapping::Dms, "a password"));
    }
    let packed: usize = records.iter().map(|record| record.packed.len()).sum();
    // A no-zero archive omits empty tracks. Only its declared size distinguishes them from tracks lost to truncation.
    let omits_empty_tracks = info.info.no_zero();
    let is_whole = packed >= info.packed_size as usize;

    // After a failure the later tracks are absent, and so count as lost.
    let unpack_all = |sink: &mut CappedBuffer| {
        _ = archive.unpack_to(sink);
        Ok(())
    };
    let unpacked = unpack(visitor, path, unpack_all)?.unwrap_or_default();
    let tracks = by_number(&records, &unpacked);
    let sizes = tracks.iter().filter_map(|track| if let Track::Sound(data) = track { Some(data.len()) } else { None });
    let track_bytes = sizes.max().ok_or_else(|| damaged(Wrapping::Dms, CUT_SHORT))?;
    let last_given = tracks.iter().rposition(|track| *track != Track::Absent);

    let mut disk = Contents::whole(vec![0; TRACKS * track_bytes]);
    let mut lost = Vec::new();
    for (number, track) in tracks.iter().enumerate() {
        let place = number * track_bytes..(number + 1) * track_bytes;
        match track {
            Track::Sound(data) if data.len() == track_bytes => disk.bytes[place].copy_from_slice(data),
            Track::Absent if omits_empty_tracks && (is_whole || Some(number) < last_given) => {}
            _ => {
                lost.push(number);
                disk.lost.push(place);
            }
        }
    }
    if let Some(first) = lost.first() {
        let count = plural(lost.len(), "track");
        visitor.damage(path, format!("the DMS is missing {count}, starting with track {first}; the rest was read"));
    }
    visitor.budget().count_bytes(disk.bytes.len())?;
    visitor.file(path, disk)
}

struct Record {
    number: usize,
    /// The range of the record's packed data in the archive.
    packed: Range<usize>,
    unpacked_bytes: usize,
    has_valid_crc: bool,
    /// The checksum of the record's unpacked bytes.
    sum: u16,
}

/// The archive's complete records. Whatever follows them is padding, or damage that leaves tracks missing.
fn records(archive: &[u8]) -> Vec<Record> {
    let first = Record::at(archive, HEADER_BYTES);
    std::iter::successors(first, |record| Record::at(archive, record.packed.end)).collect()
}

impl Record {
    fn at(archive: &[u8], offset: usize) -> Option<Self> {
        let header: &[u8; RECORD_HEADER_BYTES] = archive.get(offset..)?.first_chunk()?;
        let words: [u16; 10] = std::array::from_fn(|index| u16::from_be_bytes(header.as_chunks().0[index]));
        let [_mark, number, _, packed_bytes, _, unpacked_bytes, _mode, sum, data_crc, header_crc] = words;
        if !header.starts_with(b"TR") || crc16(&header[..RECORD_HEADER_BYTES - 2]) != header_crc {
            return None;
        }
        let start = offset + RECORD_HEADER_BYTES;
        let packed = start..start + usize::from(packed_bytes);
        let has_valid_crc = crc16(archive.get(packed.clone())?) == data_crc;
        Some(Self { number: number.into(), packed, unpacked_bytes: unpacked_bytes.into(), has_valid_crc, sum })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Track<'a> {
    Absent,
    Bad,
    Sound(&'a [u8]),
}

/// Indexes the tracks by number. `unpacked` holds them in archive order. If two have the same number, the later one
/// wins, as on a real disk.
fn by_number<'a>(records: &[Record], mut unpacked: &'a [u8]) -> [Track<'a>; TRACKS] {
    let mut tracks = [Track::Absent; TRACKS];
    for record in records.iter().filter(|record| record.number < TRACKS && record.unpacked_bytes > LARGEST_ADVERT) {
        let has_sum =
            |data: &&[u8]| data.iter().fold(0_u16, |sum, byte| sum.wrapping_add((*byte).into())) == record.sum;
        let data = unpacked.split_off(..record.unpacked_bytes);
        tracks[record.number] =
            data.filter(|data| record.has_valid_crc && has_sum(data)).map_or(Track::Bad, Track::Sound);
    }
    tracks
}

/// DMS uses the same CRC as LHA.
fn crc16(bytes: &[u8]) -> u16 {
    let mut crc = Crc16::default();
    crc.digest(bytes);
    crc.sum16()
}

fn unreadable(error: xdms::Error) -> ContainerError {
    match error {
        xdms::Error::Fms => unsupported(Wrapping::Dms, "the FMS form, for loose files"),
        xdms::Error::Truncated => damaged(Wrapping::Dms, CUT_SHORT),
        _ => damaged(Wrapping::Dms, printable(&error.to_string())),
    }
}
