//! The kinds of container, and how each is known.

use super::hunk;

/// The size of a disk's block.
pub(super) const BLOCK: usize = 512;
pub(super) const DOUBLE_DENSITY: usize = 1760 * BLOCK;
pub(super) const HIGH_DENSITY: usize = 2 * DOUBLE_DENSITY;

/// A kind of container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Wrapping {
    /// An AmigaDOS disk image, OFS or FFS.
    Adf,
    /// A gzip stream, such as an ADZ.
    Gzip,
    /// A DiskMasher image.
    Dms,
    /// An LHA archive.
    Lha,
    /// A zip archive.
    Zip,
}

impl Wrapping {
    /// The container that `bytes` are, if any.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x1F, 0x8B, 8, 0..32, ..] => Some(Self::Gzip),
            [b'D', b'M', b'S', b'!', ..] => Some(Self::Dms),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [_, _, b'-', b'l', b'h' | b'z', _, b'-', ..] => Some(Self::Lha),
            _ => is_disk(bytes).then_some(Self::Adf),
        }
    }

    /// Its usual name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Adf => "ADF",
            Self::Gzip => "ADZ",
            Self::Dms => "DMS",
            Self::Lha => "LHA",
            Self::Zip => "zip",
        }
    }
}

/// A disk without a file system has no signature, and is known by its size.
fn is_disk(bytes: &[u8]) -> bool {
    let has_file_system = matches!(bytes, [b'D', b'O', b'S', 0..=7, ..]);
    let has_size_of_disk = [DOUBLE_DENSITY, HIGH_DENSITY].contains(&bytes.len());
    has_file_system || (has_size_of_disk && !bytes.starts_with(&hunk::MAGIC))
}
