//! Opens a user's file: unwraps disks and archives, and finds the games in them.

mod copy;
mod file;
mod request;
mod unwrapping;

pub use copy::GameCopy;
pub use file::File;
pub use request::OpenRequest;
pub(crate) use request::{copies_in, find_all, find_one, recognition};
pub(crate) use unwrapping::{Suspicion, is_copy};
