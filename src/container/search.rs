//! A bounded walk through nested disks and archives.

use std::sync::Arc;

use super::budget::{Budget, MAX_DEPTH};
use super::disk_file::DiskFile;
use super::error::ContainerError;
use super::image::Image;
use super::tracks::{Dumps, StreamName, TrackImage};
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
    Ok(walk.finish())
}

/// Lists every readable file on the disk that holds `file`, with its path. Nested containers are not opened.
pub(crate) fn files_on(file: &DiskFile) -> Vec<(String, DiskFile)> {
    files_in(&Image::plain(Arc::clone(&file.image.bytes)), file.wrapping)
}

pub(super) fn files_in(image: &Image, wrapping: Wrapping) -> Vec<(String, DiskFile)> {
    let mut walk = Walk::new(|_| true, |_: &str, _| Some(()));
    // Reporting what is wrong with the disk is left to the search for games.
    _ = walk.open("", wrapping, image);
    walk.found.into_iter().filter_map(|found| Some((found.path, found.disk?))).collect()
}

/// Every Amiga floppy in `bytes`, whether or not its files can be read.
pub(super) fn floppies_in(bytes: Vec<u8>) -> Result<Search<Image>, ContainerError> {
    let mut walk = Walk { floppies: Some(Vec::new()), ..Walk::new(|_| false, |_: &str, _| None) };
    walk.visit("", Contents::whole(bytes))?;
    walk.found = walk.floppies.take().unwrap_or_default();
    Ok(walk.finish())
}

struct Walk<T, F> {
    wanted: F,
    is_plain: fn(&[u8]) -> bool,
    budget: Budget,
    /// The containers being read, and their bytes.
    wrappings: Vec<Wrapping>,
    containers: Vec<Arc<Vec<u8>>>,
    found: Vec<Found<T>>,
    /// The floppies so far, if the walk collects them in place of their files.
    floppies: Option<Vec<Found<Image>>>,
    /// The KryoFlux streams of the archive being read.
    dumps: Dumps,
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
            floppies: None,
            dumps: Dumps::default(),
            container_path_length: 0,
            is_in_inner_file: false,
            remarks: Vec::new(),
            unlisted_remarks: 0,
        }
    }

    fn finish(mut self) -> Search<T> {
        if self.unlisted_remarks > 0 {
            let cause = format!("and {} like those", plural(self.unlisted_remarks, "more warning"));
            let diagnostic = Diagnostic::warning(Code::Irregular, cause);
            self.remarks.push(Remark { diagnostic, concerns_inner_file: false });
        }
        let warnings = self.remarks.iter().map(|remark| remark.diagnostic.to_string()).collect();
        Search { found: self.found, warnings, remarks: self.remarks }
    }

    fn found<U>(&self, path: &str, disk: Option<DiskFile>, item: U) -> Found<U> {
        let (wrappings, containers) = (self.wrappings.clone(), self.containers.clone());
        Found { path: path.to_owned(), wrappings, containers, disk, item }
    }

    fn visit(&mut self, path: &str, Contents { bytes, lost, disk }: Contents) -> Outcome {
        let is_outermost = self.wrappings.is_empty();
        match Wrapping::of(&bytes) {
            Some(wrapping) if is_outermost || !(self.is_plain)(&bytes) => {
                self.open(path, wrapping, &Image { lost, ..Image::plain(Arc::new(bytes)) })
            }
            _ => {
                if let Some(item) = (self.wanted)(path, bytes) {
                    let on_disk = path.get(self.container_path_length..).unwrap_or(path).trim_start_matches('/');
                    let disk = disk.map(|disk| DiskFile { path: on_disk.to_owned(), ..disk });
                    self.found.push(self.found(path, disk, item));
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
        let outcome = match wrapping {
            Wrapping::Adf | Wrapping::Hardfile | Wrapping::AtariDisk => self.read_disk(path, wrapping, image),
            Wrapping::Ipf | Wrapping::Hfe | Wrapping::ExtendedAdf | Wrapping::Scp | Wrapping::KryoFlux => {
                self.read_tracks(path, wrapping, &image.bytes)
            }
            Wrapping::Gzip => gzip::walk(path, &image.bytes, self),
            Wrapping::Dms => dms::walk(path, &image.bytes, self),
            Wrapping::Lha => self.read_archive(|walk| lha::walk(path, &image.bytes, walk)),
            Wrapping::Msa => msa::walk(path, &image.bytes, self),
            Wrapping::Zip => self.read_archive(|walk| zip::walk(path, &image.bytes, walk)),
        };
        self.wrappings.pop();
        self.containers.pop();
        self.container_path_length = outer_length;
        outcome
    }

    fn read_disk(&mut self, path: &str, wrapping: Wrapping, image: &Image) -> Outcome {
        if self.floppies.is_some() && wrapping == Wrapping::Adf {
            let floppy = self.found(path, None, image.clone());
            self.floppies.get_or_insert_default().push(floppy);
            return Ok(());
        }
        for cause in image.unread_sectors().into_iter().chain(image.bad_tracks()) {
            self.damage(path, cause);
        }
        match wrapping {
            Wrapping::AtariDisk => fat::walk(path, image, self),
            _ => disk::walk(path, image, wrapping, self),
        }
    }

    fn read_tracks(&mut self, path: &str, wrapping: Wrapping, file: &Arc<Vec<u8>>) -> Outcome {
        let tracks = TrackImage::decode(wrapping, Arc::clone(file))?;
        if let Some(warning) = tracks.warning {
            self.oddity(path, warning.to_owned());
        }
        let image = Image::of_tracks(tracks);
        self.budget.count_bytes(image.bytes.len())?;
        self.read_disk(path, Wrapping::Adf, &image)
    }

    /// Reads an archive's entries with `read`, and then the KryoFlux dumps that they make up.
    fn read_archive(&mut self, read: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        let outer_dumps = std::mem::take(&mut self.dumps);
        let outcome = read(self);
        let dumps = std::mem::replace(&mut self.dumps, outer_dumps);
        outcome?;
        dumps.into_files().try_for_each(|(path, dump)| self.file(&path, Contents::whole(dump)))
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

    fn stream(&mut self, name: StreamName<'_>, stream: &[u8]) {
        self.dumps.add(name, stream);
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
