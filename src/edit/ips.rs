//! IPS patches: records of an offset and new bytes, with no checksum.

use nom::Parser;
use nom::bytes::complete::take;
use nom::number::complete::{be_u8, be_u16, be_u24};

use super::PatchError;
use super::diff::differing_runs;
use crate::container::MAX_UNPACKED_BYTES;

/// What every IPS patch starts with.
pub const MAGIC: &[u8] = b"PATCH";
const END: &[u8] = b"EOF";
/// A record at this offset would read as the end marker.
const END_AS_OFFSET: usize = 0x45_4F46;
const OFFSET_LIMIT: usize = 1 << 24;

/// Applies a patch, with its run-length records and its optional truncation.
pub fn apply(patch: &[u8], source: &[u8]) -> Result<Vec<u8>, PatchError> {
    let damaged = |rest: &[u8], fault| PatchError::Damaged { format: "IPS", offset: patch.len() - rest.len(), fault };
    let mut rest = patch.strip_prefix(MAGIC).ok_or(damaged(patch, "lacks its signature"))?;
    let mut target = source.to_vec();
    let mut written = 0;
    while !rest.starts_with(END) {
        let (after, (offset, bytes)) = record(rest).map_err(|_| damaged(rest, "is cut short"))?;
        written += bytes.len();
        if written > MAX_UNPACKED_BYTES {
            return Err(PatchError::TooLarge { limit: MAX_UNPACKED_BYTES >> 20 });
        }
        target.resize(target.len().max(offset + bytes.len()), 0);
        target[offset..][..bytes.len()].copy_from_slice(&bytes);
        rest = after;
    }
    match rest[END.len()..] {
        [] => {}
        [high, middle, low] => target.truncate(u32::from_be_bytes([0, high, middle, low]) as usize),
        _ => return Err(damaged(rest, "goes on past its end marker")),
    }
    Ok(target)
}

fn record(input: &[u8]) -> nom::IResult<&[u8], (usize, Vec<u8>), ()> {
    let (input, (offset, size)) = (be_u24, be_u16).parse(input)?;
    let (rest, bytes) = match size {
        0 => (be_u16, be_u8).map(|(count, byte)| vec![byte; count.into()]).parse(input)?,
        _ => take(size).map(<[u8]>::to_vec).parse(input)?,
    };
    Ok((rest, (offset as usize, bytes)))
}

/// A patch that turns `source` into `target`. It holds only the bytes that differ, so that patches stack.
pub fn create(source: &[u8], target: &[u8]) -> Result<Vec<u8>, PatchError> {
    let offset = |offset: usize| match (offset as u32).to_be_bytes() {
        [_, rest @ ..] if offset < OFFSET_LIMIT => Ok(rest),
        _ => Err(PatchError::PastIpsLimit),
    };
    let mut patch = MAGIC.to_vec();
    for mut run in differing_runs(source, target) {
        while !run.is_empty() {
            let start = run.start - usize::from(run.start == END_AS_OFFSET);
            run.start = run.end.min(start + usize::from(u16::MAX));
            patch.extend(offset(start)?);
            patch.extend(((run.start - start) as u16).to_be_bytes());
            patch.extend(&target[start..run.start]);
        }
    }
    patch.extend(END);
    if target.len() < source.len() {
        patch.extend(offset(target.len())?);
    }
    Ok(patch)
}
