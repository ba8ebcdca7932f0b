//! The kinds of container, and how each is detected.

use super::fat_layout::FatLayout;
use super::geometry::{Geometry, has_dos_mark, is_floppy_size};
use super::{foreign, hunk};

/// Starts the streams of a KryoFlux dump, once wych has joined them.
pub(super) const KRYOFLUX_MAGIC: &[u8] = b"KryoFlux\0streams";

/// A kind of container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Wrapping {
    /// An AmigaDOS floppy's image, OFS or FFS.
    Adf,
    /// A gzip stream, such as an ADZ.
    Gzip,
    /// A DiskMasher image.
    Dms,
    /// An LHA archive.
    Lha,
    /// A zip archive.
    Zip,
    /// An AmigaDOS volume of any other size, without a partition table.
    Hardfile,
    /// An Atari ST floppy's image, FAT12.
    AtariDisk,
    /// An Atari ST floppy, packed by the Magic Shadow Archiver.
    Msa,
    /// The Software Preservation Society's image of a floppy's tracks.
    Ipf,
    /// A floppy's tracks for an HxC or a Gotek.
    Hfe,
    /// UAE's image of a floppy's tracks, which FS-UAE's `.sdf` files are too.
    ExtendedAdf,
    /// A SuperCard Pro dump of a floppy's flux.
    Scp,
    /// The KryoFlux streams of a floppy.
    #[serde(rename = "kryoflux")]
    KryoFlux,
}

impl Wrapping {
    /// Detects which kind of container `bytes` holds, if any.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x1F, 0x8B, 8, 0..32, ..] => Some(Self::Gzip),
            [b'D', b'M', b'S', b'!', ..] => Some(Self::Dms),
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            // The markers of a zip that was, or might have been, split.
            [b'P', b'K', 7, 8, ..] | [b'P', b'K', b'0', b'0', b'P', b'K', ..] => Some(Self::Zip),
            // A self-extracting zip.
            [b'M', b'Z', ..] if has_zip_end(bytes) => Some(Self::Zip),
            [_, _, b'-', b'l', b'h' | b'z', _, b'-', ..] => Some(Self::Lha),
            [0x0E, 0x0F, 0, 1..=40, 0, 0 | 1, 0, _, 0, _, ..] => Some(Self::Msa),
            [b'C', b'A', b'P', b'S'] | [b'C', b'A', b'P', b'S', 0, ..] => Some(Self::Ipf),
            _ if bytes.starts_with(b"HXCPICFE") || bytes.starts_with(b"HXCHFEV3") => Some(Self::Hfe),
            _ if bytes.starts_with(b"UAE--ADF") || bytes.starts_with(b"UAE-1ADF") => Some(Self::ExtendedAdf),
            // A text may start with these three letters too, but has no zero byte.
            [b'S', b'C', b'P', rest @ ..] if rest.iter().take(13).any(|byte| *byte == 0) => Some(Self::Scp),
            _ if bytes.starts_with(KRYOFLUX_MAGIC) => Some(Self::KryoFlux),
            _ if bytes.starts_with(&hunk::MAGIC) || foreign::by_signature(bytes).is_some() => None,
            _ => Self::of_disk(bytes),
        }
    }

    fn of_disk(image: &[u8]) -> Option<Self> {
        match Geometry::of(image) {
            Some(geometry) if geometry.is_floppy() => Some(Self::Adf),
            Some(_) => Some(Self::Hardfile),
            None if has_dos_mark(image) => Some(Self::Adf),
            None if FatLayout::of(image).is_some() => Some(Self::AtariDisk),
            // A disk without a file system is recognised by its size alone.
            None => is_floppy_size(image.len()).then_some(Self::Adf),
        }
    }

    /// The format's usual name, such as `ADF`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Adf => "ADF",
            Self::Gzip => "ADZ",
            Self::Dms => "DMS",
            Self::Lha => "LHA",
            Self::Zip => "zip",
            Self::Hardfile => "HDF",
            Self::AtariDisk => "ST",
            Self::Msa => "MSA",
            Self::Ipf => "IPF",
            Self::Hfe => "HFE",
            Self::ExtendedAdf => "extended ADF",
            Self::Scp => "SCP",
            Self::KryoFlux => "KryoFlux dump",
        }
    }

    /// The usual extension of the format's files, in lower case.
    pub fn extension(self) -> String {
        match self {
            Self::ExtendedAdf => "adf".to_owned(),
            Self::KryoFlux => "raw".to_owned(),
            _ => self.name().to_lowercase(),
        }
    }

    /// Whether files of the format go by this extension, in any letter case.
    pub fn has_extension(self, extension: &str) -> bool {
        // FS-UAE gives its extended ADFs an extension of their own.
        let is_sdf = self == Self::ExtendedAdf && extension.eq_ignore_ascii_case("sdf");
        is_sdf || extension.eq_ignore_ascii_case(&self.extension())
    }

    /// Whether the container holds a floppy's raw tracks, and not just its sectors.
    pub(crate) fn has_tracks(self) -> bool {
        matches!(self, Self::Ipf | Self::Hfe | Self::ExtendedAdf) || self.is_flux()
    }

    /// Whether the container holds the timing of a floppy's flux changes, which wych reads but never writes.
    pub(crate) fn is_flux(self) -> bool {
        matches!(self, Self::Scp | Self::KryoFlux)
    }

    /// Whether the container is an uncompressed disk image, whose files can be patched in place.
    pub(crate) fn is_disk(self) -> bool {
        matches!(self, Self::Adf | Self::Hardfile | Self::AtariDisk) || self.has_tracks() && !self.is_flux()
    }
}

/// Whether `bytes` contains a zip's complete end record: 22 bytes, of which the last two give the length of the comment
/// that follows.
pub(super) fn has_zip_end(bytes: &[u8]) -> bool {
    const RECORD_BYTES: usize = 22;
    let is_whole_record = |(offset, record): (usize, &[u8])| {
        let comment_bytes = usize::from(u16::from_le_bytes([record[RECORD_BYTES - 2], record[RECORD_BYTES - 1]]));
        record.starts_with(b"PK\x05\x06") && offset + RECORD_BYTES + comment_bytes <= bytes.len()
    };
    bytes.windows(RECORD_BYTES).enumerate().rev().any(is_whole_record)
}
