//! What a copy is, and the tracks of its disk.

use serde::Serialize;

use crate::container::{FileHashes, Survey, TrackRow};
use crate::open::GameCopy;
use crate::report::{Table, identity, tracks};

/// The facts that identify a copy.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Description {
    /// The facts that any user may need.
    pub facts: Table,
    /// The size, the hashes and the offsets.
    pub technical: Table,
    /// The Amiga floppy that the copy is on, if any.
    pub tracks: Option<TrackMap>,
}

/// A floppy's tracks.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TrackMap {
    /// How many tracks there are of each kind.
    pub summary: String,
    /// The tracks, in order.
    pub tracks: Vec<Track>,
}

/// One track.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Track {
    /// The track's number.
    pub number: usize,
    /// The cylinder, from 0.
    pub cylinder: usize,
    /// The head: 0 or 1.
    pub head: usize,
    /// `standard`, `with a save`, `bad`, `non-standard` or `empty`.
    pub kind: &'static str,
    /// What the track's sectors are like.
    pub sectors: String,
}

impl TrackMap {
    pub(crate) fn new(survey: &Survey) -> Self {
        let track = |row: &TrackRow| Track {
            number: row.track,
            cylinder: row.cylinder,
            head: row.head,
            kind: tracks::kind(row),
            sectors: tracks::remark(row),
        };
        Self { summary: tracks::summary(survey), tracks: survey.tracks.iter().map(track).collect() }
    }
}

impl GameCopy {
    /// The facts of [`identify`](Self::identify), with the technical ones apart.
    pub fn description(&self) -> Description {
        let floppy = self.floppy();
        let all = identity::facts(self, &FileHashes::of(self.file_bytes()), floppy.as_ref());
        let (technical, facts): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|(name, _)| identity::TECHNICAL.contains(name));
        let [facts, technical] = [facts, technical].map(Table::facts);
        Description { facts, technical, tracks: floppy.as_ref().map(TrackMap::new) }
    }
}
