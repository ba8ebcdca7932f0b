//! Every change that this run makes to the file system, so that an error or a signal can take all of them back.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use tempfile::Builder;
use wych::diagnostic::{Code, Diagnostic};

use crate::cli::input::shown;
use crate::cli::terminal::show;

/// Each change is made while this is locked, so a signal never finds one half done.
static CHANGES: Mutex<Vec<Change>> = Mutex::new(Vec::new());

enum Change {
    /// A hidden file, which must be gone however the run ends.
    Temporary(PathBuf),
    NewFolder(PathBuf),
    NewFile(PathBuf),
    /// The file that was at `path` lives on under the temporary name `earlier`.
    Replaced {
        path: PathBuf,
        earlier: PathBuf,
    },
    /// Held to the end, so that no other run builds on a change that is then taken back.
    Locked {
        _folder: File,
    },
}

/// Stands for the whole run. Dropping it takes back every change, unless they were kept.
pub struct Journal;

impl Journal {
    pub fn keep(self) {
        changes().retain(|change| matches!(change, Change::Temporary(_)));
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        take_back(&mut changes());
    }
}

fn changes() -> MutexGuard<'static, Vec<Change>> {
    CHANGES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The same, for a caller that adds one.
fn watched_changes() -> MutexGuard<'static, Vec<Change>> {
    static WATCHING: Once = Once::new();
    // Without the watcher a signal leaves a hidden file, which is no reason to refuse the job.
    WATCHING.call_once(|| _ = watch_signals());
    changes()
}

fn take_back(changes: &mut Vec<Change>) {
    let mut rescued = Vec::new();
    if changes.iter().any(|change| matches!(change, Change::NewFile(_) | Change::Replaced { .. })) {
        show(&Diagnostic::note(Code::File, "the run did not finish, so every file is put back as it was"));
    }
    for change in changes.drain(..).rev() {
        match change {
            Change::Temporary(path) if rescued.contains(&path) => {}
            Change::Temporary(path) | Change::NewFile(path) => _ = fs::remove_file(path),
            Change::NewFolder(path) => _ = fs::remove_dir(path),
            Change::Replaced { path, earlier } => {
                if let Err(error) = fs::rename(&earlier, &path) {
                    let cause =
                        format!("it cannot be put back ({}); what it held is in {}", error.kind(), shown(&earlier));
                    show(&Diagnostic::warning(Code::File, cause).about(shown(&path)));
                    rescued.push(earlier);
                }
            }
            Change::Locked { .. } => {}
        }
    }
}

#[cfg(unix)]
fn watch_signals() -> io::Result<()> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM, SIGXFSZ])?;
    // `nohup` takes all three streams off the terminal, and such a run must outlive it.
    if io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal() {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::Builder::new().spawn(move || {
        // Once the signal for a file past the size limit is caught, the write fails like any other.
        if let Some(signal) = signals.forever().find(|signal| *signal != SIGXFSZ) {
            let mut changes = changes();
            take_back(&mut changes);
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
fn watch_signals() -> io::Result<()> {
    Ok(())
}

/// Makes a hidden file in the folder of `path`.
fn hidden_beside<T>(path: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, PathBuf)> {
    let folder = path.parent().ok_or(ErrorKind::NotFound)?;
    let (made, name) = Builder::new().prefix(".wych-").disable_cleanup(true).make_in(folder, make)?.into_parts();
    Ok((made, name.to_path_buf()))
}

pub fn temporary_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    let mut changes = watched_changes();
    let (file, name) = hidden_beside(path, |name| File::create_new(name))?;
    changes.push(Change::Temporary(name.clone()));
    Ok((file, name))
}

/// Makes a folder, and any that are missing above it.
pub fn create_folders(folder: &Path) -> io::Result<()> {
    let mut changes = watched_changes();
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
    changes.extend(missing.into_iter().rev().map(|folder| Change::NewFolder(folder.to_owned())));
    fs::create_dir_all(folder)
}

/// Renames a temporary file to a name that must still be free.
pub fn put_in_free_place(temporary: &Path, path: &Path) -> io::Result<()> {
    let mut changes = watched_changes();
    File::create_new(path)?;
    changes.push(Change::NewFile(path.to_owned()));
    fs::rename(temporary, path)
}

/// Renames a temporary file, over any that has the name.
pub fn put_in_place(temporary: &Path, path: &Path) -> io::Result<()> {
    let mut changes = watched_changes();
    let mut change = Change::NewFile(path.to_owned());
    if path.exists() {
        // FAT, which an Amiga's memory cards have, knows no hard links.
        let link_or_copy = |name: &Path| fs::hard_link(path, name).or_else(|_| fs::copy(path, name).map(drop));
        let ((), earlier) = hidden_beside(path, link_or_copy)?;
        changes.push(Change::Temporary(earlier.clone()));
        change = Change::Replaced { path: path.to_owned(), earlier };
    }
    fs::rename(temporary, path)?;
    changes.push(change);
    Ok(())
}

/// Waits until no other run is replacing an input in the folder of `path`.
///
/// The file itself cannot carry the lock, since it is replaced. A folder that takes no lock goes without.
pub fn lock_folder_of(path: &Path) {
    let Some(Ok(folder)) = path.parent().map(File::open) else { return };
    if matches!(folder.try_lock(), Err(TryLockError::WouldBlock)) {
        show(&Diagnostic::note(Code::File, "waiting for another program to unlock its folder").about(shown(path)));
    }
    if folder.lock().is_ok() {
        watched_changes().push(Change::Locked { _folder: folder });
    }
}
