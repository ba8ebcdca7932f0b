//! Finds the saves on a floppy, which the game writes to fixed tracks with no file system.

use std::collections::HashSet;

use super::disk_file::DiskFile;
use super::error::ContainerError;
use super::geometry::{BLOCK, FLOPPY_BYTES};
use super::image::Image;
use super::save_slots::{MARK_OFFSETS, SAVE_MARK, SLOTS, Slot};
use super::tracks::SECTORS;
use super::visitor::{Visitor, join};
use super::wrapping::Wrapping;

/// Visits each slot that the game has written to, and returns whether there is any.
///
/// `in_files` has the offset of each block of a sound file. A file may hold a save's mark where a slot's would be.
pub fn walk(
    path: &str,
    image: &Image,
    in_files: &HashSet<usize>,
    visitor: &mut dyn Visitor,
) -> Result<bool, ContainerError> {
    // The game knows no high-density disks.
    if image.bytes.len() >= 2 * FLOPPY_BYTES {
        return Ok(false);
    }
    let mut has_saves = false;
    for slot in &SLOTS {
        let name = join(path, slot.name);
        let is_marked = has_mark(slot, image);
        let is_free = || slot.blocks().all(|block| !in_files.contains(&(block * BLOCK)));
        if !(has_the_games_track_numbers(slot, image) || is_marked && is_free()) {
            continue;
        }
        has_saves = true;
        match locate(slot, image) {
            Ok(_) if !is_marked => visitor.damage(&name, "skipped, since its tracks hold no save".to_owned()),
            save => visitor.disk_file(&name, save)?,
        }
    }
    Ok(has_saves)
}

fn has_mark(slot: &Slot, image: &Image) -> bool {
    let start = slot.blocks().next().unwrap_or_default() * BLOCK;
    MARK_OFFSETS.iter().any(|offset| image.bytes.get(start + offset..).is_some_and(|rest| rest.starts_with(&SAVE_MARK)))
}

/// The track number that the sectors on a track give.
fn number_on(track: usize, image: &Image) -> usize {
    image.track_of(track * SECTORS).and_then(|track| track.other_number).map_or(track, usize::from)
}

/// Whether any of the slot's tracks has the wrong number that the game gives it.
pub fn has_the_games_track_numbers(slot: &Slot, image: &Image) -> bool {
    slot.tracks().any(|track| number_on(track, image) == slot.number_written_on(track))
}

/// Names a track whose number is out of step with the others: it was not written with them, or was read in the place
/// of another. The tracks have the game's numbers, or their own if the disk was once a plain ADF.
fn stray_track(slot: &Slot, image: &Image) -> Option<String> {
    let is_the_games = has_the_games_track_numbers(slot, image);
    let expected = |track| if is_the_games { slot.number_written_on(track) } else { track };
    let is_in_step = |track: &usize| number_on(*track, image) == expected(*track);
    let stray =
        slot.tracks().find(|track| !is_in_step(track)).filter(|_| slot.tracks().any(|track| is_in_step(&track)))?;
    let (found, expected) = (number_on(stray, image), expected(stray));
    Some(format!("track {stray} calls itself {found}, and not {expected}, so it may be no part of this save"))
}

fn locate(slot: &Slot, image: &Image) -> Result<DiskFile, String> {
    let starts = slot.blocks().map(|block| Ok(image.block_under_any_track_number(block)?.start));
    let blocks: Vec<usize> = starts.collect::<Result<_, String>>()?;
    let size = blocks.len() * BLOCK;
    let file = DiskFile::new(image, Wrapping::Adf, blocks, size);
    Ok(DiskFile { is_save_slot: true, doubt: stray_track(slot, image).or(file.doubt), ..file })
}
