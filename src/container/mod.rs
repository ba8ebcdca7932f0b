//! The wrappings around a game: executables, disks and archives.
//!
//! [`Program::parse`] reads an executable's structure. [`search`] walks nested disks and archives by content.

mod archive;
mod budget;
mod cursor;
mod disk;
mod disk_file;
mod error;
mod foreign;
mod gemdos;
mod hunk;
mod program;
mod program_error;
mod search;
mod visitor;
mod wrapping;

pub use budget::{MAX_DEPTH, MAX_ENTRIES, MAX_FILE_BYTES, MAX_UNPACKED_BYTES};
pub use disk_file::DiskFile;
pub use error::ContainerError;
pub use program::{Platform, Program};
pub use program_error::ProgramError;
pub use search::{Found, Search, search};
pub use wrapping::Wrapping;
