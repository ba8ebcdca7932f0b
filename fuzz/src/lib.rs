//! What the targets for disks, archives and saves share.
//!
//! Random bytes never make a disk, so those targets build a sound one, and let the input damage it.

#[path = "../../tests/support/containers.rs"]
pub mod containers;
#[path = "../../tests/support/damage.rs"]
pub mod damage;
#[path = "../../tests/support/editing.rs"]
pub mod editing;
#[path = "../../tests/support/track_files.rs"]
pub mod track_files;
#[path = "../../tests/support/tracks.rs"]
pub mod tracks;
#[path = "../../tests/support/volumes.rs"]
pub mod volumes;

use wych::api::{self, Edit, File, GameCopy, OpenRequest, patch, show};

/// The offsets of the 512-byte blocks that hold anything.
pub fn used_blocks(image: &[u8]) -> Vec<usize> {
    let blocks = image.chunks(volumes::BLOCK).zip((0..).step_by(volumes::BLOCK));
    blocks.filter(|(block, _)| block.iter().any(|byte| *byte != 0)).map(|(_, offset)| offset).collect()
}

/// Each four bytes of `damage` choose one of `blocks`, a byte in it and its new value. Three left over cut the file.
pub fn damaged(sound: &[u8], blocks: &[usize], damage: &[u8]) -> Vec<u8> {
    let mut file = sound.to_vec();
    let (changes, rest) = damage.as_chunks();
    for [block, high, low, value] in changes {
        let start = blocks[usize::from(*block) % blocks.len()];
        let offset = start + usize::from(u16::from_be_bytes([*high, *low])) % volumes::BLOCK;
        file[offset % sound.len()] = *value;
    }
    if let [high, middle, low] = *rest {
        file.truncate(u32::from_be_bytes([0, high, middle, low]) as usize % sound.len());
    }
    file
}

pub fn copies_in(bytes: Vec<u8>) -> Vec<GameCopy> {
    let mut request = OpenRequest::default();
    request.file = File::new("file", bytes);
    api::open_all(request).map(|answer| answer.result).unwrap_or_default()
}

/// Makes one edit of a copy, in spite of any errors, and gives the file that would be written.
pub fn edited(copy: &GameCopy, edit: Edit) -> Option<Vec<u8>> {
    let mut request = patch::Request::default();
    request.edits = vec![edit];
    request.output = Some("out".to_owned());
    request.force = true;
    Some(copy.patch(&request).ok()?.files.pop()?.bytes)
}

/// Opens a file, and writes an edit back into the first copy that it holds.
pub fn open_and_edit(bytes: Vec<u8>) {
    if let Some(copy) = copies_in(bytes).first() {
        edited(copy, Edit::Set("0:level=7".to_owned()));
    }
}

/// A save disk of the demo's save, with a sector across the end of each track.
pub fn save_disk() -> tracks::Disk {
    tracks::rotated(tracks::save_disk(&[(140, &File::demo_save().bytes)]), 5_000)
}

/// Lists the tracks of an image. If it holds a save, an edit that is accepted must read back from the patched image.
pub fn read_and_patch_tracks(image: Vec<u8>) {
    let mut request = OpenRequest::default();
    request.file = File::new("file", image.clone());
    if api::show::tracks(request, &show::Request::default()).is_err() {
        return;
    }
    let Some(copy) = copies_in(image).into_iter().next() else { return };
    if let Some(patched) = edited(&copy, Edit::Set("0:level=77".to_owned())) {
        assert_eq!(copies_in(patched)[0].game().bytes()[0], 77);
    }
}

/// An input's first byte chooses between two ways to make a track image: the rest after one of the `starts`, or the
/// rest as damage to one of the `sound` images, half of which falls on the first 2 KiB.
pub fn track_image(input: &[u8], starts: &[&[u8]], sound: &[Vec<u8>]) -> Vec<u8> {
    let Some((choice, rest)) = input.split_first() else { return Vec::new() };
    let which = usize::from(choice >> 1);
    if choice & 1 == 0 {
        return [starts[which % starts.len()], rest].concat();
    }
    let sound = &sound[which % sound.len()];
    let blocks = (0..128).flat_map(|index| [index % 4 * volumes::BLOCK, index * sound.len() / 128]);
    damaged(sound, &Vec::from_iter(blocks), rest)
}
