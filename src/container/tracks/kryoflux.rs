//! KryoFlux dumps, which have one file, called a stream, for each track.
//!
//! A stream has no signature, and only its name says which track it is. So the streams of a folder or an archive are
//! joined in memory as one dump, which is then read like any other image.

use std::collections::BTreeMap;

use super::flux::FluxClock;
use super::reader::{Reader, Recording, Unreadable, require_little_flux, span};
use crate::container::wrapping::KRYOFLUX_MAGIC as MAGIC;

/// After a dump's magic, each stream is its track's number, its length as a big-endian long, and its bytes.
const STREAM_HEADER_BYTES: u64 = 5;

const USUAL_TICKS_A_SECOND: f64 = 24_027_428.571_428_5;

// The types of the blocks that stand between a stream's flux times.
const INDEX: u8 = 2;
const DEVICE_INFO: u8 = 4;
const END: u8 = 13;

/// The parts of a stream's name or path, such as `dump/track05.1.raw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreamName<'a> {
    /// What the streams of one dump share: `dump/track`.
    pub prefix: &'a str,
    pub track: u8,
}

impl<'a> StreamName<'a> {
    pub fn of(path: &'a str) -> Option<Self> {
        let (prefix, rest) = path.split_at_checked(path.len().checked_sub("00.0.raw".len())?)?;
        let [tens @ b'0'..=b'9', units @ b'0'..=b'9', b'.', head @ (b'0' | b'1'), extension @ ..] = rest.as_bytes()
        else {
            return None;
        };
        let track = 2 * (10 * (tens - b'0') + (units - b'0')) + (head - b'0');
        // macOS keeps each file's attributes under the file's name after `._`.
        let is_attributes = prefix.rsplit('/').next().is_some_and(|name| name.starts_with("._"));
        (extension.eq_ignore_ascii_case(b".raw") && !is_attributes).then_some(Self { prefix, track })
    }
}

/// Joins streams into one dump for each disk.
#[derive(Default)]
pub struct Dumps(BTreeMap<String, Vec<u8>>);

impl Dumps {
    pub fn add(&mut self, name: StreamName<'_>, stream: &[u8]) {
        let dump = self.0.entry(name.prefix.to_owned()).or_insert_with(|| MAGIC.to_vec());
        dump.push(name.track);
        dump.extend(u32::try_from(stream.len()).unwrap_or(u32::MAX).to_be_bytes());
        dump.extend_from_slice(stream);
    }

    /// Each dump's name, which is what the names of its streams share, and its bytes.
    pub fn into_files(self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let name = |prefix: &str| match prefix.trim_end_matches('/') {
            "" => "streams".to_owned(),
            name => name.to_owned(),
        };
        self.0.into_iter().map(move |(prefix, dump)| (name(&prefix), dump))
    }
}

/// A dump's streams in the order of their tracks, or `None` if `file` is no dump.
pub fn streams_in(file: &[u8]) -> Option<Vec<&[u8]>> {
    let dump = file.starts_with(MAGIC).then(|| KryoFlux::parse(file).ok())??;
    Some(dump.streams.into_values().collect())
}

pub struct KryoFlux<'a> {
    streams: BTreeMap<usize, &'a [u8]>,
}

impl<'a> KryoFlux<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self, Unreadable> {
        let mut streams = BTreeMap::new();
        let mut next = MAGIC.len();
        while next < file.len() {
            let header = span(file, next as u64, STREAM_HEADER_BYTES, || "a stream's header".to_owned())?;
            let track = usize::from(file[next]);
            let length = u32::from_be_bytes(file[next + 1..].as_chunks().0[0]);
            let stream = span(file, header.end as u64, length.into(), || format!("the stream of track {track}"))?;
            require_little_flux(length.into(), track)?;
            next = stream.end;
            if streams.insert(track, &file[stream]).is_some() {
                return Err(Unreadable::Damaged(format!("it has two streams of track {track}")));
            }
        }
        Ok(Self { streams })
    }
}

impl Reader for KryoFlux<'_> {
    fn tracks(&self) -> usize {
        self.streams.last_key_value().map_or(0, |(last, _)| last + 1)
    }

    fn read(&self, track: usize) -> Result<Recording, Unreadable> {
        let Some(bytes) = self.streams.get(&track) else { return Ok(Recording::Empty) };
        let stream = Stream::parse(bytes);
        let intervals = &stream.intervals;
        let indexes = stream.indexes();
        let revolution = indexes.last_chunk().and_then(|[start, end]| intervals.get(start.intervals..end.intervals));
        let ticks = revolution.map(|intervals| intervals.iter().copied().map(u64::from).sum());
        let mut clock = FluxClock::new(stream.ticks_a_second, ticks);
        let mut rest = &intervals[..];
        // A single revolution is read twice, for the sector that crosses the index.
        if let [start, end] = &indexes[..] {
            clock.feed(intervals[..end.intervals].iter().copied());
            clock.wait(i64::from(end.ticks) - i64::from(start.ticks));
            rest = &intervals[start.intervals..];
        }
        clock.feed(rest.iter().copied());
        Ok(Recording::Cells(clock.into_cells()))
    }
}

struct Stream {
    ticks_a_second: f64,
    intervals: Vec<u32>,
    /// Where each interval ends. Positions in a stream do not count its blocks.
    positions: Vec<u32>,
    /// For each pass of the index hole: its position, and the ticks since the last flux change.
    index_blocks: Vec<[u32; 2]>,
}

/// When the index hole passed: after this many whole intervals, and this many ticks more.
struct Index {
    intervals: usize,
    ticks: u32,
}

impl Stream {
    /// Reads up to the end mark, or as far as a stream that is cut short goes.
    fn parse(mut rest: &[u8]) -> Self {
        let mut stream = Self {
            ticks_a_second: USUAL_TICKS_A_SECOND,
            intervals: Vec::with_capacity(rest.len()),
            positions: Vec::with_capacity(rest.len()),
            index_blocks: Vec::new(),
        };
        let (mut position, mut overflow) = (0, 0_u32);
        loop {
            let (length, ticks) = match *rest {
                [ticks @ 14..=255, ..] => (1, Some(ticks.into())),
                [high @ 0..=7, low, ..] => (2, Some(u16::from_be_bytes([high, low]))),
                [padding @ 8..=10, ..] => (padding - 7, None),
                [11, ..] => {
                    overflow = overflow.saturating_add(1 << 16);
                    (1, None)
                }
                [12, high, low, ..] => (3, Some(u16::from_be_bytes([high, low]))),
                [13, kind, low, high, ref after @ ..] if kind != END => {
                    let Some((body, after)) = after.split_at_checked(u16::from_le_bytes([low, high]).into()) else {
                        return stream;
                    };
                    rest = after;
                    stream.read_block(kind, body);
                    continue;
                }
                _ => return stream,
            };
            rest = rest.get(length.into()..).unwrap_or_default();
            position += u32::from(length);
            if let Some(ticks) = ticks {
                stream.intervals.push(std::mem::take(&mut overflow).saturating_add(ticks.into()));
                stream.positions.push(position);
            }
        }
    }

    fn read_block(&mut self, kind: u8, body: &[u8]) {
        match kind {
            INDEX => {
                self.index_blocks.extend(body.as_chunks().0.first_chunk().map(|longs| longs.map(u32::from_le_bytes)))
            }
            DEVICE_INFO => {
                let settings = String::from_utf8_lossy(body);
                let rate =
                    settings.split([',', '\0']).find_map(|setting| setting.trim().strip_prefix("sck=")?.parse().ok());
                self.ticks_a_second = rate.filter(|rate| (1e6..=1e9).contains(rate)).unwrap_or(self.ticks_a_second);
            }
            _ => {}
        }
    }

    fn indexes(&self) -> Vec<Index> {
        let index = |&[position, ticks]: &[u32; 2]| Index {
            intervals: self.positions.partition_point(|end| *end <= position),
            ticks,
        };
        self.index_blocks.iter().map(index).collect()
    }
}
