//! HFE, versions 1 and 3: the format of the HxC and Gotek floppy emulators.

use super::cells::{Recorder, Storage};
use super::reader::{Reader, Recording, Unreadable, header, require_few_tracks, require_room_for_all, span};
use super::sector::REACH;
use crate::container::geometry::BLOCK;

const VERSION_3_MAGIC: &[u8] = b"HXCHFEV3";
/// Each block has this many bytes of head 0, and then as many of head 1.
const HALF_BLOCK: usize = BLOCK / 2;

// The opcodes of version 3, as they read once a byte's bits are reversed.
const NOTHING: u8 = 0xF0;
const INDEX: u8 = 0xF1;
const SET_RATE: u8 = 0xF2;
const SKIP_CELLS: u8 = 0xF3;
const WEAK_BYTE: u8 = 0xF4;

pub struct Hfe<'a> {
    file: &'a [u8],
    has_opcodes: bool,
    heads: usize,
    cylinders: Vec<Cylinder>,
}

struct Cylinder {
    start: usize,
    bytes_of_each_head: usize,
}

impl Cylinder {
    /// The file offset of one of a head's bytes.
    fn offset(&self, head: usize, index: usize) -> usize {
        self.start + index / HALF_BLOCK * BLOCK + head * HALF_BLOCK + index % HALF_BLOCK
    }
}

impl<'a> Hfe<'a> {
    pub fn parse(file: &'a [u8]) -> Result<Self, Unreadable> {
        let header = header::<20>(file)?;
        let (revision, count, heads) = (header[8], u64::from(header[9]), usize::from(header[10]));
        let has_opcodes = file.starts_with(VERSION_3_MAGIC);
        if revision != 0 && !has_opcodes {
            return Err(Unreadable::Unsupported(format!("version {} of the format", u32::from(revision) + 1)));
        }
        if !(1..=2).contains(&heads) {
            return Err(Unreadable::Damaged(format!("it claims {heads} sides")));
        }
        require_few_tracks(2 * count)?;
        let word = |bytes: [u8; 2]| usize::from(u16::from_le_bytes(bytes));
        let table_start = word([header[18], header[19]]) * BLOCK;
        let table = span(file, table_start as u64, 4 * count, || "the table of tracks".to_owned())?;
        let cylinder = |(number, &[block, bytes]): (usize, &[[u8; 2]; 2])| {
            let cylinder = Cylinder { start: word(block) * BLOCK, bytes_of_each_head: word(bytes) / 2 };
            if let Some(last) = cylinder.bytes_of_each_head.checked_sub(1) {
                span(file, cylinder.offset(heads - 1, last) as u64, 1, || format!("cylinder {number}"))?;
            }
            Ok(cylinder)
        };
        let cylinders = file[table].as_chunks().0.as_chunks().0.iter().enumerate().map(cylinder);
        let cylinders: Vec<Cylinder> = cylinders.collect::<Result<_, _>>()?;
        require_room_for_all(
            file,
            cylinders.iter().map(|cylinder| (heads * cylinder.bytes_of_each_head) as u64).sum(),
        )?;
        Ok(Self { file, has_opcodes, heads, cylinders })
    }
}

impl Reader for Hfe<'_> {
    fn tracks(&self) -> usize {
        2 * self.cylinders.len()
    }

    fn read(&self, track: usize) -> Result<Recording, Unreadable> {
        let (cylinder, head) = (&self.cylinders[track / 2], track % 2);
        if head >= self.heads {
            return Ok(Recording::Empty);
        }
        let mut recorder = Recorder::default();
        let mut offsets = (0..cylinder.bytes_of_each_head).map(|index| cylinder.offset(head, index));
        let byte_at = |offset: usize| self.file[offset].reverse_bits();
        let mut skipped = 0;
        while let Some(offset) = offsets.next() {
            match self.has_opcodes.then(|| byte_at(offset)) {
                Some(NOTHING | INDEX) => {}
                Some(SET_RATE) => _ = offsets.next(),
                Some(SKIP_CELLS) => skipped = offsets.next().map_or(0, byte_at).min(8).into(),
                Some(WEAK_BYTE) => recorder.push_weak(8 - std::mem::take(&mut skipped)),
                _ => {
                    let bits = 8 * offset + std::mem::take(&mut skipped)..8 * (offset + 1);
                    recorder.push_stored(self.file, bits, Storage::CellsLowBitFirst);
                }
            }
        }
        Ok(Recording::Cells(recorder.into_loop(REACH)))
    }
}
