//! IPS patches: records of an offset and new bytes, with no checksum.

use std::ops::Range;

use nom::Parser;
use nom::bytes::complete::take;
use nom::number::complete::{be_u16, be_u24};

use super::{PatchError, differing_runs};
use crate::container::MAX_UNPACKED_BYTES;

/// What every IPS patch starts with.
pub const MAGIC: &[u8] = b"PATCH";
const END: &[u8] = b"EOF";
/// A record at this offset would read as the end marker.
const END_AS_OFFSET: usize = 0x45_4F46;
const OFFSET_LIMIT: usize = 1 << 24;

struct Record<'a> {
    place: Range<usize>,
    /// The bytes to write. A run-length record has one byte, repeated to fill `place`.
    bytes: &'a [u8],
}

/// Applies a patch, including run-length records and the optional truncation. Any other trailer is ignored.
pub fn apply(patch: &[u8], source: &[u8]) -> Result<Vec<u8>, PatchError> {
    let mut target = source.to_vec();
    let trailer = read(patch, |Record { place, bytes }| {
        target.resize(target.len().max(place.end), 0);
        match bytes {
            [byte] => target[place].fill(*byte),
            _ => target[place].copy_from_slice(bytes),
        }
    })?;
    if let [high, middle, low] = *trailer {
        target.truncate(u32::from_be_bytes([0, high, middle, low]) as usize);
    }
    Ok(target)
}

/// The offsets that each record writes.
pub(crate) fn places(patch: &[u8]) -> Result<Vec<Range<usize>>, PatchError> {
    let mut places = Vec::new();
    read(patch, |record| places.push(record.place))?;
    Ok(places)
}

/// What a patch writes at each of the first `length` offsets, and how many bytes it writes past `length`.
pub(crate) fn written(patch: &[u8], length: usize) -> Result<(Vec<Option<u8>>, usize), PatchError> {
    let mut values = vec![None; length];
    let mut past_the_end = 0;
    read(patch, |Record { place, bytes }| {
        let inside = &mut values[place.start.min(length)..place.end.min(length)];
        past_the_end += place.len() - inside.len();
        for (value, byte) in inside.iter_mut().zip(bytes.iter().cycle()) {
            *value = Some(*byte);
        }
    })?;
    Ok((values, past_the_end))
}

/// Whether data outside the IPS format, such as a description, follows the end marker.
pub(crate) fn has_trailer(patch: &[u8]) -> bool {
    read(patch, drop).is_ok_and(|trailer| !matches!(trailer.len(), 0 | 3))
}

/// Visits each record, and returns what follows the end marker.
fn read<'a>(patch: &'a [u8], mut visit: impl FnMut(Record<'a>)) -> Result<&'a [u8], PatchError> {
    let damaged = |rest: &[u8], fault| PatchError::Damaged { format: "IPS", offset: patch.len() - rest.len(), fault };
    let mut rest = patch.strip_prefix(MAGIC).ok_or(damaged(patch, "lacks its signature"))?;
    let mut written = 0;
    while !rest.starts_with(END) {
        let (after, record) = record(rest).map_err(|_| damaged(rest, "is cut short"))?;
        written += record.place.len();
        if written > MAX_UNPACKED_BYTES {
            return Err(PatchError::TooLarge { limit: MAX_UNPACKED_BYTES >> 20 });
        }
        visit(record);
        rest = after;
    }
    let trailer = &rest[END.len()..];
    // A second end marker means more records, which must not be dropped as a trailer.
    if trailer.len() > END.len() && (trailer.ends_with(END) || trailer.starts_with(MAGIC)) {
        return Err(damaged(rest, "goes on past its end marker"));
    }
    Ok(trailer)
}

fn record(input: &[u8]) -> nom::IResult<&[u8], Record<'_>, ()> {
    let (input, (offset, size)) = (be_u24, be_u16).parse(input)?;
    let (rest, (size, bytes)) = match size {
        0 => (be_u16, take(1_u8)).parse(input)?,
        _ => take(size).map(|bytes| (size, bytes)).parse(input)?,
    };
    let start = offset as usize;
    Ok((rest, Record { place: start..start + usize::from(size), bytes }))
}

/// Creates a patch from `source` to `target`. The patch holds only the bytes that differ, so that patches stack.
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
