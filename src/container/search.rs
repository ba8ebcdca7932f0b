//! A bounded walk through nested disks and archives.

use std::sync::Arc;

use super::budget::{Budget, MAX_DEPTH};
use super::disk_file::DiskFile;
use super::error::ContainerError;
use super::image::Image;
use super::visitor::{Contents, Outcome, Visitor};
use super::wrapping::Wrapping;
use super::{disk, dms, fat, gzip, lha, msa, zip};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Level};
use crate::text::plural;

const MOST_REMARKS_OF_A_KIND: usize = 20;

/// A file that the caller selected, and where it was found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found<T> {
    /// The file's printable path through the containers; empty for the outermost file.
    pub path: String,
    /// The kinds of container around the file, outermost first.
    pub wrappings: Vec<Wrapping>,
    /// The bytes of each container, in the same order as `wrappings`.
    pub(crate) containers: Vec<Arc<Vec<u8>>>,
    /// The file's location on a disk, if a disk holds it directly.
    pub disk: Option<DiskFile>,
    /// The value that the caller's function returned for the file.
    pub item: T,
}

/// The result of a search: the files found, and any warnings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Search<T> {
    /// The wanted files, in the containers' order.
    pub found: Vec<Found<T>>,
    /// Damage, oddities and unread files, none of which stopped the search.
    pub warnings: Vec<String>,
    /// The warnings as diagnostics, each with a code, and with the file's path as its source.
    pub(crate) remarks: Vec<Remark>,
}

#[derive(Clone, Debug)]
pub(crate) struct Remark {
    pub diagnostic: Diagnostic,
    /// Whether the remark concerns a container stored as a file inside another. The outer one may be undamaged.
    pub concerns_inner_file: bool,
}

/// Calls `wanted` on every file inside `bytes`, or on `bytes` itself if it is not a container, and collects the
/// results.
///
/// Damage inside an inner container is a warning, so that the rest is still searched.
pub fn search<T>(bytes: Vec<u8>, mut wanted: impl FnMut(Vec<u8>) -> Option<T>) -> Result<Search<T>, ContainerError> {
    search_by_path(bytes, |_| false, |_, file| wanted(file))
}

/// A variant of [`search`] that also passes each file's path to `wanted`. An inner file for which `is_plain` returns
/// true is never opened as a container.
pub(crate) fn search_by_path<T>(
    bytes: Vec<u8>,
    is_plain: fn(&[u8]) -> bool,
    wanted: impl FnMut(&str, Vec<u8>) -> Option<T>,
) -> Result<Search<T>, ContainerError> {
    let mut walk = Walk::new(is_plain, wanted);
    walk.visit("", Contents::whole(bytes))?;
    if walk.unlisted_remarks > 0 {
        let cause = format!("and {} like those", plural(walk.unlisted_remarks, "more warning"));
        walk.remarks
            .push(Remark { diagnostic: Diagnostic::warning(Code::Irregular, cause), concerns_inner_file: false });
    }
    let warnings = walk.remarks.iter().map(|remark| remark.diagnostic.to_string()).collect();
    Ok(Search { found: walk.found, warnings, remarks: walk.remarks })
}

/// Lists every readable file on the disk that holds `file`, with its path. Nested containers are not opened.
pub(crate) fn files_on(file: &DiskFile) -> Vec<(String, DiskFile)> {
    let mut walk = Walk::new(|_| true, |_: &str, _| Some(()));
    // The search that found `file` has already reported whatever is wrong with this disk.
    _ = walk.open("", file.wrapping, &Image { bytes: Arc::clone(&file.image), lost: Vec::new() });
    walk.found.into_iter().filter_map(|found| Some((found.path, found.disk?))).collect()
}

struct Walk<T, F> {
    wanted: F,
    is_plain: fn(&[u8]) -> bool,
    budget: Budget,
    /// The containers being read, and their bytes.
    wrappings: Vec<Wrapping>,
    containers: Vec<Arc<Vec<u8>>>,
    found: Vec<Found<T>>,
    /// The length of the path of the innermost open container.
    container_path_length: usize,
    /// Whether the current container is a file inside another. A disk that is merely compressed does not count.
    is_in_inner_file: bool,
    remarks: Vec<Remark>,
    unlisted_remarks: usize,
}

impl<T, F: FnMut(&str, Vec<u8>) -> Option<T>> Walk<T, F> {
    fn new(is_plain: fn(&[u8]) -> bool, wanted: F) -> Self {
        Self {
            wanted,
            is_plain,
            budget: Budget::new(),
            wrappings: Vec::new(),
            containers: Vec::new(),
            found: Vec::new(),
            container_path_length: 0,
            is_in_inner_file: false,
            remarks: Vec::new(),
            unlisted_remarks: 0,
        }
    }

    fn visit(&mut self, path: &str, Contents { bytes, lost, disk }: Contents) -> Outcome {
        let is_outermost = self.wrappings.is_empty();
        match Wrapping::of(&bytes) {
            Some(wrapping) if is_outermost || !(self.is_plain)(&bytes) => {
                self.open(path, wrapping, &Image { bytes: Arc::new(bytes), lost })
            }
            _ => {
                if let Some(item) = (self.wanted)(path, bytes) {
                    let (wrappings, containers) = (self.wrappings.clone(), self.containers.clone());
                    let on_disk = path.get(self.container_path_length..).unwrap_or(path).trim_start_matches('/');
                    let disk = disk.map(|disk| DiskFile { path: on_disk.to_owned(), ..disk });
                    self.found.push(Found { path: path.to_owned(), wrappings, containers, disk, item });
                }
                Ok(())
            }
        }
    }

    fn open(&mut self, path: &str, wrapping: Wrapping, image: &Image) -> Outcome {
        if self.wrappings.len() == MAX_DEPTH {
            return Err(ContainerError::PastLimit { limit: MAX_DEPTH, unit: "levels of nesting" });
        }
        if wrapping == Wrapping::Hardfile && matches!(self.wrappings[..], [] | [Wrapping::Gzip]) {
            self.budget.allow_for_hardfile(image.bytes.len());
        }
        let outer_length = std::mem::replace(&mut self.container_path_length, path.len());
        self.wrappings.push(wrapping);
        self.containers.push(Arc::clone(&image.bytes));
        if let Some(cause) = wrapping.is_disk().then(|| image.unread_sectors()).flatten() {
            self.damage(path, cause);
        }
        let outcome = match wrapping {
            Wrapping::Adf | Wrapping::Hardfile => disk::walk(path, image, wrapping, self),
            Wrapping::AtariDisk => fat::walk(path, image, self),
            Wrapping::Gzip => gzip::walk(path, &image.bytes, self),
            Wrapping::Dms => dms::walk(path, &image.bytes, self),
            Wrapping::Lha => lha::walk(path, &image.bytes, self),
            Wrapping::Msa => msa::walk(path, &image.bytes, self),
            Wrapping::Zip => zip::walk(path, &image.bytes, self),
        };
        self.wrappings.pop();
        self.containers.pop();
        self.container_path_length = outer_length;
        outcome
    }
}

impl<T, F: FnMut(&str, Vec<u8>) -> Option<T>> Visitor for Walk<T, F> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }

    fn is_in_outer_gzip(&self) -> bool {
        self.wrappings == [Wrapping::Gzip]
    }

    fn remark(&mut self, path: &str, remark: Diagnostic) {
        if self.remarks.iter().filter(|earlier| earlier.diagnostic.code == remark.code).count()
            == MOST_REMARKS_OF_A_KIND
        {
            self.unlisted_remarks += 1;
            return;
        }
        let source = (!path.is_empty()).then(|| path.into());
        let diagnostic = Diagnostic { level: Level::Warning, source, ..remark };
        self.remarks.push(Remark { diagnostic, concerns_inner_file: self.is_in_inner_file });
    }

    fn file(&mut self, path: &str, contents: Contents) -> Outcome {
        let was_in_inner_file = std::mem::replace(&mut self.is_in_inner_file, !path.is_empty());
        match self.visit(path, contents) {
            Err(limit @ ContainerError::PastLimit { .. }) => return Err(limit),
            Err(unread) => self.remark(path, unread.diagnostic()),
            Ok(()) => {}
        }
        self.is_in_inner_file = was_in_inner_file;
        Ok(())
    }
}
