//! Track images and flux dumps, written from their formats' descriptions, with no code of wych's.

use std::io::{Cursor, Write};

use super::tracks::{Cells, bits, packed};
use super::volumes::BLOCK;

pub const UNOFFICIAL: u32 = 0x8432_65BB;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    CapsIpf,
    SpsIpf,
    Hfe1,
    Hfe3,
    OldExtendedAdf,
    ExtendedAdf,
    Scp,
    KryoFlux,
}

use Format::*;

pub const PATCHABLE: [Format; 6] = [CapsIpf, SpsIpf, Hfe1, Hfe3, OldExtendedAdf, ExtendedAdf];
pub const FORMATS: [Format; 8] = [CapsIpf, SpsIpf, Hfe1, Hfe3, OldExtendedAdf, ExtendedAdf, Scp, KryoFlux];

impl Format {
    /// A KryoFlux dump comes as a zip.
    pub fn file(self, disk: &[Cells]) -> Vec<u8> {
        match self {
            CapsIpf => ipf(disk, 1, UNOFFICIAL),
            SpsIpf => ipf(disk, 2, UNOFFICIAL),
            Hfe1 => hfe(disk, false),
            Hfe3 => hfe(disk, true),
            OldExtendedAdf => old_extended_adf(disk),
            ExtendedAdf => extended_adf(disk),
            Scp => scp(disk, Drive::STEADY),
            KryoFlux => stored_zip(&streams(disk, Drive::STEADY)),
        }
    }

    /// An IPF leaves out clocks, so its tracks must start with one.
    pub fn allowed_rotation(self, cells: usize) -> usize {
        if matches!(self, CapsIpf | SpsIpf) { cells & !1 } else { cells }
    }
}

fn big_endian(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_be_bytes()).collect()
}

pub fn ipf_record(name: &[u8; 4], longs: &[u32]) -> Vec<u8> {
    let mut record = [name, &big_endian(&[12 + 4 * longs.len() as u32, 0])[..], &big_endian(longs)].concat();
    let crc = crc32fast::hash(&record);
    record[8..12].copy_from_slice(&crc.to_be_bytes());
    record
}

/// An IPF with one block for each track. `id` is its release, revision and creator.
pub fn ipf(disk: &[Cells], encoder: u32, id: u32) -> Vec<u8> {
    let mut info = [0; 21];
    info[..5].copy_from_slice(&[1, encoder, 1, id, id]);
    info[17] = id;
    let mut file = [ipf_record(b"CAPS", &[]), ipf_record(b"INFO", &info)].concat();
    let mut data = Vec::new();
    for (number, cells) in (0..).zip(disk) {
        let count = cells.len() as u32;
        let blocks = count.min(1);
        let image = [number / 2, number % 2, 2, 1, count / 8, 0, 0, count, 0, count, blocks, 0, 0, number + 1, 0, 0, 0];
        file.extend(ipf_record(b"IMGE", &image));
        let descriptor = big_endian(&[count, 0, 0, 0, 1, if encoder == 2 { 4 } else { 0 }, 0, 32]);
        let area = if cells.is_empty() { Vec::new() } else { [descriptor, ipf_stream(cells, encoder == 2)].concat() };
        let size = area.len() as u32;
        data.extend([ipf_record(b"DATA", &[size, 8 * size, crc32fast::hash(&area), number + 1]), area].concat());
    }
    [file, data].concat()
}

/// Cells with regular clocks become data elements, and the others stay cells.
fn ipf_stream(cells: &[bool], counts_bits: bool) -> Vec<u8> {
    let unit = if counts_bits { 2 } else { 16 };
    let is_regular = |start: usize| {
        start > 0 && (start..start + unit).step_by(2).all(|at| cells[at] != (cells[at - 1] || cells[at + 1]))
    };
    let starts = Vec::from_iter((0..cells.len()).step_by(unit));
    let mut stream = Vec::new();
    for run in starts.chunk_by(|one, next| is_regular(*one) == is_regular(*next)) {
        let cells = &cells[run[0]..run[0] + run.len() * unit];
        let (kind, stored) = match is_regular(run[0]) {
            true => (2, Vec::from_iter(cells.iter().copied().skip(1).step_by(2))),
            false => (1, cells.to_vec()),
        };
        let count = if counts_bits { stored.len() } else { stored.len() / 8 } as u32;
        stream.extend([&[3 << 5 | kind], &count.to_be_bytes()[1..], &packed(&stored)].concat());
    }
    stream.push(0);
    stream
}

fn hfe(disk: &[Cells], has_opcodes: bool) -> Vec<u8> {
    let mut file = vec![0xFF; 2 * BLOCK];
    let magic = if has_opcodes { b"HXCHFEV3" } else { b"HXCPICFE" };
    file[..20].copy_from_slice(&[magic, &[0, (disk.len() / 2) as u8, 2, 1, 250, 0, 0, 0, 4, 1, 1, 0][..]].concat());
    for (cylinder, sides) in disk.chunks(2).enumerate() {
        let mut sides =
            Vec::from_iter(sides.iter().map(|cells| if has_opcodes { with_opcodes(cells) } else { packed(cells) }));
        let length = sides[0].len().max(sides[1].len());
        let entry = [file.len() / BLOCK, 2 * length].map(|word| (word as u16).to_le_bytes());
        file[BLOCK + 4 * cylinder..][..4].copy_from_slice(entry.as_flattened());
        sides
            .iter_mut()
            .for_each(|side| side.resize(length.next_multiple_of(256), if has_opcodes { 0xF0 } else { 0xAA }));
        let halves = sides[0].chunks(256).zip(sides[1].chunks(256));
        file.extend(halves.flat_map(|(first, second)| first.iter().chain(second)).map(|byte| byte.reverse_bits()));
    }
    file
}

/// Cells in the bytes of HFE version 3, with an opcode after every 101 cells.
fn with_opcodes(cells: &[bool]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (index, piece) in cells.chunks(101).enumerate() {
        let (odd, whole) = piece.split_at(piece.len() % 8);
        if let [byte] = packed(odd)[..] {
            bytes.extend([0xF3, 8 - odd.len() as u8, byte >> (8 - odd.len())]);
        }
        bytes.extend(packed(whole));
        bytes.extend([&[0xF0][..], &[0xF2, 72], &[0xF1]][index % 3]);
    }
    bytes
}

fn old_extended_adf(disk: &[Cells]) -> Vec<u8> {
    let mut table = b"UAE--ADF".to_vec();
    let mut tracks = Vec::new();
    for cells in disk {
        // The format stores a track from a sync word on.
        let mut cells = cells.clone();
        let sync = cells.windows(16).position(|word| word.iter().copied().eq(bits(&[0x44, 0x89]))).unwrap_or(0);
        cells.rotate_left(sync);
        let bytes = packed(&cells);
        let (sync, rest) = bytes.split_at_checked(2).unwrap_or((&[0, 0], &[]));
        table.extend([sync, &(rest.len() as u16).to_be_bytes()].concat());
        tracks.extend(rest);
    }
    [table, tracks].concat()
}

fn extended_adf(disk: &[Cells]) -> Vec<u8> {
    let entry = |cells: &Cells| big_endian(&[1, cells.len().div_ceil(8) as u32, cells.len() as u32]);
    let table = disk.iter().flat_map(entry);
    let start = [b"UAE-1ADF", &big_endian(&[disk.len() as u32])[..]].concat();
    start.into_iter().chain(table).chain(disk.iter().flat_map(|cells| packed(cells))).collect()
}

/// How a disk is dumped.
#[derive(Clone, Copy, Debug)]
pub struct Drive {
    pub revolutions: usize,
    /// A cell's time, in nanoseconds. A drive at 300 rpm gives about 2,000.
    pub cell: f64,
    /// How far a flux change may be from its right time, in nanoseconds.
    pub jitter: f64,
    /// Whether the dump says how long a revolution takes.
    pub has_index: bool,
}

impl Drive {
    pub const STEADY: Self = Self { revolutions: 1, cell: 2_000.0, jitter: 0.0, has_index: true };

    /// The ticks between flux changes, for each revolution, and the ticks that a revolution takes.
    fn read(self, cells: &[bool], tick: f64) -> (Vec<Vec<u32>>, u32) {
        let mut last = 0;
        let mut seed = 1989_u32;
        let revolution = |number: usize| {
            let ones = cells.iter().zip(number * cells.len()..).filter(|(cell, _)| **cell);
            let interval = |(_, cell): (&bool, usize)| {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let jitter = self.jitter * (f64::from(seed >> 8) / f64::from(1 << 23) - 1.0);
                let time = (((cell + 1) as f64 * self.cell + jitter) / tick).round() as u32;
                time - std::mem::replace(&mut last, time)
            };
            ones.map(interval).collect()
        };
        ((0..self.revolutions).map(revolution).collect(), (cells.len() as f64 * self.cell / tick).round() as u32)
    }
}

pub fn scp(disk: &[Cells], drive: Drive) -> Vec<u8> {
    let mut file = [b"SCP", &[0, 4, drive.revolutions as u8, 0, 159, 1, 0, 0, 0][..], &[0; 4 + 4 * 168]].concat();
    for (number, cells) in disk.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
        let start = file.len() as u32;
        file[16 + 4 * number..][..4].copy_from_slice(&start.to_le_bytes());
        file.extend([b'T', b'R', b'K', number as u8]);
        let (revolutions, ticks) = drive.read(cells, 25.0);
        let mut offset = 4 + 12 * drive.revolutions as u32;
        for intervals in &revolutions {
            file.extend([ticks, intervals.len() as u32, offset].map(u32::to_le_bytes).as_flattened());
            offset += 2 * intervals.len() as u32;
        }
        file.extend(revolutions.iter().flatten().flat_map(|ticks| (*ticks as u16).to_be_bytes()));
    }
    let sum = file[16..].iter().fold(0_u32, |sum, byte| sum.wrapping_add((*byte).into()));
    file[12..16].copy_from_slice(&sum.to_le_bytes());
    file
}

/// The name and the bytes of each KryoFlux stream. They use every way to write an interval.
pub fn streams(disk: &[Cells], drive: Drive) -> Vec<(String, Vec<u8>)> {
    const SETTINGS: &[u8] = b"name=test, sck=30000000.0, ick=3750000.0\0";
    let stream = |(number, cells): (usize, &Cells)| {
        let mut stream = [&[13, 4, SETTINGS.len() as u8, 0], SETTINGS].concat();
        let mut position = 0_u32;
        let (revolutions, revolution_ticks) = drive.read(cells, 1e9 / 30e6);
        let mut time = 0;
        for (turn, intervals) in (0..).zip(revolutions.into_iter().chain([Vec::new()])) {
            let since_the_last_change = u32::saturating_sub(turn * revolution_ticks, time);
            let index = [[13, 2, 12, 0], position.to_le_bytes(), since_the_last_change.to_le_bytes(), [0; 4]];
            stream.extend(index.as_flattened().iter().filter(|_| drive.has_index));
            time += intervals.iter().sum::<u32>();
            let start = stream.len();
            for (count, ticks) in intervals.into_iter().enumerate() {
                let [high, low] = (ticks as u16).to_be_bytes();
                match (count % 97, ticks) {
                    (0, _) | (_, 0x800..) => stream.extend([10, 0, 0, 12, high, low]),
                    (1, _) | (_, ..14 | 256..) => stream.extend([8, high, low, 9, 0]),
                    _ => stream.push(low),
                }
            }
            position += (stream.len() - start) as u32;
        }
        stream.extend([13; 4]);
        (format!("track{:02}.{}.raw", number / 2, number % 2), stream)
    };
    disk.iter().enumerate().filter(|(_, cells)| !cells.is_empty()).map(stream).collect()
}

/// A zip that compresses nothing, which is much quicker to make.
pub fn stored_zip(entries: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in entries {
        archive.start_file(name.as_str(), options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
