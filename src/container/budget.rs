//! The resource limits of one search, and how much of each has been used.

use super::error::ContainerError;
use super::geometry::{BLOCK, has_dos_mark};
use super::wrapping::Wrapping;

/// The largest file that is read, on its own or inside a container. Only a hardfile or flux may be larger.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The largest hardfile, plain or gzipped, that is not inside another container.
pub(crate) const MAX_HARDFILE_BYTES: usize = 2 << 30;
/// The most flux that one search reads, and the largest archive, since that may hold flux.
pub const MAX_FLUX_BYTES: usize = 512 << 20;
/// The most bytes that one search unpacks, over all levels of nesting.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;
/// The most files and folders that one search visits.
pub const MAX_ENTRIES: usize = 10_000;
/// The maximum nesting depth of containers.
pub const MAX_DEPTH: usize = 8;
/// The maximum nesting depth of folders on a disk.
pub(super) const MAX_FOLDER_DEPTH: usize = 64;

/// How much the archives on a hardfile may unpack to, as a multiple of its size.
const UNPACKED_FOR_EACH_BYTE: usize = 4;

/// The size limit for an outermost file that starts with these bytes.
pub(crate) fn size_limit(start: &[u8]) -> usize {
    match Wrapping::of(start) {
        _ if has_dos_mark(start) => MAX_HARDFILE_BYTES,
        Some(Wrapping::Gzip) => MAX_HARDFILE_BYTES,
        Some(Wrapping::Scp | Wrapping::KryoFlux | Wrapping::Zip | Wrapping::Lha) => MAX_FLUX_BYTES,
        _ => MAX_FILE_BYTES,
    }
}

pub(super) struct Budget {
    bytes: Allowance,
    flux: Allowance,
    entries: Allowance,
}

struct Allowance {
    limit: usize,
    used: usize,
}

impl Allowance {
    /// Adds `count` to the amount used. Returns whether the total is still within the limit.
    fn spend(&mut self, count: usize) -> bool {
        self.used = self.used.saturating_add(count);
        self.used <= self.limit
    }
}

impl Budget {
    pub fn new() -> Self {
        let unused = |limit| Allowance { limit, used: 0 };
        Self { bytes: unused(MAX_UNPACKED_BYTES), flux: unused(MAX_FLUX_BYTES), entries: unused(MAX_ENTRIES) }
    }

    /// A hardfile may hold a whole collection, so the limits grow with its size.
    pub fn allow_for_hardfile(&mut self, size: usize) {
        self.bytes.limit = self.bytes.limit.saturating_add(size.saturating_mul(UNPACKED_FOR_EACH_BYTE));
        self.entries.limit += size / BLOCK;
    }

    pub fn count_entries(&mut self, count: usize) -> Result<(), ContainerError> {
        if self.entries.spend(count) {
            return Ok(());
        }
        Err(ContainerError::PastLimit { limit: self.entries.limit, unit: "entries" })
    }

    pub fn count_flux(&mut self, count: usize) -> Result<(), ContainerError> {
        if self.flux.spend(count) {
            return Ok(());
        }
        Err(ContainerError::PastLimit { limit: self.flux.limit >> 20, unit: "MiB of flux in all" })
    }

    pub fn count_bytes(&mut self, count: usize) -> Result<(), ContainerError> {
        if self.bytes.spend(count) {
            return Ok(());
        }
        Err(ContainerError::PastLimit { limit: self.bytes.limit >> 20, unit: "MiB unpacked in all" })
    }
}
