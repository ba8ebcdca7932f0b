//! Whether an Amiga floppy's boot block is one that AmigaDOS writes.

use serde::Serialize;

/// The code follows the file system's name, the checksum and the root block's number.
const CODE_OFFSET: usize = 12;
/// The length and CRC-32 of the code that `Install` writes, up to Kickstart 1.3 and from 2.0.
const STANDARD_CODE: [(usize, u32); 2] = [(38, 0xE11F_43CF), (82, 0xF76D_670D)];

/// What a floppy's boot block holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BootBlock {
    /// The code that AmigaDOS installs.
    Standard,
    /// No code.
    Blank,
    /// Other code, such as a loader, a cracker's intro or a virus.
    NonStandard,
    /// The image lacks one of the boot block's two sectors.
    Unreadable,
}

impl BootBlock {
    pub(super) fn of(boot_block: &[u8]) -> Self {
        let code = &boot_block[CODE_OFFSET..];
        // `Format` fills a disk with the letters `DOS` and a counter.
        let is_filler = |long: &[u8]| long.starts_with(b"DOS") || long == [0; 4];
        if STANDARD_CODE.iter().any(|(length, crc)| crc32fast::hash(&code[..*length]) == *crc) {
            Self::Standard
        } else if code.chunks(4).all(is_filler) {
            Self::Blank
        } else {
            Self::NonStandard
        }
    }
}

/// Whether a boot block's checksum is valid: its longwords sum to all ones, with each carry added back.
pub(super) fn boots(boot_block: &[u8]) -> bool {
    let sum: u64 = boot_block.as_chunks().0.iter().map(|long| u64::from(u32::from_be_bytes(*long))).sum();
    sum > 0 && sum.is_multiple_of(u32::MAX.into())
}
