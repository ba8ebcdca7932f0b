//! The built-in demo. It grows at its end, and the few cells that it has replaced are listed here, so files made for an earlier version still open with it.

use super::rows::EARLIER_DEMOS;
use super::{SAVE_BYTES, TOWER_BYTES};

/// A small executable with sixteen invented champions and combat code of its own. It is read like any copy.
pub const DEMO: &[u8] = include_bytes!("../../fixtures/demo/demo.hunk");
/// A save of the demo: a party in its second tower, with one member dead and one left behind.
pub const DEMO_SAVE: &[u8] = include_bytes!("../../fixtures/demo/demo.save");

const HEADER_BYTES: usize = 32;
const END_BYTES: usize = 4;
/// The offsets of the two header fields that hold the hunk's size, in longwords.
const SIZE_OFFSETS: [usize; 2] = [0x14, 0x1C];

/// Where the towers start in the demo, and in its save.
const TOWERS: usize = 0x3020;
const TOWERS_IN_A_SAVE: usize = 0x416;
/// The size of the part of a tower's header that says where each cell is.
const FLOORS_BYTES: usize = 0x20;

/// A cell that the quest has replaced: its offset from the start of the towers, and its bytes before that.
type QuestCell = (usize, [u8; 2]);

const QUEST_CELLS_BY_TOWER: [&[QuestCell]; 4] = [
    &[
        (0x036C, [0x01, 0x81]),
        (0x0398, [0x02, 0x06]),
        (0x03A0, [0x05, 0x05]),
        (0x041A, [0x02, 0x07]),
        (0x044A, [0x00, 0x01]),
        (0x043C, [0x02, 0x06]),
        (0x0472, [0x00, 0x00]),
    ],
    &[(0x3DAA, [0x02, 0x06]), (0x3DCC, [0x00, 0x00])],
    &[(0x50EC, [0x02, 0x06]), (0x5054, [0x00, 0x00])],
    &[
        (0x64CE, [0x01, 0x81]),
        (0x64FC, [0x02, 0x06]),
        (0x6542, [0x01, 0x81]),
        (0x654C, [0x00, 0x00]),
        (0x6582, [0x05, 0x05]),
        (0x6586, [0x02, 0x06]),
        (0x65BE, [0x02, 0x07]),
        (0x65D2, [0x00, 0x00]),
    ],
];

/// Converts `file` to each earlier version of the demo, or of its save. A version is skipped unless the later additions
/// are unmodified in `file`.
pub fn earlier_versions(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let executables = earlier_ends().filter_map(move |end| {
        let is_demo = file.starts_with(&DEMO[..HEADER_BYTES]) && file.get(end..) == Some(&DEMO[end..]);
        is_demo.then(|| with_quest_cells(hunk(&file[HEADER_BYTES..end]), false))
    });
    let save = (file.len() == SAVE_BYTES).then(|| with_quest_cells(file.to_vec(), false));
    executables.chain(save.filter(|earlier| earlier != file))
}

/// Upgrades an earlier demo or its save, or a mod of either, with the later additions.
pub fn upgrade_to_current(file: Vec<u8>) -> Vec<u8> {
    let file = with_quest_cells(file, true);
    match earlier_ends().find(|end| end + END_BYTES == file.len()) {
        Some(end) => [&DEMO[..HEADER_BYTES], &file[HEADER_BYTES..end], &DEMO[end..]].concat(),
        None => file,
    }
}

/// `edited` is `file` with raw blocks. Wherever those are of an earlier demo, the quest that `file` had is put back.
pub fn keeping_the_quest(file: &[u8], edited: Vec<u8>) -> Vec<u8> {
    let towers = QUEST_CELLS_BY_TOWER.into_iter().filter(|cells| has_version(file, cells, true));
    towers.fold(edited, |edited, cells| with_version(edited, cells, true))
}

/// Adds the quest's cells, or takes them out.
fn with_quest_cells(file: Vec<u8>, has_quest: bool) -> Vec<u8> {
    QUEST_CELLS_BY_TOWER.into_iter().fold(file, |file, cells| with_version(file, cells, has_quest))
}

/// The same for one tower. Nothing changes if a mod has edited any of these cells, or moved their floors.
fn with_version(mut file: Vec<u8>, cells: &'static [QuestCell], has_quest: bool) -> Vec<u8> {
    if has_version(&file, cells, !has_quest) {
        let start = start_of_towers(&file);
        for cell @ (offset, _) in cells {
            file[start + offset..][..2].copy_from_slice(version(cell, has_quest));
        }
    }
    file
}

fn has_version(file: &[u8], cells: &'static [QuestCell], has_quest: bool) -> bool {
    let towers = file.get(start_of_towers(file)..).unwrap_or_default();
    let is_at = |offset: usize, bytes: &[u8]| towers.get(offset..).is_some_and(|rest| rest.starts_with(bytes));
    cells.iter().all(|cell @ (offset, _)| {
        let tower = offset - offset % TOWER_BYTES;
        is_at(*offset, version(cell, has_quest)) && is_at(tower, &DEMO[TOWERS + tower..][..FLOORS_BYTES])
    })
}

fn version((offset, earlier): &'static QuestCell, has_quest: bool) -> &'static [u8] {
    if has_quest { &DEMO[TOWERS + offset..][..2] } else { earlier }
}

fn start_of_towers(file: &[u8]) -> usize {
    if file.len() == SAVE_BYTES { TOWERS_IN_A_SAVE } else { TOWERS }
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
