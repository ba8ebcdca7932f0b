//! Resolves an output's path to a file or a stream.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Component, Path, PathBuf, Prefix};

use crate::diagnostic::Diagnostic;
use crate::host::paths::{file_error, shown};

/// The output path that means standard output.
pub const STANDARD_OUTPUT: &str = "-";
/// The most symbolic links to follow, which is the same limit as Linux has.
const MOST_LINKS: usize = 40;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Destination {
    StandardOutput,
    StandardError,
    /// A pipe, a device or an open descriptor, which must be written to and not replaced.
    Stream(PathBuf),
    /// An ordinary file, with links followed. It need not exist yet.
    File(PathBuf),
}

impl Destination {
    pub fn of(path: &Path) -> Result<Self, Diagnostic> {
        if path.as_os_str() == STANDARD_OUTPUT {
            return Ok(Self::StandardOutput);
        }
        if is_windows_device(path) {
            return Ok(Self::Stream(path.to_owned()));
        }
        let existing = fs::metadata(path).ok();
        match existing.as_ref().and_then(|file| standard_stream(path, file)) {
            Some(stream) => Ok(stream),
            None if existing.as_ref().is_some_and(Metadata::is_dir) => {
                Err(file_error(path, "this is a folder", "name a file to write"))
            }
            None if existing.is_some_and(|existing| !existing.is_file()) => Ok(Self::Stream(path.to_owned())),
            None => Self::resolve_links(path).map_err(unwritable(path)),
        }
    }

    /// Follows links one at a time, since the last may dangle, and a file descriptor's link must not be followed.
    fn resolve_links(path: &Path) -> io::Result<Self> {
        // On Windows this also drops a final dot or space, as every other program does.
        let mut path = path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let names_a_folder = path.to_string_lossy().ends_with(path::is_separator);
            let name = path.file_name().filter(|_| !names_a_folder).ok_or(ErrorKind::NotFound)?;
            let folder = path.parent().ok_or(ErrorKind::NotFound)?.canonicalize()?;
            let place = folder.join(name);
            if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
                return Ok(Self::Stream(place));
            }
            match fs::read_link(&place) {
                Ok(next) => path = folder.join(next),
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::File(place)),
                // On a case-insensitive file system, this gives the spelling under which an input was recorded.
                Err(_) => return Ok(Self::File(place.canonicalize().unwrap_or(place))),
            }
        }
        Err(io::Error::other("its links form a loop"))
    }

    /// Opens a stream for appending, so that a file redirected with `>>` keeps its contents.
    pub fn stream(&self) -> io::Result<Box<dyn Write>> {
        Ok(match self {
            Self::StandardOutput => Box::new(io::stdout()),
            Self::StandardError => Box::new(io::stderr()),
            Self::Stream(path) | Self::File(path) => Box::new(File::options().append(true).open(path)?),
        })
    }
}

/// Whether Windows takes this path for a device or a pipe, such as `NUL`, `CON` or `\\.\pipe\name`.
pub fn is_windows_device(path: &Path) -> bool {
    path::absolute(path).is_ok_and(|path| match path.components().next() {
        // A drive such as `\\.\C:` has the form of a device, but holds ordinary files.
        Some(Component::Prefix(prefix)) => {
            matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
        }
        _ => false,
    })
}

/// Detects whether a file is this process's standard output or standard error, under any name.
#[cfg(unix)]
fn standard_stream(path: &Path, file: &Metadata) -> Option<Destination> {
    use std::os::fd::{AsFd, BorrowedFd};
    use std::os::unix::fs::{FileTypeExt, MetadataExt};

    let is_open_as = |descriptor: BorrowedFd<'_>| {
        let open = descriptor.try_clone_to_owned().and_then(|owned| File::from(owned).metadata());
        open.is_ok_and(|open| (open.dev(), open.ino()) == (file.dev(), file.ino()))
    };
    // On macOS these names have another device number than the stream has.
    let is_named = |names: [&str; 2]| names.iter().any(|name| path == Path::new(name));
    // Any number of outputs may go to `/dev/null`, even if a standard stream goes there too.
    if file.file_type().is_char_device() && fs::metadata("/dev/null").is_ok_and(|null| null.rdev() == file.rdev()) {
        None
    } else if is_open_as(io::stdout().as_fd()) || is_named(["/dev/stdout", "/dev/fd/1"]) {
        Some(Destination::StandardOutput)
    } else {
        (is_open_as(io::stderr().as_fd()) || is_named(["/dev/stderr", "/dev/fd/2"]))
            .then_some(Destination::StandardError)
    }
}

#[cfg(windows)]
fn standard_stream(path: &Path, _: &Metadata) -> Option<Destination> {
    use same_file::Handle;

    let file = Handle::from_path(path).ok()?;
    let streams = [(Handle::stdout(), Destination::StandardOutput), (Handle::stderr(), Destination::StandardError)];
    streams.into_iter().find(|(open, _)| open.as_ref().is_ok_and(|open| *open == file)).map(|(_, stream)| stream)
}

/// Formats an output's path for display.
pub fn shown_output(path: &Path) -> String {
    if path.as_os_str() == STANDARD_OUTPUT { "standard output".to_owned() } else { shown(path) }
}

pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| {
        let cause = match error.kind() {
            ErrorKind::NotFound => {
                return file_error(path, "its folder does not exist", "create the folder, or choose another path");
            }
            kind if error.raw_os_error().is_some() => format!("it cannot be written: {kind}"),
            _ => format!("it cannot be written: {error}"),
        };
        file_error(path, &cause, "choose another path").about(shown_output(path))
    }
}
