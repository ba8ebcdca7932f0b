//! gzip, DMS, LHA and zip, unpacked into memory within the search's budget.

use std::io::{self, Cursor, Read, Write};

use delharc::decode::LhaDecodeError;
use zip::result::ZipError;

use super::budget::{MAX_ENTRIES, MAX_FILE_BYTES};
use super::error::ContainerError;
use super::visitor::{Visitor, join};
use super::wrapping::Wrapping;
use crate::text::printable;

type Outcome = Result<(), ContainerError>;

const CUT_SHORT: &str = "it is cut short";
const ZIP_DIRECTORY_RECORD: &[u8] = b"PK\x01\x02";

pub fn gzip(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    let inner = unpack(visitor, copy(flate2::read::GzDecoder::new(bytes)))?;
    visitor.file(path, inner.map_err(|error| damaged(Wrapping::Gzip, io_cause(&error)))?, None)
}

pub fn dms(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    let inner = unpack(visitor, |sink| xdms::unpack(bytes, sink).map(drop).map_err(io::Error::other))?;
    visitor.file(path, inner.map_err(|error| damaged(Wrapping::Dms, io_cause(&error)))?, None)
}

pub fn lha(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    let mut reader = delharc::LhaDecodeReader::new(bytes).map_err(damaged_lha)?;
    loop {
        visitor.budget().count_entries(1)?;
        if !reader.header().is_directory() {
            let name = entry_path(path, &reader.header().parse_pathname_to_str());
            let entry = unpack(visitor, |sink| {
                io::copy(&mut reader, sink)?;
                reader.crc_check().map(drop).map_err(io::Error::other)
            })?;
            offer(visitor, &name, entry)?;
        }
        match reader.next_file() {
            Ok(true) => {}
            Ok(false) => return Ok(()),
            Err(error) => {
                visitor.warn(path, &damaged_lha(error).to_string());
                return Ok(());
            }
        }
    }
}

pub fn zip(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    // Opening builds the whole directory, so a huge one is refused before that.
    let directory_records = bytes.windows(4).filter(|magic| *magic == ZIP_DIRECTORY_RECORD).count();
    if directory_records > MAX_ENTRIES {
        visitor.budget().count_entries(directory_records)?;
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged_zip(&error, bytes))?;
    visitor.budget().count_entries(archive.len())?;
    for index in 0..archive.len() {
        match archive.by_index(index) {
            Ok(entry) if entry.is_dir() => {}
            Ok(entry) => {
                let name = entry_path(path, &String::from_utf8_lossy(entry.name_raw()));
                let entry = unpack(visitor, copy(entry))?;
                offer(visitor, &name, entry)?;
            }
            Err(error) => visitor.warn(path, &format!("entry {} is skipped: {error}", index + 1)),
        }
    }
    Ok(())
}

fn entry_path(parent: &str, name: &str) -> String {
    const LONGEST_NAME: usize = 255;
    join(parent, &printable(&name.chars().take(LONGEST_NAME).collect::<String>()))
}

fn offer(visitor: &mut dyn Visitor, path: &str, entry: io::Result<Vec<u8>>) -> Outcome {
    match entry {
        Ok(bytes) => return visitor.file(path, bytes, None),
        Err(error) => visitor.warn(path, &format!("skipped, since it cannot be unpacked: {}", io_cause(&error))),
    }
    Ok(())
}

fn damaged(wrapping: Wrapping, cause: String) -> ContainerError {
    ContainerError::Damaged { wrapping, cause }
}

/// The unpackers each have their own words for a file that ends early, but the same kind of error.
fn io_cause(error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::UnexpectedEof { CUT_SHORT.to_owned() } else { printable(&error.to_string()) }
}

fn damaged_lha(error: LhaDecodeError<&[u8]>) -> ContainerError {
    let text = printable(&error.to_string());
    let is_cut_short = io::Error::from(error).kind() == io::ErrorKind::UnexpectedEof;
    damaged(Wrapping::Lha, if is_cut_short { CUT_SHORT.to_owned() } else { text })
}

fn damaged_zip(error: &ZipError, bytes: &[u8]) -> ContainerError {
    let is_cut_short = match error {
        ZipError::Io(error) => error.kind() == io::ErrorKind::UnexpectedEof,
        _ => !has_zip_end(bytes),
    };
    damaged(Wrapping::Zip, if is_cut_short { CUT_SHORT.to_owned() } else { printable(&error.to_string()) })
}

/// A zip ends with a record of 22 bytes. Its last two give the length of a comment, which follows.
fn has_zip_end(bytes: &[u8]) -> bool {
    const RECORD_BYTES: usize = 22;
    let is_whole_record = |(offset, record): (usize, &[u8])| {
        let comment_bytes = usize::from(u16::from_le_bytes([record[RECORD_BYTES - 2], record[RECORD_BYTES - 1]]));
        record.starts_with(b"PK\x05\x06") && offset + RECORD_BYTES + comment_bytes <= bytes.len()
    };
    bytes.windows(RECORD_BYTES).enumerate().any(is_whole_record)
}

fn copy(mut source: impl Read) -> impl FnOnce(&mut Capped) -> io::Result<()> {
    move |sink| io::copy(&mut source, sink).map(drop)
}

/// The outer error ends the search; the inner one concerns this entry alone. Declared sizes are never trusted.
fn unpack(
    visitor: &mut dyn Visitor,
    fill: impl FnOnce(&mut Capped) -> io::Result<()>,
) -> Result<io::Result<Vec<u8>>, ContainerError> {
    let mut sink = Capped { bytes: Vec::new(), offered: 0 };
    let outcome = fill(&mut sink);
    visitor.budget().count_bytes(sink.offered)?;
    Ok(outcome.map(|()| sink.bytes))
}

/// Memory that takes no more than the largest file.
struct Capped {
    bytes: Vec<u8>,
    offered: usize,
}

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.offered += bytes.len();
        if self.offered > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
