//! Locks: the one that wych takes on a folder, and those that other programs hold on files.
//!
//! The folder's lock ensures that two runs never replace an input in it at once. A lock on the input itself would be
//! lost when the input is replaced. The lock lasts until its `File` is dropped, or the run is killed.

use std::fs::File;
use std::io;
use std::path::Path;

#[cfg(windows)]
const ERROR_SHARING_VIOLATION: i32 = 32;

/// Takes the lock. If another run holds it, calls `announce` once and waits.
#[cfg(unix)]
pub fn lock_folder(folder: &Path, announce: impl Fn()) -> io::Result<File> {
    let folder = File::open(folder)?;
    if matches!(folder.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
        announce();
    }
    folder.lock().map(|()| folder)
}

/// Takes the lock. If another run holds it, calls `announce` once and waits.
///
/// Windows cannot lock a folder. The lock is a file in the folder, which one process at a time can open, and which
/// Windows deletes when it is closed.
#[cfg(windows)]
pub fn lock_folder(folder: &Path, announce: impl Fn()) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    use std::time::Duration;

    const FILE_FLAG_DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const PAUSE: Duration = Duration::from_millis(20);
    // Windows also denies access for a moment while it deletes the last run's lock.
    const MOST_DENIALS: u32 = 25;

    let mut options = File::options();
    options.write(true).create(true).share_mode(0).custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let mut announce = Some(announce);
    let mut denials = 0;
    loop {
        match options.open(folder.join(".wych-lock")) {
            Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
                if let Some(announce) = announce.take() {
                    announce();
                }
            }
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied && denials < MOST_DENIALS => denials += 1,
            opened => return opened,
        }
        std::thread::sleep(PAUSE);
    }
}

/// Whether another program has this file open, in a way that stops it from being replaced.
#[cfg(unix)]
pub fn is_held_open(_: &Path) -> bool {
    false
}

/// Whether another program has this file open, in a way that stops it from being replaced.
#[cfg(windows)]
pub fn is_held_open(path: &Path) -> bool {
    use std::os::windows::fs::OpenOptionsExt;

    const RIGHT_TO_DELETE: u32 = 0x0001_0000;
    let opened = File::options().access_mode(RIGHT_TO_DELETE).open(path);
    opened.is_err_and(|error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION))
}
