//! What one track holds: the best copy of each of its sectors.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::cells::Cells;
use super::sector::{Data, sectors_in};
use crate::container::geometry::BLOCK;

/// The sectors on a double-density track.
pub const SECTORS: usize = 11;
pub const TRACK_BYTES: usize = SECTORS * BLOCK;
/// The tracks that AmigaDOS uses, and that a plain ADF has.
pub const TRACKS: usize = 160;

/// What was found on a track.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track {
    /// Whether the image has anything at all for the track.
    pub is_recorded: bool,
    /// Why the image's record of the track cannot be used, if so.
    pub fault: Option<&'static str>,
    /// The track number in the sectors' headers, if that is not the track's own.
    pub other_number: Option<u8>,
    /// Whether each sector has a good copy.
    pub is_good: [bool; SECTORS],
    /// Whether each sector's best copy has wrong clocks, in spite of its checksum.
    has_wrong_clocks: [bool; SECTORS],
    /// Whether the track has a sector that only a high-density disk has.
    pub is_high_density: bool,
}

/// The evidence for one reading of a sector. The fields are in order of weight.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Votes {
    with_right_clocks: usize,
    with_wrong_clocks: usize,
}

type Readings = [HashMap<Data, Votes>; SECTORS];

impl Track {
    /// A track whose record in the image is damaged.
    pub fn lost(fault: &'static str) -> Self {
        Self { is_recorded: true, fault: Some(fault), ..Self::default() }
    }

    /// A track that the image stores as plain bytes.
    pub fn of_bytes(stored: &[u8], data: &mut [u8; TRACK_BYTES]) -> Self {
        let sectors = stored.len() / BLOCK;
        let length = sectors.min(SECTORS) * BLOCK;
        data[..length].copy_from_slice(&stored[..length]);
        Self {
            is_recorded: !stored.is_empty(),
            is_good: std::array::from_fn(|sector| sector < sectors),
            is_high_density: sectors == 2 * SECTORS,
            ..Self::default()
        }
    }

    /// Finds the sectors of track `number`, and puts them in `data`. Where good copies differ, the majority counts, and
    /// a tie makes the sector bad.
    pub fn of_cells(cells: &Cells, number: usize, data: &mut [u8; TRACK_BYTES]) -> Self {
        let mut track = Self { is_recorded: !cells.is_empty(), ..Self::default() };
        let checks_clocks = cells.has_stored_clocks();
        let mut by_track_number: BTreeMap<u8, Readings> = BTreeMap::new();
        for sector in sectors_in(cells) {
            let Some(data) = sector.data() else { continue };
            track.is_high_density |= usize::from(sector.number) == 2 * SECTORS - 1;
            if usize::from(sector.number) < SECTORS {
                let readings = &mut by_track_number.entry(sector.track).or_default()[usize::from(sector.number)];
                let votes = readings.entry(data).or_default();
                match !checks_clocks || sector.has_right_clocks() {
                    true => votes.with_right_clocks += 1,
                    false => votes.with_wrong_clocks += 1,
                }
            }
        }

        let rank = |(named, readings): &(u8, Readings)| {
            let count = readings.iter().filter(|sector| !sector.is_empty()).count();
            (count == SECTORS, usize::from(*named) == number, count)
        };
        let Some((named, readings)) = by_track_number.into_iter().max_by_key(rank) else { return track };
        track.other_number = (usize::from(named) != number).then_some(named);
        for (sector, readings) in readings.into_iter().enumerate() {
            if let Some((best, votes)) = majority(readings) {
                data[sector * BLOCK..][..BLOCK].copy_from_slice(&best);
                track.is_good[sector] = true;
                track.has_wrong_clocks[sector] = votes.with_right_clocks == 0;
            }
        }
        track
    }

    /// Whether a block on this track has wrong clock cells, in spite of its checksum.
    pub fn is_doubtful(&self, block: usize) -> bool {
        self.has_wrong_clocks[block % SECTORS]
    }

    /// Whether the track has only some of its own sectors, or its record is damaged.
    pub fn is_bad(&self) -> bool {
        self.fault.is_some() || self.other_number.is_none() && (1..SECTORS).contains(&self.good_sectors())
    }

    pub fn good_sectors(&self) -> usize {
        self.is_good.iter().filter(|is_good| **is_good).count()
    }

    /// Why a block on this track cannot be read under any track number, if it cannot.
    pub fn lack(&self, block: usize) -> Option<String> {
        if self.is_good[block % SECTORS] {
            return None;
        }
        let place = sector_name(block);
        Some(match self.fault {
            Some(fault) => format!("{place} is lost, since {fault}"),
            None if !self.is_recorded => format!("{place} is missing, since the image has nothing for the track"),
            None if self.good_sectors() == 0 => format!("{place} is missing, since the track is non-standard"),
            None => format!("{place} is bad"),
        })
    }
}

/// Where a block of a plain ADF is on the disk, in words.
pub fn sector_name(block: usize) -> String {
    format!("sector {} of track {}", block % SECTORS, block / SECTORS)
}

fn majority(readings: HashMap<Data, Votes>) -> Option<(Data, Votes)> {
    let mut readings = Vec::from_iter(readings);
    readings.sort_by_key(|(_, votes)| Reverse(*votes));
    match readings[..] {
        [(_, best), (_, next), ..] if best == next => None,
        _ => readings.first().copied(),
    }
}
