//! Reads files, within their limits.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use wych::container::MAX_FILE_BYTES;
use wych::text::{Mistake, decode};

use super::failure::{Blame, shown};
use super::{Context, Failure};

impl Context {
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>, Failure> {
        let too_large = || {
            format!("the file is over the limit of {} MiB; check that it is the one you meant", MAX_FILE_BYTES >> 20)
        };
        let metadata = std::fs::metadata(path).map_err(unreadable).blame(shown(path))?;
        if metadata.is_dir() {
            return Err(Failure::new(shown(path), "this is a folder; name the file inside it"));
        }
        if metadata.len() > MAX_FILE_BYTES as u64 {
            return Err(Failure::new(shown(path), too_large()));
        }
        // A pipe or a device states no size.
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let read = File::open(path).and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
        if read.map_err(unreadable).blame(shown(path))? > MAX_FILE_BYTES {
            return Err(Failure::new(shown(path), too_large()));
        }
        self.inputs.extend(path.canonicalize());
        Ok(bytes)
    }

    pub fn parse_file<T>(&mut self, path: &Path, parse: impl FnOnce(&str) -> Result<T, Mistake>) -> Result<T, Failure> {
        let blank = || Mistake::new("the file is empty", "check that it was saved");
        parse_text(path, &self.read(path)?, |text| if text.trim().is_empty() { Err(blank()) } else { parse(text) })
    }
}

/// Decodes a file's bytes, and shows any mistake of `parse` on its line.
pub fn parse_text<T>(path: &Path, bytes: &[u8], parse: impl FnOnce(&str) -> Result<T, Mistake>) -> Result<T, Failure> {
    let text = decode(bytes).blame(shown(path))?;
    parse(&text).map_err(|mistake| Failure::in_text(path, &text, mistake))
}

pub fn unreadable(error: io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file; check the path".to_owned(),
        _ => format!("it cannot be read: {error}; check the path and its permissions"),
    }
}

/// The bytes of an ordinary file that is within the limit, if there is one.
pub fn existing(path: &Path) -> Option<Vec<u8>> {
    let is_readable = std::fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES as u64);
    is_readable.then(|| std::fs::read(path).ok()).flatten()
}
