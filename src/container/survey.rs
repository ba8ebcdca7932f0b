//! What each track of an Amiga floppy holds, whatever the format of its image.

use serde::Serialize;

use super::boot_block::BootBlock;
use super::disk_file::DiskFile;
use super::error::ContainerError;
use super::geometry::{BLOCK, FLOPPY_BYTES};
use super::image::Image;
use super::save_disk::has_the_games_track_numbers;
use super::save_slots::SLOTS;
use super::search::{Found, Search, files_in, floppies_in};
use super::tracks::{SECTORS, SpsRelease, TRACKS};
use super::wrapping::Wrapping;

const FILLED_IN: &str = "a converter put filler in place of what it could not read";

/// What a track holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TrackState {
    /// A good copy of every sector, under the track's own number.
    Standard,
    /// Only some of those sectors.
    Bad,
    /// Cells, but no such sector.
    NonStandard,
    /// Nothing.
    Empty,
}

impl TrackState {
    /// The state's name, as in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard => "standard",
            Self::Bad => "bad",
            Self::NonStandard => "non-standard",
            Self::Empty => "empty",
        }
    }
}

/// One track of a floppy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TrackRow {
    /// Twice the cylinder, plus the head.
    pub track: usize,
    /// The cylinder, from 0.
    pub cylinder: usize,
    /// The head: 0 or 1.
    pub head: usize,
    /// What the track holds.
    pub state: TrackState,
    /// How many good sectors the track has under its own number, or under any if it is part of a save.
    pub sectors: usize,
    /// The sectors that a track lacks, if it has some under any track number.
    pub bad_sectors: Vec<usize>,
    /// The track number that the track's sectors give, if that is not its own.
    pub calls_itself: Option<u8>,
    /// The name of the save that the track is part of.
    pub save: Option<&'static str>,
    /// What is wrong with the image's record of the track.
    pub fault: Option<&'static str>,
}

/// A floppy's tracks, and what else its image says about it.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub format: Wrapping,
    pub tracks: Vec<TrackRow>,
    pub boot_block: BootBlock,
    pub release: Option<SpsRelease>,
    /// The names of the saves that can be read.
    pub saves: Vec<&'static str>,
}

impl Survey {
    /// The survey of the disk that holds `file`, if that is an Amiga floppy.
    pub fn of(file: &DiskFile) -> Option<Self> {
        (file.wrapping == Wrapping::Adf).then(|| Self::of_image(&file.image))
    }

    /// Surveys every Amiga floppy in a file, whether or not it holds a game.
    pub fn of_all_in(file: Vec<u8>) -> Result<Search<Self>, ContainerError> {
        let Search { found, warnings, remarks } = floppies_in(file)?;
        let survey = |Found { path, wrappings, containers, disk, item }| {
            let item = Self::of_image(&item);
            Found { path, wrappings, containers, disk, item }
        };
        Ok(Search { found: found.into_iter().map(survey).collect(), warnings, remarks })
    }

    fn of_image(image: &Image) -> Self {
        let files = files_in(image, Wrapping::Adf);
        let has_save = |name: &str| files.iter().any(|(path, file)| file.is_save_slot && path == name);
        let slots =
            Vec::from_iter(SLOTS.iter().filter(|slot| has_save(slot.name) || has_the_games_track_numbers(slot, image)));

        let sectors = if image.bytes.len() >= 2 * FLOPPY_BYTES { 2 * SECTORS } else { SECTORS };
        let plain_tracks = image.bytes.len() / (sectors * BLOCK);
        let count = image.tracks.as_ref().map_or(plain_tracks.max(TRACKS), |image| image.tracks.len());
        let row = |track| {
            let save = slots.iter().find(|slot| slot.tracks().any(|other| other == track)).map(|slot| slot.name);
            TrackRow::of(image, track, sectors, save)
        };
        Self {
            format: image.tracks.as_ref().map_or(Wrapping::Adf, |tracks| tracks.wrapping),
            tracks: (0..count).map(row).collect(),
            boot_block: match (image.block(0), image.block(1)) {
                (Ok(first), Ok(second)) => BootBlock::of(&image.bytes[first.start..second.end]),
                _ => BootBlock::Unreadable,
            },
            release: image.tracks.as_ref().and_then(|tracks| tracks.release),
            saves: slots.iter().map(|slot| slot.name).filter(|name| has_save(name)).collect(),
        }
    }

    /// The tracks that a plain ADF of the disk lacks all or part of. Past track 159, only tracks with sectors count,
    /// since converters fill the others with noise.
    pub fn beyond_a_plain_adf(&self) -> impl Iterator<Item = &TrackRow> {
        let is_save_disk = !self.saves.is_empty() && self.tracks[0].state != TrackState::Standard;
        self.tracks.iter().filter(move |row| match row.track < TRACKS {
            true => match row.save {
                Some(_) => !row.has_its_part_of_a_save(),
                // The rest of a save disk is blank or noise.
                None if is_save_disk => row.state == TrackState::Bad,
                None => row.state != TrackState::Standard,
            },
            false => self.format != Wrapping::Adf && (row.sectors > 0 || row.calls_itself.is_some()),
        })
    }
}

impl TrackRow {
    fn of(image: &Image, track: usize, sectors: usize, save: Option<&'static str>) -> Self {
        let first_block = track * sectors;
        let decoded = image.track_of(first_block);
        let is_good = |sector: &usize| match decoded {
            Some(decoded) if track >= TRACKS => decoded.is_good[*sector],
            _ => image.block_under_any_track_number(first_block + sector).is_ok(),
        };
        let (good, bad): (Vec<usize>, Vec<usize>) = (0..sectors).partition(is_good);
        let calls_itself = decoded.and_then(|decoded| decoded.other_number);
        let is_filled_in = decoded.is_some_and(|decoded| decoded.good_sectors() > good.len());
        let state = match decoded {
            Some(decoded) if !decoded.is_recorded => TrackState::Empty,
            _ if is_filled_in || save.is_some() && !bad.is_empty() => TrackState::Bad,
            Some(decoded) if decoded.fault.is_none() && (good.is_empty() || calls_itself.is_some()) => {
                TrackState::NonStandard
            }
            None if first_block * BLOCK >= image.bytes.len() => TrackState::Empty,
            _ if bad.is_empty() => TrackState::Standard,
            _ => TrackState::Bad,
        };
        Self {
            track,
            cylinder: track / 2,
            head: track % 2,
            state,
            sectors: if calls_itself.is_some() && save.is_none() { 0 } else { good.len() },
            bad_sectors: if good.is_empty() && state != TrackState::Bad { Vec::new() } else { bad },
            calls_itself,
            save,
            fault: decoded.and_then(|decoded| decoded.fault).or(is_filled_in.then_some(FILLED_IN)),
        }
    }

    pub(crate) fn has_its_part_of_a_save(&self) -> bool {
        self.save.is_some() && self.sectors == SECTORS
    }

    /// Whether the track is past those that AmigaDOS uses.
    pub(crate) fn is_extra(&self) -> bool {
        self.track >= TRACKS
    }
}
