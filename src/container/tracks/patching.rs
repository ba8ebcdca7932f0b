//! Rewrites sectors inside an IPF, an HFE or an extended ADF. No track is encoded again, so every other cell stays.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::decoding::{TrackImage, reader_of, unreadable};
use super::reader::Recording;
use super::sector::{Data, sectors_in};
use super::track::SECTORS;
use crate::container::error::ContainerError;
use crate::container::geometry::BLOCK;

impl TrackImage {
    /// The image with new data in these blocks, which are numbered as on a plain ADF and must be good.
    pub(in crate::container) fn with_blocks(&self, blocks: &BTreeMap<usize, &Data>) -> Result<Self, ContainerError> {
        if blocks.is_empty() {
            return Ok(self.clone());
        }
        let (reader, _) = reader_of(self.wrapping, &self.file)?;
        let mut patched = self.file.to_vec();
        let mut expected = self.sectors.clone();
        let mut changed = Vec::new();
        for (block, data) in blocks {
            expected.as_chunks_mut().0[*block] = **data;
            changed.push(block / SECTORS);
        }
        changed.dedup();

        for &number in &changed {
            let new_data = |sector: usize| blocks.get(&(number * SECTORS + sector)).filter(|_| sector < SECTORS);
            match reader.read(number).map_err(unreadable(self.wrapping))? {
                Recording::Bytes(place) => {
                    for (sector, stored) in patched[place].as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
                        *stored = new_data(sector).map_or(*stored, |data| **data);
                    }
                }
                Recording::Cells(cells) => {
                    let named = self.tracks[number].other_number.map_or(number, usize::from);
                    // A copy with bad data is left alone: the cells after its header may belong to another sector.
                    for copy in sectors_in(&cells).filter(|copy| usize::from(copy.track) == named) {
                        if let Some(data) = new_data(copy.number.into()).filter(|_| copy.data().is_some()) {
                            copy.rewrite(&mut patched, data);
                        }
                    }
                }
                Recording::Empty | Recording::Lost(_) => {}
            }
        }
        reader.seal(&mut patched, &changed);

        // A file may store one run of bytes for two tracks, or leave part of a sector out, so read the result back.
        let result = Self::decode(self.wrapping, Arc::new(patched)).ok();
        let has_same_sectors = |result: &Self| {
            result.tracks.iter().map(|track| track.is_good).eq(self.tracks.iter().map(|track| track.is_good))
        };
        result.filter(|result| result.sectors == expected && has_same_sectors(result)).ok_or_else(|| {
            let cause = "the file shares or leaves out cells of the changed sectors, so they do not read back";
            ContainerError::CannotRewrite { wrapping: self.wrapping, cause: cause.to_owned() }
        })
    }
}
