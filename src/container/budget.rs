//! The limits of one search, and what is left of them.

use super::error::ContainerError;

/// The largest file that is read, on its own or inside a container.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The most that one search unpacks, over all levels.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;
/// The most files and folders that one search visits.
pub const MAX_ENTRIES: usize = 10_000;
/// The most containers that may wrap a file.
pub const MAX_DEPTH: usize = 8;

pub(super) struct Budget {
    bytes: usize,
    entries: usize,
}

impl Budget {
    pub fn new() -> Self {
        Self { bytes: MAX_UNPACKED_BYTES, entries: MAX_ENTRIES }
    }

    pub fn count_entries(&mut self, count: usize) -> Result<(), ContainerError> {
        let past = ContainerError::PastLimit { limit: MAX_ENTRIES, unit: "entries" };
        self.entries = self.entries.checked_sub(count).ok_or(past)?;
        Ok(())
    }

    pub fn count_bytes(&mut self, count: usize) -> Result<(), ContainerError> {
        if count > MAX_FILE_BYTES {
            return Err(ContainerError::PastLimit { limit: MAX_FILE_BYTES >> 20, unit: "MiB for one unpacked file" });
        }
        let past = ContainerError::PastLimit { limit: MAX_UNPACKED_BYTES >> 20, unit: "MiB unpacked in all" };
        self.bytes = self.bytes.checked_sub(count).ok_or(past)?;
        Ok(())
    }
}
