//! SCP, the flux format of the SuperCard Pro, which Greaseweazle writes too.

use super::flux::FluxClock;
use super::reader::{Reader, Recording, Unreadable, header, require_little_flux, require_room_for_all, span};

const HEADER_BYTES: usize = 16;
const TABLE_ENTRIES: usize = 168;
/// The ticks in a second at the finest resolution, 25 ns.
const FINEST_RATE: f64 = 40e6;

pub struct Scp<'a> {
    file: &'a [u8],
    ticks_a_second: f64,
    checksum: u32,
    /// Each track's revolutions.
    tracks: Vec<Vec<Revolution<'a>>>,
}

struct Revolution<'a> {
    ticks: u32,
    words: &'a [[u8; 2]],
}

impl Revolution<'_> {
    fn intervals(&self) -> impl Iterator<Item = u32> {
        // A word of 0 adds 65,536 ticks to the next.
        let mut overflow = 0_u32;
        self.words.iter().filter_map(move |word| match u16::from_be_bytes(*word) {
            0 => {
                overflow = overflow.saturating_add(1 << 16);
                None
            }
            ticks => Some(std::mem::take(&mut overflow).saturating_add(ticks.into())),
        })
    }
}

impl<'a> Scp<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self, Unreadable> {
        let [_, _, _, _, _, revolutions, _, _, _, word_bits, _, resolution, checksum @ ..] =
            *header::<HEADER_BYTES>(file)?;
        if ![0, 16].contains(&word_bits) {
            return Err(Unreadable::Unsupported(format!("flux times of {word_bits} bits")));
        }
        let mut tracks = Vec::new();
        // The table ends early if a track starts inside it.
        let mut table_end = HEADER_BYTES + 4 * TABLE_ENTRIES;
        while HEADER_BYTES + 4 * (tracks.len() + 1) <= table_end {
            let track = tracks.len();
            let entry = span(file, (HEADER_BYTES + 4 * track) as u64, 4, || "the table of tracks".to_owned())?;
            let start = u32::from_le_bytes(file[entry].as_chunks().0[0]);
            if start == 0 {
                tracks.push(Vec::new());
                continue;
            }
            table_end = table_end.min(start as usize);
            tracks.push(revolutions_at(file, start.into(), revolutions, track)?);
        }
        let size =
            |revolutions: &Vec<Revolution<'_>>| revolutions.iter().map(|turn| 2 * turn.words.len() as u64).sum::<u64>();
        require_room_for_all(file, tracks.iter().map(size).sum())?;
        tracks.iter().enumerate().try_for_each(|(track, revolutions)| require_little_flux(size(revolutions), track))?;
        tracks.truncate(tracks.iter().rposition(|track| !track.is_empty()).map_or(0, |last| last + 1));
        let ticks_a_second = FINEST_RATE / (f64::from(resolution) + 1.0);
        Ok(Self { file, ticks_a_second, checksum: u32::from_le_bytes(checksum), tracks })
    }
}

fn revolutions_at(file: &[u8], start: u64, count: u8, track: usize) -> Result<Vec<Revolution<'_>>, Unreadable> {
    let header = &file[span(file, start, 4 + 12 * u64::from(count), || format!("the header of track {track}"))?];
    if header[..4] != [b'T', b'R', b'K', track as u8] {
        return Err(Unreadable::Damaged(format!("track {track} is not at byte {start}, where the table puts it")));
    }
    let revolution = |longs: &[[u8; 4]; 3]| {
        let [ticks, words, offset] = longs.map(u32::from_le_bytes);
        let flux = span(file, start + u64::from(offset), 2 * u64::from(words), || format!("track {track}"))?;
        Ok(Revolution { ticks, words: file[flux].as_chunks().0 })
    };
    header[4..].as_chunks().0.as_chunks().0.iter().map(revolution).collect()
}

impl Reader for Scp<'_> {
    fn tracks(&self) -> usize {
        self.tracks.len()
    }

    fn read(&self, track: usize) -> Result<Recording, Unreadable> {
        let revolutions = &self.tracks[track];
        // The first revolution of a dump that did not wait for the index is partial, so the last one gives the speed.
        let Some(last) = revolutions.last() else { return Ok(Recording::Empty) };
        let mut clock = FluxClock::new(self.ticks_a_second, Some(last.ticks.into()));
        for revolution in revolutions {
            clock.feed(revolution.intervals());
        }
        // A single revolution is read twice, for the sector that crosses the index.
        if let [only] = &revolutions[..] {
            clock.wait(only.intervals().fold(only.ticks, u32::saturating_sub).into());
            clock.feed(only.intervals());
        }
        Ok(Recording::Cells(clock.into_cells()))
    }

    fn warning(&self) -> Option<&'static str> {
        let sum = self.file[HEADER_BYTES..].iter().fold(0_u32, |sum, byte| sum.wrapping_add((*byte).into()));
        // An image that may be written to has no checksum.
        (![0, sum].contains(&self.checksum)).then_some("the SCP's own checksum is wrong; read anyway")
    }
}
