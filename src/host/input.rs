//! Reads input files within the size limits, and resolves COPY arguments to files.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::Files;
use super::paths::{file_error, shown, unreadable};
use super::streams::{read_dump, streams_of};
use crate::api::{File, GameCopy, OpenRequest};
use crate::command_line;
use crate::container::{MAX_FILE_BYTES, size_limit};
use crate::diagnostic::Diagnostic;

/// The separator between a container's path and a path inside it.
pub const INSIDE: &str = "::";

impl Files {
    /// Reads an input file, and protects it from being overwritten by an output.
    pub fn read(&mut self, path: &Path) -> Result<File, Diagnostic> {
        let file = read(path)?;
        self.protect(path.canonicalize());
        Ok(file)
    }

    /// Protects these inputs from being overwritten by an output. The paths must have their links resolved.
    pub fn protect(&mut self, inputs: impl IntoIterator<Item = PathBuf>) {
        self.inputs.extend(inputs);
    }
}

/// The arguments with which a printed command line opens this copy, with this release and game.
pub fn copy_arguments(copy: &GameCopy, release: Option<&str>, game: Option<&str>) -> String {
    command_line::copy(copy.name(), release, game)
}

/// Checks that the file named by a COPY argument exists, without reading it.
pub fn require_file(argument: &Path) -> Result<(), Diagnostic> {
    let (path, _inside) = file_and_inside(argument);
    if !is_demo(path) {
        path.metadata().map_err(unreadable(path))?;
    }
    Ok(())
}

pub fn is_demo(path: &Path) -> bool {
    built_in(path).is_some()
}

fn built_in(path: &Path) -> Option<File> {
    match path.to_str()? {
        "demo" => Some(File::demo()),
        "demo-save" => Some(File::demo_save()),
        _ => None,
    }
}

/// The file that a COPY argument names, with links resolved.
pub fn real_file(argument: &Path) -> Option<PathBuf> {
    let (path, _inside) = file_and_inside(argument);
    path.canonicalize().ok().filter(|_| !is_demo(path))
}

/// Every file that a COPY argument is read from, with links resolved. A KryoFlux dump has one for each track.
pub fn real_files(argument: &Path) -> Vec<PathBuf> {
    let Some(file) = real_file(argument) else { return Vec::new() };
    let streams = streams_of(file_and_inside(argument).0).ok().flatten().unwrap_or_default();
    streams.values().filter_map(|stream| stream.canonicalize().ok()).chain([file]).collect()
}

/// Reads the file that a COPY argument names. The argument may also be `demo`, `demo-save`, `FILE::PATH`, or a
/// KryoFlux dump.
pub fn open_request(argument: &Path, release: Option<&str>) -> Result<OpenRequest, Diagnostic> {
    let (path, inside) = file_and_inside(argument);
    Ok(OpenRequest {
        file: match built_in(path) {
            Some(file) => file,
            None => read_dump(path)?.map_or_else(|| read(path), Ok)?,
        },
        can_be_replaced: !is_demo(path) && path.is_file(),
        name: Some(shown(argument)),
        inside: inside.map(str::to_owned),
        release: release.map(str::to_owned),
        game: None,
    })
}

/// Reads a file, unless its size is over the limit for a file with its first bytes.
pub fn read(path: &Path) -> Result<File, Diagnostic> {
    const START_BYTES: u64 = 512;
    let metadata = fs::metadata(path).map_err(unreadable(path))?;
    if metadata.is_dir() {
        return Err(file_error(path, "this is a folder", "name the file inside it"));
    }
    let file = fs::File::open(path).map_err(unreadable(path))?;
    let mut bytes = Vec::new();
    (&file).take(START_BYTES).read_to_end(&mut bytes).map_err(unreadable(path))?;
    File::check_size(&shown(path), &bytes, metadata.len())?;

    let rest = (metadata.len() as usize).saturating_sub(bytes.len());
    bytes.try_reserve_exact(rest).map_err(io::Error::from).map_err(unreadable(path))?;
    // A pipe or a device reports no size, so the read itself is limited too.
    file.take(size_limit(&bytes) as u64).read_to_end(&mut bytes).map_err(unreadable(path))?;
    File::check_size(&shown(path), &bytes, bytes.len() as u64)?;
    Ok(File::new(shown(path), bytes))
}

/// Splits `FILE::PATH`, unless a file has that whole name.
pub fn file_and_inside(argument: &Path) -> (&Path, Option<&str>) {
    match argument.to_str().and_then(|text| text.split_once(INSIDE)) {
        Some((file, inside)) if !argument.exists() => (Path::new(file), Some(inside)),
        _ => (argument, None),
    }
}

/// The contents of `path`, if it is a readable regular file within the size limit.
pub fn existing(path: &Path) -> Option<Vec<u8>> {
    let is_readable = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES as u64);
    if is_readable { fs::read(path).ok() } else { None }
}
