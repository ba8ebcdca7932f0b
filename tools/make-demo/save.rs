//! The demo's save: a party in the Serpent Tower, which has cleared the Keep and lost two champions.

use super::towers::{self, TOWER_BYTES, flags_offset};

/// Where the demo's file has its champions, and its monster counts and records.
const CHAMPIONS: std::ops::Range<usize> = 0x420..0x720;
const PACKED_MONSTERS: std::ops::Range<usize> = 0x1020..0x222C;

const TOWER: usize = 1;
/// Floor, x and y.
const PARTY_PLACE: [usize; 3] = [1, 7, 2];
/// Orla leads, and Quill is dead.
const MEMBERS: [u8; 4] = [0x10, 2, 1, 0x40 | 3];
const FORMATION: [u8; 4] = [0, 2, 1, 0xFF];
/// Sefa fell on the floor below, and was left there.
const FALLEN: usize = 13;
const REMAINS: [usize; 5] = [0, 4, 8, 0x40 + FALLEN, 1];

/// The tower's first monster is dead. The second is hurt, and a friend has joined it.
#[rustfmt::skip]
const LIVE_MONSTERS: [[u8; 16]; 4] = [
    // x   y  facing timer floor state level level   hp    type form held team
    [   5, 8, 0, 0xA0, 1, 0, 4, 4, 0,  71, 1, 21, 0xFF,    0, 0xFF, 0xFF],
    [0xFF, 8, 0, 0xA0, 1, 0, 4, 4, 0, 133, 0, 17, 0xFF, 0xFF, 0xFF, 0xFF],
    [   6, 7, 0, 0xA0, 2, 0, 4, 4, 0, 133, 2, 22, 0xFF, 0xFF, 0xFF, 0xFF],
    [   7, 6, 0, 0x90, 3, 0, 5, 5, 0, 175, 0, 23, 0xFF, 0xFF, 0xFF, 0xFF],
];

pub fn save(executable: &[u8]) -> Vec<u8> {
    let mut save = vec![0; 50_688];
    let mut put = |offset: usize, bytes: &[u8]| save[offset..][..bytes.len()].copy_from_slice(bytes);
    put(0, &executable[CHAMPIONS]);
    for (champion, record) in executable[CHAMPIONS].chunks(32).take(16).enumerate() {
        // A new game works out each speed from the agility and the level.
        put(32 * champion + 0x19, &[(15 - record[2] / 16 - record[0] / 2).max(8) << 4]);
    }
    for champion in MEMBERS.map(|member| usize::from(member & 15)).into_iter().chain([FALLEN]) {
        put(32 * champion + 0x16, &[0xFF]);
    }
    for dead in [3, FALLEN] {
        put(32 * dead + 5, &[0]);
        put(32 * dead + 7, &[0]);
    }

    let [floor, x, y] = PARTY_PLACE.map(|number| number as u8);
    put(0x304, &[0, TOWER as u8, 0xFF, 0xFF]);
    put(0x352 + 0x10, &[0, 7, 0, 8]);
    put(0x352 + 0x18, &MEMBERS);
    put(0x352 + 0x1C, &[0, x, 0, y, 0, 3]);
    put(0x352 + 0x26, &FORMATION);
    put(0x352 + 0x58, &[0, floor]);
    put(0x3B4 + 0x18, &[0xFF; 4]);
    for (number, tower) in towers::all().into_iter().enumerate() {
        put(0x416 + number * TOWER_BYTES, &played(number, tower, executable));
    }

    put(0x8052, &[0, LIVE_MONSTERS.len() as u8 - 1]);
    put(0x8054, &[0xFF; 0x800]);
    put(0x8054, LIVE_MONSTERS.as_flattened());
    put(0x8866, &[0xFF; 100]);
    put(0x8864, &[0, 0, 0, 1]);
    put(0x8A4E, &executable[PACKED_MONSTERS]);
    put(0x8A4E, &[0xFF, 0xFF]);
    save
}

/// A tower with the cell bits that play has set.
fn played(number: usize, mut tower: towers::Tower, executable: &[u8]) -> Vec<u8> {
    let mut occupied = Vec::new();
    if number == 0 {
        let records = executable[CHAMPIONS].chunks(32).take(16).enumerate();
        let waiting = records.filter(|(index, _)| *index >= MEMBERS.len() && *index != FALLEN);
        occupied.extend(waiting.map(|(_, record)| [0, record[0x16].into(), record[0x17].into()]));
    } else if number == TOWER {
        tower.items.push(REMAINS);
        let placed = LIVE_MONSTERS.iter().filter(|monster| monster[0] != 0xFF);
        occupied.extend(placed.map(|monster| [monster[4], monster[0], monster[1]].map(usize::from)));
        occupied.push(PARTY_PLACE);
    }
    let mut bytes = tower.bytes();
    for [floor, x, y] in occupied {
        bytes[flags_offset(floor, x, y)] |= 0x80;
    }
    for [floor, x, y, ..] in tower.items.iter().filter(|_| number <= TOWER) {
        bytes[flags_offset(*floor, *x, *y)] |= 0x40;
    }
    bytes
}
