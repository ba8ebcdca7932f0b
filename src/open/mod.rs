//! From a user's file to the games in it, however they are wrapped.

mod copy;
mod file;
mod request;
mod unwrapping;

pub use copy::GameCopy;
pub use file::File;
pub use request::OpenRequest;
pub(crate) use request::{copies_in, find_all, find_one, recognition};
pub(crate) use unwrapping::{Suspicion, is_copy};
