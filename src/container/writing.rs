//! Turns an edited disk into the image that is written: its own track image, or a plain one.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::disk_file::DiskFile;
use super::error::ContainerError;
use super::geometry::BLOCK;
use super::image::{BAD_SECTOR, Image, blocks_of};
use super::save_slots::is_save_track;
use super::search::files_on;
use super::tracks::{SECTORS, TrackImage};

/// Returns a file as it is on a newly written image. An IPF, an HFE or an extended ADF stays one if `keeps_tracks`, with
/// only the changed sectors rewritten. Any other track image becomes a plain ADF.
pub fn written(file: &DiskFile, keeps_tracks: bool) -> Result<DiskFile, ContainerError> {
    let image = match &file.image.tracks {
        Some(tracks) if keeps_tracks && !tracks.wrapping.is_flux() => on_its_tracks(&file.image, tracks)?,
        None if file.image.lost.is_empty() => file.image.clone(),
        _ => plain(file),
    };
    Ok(DiskFile { image, ..file.clone() })
}

fn on_its_tracks(image: &Image, tracks: &TrackImage) -> Result<Image, ContainerError> {
    let refusal = |cause| ContainerError::CannotRewrite { wrapping: tracks.wrapping, cause };
    let before = blocks_of(tracks);
    if before.len() != image.bytes.len() {
        return Err(refusal("a patch changes the disk's size".to_owned()));
    }
    let mut changed = BTreeMap::new();
    let pairs = before.as_chunks::<BLOCK>().0.iter().zip(image.bytes.as_chunks().0);
    for (number, (_, new)) in pairs.enumerate().filter(|(_, (old, new))| old != new) {
        let place = if is_save_track(number / SECTORS) { Image::block_under_any_track_number } else { Image::block };
        place(image, number).map_err(refusal)?;
        changed.insert(number, new);
    }
    tracks.with_blocks(&changed).map(Image::of_tracks)
}

/// A plain image cannot leave a sector out, and zeros would pass for data. So a missing sector that a file or a save
/// needs gets the filler that marks a bad one.
fn plain(file: &DiskFile) -> Image {
    let image = &file.image;
    let files = files_on(file).into_iter().map(|(_, file)| file);
    let is_missing = |file: &DiskFile, block: usize| match file.is_save_slot {
        true => image.block_under_any_track_number(block).is_err(),
        false => image.block(block).is_err(),
    };
    let mut missing = HashSet::new();
    for file in files {
        missing.extend(file.blocks.iter().copied().filter(|start| is_missing(&file, start / BLOCK)));
    }
    let mut bytes = image.bytes.to_vec();
    for start in missing {
        let block = &mut bytes[start..][..BLOCK];
        // A patch of the whole disk may have supplied the sector.
        if block.iter().all(|byte| *byte == 0) {
            block.copy_from_slice(&BAD_SECTOR.repeat(BLOCK / BAD_SECTOR.len()));
        }
    }
    Image::plain(Arc::new(bytes))
}
