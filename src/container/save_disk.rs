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
/// `in_files` has the offset of each block of a sound file. Such a file may hold a save's mark where a slot's would be.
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
        let is_marked = mark_of(slot, image).is_some_and(|mark| !in_files.contains(&(mark / BLOCK * BLOCK)));
        if !is_marked && !has_the_games_track_numbers(slot, image) {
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

/// The image offset of the mark of a save in this slot.
fn mark_of(slot: &Slot, image: &Image) -> Option<usize> {
    let start = slot.blocks().next()? * BLOCK;
    let is_mark = |offset: &usize| image.bytes.get(*offset..).is_some_and(|rest| rest.starts_with(&SAVE_MARK));
    MARK_OFFSETS.map(|offset| start + offset).into_iter().find(is_mark)
}

fn has_the_games_track_numbers(slot: &Slot, image: &Image) -> bool {
    slot.tracks().any(|track| {
        let named = image.track_of(track * SECTORS).and_then(|track| track.other_number);
        named.map(usize::from) == Some(slot.number_written_on(track))
    })
}

fn locate(slot: &Slot, image: &Image) -> Result<DiskFile, String> {
    let starts = slot.blocks().map(|block| Ok(image.block_under_any_track_number(block)?.start));
    let blocks: Vec<usize> = starts.collect::<Result<_, String>>()?;
    let size = blocks.len() * BLOCK;
    Ok(DiskFile { is_save_slot: true, ..DiskFile::new(image, Wrapping::Adf, blocks, size) })
}
