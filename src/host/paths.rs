//! Paths in messages, and the errors about them.

use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path};

use crate::diagnostic::{Code, Diagnostic};
use crate::text::printable;

/// Formats a path for display, and for the library. Its separator is `/` on every platform, which Windows accepts too.
pub fn shown(path: &Path) -> String {
    let text = path.to_string_lossy();
    // Windows takes a path with this prefix literally, so there `/` would not separate.
    if text.starts_with(r"\\?\") { printable(&text) } else { printable(&text.replace(MAIN_SEPARATOR, "/")) }
}

pub fn file_error(path: &Path, cause: &str, help: &str) -> Diagnostic {
    Diagnostic::error(Code::File, cause, help).about(shown(path))
}

pub fn unreadable(path: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| match error.kind() {
        ErrorKind::NotFound => file_error(path, "there is no such file", "check the path"),
        // Windows PowerShell turns the backslash of `'my mod\'` into a quote.
        ErrorKind::InvalidFilename if path.as_os_str().as_encoded_bytes().ends_with(b"\"") => {
            file_error(path, "no file can have this name", "leave out the backslash at the end of the path")
        }
        // Windows gives this for `*.adf`, which its shells pass on unexpanded.
        ErrorKind::InvalidFilename => {
            file_error(path, "no file can have this name", "check the path; to read many files, name their folder")
        }
        ErrorKind::OutOfMemory => {
            file_error(path, "it does not fit in memory", "extract the game from it, and open that instead")
        }
        _ => file_error(path, &format!("it cannot be read: {error}"), "check the path and its permissions"),
    }
}
