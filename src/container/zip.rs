//! Zip archives.

use std::io::{self, Cursor, Write};

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::budget::MAX_ENTRIES;
use super::error::ContainerError;
use super::unpacking::{CUT_SHORT, damaged, entry_path, offer, unpack, unsupported};
use super::visitor::{Outcome, Visitor};
use super::wrapping::{Wrapping, has_zip_end};
use crate::diagnostic::Diagnose;
use crate::text::printable;

const DIRECTORY_RECORD: &[u8] = b"PK\x01\x02";
const SPLIT_MARKER: &[u8] = b"PK\x07\x08";

/// Builds a zip from these paths and contents. It stores no dates, so the same files always give the same bytes.
pub fn zip_of<'a>(files: impl IntoIterator<Item = (String, &'a [u8])>) -> Vec<u8> {
    let write = || -> Result<_, ZipError> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            // The default system is the present one, which would make the bytes differ on Windows.
            archive.start_file(path, SimpleFileOptions::default().system(zip::System::Unix))?;
            archive.write_all(bytes)?;
        }
        archive.finish()
    };
    write().expect("the paths differ, and writing to memory cannot fail").into_inner()
}

pub fn walk(path: &str, bytes: &[u8], visitor: &mut dyn Visitor) -> Outcome {
    // Opening builds the whole directory, so a huge one is refused before that.
    let directory_records = bytes.windows(4).filter(|magic| *magic == DIRECTORY_RECORD).count();
    if directory_records > MAX_ENTRIES {
        visitor.budget().count_entries(directory_records)?;
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| unopened(&error, bytes))?;
    visitor.budget().count_entries(archive.len())?;
    for index in 0..archive.len() {
        let name = archive.by_index_data(index).and_then(|entry| Ok(entry.name()?.replace('\\', "/")));
        let name = entry_path(path, &name.unwrap_or_else(|_| format!("entry {}", index + 1)));
        match archive.by_index(index) {
            Ok(entry) if entry.is_dir() => {}
            // Only this deprecated variant exposes the method's number, and reading the entry would look like damage.
            #[allow(deprecated)]
            Ok(entry) if let CompressionMethod::Unsupported(number) = entry.compression() => {
                visitor.remark(&name, unsupported(Wrapping::Zip, method(number)).diagnostic());
            }
            Ok(mut entry) => {
                let entry = unpack(visitor, &name, |sink| io::copy(&mut entry, sink).map(drop))?;
                offer(visitor, &name, entry)?;
            }
            Err(error) => visitor.remark(&name, unreadable(&error).diagnostic()),
        }
    }
    Ok(())
}

fn unopened(error: &ZipError, bytes: &[u8]) -> ContainerError {
    match has_zip_end(bytes) {
        true => unreadable(error),
        false if bytes.starts_with(SPLIT_MARKER) => unsupported(Wrapping::Zip, "several parts"),
        false => damaged(Wrapping::Zip, CUT_SHORT),
    }
}

fn unreadable(error: &ZipError) -> ContainerError {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => unsupported(Wrapping::Zip, "a password"),
        ZipError::UnsupportedArchive(what) => unsupported(Wrapping::Zip, format!("a rare feature ({what})")),
        ZipError::Io(error) if error.kind() == io::ErrorKind::UnexpectedEof => damaged(Wrapping::Zip, CUT_SHORT),
        _ => damaged(Wrapping::Zip, printable(&error.to_string())),
    }
}

fn method(number: u16) -> String {
    let name = match number {
        1 => "Shrink",
        2..=5 => "Reduce",
        6 => "Implode",
        9 => "Deflate64",
        12 => "bzip2",
        14 => "LZMA",
        93 => "Zstandard",
        95 => "XZ",
        98 => "PPMd",
        _ => return format!("the method numbered {number}"),
    };
    format!("the method {name}")
}
