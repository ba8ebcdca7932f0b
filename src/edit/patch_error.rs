//! Why a binary patch cannot be read, applied or written.

use crate::release::RELEASES;

/// A fault of an IPS or BPS patch.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PatchError {
    #[error("the {format} patch {fault} at offset {offset:#x}; it is damaged, so get it again")]
    Damaged { format: &'static str, offset: usize, fault: &'static str },
    #[error("the patch writes more than the limit of {limit} MiB; it is not a patch for this game")]
    TooLarge { limit: usize },
    #[error(
        "the patch needs {}, but this is {}; {}",
        describe(*needs), describe(*found),
        if needs.1 == found.1 { "give that file, or add --force to stack the patch on this one" } else { "give that file" }
    )]
    WrongSource { needs: (u32, usize), found: (u32, usize) },
    #[error("this copy is already the patch's result; leave the patch out")]
    AlreadyApplied,
    #[error("an IPS patch cannot reach past 16 MiB; write a BPS patch instead")]
    PastIpsLimit,
}

/// A file, from its CRC-32 and size.
fn describe((crc32, size): (u32, usize)) -> String {
    match RELEASES.iter().find(|release| release.crc32 == crc32) {
        Some(release) => format!("stock {} ({})", release.id, release.title),
        None => format!("a file of {size} bytes with CRC-32 {crc32:08x}"),
    }
}
