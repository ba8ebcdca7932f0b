//! Backups of the files that outputs replace.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use crate::api::Format;
use crate::container::{Program, ProgramError, Wrapping};
use crate::diagnostic::{Code, Diagnostic, Term, message};
use crate::host::input::existing;
use crate::host::paths::shown;
use crate::release::{Recognition, identify};

/// What is known about any existing file at an output's path.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    /// The file is proved to have been written by wych, and not changed since.
    Untouched,
    /// The file may be the user's only copy. If it differs from the output it is backed up, unless the user asks to
    /// overwrite it.
    Unknown,
    /// The file is one of this run's inputs. If it differs from the output it is always backed up.
    Input,
}

/// Whether replacing the file at `old` by the one at `new` would lose anything.
pub fn would_be_lost(old: &Path, new: &Path) -> io::Result<bool> {
    let size = match fs::metadata(old) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => 0,
        metadata => metadata?.len(),
    };
    Ok(size > 0 && (size != fs::metadata(new)?.len() || !have_same_bytes(old, new)?))
}

/// Compares two files of the same size. They are read in chunks, since a sweep's rows may not fit in memory.
fn have_same_bytes(first: &Path, second: &Path) -> io::Result<bool> {
    let mut first = BufReader::new(File::open(first)?);
    let mut second = BufReader::new(File::open(second)?);
    loop {
        let pieces = [first.fill_buf()?, second.fill_buf()?];
        let length = pieces[0].len().min(pieces[1].len());
        if length == 0 || pieces[0][..length] != pieces[1][..length] {
            return Ok(length == 0);
        }
        first.consume(length);
        second.consume(length);
    }
}

/// `NAME.bak`, `NAME.bak2`, and so on.
pub fn names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let extension = |number: u64| if number == 1 { "bak".to_owned() } else { format!("bak{number}") };
    (1..).map(move |number| path.with_added_extension(extension(number)))
}

/// The warning that the file at `path` was backed up as `backup`.
pub fn warning(path: &Path, backup: &Path) -> Diagnostic {
    let kind = existing(backup).map_or("file", |bytes| kind_of(&bytes));
    let cause = format!("the {kind} that was here is kept as {}", shown(backup));
    Diagnostic::warning(Code::File, cause).with_help(message![Term::Overwrite, " skips the backup"]).about(shown(path))
}

fn kind_of(bytes: &[u8]) -> &'static str {
    match (identify(bytes, Recognition::ByContent), Wrapping::of(bytes), Program::parse(bytes)) {
        (Ok(identity), _, _) => Format::from(identity.kind).name(),
        (_, Some(wrapping), _) => wrapping.name(),
        (_, _, Ok(_) | Err(ProgramError::Truncated { .. })) => "executable",
        _ => "file",
    }
}
