//! A bounded walk through nested disks and archives.

use std::sync::Arc;

use super::budget::{Budget, MAX_DEPTH};
use super::disk_file::DiskFile;
use super::error::ContainerError;
use super::visitor::Visitor;
use super::wrapping::Wrapping;
use super::{archive, disk};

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
        budget: Budget::new(),
        wrappings: Vec::new(),
        search: Search { found: Vec::new(), warnings: Vec::new() },
    };
    walk.visit("", bytes, None)?;
    Ok(walk.search)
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
