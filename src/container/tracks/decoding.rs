//! Decodes a whole track image, one track at a time.

use std::sync::Arc;

use super::extended_adf::ExtendedAdf;
use super::hfe::Hfe;
use super::ipf::{Ipf, SpsRelease};
use super::kryoflux::KryoFlux;
use super::reader::{Reader, Recording, Unreadable};
use super::scp::Scp;
use super::track::{TRACK_BYTES, TRACKS, Track};
use crate::container::error::ContainerError;
use crate::container::wrapping::Wrapping;

/// A track image, and what was found on its tracks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrackImage {
    pub wrapping: Wrapping,
    pub file: Arc<Vec<u8>>,
    /// At least the 160 tracks of a plain ADF.
    pub(in crate::container) tracks: Vec<Track>,
    /// The sectors of the first 160 tracks, whatever track number they give, with zeros for each that is missing.
    pub(in crate::container) sectors: Vec<u8>,
    /// `None` unless the image is an IPF.
    pub release: Option<SpsRelease>,
    pub(in crate::container) warning: Option<&'static str>,
}

impl TrackImage {
    pub(in crate::container) fn decode(wrapping: Wrapping, file: Arc<Vec<u8>>) -> Result<Self, ContainerError> {
        let (reader, release) = reader_of(wrapping, &file)?;
        let mut tracks = vec![Track::default(); reader.tracks().max(TRACKS)];
        let mut sectors = vec![[0; TRACK_BYTES]; tracks.len()];
        for number in 0..reader.tracks() {
            tracks[number] = read_track(&*reader, &file, number, &mut sectors[number]).map_err(unreadable(wrapping))?;
        }
        if tracks.iter().filter(|track| track.is_high_density).count() > TRACKS / 2 {
            return Err(ContainerError::Unsupported { wrapping, feature: "high density".to_owned() });
        }
        sectors.truncate(TRACKS);
        let warning = reader.warning();
        drop(reader);
        Ok(Self { wrapping, file, tracks, sectors: sectors.into_flattened(), release, warning })
    }
}

fn read_track(
    reader: &dyn Reader,
    file: &[u8],
    number: usize,
    data: &mut [u8; TRACK_BYTES],
) -> Result<Track, Unreadable> {
    Ok(match reader.read(number)? {
        Recording::Empty => Track::default(),
        Recording::Bytes(place) => Track::of_bytes(&file[place], data),
        Recording::Cells(cells) => Track::of_cells(&cells, number, data),
        Recording::Lost(fault) => Track::lost(fault),
    })
}

/// The reader of a file in one of the track formats, and the origin that an IPF claims.
pub fn reader_of(
    wrapping: Wrapping,
    file: &[u8],
) -> Result<(Box<dyn Reader + '_>, Option<SpsRelease>), ContainerError> {
    let parse = || -> Result<(Box<dyn Reader>, _), Unreadable> {
        Ok(match wrapping {
            Wrapping::Ipf => {
                let ipf = Ipf::parse(file)?;
                let release = ipf.release();
                (Box::new(ipf), Some(release))
            }
            Wrapping::Hfe => (Box::new(Hfe::parse(file)?), None),
            Wrapping::ExtendedAdf => (Box::new(ExtendedAdf::parse(file)?), None),
            Wrapping::Scp => (Box::new(Scp::parse(file)?), None),
            Wrapping::KryoFlux => (Box::new(KryoFlux::parse(file)?), None),
            other => unreachable!("{other:?} is not a track format"),
        })
    };
    parse().map_err(unreadable(wrapping))
}

pub fn unreadable(wrapping: Wrapping) -> impl Fn(Unreadable) -> ContainerError {
    move |why| match why {
        Unreadable::Damaged(cause) => ContainerError::Damaged { wrapping, cause },
        Unreadable::Unsupported(feature) => ContainerError::Unsupported { wrapping, feature },
    }
}
