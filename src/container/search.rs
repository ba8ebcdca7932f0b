//! A bounded walk through nested disks and archives.

use std::sync::Arc;

use super::archive;
use super::disk::{self, DiskFile};

/// The largest file that is read, on its own or inside a container.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The most that one search unpacks, over all levels.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;
/// The most files and folders that one search visits.
pub const MAX_ENTRIES: usize = 10_000;
/// The most containers that may wrap a file.
pub const MAX_DEPTH: usize = 8;

/// A kind of container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrapping {
    /// An AmigaDOS disk image, OFS or FFS.
    Adf,
    /// A gzip stream, such as an ADZ.
    Gzip,
    /// A DiskMasher image.
    Dms,
    /// An LHA archive.
    Lha,
    /// A zip archive.
    Zip,
}

impl Wrapping {
    /// The container that `bytes` are, if any.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x1F, 0x8B, 8, 0..32, ..] => Some(Self::Gzip),
            [b'D', b'M', b'S', b'!', ..] => Some(Self::Dms),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [_, _, b'-', b'l', b'h' | b'z', _, b'-', ..] => Some(Self::Lha),
            _ => disk::is_disk(bytes).then_some(Self::Adf),
        }
    }

    /// Its usual name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Adf => "ADF",
            Self::Gzip => "ADZ",
            Self::Dms => "DMS",
            Self::Lha => "LHA",
            Self::Zip => "zip",
        }
    }
}

/// Why a container cannot be searched or rewritten.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ContainerError {
    #[error(
        "the container is past the limit of {limit} {unit}; take the game's disk or executable out of it, and give that"
    )]
    PastLimit { limit: usize, unit: &'static str },
    #[error("the {} cannot be read ({cause}); copy it again, or unpack it with another tool", wrapping.name())]
    Damaged { wrapping: Wrapping, cause: String },
    #[error(
        "the disk has no file system, as with a save disk or a game that loads raw tracks; \
         give the AmigaDOS game disk, a WHDLoad install or a WHDLoad save"
    )]
    NoFileSystem,
    #[error("the file would go from {from} to {to} bytes, and a disk is only patched where it stands")]
    Resized { from: usize, to: usize },
}

/// A file that was wanted, and where it was.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found<T> {
    /// Its printable path through the containers; empty for the outermost file.
    pub path: String,
    /// The containers around it, outermost first.
    pub wrappings: Vec<Wrapping>,
    /// Its place on a disk, if a disk holds it directly.
    pub disk: Option<DiskFile>,
    /// What the caller made of it.
    pub item: T,
}

/// Everything that a search met.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search<T> {
    /// The wanted files, in the containers' order.
    pub found: Vec<Found<T>>,
    /// Damage that did not stop the search.
    pub warnings: Vec<String>,
}

/// Offers every file inside `bytes`, or `bytes` itself, to `wanted`, and keeps what that returns.
///
/// Damage inside an inner container is a warning, so that the rest is still searched.
pub fn search<T>(bytes: Vec<u8>, wanted: impl FnMut(Vec<u8>) -> Option<T>) -> Result<Search<T>, ContainerError> {
    let mut walk = Walk {
        wanted,
        budget: Budget { bytes: MAX_UNPACKED_BYTES, entries: MAX_ENTRIES },
        wrappings: Vec::new(),
        search: Search { found: Vec::new(), warnings: Vec::new() },
    };
    walk.visit("", bytes, None)?;
    Ok(walk.search)
}

pub(super) struct Budget {
    bytes: usize,
    entries: usize,
}

impl Budget {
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

/// What a container's reader reports to.
pub(super) trait Visitor {
    fn budget(&mut self) -> &mut Budget;
    fn warn(&mut self, path: &str, warning: &str);
    fn file(&mut self, path: &str, bytes: Vec<u8>, disk: Option<DiskFile>) -> Result<(), ContainerError>;
}

/// The path of `name` inside `parent`.
pub(super) fn join(parent: &str, name: &str) -> String {
    if parent.is_empty() { name.to_owned() } else { format!("{parent}/{name}") }
}

struct Walk<T, F> {
    wanted: F,
    budget: Budget,
    wrappings: Vec<Wrapping>,
    search: Search<T>,
}

impl<T, F: FnMut(Vec<u8>) -> Option<T>> Walk<T, F> {
    fn visit(&mut self, path: &str, bytes: Vec<u8>, disk: Option<DiskFile>) -> Result<(), ContainerError> {
        let Some(wrapping) = Wrapping::of(&bytes) else {
            if let Some(item) = (self.wanted)(bytes) {
                let wrappings = self.wrappings.clone();
                self.search.found.push(Found { path: path.to_owned(), wrappings, disk, item });
            }
            return Ok(());
        };
        if self.wrappings.len() == MAX_DEPTH {
            return Err(ContainerError::PastLimit { limit: MAX_DEPTH, unit: "levels of nesting" });
        }
        self.wrappings.push(wrapping);
        let outcome = match wrapping {
            Wrapping::Adf => disk::walk(path, &Arc::new(bytes), self),
            Wrapping::Gzip => archive::gzip(path, &bytes, self),
            Wrapping::Dms => archive::dms(path, &bytes, self),
            Wrapping::Lha => archive::lha(path, &bytes, self),
            Wrapping::Zip => archive::zip(path, &bytes, self),
        };
        self.wrappings.pop();
        outcome
    }
}

impl<T, F: FnMut(Vec<u8>) -> Option<T>> Visitor for Walk<T, F> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn warn(&mut self, path: &str, warning: &str) {
        const MOST_WARNINGS: usize = 20;
        if self.search.warnings.len() < MOST_WARNINGS {
            self.search.warnings.push(if path.is_empty() { warning.to_owned() } else { format!("{path}: {warning}") });
        }
    }

    fn file(&mut self, path: &str, bytes: Vec<u8>, disk: Option<DiskFile>) -> Result<(), ContainerError> {
        match self.visit(path, bytes, disk) {
            Err(limit @ ContainerError::PastLimit { .. }) => return Err(limit),
            Err(damage) => self.warn(path, &damage.to_string()),
            Ok(()) => {}
        }
        Ok(())
    }
}
