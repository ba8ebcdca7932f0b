//! Records every change that a run makes to the file system, so that an error or a signal can roll them all back.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::{Builder, TempPath};

use super::lock::lock_folder;
use crate::api::OutputFile;
use crate::diagnostic::{Code, Diagnostic};
use crate::host::Tell;
use crate::host::paths::shown;

/// The changes of one run. Clones share the same list.
#[derive(Clone)]
pub struct Journal {
    /// Each change is made while this is locked, so a signal never finds one half done.
    changes: Arc<Mutex<Vec<Change>>>,
    tell: Tell,
}

enum Change {
    /// A hidden file, which must be removed however the run ends.
    Temporary(PathBuf),
    /// A hidden folder, which must be removed with its contents however the run ends.
    TemporaryFolder(PathBuf),
    NewFolder(PathBuf),
    NewFile(PathBuf),
    /// The previous file at `path` is preserved under the temporary name `earlier`.
    Replaced {
        path: PathBuf,
        earlier: PathBuf,
    },
    /// A folder lock, held until the run ends so that no other run builds on a change that is then rolled back.
    Locked {
        _lock: File,
    },
}

impl Journal {
    pub(in crate::host) fn new(tell: Tell) -> Self {
        Self { changes: Arc::default(), tell }
    }

    fn changes(&self) -> MutexGuard<'_, Vec<Change>> {
        self.changes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(in crate::host) fn keep(&self) {
        self.changes().retain(|change| matches!(change, Change::Temporary(_) | Change::TemporaryFolder(_)));
    }

    /// Rolls back every change, then calls `then`. No new change can be made until `then` returns.
    pub fn take_back(&self, then: impl FnOnce()) {
        let mut changes = self.changes();
        let mut rescued = Vec::new();
        if changes.iter().any(|change| matches!(change, Change::NewFile(_) | Change::Replaced { .. })) {
            (self.tell)(Diagnostic::note(Code::File, "the run did not finish, so all changes to files were undone"));
        }
        for change in changes.drain(..).rev() {
            match change {
                Change::Temporary(path) if rescued.contains(&path) => {}
                Change::Temporary(path) | Change::NewFile(path) => _ = fs::remove_file(path),
                Change::TemporaryFolder(path) => _ = fs::remove_dir_all(path),
                Change::NewFolder(path) => _ = fs::remove_dir(path),
                Change::Replaced { path, earlier } => {
                    if let Err(error) = fs::rename(&earlier, &path) {
                        let cause = format!(
                            "it cannot be restored ({}); its previous contents are in {}",
                            error.kind(),
                            shown(&earlier)
                        );
                        (self.tell)(Diagnostic::warning(Code::File, cause).about(shown(&path)));
                        rescued.push(earlier);
                    }
                }
                Change::Locked { .. } => {}
            }
        }
        then();
    }

    pub(super) fn temporary_beside(&self, path: &Path) -> io::Result<(File, PathBuf)> {
        let mut changes = self.changes();
        let (file, name) = hidden_beside(path, |name| File::create_new(name))?;
        changes.push(Change::Temporary(name.clone()));
        Ok((file, name))
    }

    /// Makes a folder, and any that are missing above it.
    pub(super) fn create_folders(&self, folder: &Path) -> io::Result<()> {
        let mut changes = self.changes();
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
        changes.extend(missing.into_iter().rev().map(|folder| Change::NewFolder(folder.to_owned())));
        fs::create_dir_all(folder)
    }

    /// Fills a hidden folder with `files`, and renames it to `root`. Returns false if something has taken that name by then.
    pub(super) fn put_new_folder(&self, root: &Path, files: &[OutputFile]) -> io::Result<bool> {
        let mut changes = self.changes();
        let ((), hidden) = hidden_beside(root, |name| fs::create_dir(name))?;
        changes.push(Change::TemporaryFolder(hidden.clone()));
        // This order puts each folder before its subfolders. The first path is empty, and stands for `root`.
        let folders: BTreeSet<&Path> =
            files.iter().flat_map(|file| Path::new(&file.name).ancestors().skip(1)).collect();
        for folder in &folders {
            fs::create_dir_all(hidden.join(folder))?;
        }
        for file in files {
            fs::write(hidden.join(&file.name), &file.bytes)?;
        }
        // A rename refuses a folder that holds files, but would replace an empty one.
        if root.exists() {
            return Ok(false);
        }
        if let Err(error) = fs::rename(&hidden, root) {
            return if root.exists() { Ok(false) } else { Err(error) };
        }
        changes.extend(folders.iter().map(|folder| Change::NewFolder(root.join(folder))));
        changes.extend(files.iter().map(|file| Change::NewFile(root.join(&file.name))));
        Ok(true)
    }

    /// Backs up the file at `original` under the unused name `backup`. The backup appears atomically.
    pub(super) fn back_up(&self, original: &Path, backup: &Path) -> io::Result<()> {
        let mut changes = self.changes();
        let ((), hidden) = hidden_beside(backup, |name| link_or_copy(original, name))?;
        changes.push(Change::Temporary(hidden.clone()));
        match TempPath::try_from_path(hidden)?.persist_noclobber(backup) {
            // Some file systems have only a plain rename. The name was free a moment ago.
            Err(failed) if failed.error.kind() != ErrorKind::AlreadyExists => failed.path.persist(backup)?,
            renamed => renamed?,
        }
        changes.push(Change::NewFile(backup.to_owned()));
        Ok(())
    }

    /// Renames a temporary file to `path`, replacing any file there.
    pub(super) fn put_in_place(&self, temporary: &Path, path: &Path) -> io::Result<()> {
        let mut changes = self.changes();
        let mut change = Change::NewFile(path.to_owned());
        if path.exists() {
            let ((), earlier) = hidden_beside(path, |name| link_or_copy(path, name))?;
            changes.push(Change::Temporary(earlier.clone()));
            change = Change::Replaced { path: path.to_owned(), earlier };
        }
        fs::rename(temporary, path)?;
        changes.push(change);
        Ok(())
    }

    /// Waits until no other run is replacing an input in the folder of `path`.
    ///
    /// If the folder cannot be locked, the run goes on.
    pub(super) fn lock_folder_of(&self, path: &Path) {
        let waiting = || {
            let cause = "waiting for another program to unlock the folder";
            (self.tell)(Diagnostic::note(Code::File, cause).about(shown(path)));
        };
        let lock = path.canonicalize().ok().and_then(|file| lock_folder(file.parent()?, waiting).ok());
        self.changes().extend(lock.map(|lock| Change::Locked { _lock: lock }));
    }
}

/// Hard-links a file, or else copies it. FAT, which an Amiga's memory cards use, has no hard links.
fn link_or_copy(original: &Path, name: &Path) -> io::Result<()> {
    fs::hard_link(original, name).or_else(|_| {
        let mut copy = File::create_new(name)?;
        let copied = io::copy(&mut File::open(original)?, &mut copy).and_then(|_| copy.sync_all());
        // Some file systems do not support permissions.
        _ = fs::metadata(original).and_then(|original| copy.set_permissions(original.permissions()));
        copied.inspect_err(|_| _ = fs::remove_file(name))
    })
}

/// Makes a hidden file in the folder of `path`.
fn hidden_beside<T>(path: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, PathBuf)> {
    let folder = path.parent().ok_or(ErrorKind::NotFound)?;
    let (made, name) = Builder::new().prefix(".wych-").disable_cleanup(true).make_in(folder, make)?.into_parts();
    Ok((made, name.to_path_buf()))
}
