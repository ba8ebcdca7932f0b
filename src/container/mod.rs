//! The wrappings around a game: executables, disks and archives.
//!
//! [`Program::parse`] reads an executable's structure. [`search`] walks nested disks and archives by content.

mod archive;
mod disk;
mod foreign;
mod gemdos;
mod hunk;
mod program;
mod search;

pub use disk::DiskFile;
pub use program::{Platform, Program, ProgramError};
pub use search::{
    ContainerError, Found, MAX_DEPTH, MAX_ENTRIES, MAX_FILE_BYTES, MAX_UNPACKED_BYTES, Search, Wrapping, search,
};
