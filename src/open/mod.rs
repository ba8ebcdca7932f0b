//! Opens a user's file: unwraps disks and archives, and finds the games in them.

mod copy;
mod file;
mod floppy;
mod request;
mod streams;
mod unwrapping;

pub use copy::GameCopy;
pub use file::File;
pub(crate) use floppy::{find_floppy, no_floppy_error};
pub use request::OpenRequest;
pub(crate) use request::{copies_in, find_all, find_one, plain_save_disk_warning, recognition};
pub(crate) use unwrapping::{Suspicion, is_copy};
