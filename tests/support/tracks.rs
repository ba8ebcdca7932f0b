//! Amiga tracks as cells, built one cell at a time from the format's description, with no code of wych's.

use super::volumes::BLOCK;

pub const TRACK_BYTES: usize = 11 * BLOCK;
/// A multiple of 16, since some formats store whole words.
pub const TRACK_CELLS: usize = 100_160;
/// A sector's cells, with the two zero bytes and the sync before it.
pub const SECTOR_CELLS: usize = 8_704;
/// The first cell of a sector's data, from the sector's start.
pub const DATA_CELL: usize = 64 + 448;

pub type Cells = Vec<bool>;
/// A disk's tracks, of which an empty one has no cells.
pub type Disk = Vec<Cells>;

pub fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1))
}

/// Packs bits into bytes, highest first, with zeros after the last.
pub fn packed(bits: &[bool]) -> Vec<u8> {
    bits.chunks(8)
        .map(|byte| byte.iter().zip((0..8).rev()).map(|(bit, place)| u8::from(*bit) << place).sum::<u8>())
        .collect()
}

fn add_data(cells: &mut Cells, data: impl Iterator<Item = bool>) {
    for bit in data {
        cells.extend([!bit && cells.last() != Some(&true), bit]);
    }
}

/// Adds the bits 7, 5, 3 and 1 of every byte, and then the others.
fn add_field(cells: &mut Cells, bytes: &[u8]) {
    add_data(cells, bits(bytes).step_by(2).chain(bits(bytes).skip(1).step_by(2)));
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let all = bytes.as_chunks().0.iter().fold(0, |all, long| all ^ u32::from_be_bytes(*long));
    ((all ^ all >> 1) & 0x5555_5555).to_be_bytes()
}

/// A track that calls itself `number`, with sector 0 at its first cell.
pub fn track(number: usize, data: &[u8]) -> Cells {
    let mut cells = Cells::new();
    for (sector, data) in (0..).zip(data.chunks(BLOCK)) {
        add_data(&mut cells, bits(&[0, 0]));
        cells.extend(bits(&[0x44, 0x89, 0x44, 0x89]));
        let header = [&[0xFF, number as u8, sector, 11 - sector][..], &[0; 16]].concat();
        for field in [&header[..4], &header[4..], &checksum(&header), &checksum(data), data] {
            add_field(&mut cells, field);
        }
    }
    let gap = (TRACK_CELLS - cells.len()) / 2;
    add_data(&mut cells, std::iter::repeat_n(false, gap));
    cells
}

/// A made-up track with a sync of its own, and no sector.
pub fn odd_track() -> Cells {
    let mut cells = Cells::from_iter(bits(&[0x48, 0x91, 0x48, 0x91]));
    add_data(&mut cells, bits(&Vec::from_iter((0..(TRACK_CELLS - 32) / 16).map(|index| (index * 37) as u8))));
    cells
}

/// The tracks of a plain ADF. As on an original, track 1 is not standard.
pub fn game_disk(adf: &[u8]) -> Disk {
    let tracks = adf.chunks(TRACK_BYTES).enumerate();
    tracks.map(|(number, data)| if number == 1 { odd_track() } else { track(number, data) }).collect()
}

/// A blank disk with each save at its first track, under the wrong track numbers that the game gives.
pub fn save_disk(saves: &[(usize, &[u8])]) -> Disk {
    let mut disk = vec![Cells::new(); 160];
    for (first, save) in saves {
        for (index, data) in save.chunks(TRACK_BYTES).enumerate() {
            disk[first + 2 * index] = track(first / 2 + 2 * index, data);
        }
    }
    disk
}

/// The disk with each track starting this many cells later.
pub fn rotated(mut disk: Disk, cells: usize) -> Disk {
    for track in disk.iter_mut().filter(|track| !track.is_empty()) {
        let by = cells % track.len();
        track.rotate_left(by);
    }
    disk
}
