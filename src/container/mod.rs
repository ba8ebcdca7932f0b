//! The file formats that can contain a game: executables, disk images and archives.
//!
//! [`Program::parse`] reads an executable's structure. [`search`] walks nested disks and archives by content.

mod boot_block;
mod budget;
mod cursor;
mod disk;
mod disk_file;
mod disk_patch;
mod dms;
mod error;
mod fat;
mod fat_layout;
mod folders;
mod foreign;
mod gemdos;
mod geometry;
mod gzip;
mod hashes;
mod hunk;
mod image;
mod lha;
mod msa;
mod program;
mod program_error;
mod save_disk;
mod save_slots;
mod search;
mod survey;
mod tracks;
mod unpacking;
mod visitor;
mod wrapping;
mod writing;
mod zip;

pub use boot_block::BootBlock;
#[cfg(feature = "host")]
pub(crate) use budget::MAX_FLUX_BYTES;
pub(crate) use budget::{MAX_FILE_BYTES, MAX_UNPACKED_BYTES, size_limit};
pub use disk_file::DiskFile;
pub(crate) use disk_patch::{BlockEffect, block_effects, writes_checksums, writes_checksums_separately};
pub use error::ContainerError;
pub(crate) use geometry::BLOCK;
pub(crate) use hashes::FileHashes;
pub(crate) use image::has_unread_sector;
pub use program::Platform;
/// Public only for the fuzzers.
#[doc(hidden)]
pub use program::Program;
pub use program_error::ProgramError;
pub(crate) use save_slots::SAVE_MARK;
pub use search::{Found, Search, search};
pub(crate) use search::{Remark, files_on, search_by_path};
pub(crate) use survey::Survey;
pub use survey::{TrackRow, TrackState};
pub(crate) use tracks::{Dumps, StreamName};
pub use wrapping::Wrapping;
pub(crate) use writing::written;
pub(crate) use zip::zip_of;
