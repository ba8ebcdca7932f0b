//! Containers built in memory.

use std::io::{Cursor, Write};

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(*name, zip::write::SimpleFileOptions::default().system(zip::System::Unix)).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A level-0 LHA with one file, stored whatever `method` says.
pub fn lha(method: &[u8; 5], name: &[u8], bytes: &[u8]) -> Vec<u8> {
    let size = (bytes.len() as u32).to_le_bytes();
    let date_and_level = [0, 0, 0x21, 0x13, 0, 0];
    let header =
        [method, &size[..], &size, &date_and_level, &[name.len() as u8], name, &crc16(bytes).to_le_bytes()].concat();
    let sum = header.iter().fold(0_u8, |sum, byte| sum.wrapping_add(*byte));
    [&[header.len() as u8, sum], &header[..], bytes, &[0]].concat()
}

/// A floppy's 80 cylinders, each with its number.
pub fn tracks(disk: &[u8]) -> Vec<(u16, &[u8])> {
    (0..).zip(disk.chunks(disk.len() / 80)).collect()
}

/// An uncompressed DiskMasher image of a double-density disk.
pub fn dms(disk: &[u8]) -> Vec<u8> {
    dms_of(&tracks(disk), 0)
}

/// The same, of any records. In `flags`, 1 leaves out empty tracks, and 2 is a password.
pub fn dms_of(records: &[(u16, &[u8])], flags: u8) -> Vec<u8> {
    let size: usize = records.iter().map(|(_, track)| track.len()).sum();
    let mut header = [0; 50];
    header[7] = flags;
    header[14..16].copy_from_slice(&79_u16.to_be_bytes());
    header[16..24].copy_from_slice([(size as u32).to_be_bytes(); 2].as_flattened());
    header[42..48].copy_from_slice(&[0, 111, 0, 111, 0, 1]);
    let mut image = [b"DMS!", &header[..], &crc16(&header).to_be_bytes()].concat();
    for &(number, track) in records {
        let size = track.len() as u16;
        let sum = track.iter().fold(0_u16, |sum, byte| sum.wrapping_add((*byte).into()));
        let words =
            [u16::from_be_bytes(*b"TR"), number, 0, size, size, size, 0, sum, crc16(track)].map(u16::to_be_bytes);
        image.extend([words.as_flattened(), &crc16(words.as_flattened()).to_be_bytes(), track].concat());
    }
    image
}

/// CRC-16/ARC.
pub fn crc16(bytes: &[u8]) -> u16 {
    let step = |crc: u16, _| if crc & 1 == 1 { crc >> 1 ^ 0xA001 } else { crc >> 1 };
    bytes.iter().fold(0, |crc, byte| (0..8).fold(crc ^ u16::from(*byte), step))
}
