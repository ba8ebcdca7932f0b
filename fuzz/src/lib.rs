//! What the targets for disks, archives and saves share.
//!
//! Random bytes never make a disk, so those targets build a sound one, and let the input damage it.

#[path = "../../tests/support/containers.rs"]
pub mod containers;
#[path = "../../tests/support/damage.rs"]
pub mod damage;
#[path = "../../tests/support/editing.rs"]
pub mod editing;
#[path = "../../tests/support/volumes.rs"]
pub mod volumes;

use wych::api::{self, Edit, File, GameCopy, OpenRequest, patch};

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
