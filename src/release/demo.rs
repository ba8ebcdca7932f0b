//! The built-in demo. It is only ever appended to, so files made for an earlier version still open with it.

use super::rows::EARLIER_DEMOS;

/// A small executable with sixteen invented champions and combat code of its own. It is read like any copy.
pub const DEMO: &[u8] = include_bytes!("../../fixtures/demo/demo.hunk");
/// A save of the demo: a party in its second tower, with one member dead and one left behind.
pub const DEMO_SAVE: &[u8] = include_bytes!("../../fixtures/demo/demo.save");

const HEADER_BYTES: usize = 32;
const END_BYTES: usize = 4;
/// The offsets of the two header fields that hold the hunk's size, in longwords.
const SIZE_OFFSETS: [usize; 2] = [0x14, 0x1C];

/// Converts `file` to each earlier version of the demo. A version is skipped unless `file` is a demo whose later
/// additions are unmodified.
pub fn earlier_versions(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    earlier_ends().filter_map(move |end| {
        let is_demo = file.starts_with(&DEMO[..HEADER_BYTES]) && file.get(end..) == Some(&DEMO[end..]);
        is_demo.then(|| hunk(&file[HEADER_BYTES..end]))
    })
}

/// Upgrades an earlier demo, or a mod of one, by appending the later additions. Other files are returned unchanged.
pub fn upgrade_to_current(file: Vec<u8>) -> Vec<u8> {
    match earlier_ends().find(|end| end + END_BYTES == file.len()) {
        Some(end) => [&DEMO[..HEADER_BYTES], &file[HEADER_BYTES..end], &DEMO[end..]].concat(),
        None => file,
    }
}

/// The offset at which each earlier demo's section ends.
fn earlier_ends() -> impl Iterator<Item = usize> {
    /// The first fights under installed rules were saved on a demo of this size, and name it by its hash.
    const WITH_ROOM_FOR_RULES: usize = 12_288;
    EARLIER_DEMOS.iter().map(|demo| demo.section_bytes).chain([WITH_ROOM_FOR_RULES]).map(|size| HEADER_BYTES + size)
}

fn hunk(section: &[u8]) -> Vec<u8> {
    let mut file = [&DEMO[..HEADER_BYTES], section, &DEMO[DEMO.len() - END_BYTES..]].concat();
    for offset in SIZE_OFFSETS {
        file[offset..][..4].copy_from_slice(&(section.len() as u32 / 4).to_be_bytes());
    }
    file
}
