//! The interface between a search and the reader of one container.

use std::ops::Range;

use super::budget::{Budget, MAX_FILE_BYTES};
use super::disk_file::DiskFile;
use super::error::ContainerError;
use super::tracks::StreamName;
use crate::diagnostic::{Code, Diagnostic};
use crate::text::plural;

/// The result of reading a container. An error stops the reading of that container.
pub(super) type Outcome = Result<(), ContainerError>;

/// A file extracted from a container.
pub(super) struct Contents {
    pub bytes: Vec<u8>,
    /// The ranges of a disk image that could not be unpacked.
    pub lost: Vec<Range<usize>>,
    /// The file's location, if its container is a disk.
    pub disk: Option<DiskFile>,
}

impl Contents {
    pub fn whole(bytes: Vec<u8>) -> Self {
        Self { bytes, lost: Vec::new(), disk: None }
    }
}

/// Receives the files and warnings that a container's reader finds.
pub(super) trait Visitor {
    fn budget(&mut self) -> &mut Budget;
    /// Whether the container being read is the outermost file, and is a gzip stream.
    fn is_in_outer_gzip(&self) -> bool;
    fn remark(&mut self, path: &str, remark: Diagnostic);
    fn file(&mut self, path: &str, contents: Contents) -> Outcome;
    /// Takes one track of a KryoFlux dump, which is read once its archive has ended.
    fn stream(&mut self, name: StreamName<'_>, stream: &[u8]);

    /// Reports corrupt data, which may have been the game.
    fn damage(&mut self, path: &str, cause: String) {
        self.remark(path, Diagnostic::warning(Code::Damaged, cause));
    }

    /// Reports an irregularity that loses no data.
    fn oddity(&mut self, path: &str, cause: String) {
        self.remark(path, Diagnostic::warning(Code::Irregular, cause));
    }

    /// Visits a file on a disk, or reports why its blocks could not be located.
    fn disk_file(&mut self, path: &str, file: Result<DiskFile, String>) -> Outcome {
        match file {
            Err(cause) => self.damage(path, format!("skipped, since part of it cannot be read: {cause}")),
            Ok(file) if file.size > MAX_FILE_BYTES => {
                let cause = format!("skipped, since it is over the limit of {} MiB", MAX_FILE_BYTES >> 20);
                self.remark(path, Diagnostic::warning(Code::PastLimit, cause));
            }
            Ok(file) => {
                self.budget().count_bytes(file.size)?;
                let bad = file.bad_checksums();
                if bad > 0 {
                    self.damage(path, format!("bad checksum in {}; read anyway", plural(bad, "data block")));
                }
                let wrong = file.wrong_blocks();
                if wrong > 0 {
                    let count = plural(wrong, "data block");
                    self.damage(path, format!("zeros or the wrong sector in place of {count}; read anyway"));
                }
                if let Some(doubt) = &file.doubt {
                    self.damage(path, format!("{doubt}; read anyway"));
                }
                return self.file(path, Contents { bytes: file.contents(), lost: Vec::new(), disk: Some(file) });
            }
        }
        Ok(())
    }
}

/// The path of `name` inside `parent`.
pub(super) fn join(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}/{name}") }
}
