//! The built-in demo. It only grows, so that what was stored against an earlier one still opens with it.

use super::rows::EARLIER_DEMOS;

/// A small executable with sixteen invented champions and combat code of its own. It is read like any copy.
pub const DEMO: &[u8] = include_bytes!("../../fixtures/demo/demo.hunk");
/// A save of the demo: a party in its second tower, with one member dead and one left behind.
pub const DEMO_SAVE: &[u8] = include_bytes!("../../fixtures/demo/demo.save");

const HEADER_BYTES: usize = 32;
const END_BYTES: usize = 4;
/// The two longs of the header that give the hunk's size, in longs.
const SIZE_OFFSETS: [usize; 2] = [0x14, 0x1C];

/// `file` as each earlier demo would hold it, if it is a demo in which nothing that was added since is changed.
pub fn earlier_forms(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    EARLIER_DEMOS.iter().filter_map(move |demo| {
        let end = HEADER_BYTES + demo.section_bytes;
        let is_demo = file.starts_with(&DEMO[..HEADER_BYTES]) && file.get(end..) == Some(&DEMO[end..]);
        is_demo.then(|| hunk(&file[HEADER_BYTES..end]))
    })
}

/// An earlier demo, or a mod of one, with what was added since. Any other file stays as it is.
pub fn present_form(file: Vec<u8>) -> Vec<u8> {
    let mut sizes = EARLIER_DEMOS.iter().map(|demo| HEADER_BYTES + demo.section_bytes);
    match sizes.find(|end| end + END_BYTES == file.len()) {
        Some(end) => [&DEMO[..HEADER_BYTES], &file[HEADER_BYTES..end], &DEMO[end..]].concat(),
        None => file,
    }
}

fn hunk(section: &[u8]) -> Vec<u8> {
    let mut file = [&DEMO[..HEADER_BYTES], section, &DEMO[DEMO.len() - END_BYTES..]].concat();
    for offset in SIZE_OFFSETS {
        file[offset..][..4].copy_from_slice(&(section.len() as u32 / 4).to_be_bytes());
    }
    file
}
