//! Unpacks archive entries into memory, within the size limits on searching a container for games.

use std::io::{self, ErrorKind, Write};

use super::budget::{MAX_FILE_BYTES, MAX_FLUX_BYTES, MAX_HARDFILE_BYTES};
use super::error::ContainerError;
use super::geometry::has_dos_mark;
use super::tracks::StreamName;
use super::visitor::{Contents, Outcome, Visitor, join};
use super::wrapping::Wrapping;
use crate::text::printable;

pub const CUT_SHORT: &str = "it is cut short";

/// Unpacks the entry at `path` by calling `fill`. The outer error ends the search; the inner one concerns only this entry.
/// Declared sizes are never trusted.
pub fn unpack(
    visitor: &mut dyn Visitor,
    path: &str,
    fill: impl FnOnce(&mut CappedBuffer) -> io::Result<()>,
) -> Result<io::Result<Vec<u8>>, ContainerError> {
    let mut sink = CappedBuffer { bytes: Vec::new(), may_be_hardfile: visitor.is_in_outer_gzip(), refused: None };
    let outcome = fill(&mut sink);
    if let Some(refused) = sink.refused {
        return Err(refused);
    }
    if sink.is_scp() || StreamName::of(path).is_some() {
        visitor.budget().count_flux(sink.bytes.len())?;
    } else if !sink.is_hardfile() {
        visitor.budget().count_bytes(sink.bytes.len())?;
    }
    Ok(outcome.map(|()| sink.bytes))
}

/// An in-memory buffer that refuses to grow past the file size limit.
pub struct CappedBuffer {
    bytes: Vec<u8>,
    may_be_hardfile: bool,
    refused: Option<ContainerError>,
}

impl CappedBuffer {
    fn is_hardfile(&self) -> bool {
        self.may_be_hardfile && has_dos_mark(&self.bytes)
    }

    fn is_scp(&self) -> bool {
        self.bytes.first_chunk::<16>().is_some_and(|start| Wrapping::of(start) == Some(Wrapping::Scp))
    }

    fn limit(&self) -> usize {
        match (self.is_hardfile(), self.is_scp()) {
            (true, _) => MAX_HARDFILE_BYTES,
            (_, true) => MAX_FLUX_BYTES,
            _ => MAX_FILE_BYTES,
        }
    }
}

impl Write for CappedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let limit = self.limit();
        self.refused = if self.bytes.len() + bytes.len() > limit {
            Some(ContainerError::PastLimit { limit: limit >> 20, unit: "MiB for one unpacked file" })
        } else if self.bytes.try_reserve(bytes.len()).is_err() {
            Some(ContainerError::PastLimit { limit: self.bytes.len() >> 20, unit: "MiB of available memory" })
        } else {
            return self.bytes.write(bytes);
        };
        Err(ErrorKind::FileTooLarge.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn entry_path(parent: &str, name: &str) -> String {
    const LONGEST_NAME: usize = 255;
    join(parent, &printable(&name.chars().take(LONGEST_NAME).collect::<String>()))
}

/// Passes one archive entry to the visitor, or reports why it could not be unpacked.
pub fn offer(visitor: &mut dyn Visitor, path: &str, entry: io::Result<Vec<u8>>) -> Outcome {
    match entry {
        Ok(bytes) if let Some(name) = StreamName::of(path) => visitor.stream(name, &bytes),
        Ok(bytes) => return visitor.file(path, Contents::whole(bytes)),
        Err(error) => visitor.damage(path, format!("skipped, since it cannot be unpacked: {}", io_cause(&error))),
    }
    Ok(())
}

pub fn damaged(wrapping: Wrapping, cause: impl Into<String>) -> ContainerError {
    ContainerError::Damaged { wrapping, cause: cause.into() }
}

pub fn unsupported(wrapping: Wrapping, feature: impl Into<String>) -> ContainerError {
    ContainerError::Unsupported { wrapping, feature: feature.into() }
}

/// Describes an I/O error. Each unpacker words truncation differently, so that case is detected by its error kind.
pub fn io_cause(error: &io::Error) -> String {
    if error.kind() == ErrorKind::UnexpectedEof { CUT_SHORT.to_owned() } else { printable(&error.to_string()) }
}
