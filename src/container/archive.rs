//! gzip, DMS, LHA and zip, unpacked into memory within the search's budget.

use std::fmt::Display;
use std::io::{self, Cursor, Read, Write};

use super::search::{ContainerError, MAX_ENTRIES, MAX_FILE_BYTES, Visitor, Wrapping, join};
use crate::text::printable;

type Outcome = Result<(), ContainerError>;

pub fn gzip(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    let inner = unpack(visitor, copy(flate2::read::GzDecoder::new(bytes)))?;
    visitor.file(path, inner.map_err(damaged(Wrapping::Gzip))?, None)
}

pub fn dms(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    let inner = unpack(visitor, |sink| xdms::unpack(bytes, sink).map(drop).map_err(io::Error::other))?;
    visitor.file(path, inner.map_err(damaged(Wrapping::Dms))?, None)
}

pub fn lha(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    let mut reader = delharc::LhaDecodeReader::new(bytes).map_err(damaged(Wrapping::Lha))?;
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
                visitor.warn(path, &damaged(Wrapping::Lha)(error).to_string());
                return Ok(());
            }
        }
    }
}

pub fn zip(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    // Opening builds the whole directory, so a huge one is refused before that.
    let directory_records = bytes.windows(4).filter(|magic| magic == b"PK\x01\x02").count();
    if directory_records > MAX_ENTRIES {
        visitor.budget().count_entries(directory_records)?;
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged(Wrapping::Zip))?;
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
        Err(error) => visitor.warn(path, &format!("skipped, since it cannot be unpacked: {}", plainly(error))),
    }
    Ok(())
}

fn damaged<E: Display>(wrapping: Wrapping) -> impl Fn(E) -> ContainerError {
    move |error| ContainerError::Damaged { wrapping, cause: plainly(error) }
}

/// The unpackers each have their own words for a file that ends early.
fn plainly(error: impl Display) -> String {
    let text = printable(&error.to_string());
    let is_short =
        ["fill whole buffer", "unexpected end", "EOCD", "incomplete deflate"].iter().any(|words| text.contains(words));
    if is_short { "it is cut short".to_owned() } else { text }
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
