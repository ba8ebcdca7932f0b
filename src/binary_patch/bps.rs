//! BPS patches: copies and literals, with checksums of the source, the target and the patch.

use super::{PatchError, differing_runs};
use crate::container::MAX_FILE_BYTES;

/// What every BPS patch starts with.
pub const MAGIC: &[u8] = b"BPS1";
const SOURCE_READ: usize = 0;
const TARGET_READ: usize = 1;
const SOURCE_COPY: usize = 2;

/// The CRC-32 and size by which a patch identifies a file.
type Named = (u32, usize);

/// The CRC-32 and size of a patch's source and target.
pub(crate) fn source_and_target(patch: &[u8]) -> Result<[Named; 2], PatchError> {
    open(patch).map(|(files, _)| files)
}

/// Checks a patch, and reads up to its first action.
fn open(patch: &[u8]) -> Result<([Named; 2], Reader<'_>), PatchError> {
    let damaged = |offset, fault| PatchError::Damaged { format: "BPS", offset, fault };
    let parts = patch.split_last_chunk::<12>().filter(|(body, _)| body.starts_with(MAGIC));
    let (body, footer) = parts.ok_or(damaged(patch.len(), "is cut short"))?;
    let [source_crc, target_crc, patch_crc] = std::array::from_fn(|n| u32::from_le_bytes(footer.as_chunks().0[n]));
    if crc32fast::hash(&patch[..patch.len() - 4]) != patch_crc {
        return Err(damaged(patch.len() - 4, "fails its own checksum"));
    }

    let mut reader = Reader { body, at: MAGIC.len() };
    let source_size = reader.number()?;
    let target_size = reader.number()?;
    let metadata_size = reader.number()?;
    reader.take(metadata_size)?;
    Ok(([(source_crc, source_size), (target_crc, target_size)], reader))
}

/// Applies a patch. With `allow_other_source`, any source of the right size is accepted, so that mods can be
/// combined.
pub fn apply(patch: &[u8], source: &[u8], allow_other_source: bool) -> Result<Vec<u8>, PatchError> {
    let ([needs @ (_, source_size), (target_crc, target_size)], mut reader) = open(patch)?;
    let found = (crc32fast::hash(source), source.len());
    if needs != found && !(allow_other_source && source_size == source.len()) {
        let is_applied = found == (target_crc, target_size);
        return Err(if is_applied { PatchError::AlreadyApplied } else { PatchError::WrongSource { needs, found } });
    }
    // A hardfile may be larger than any other file.
    if target_size > MAX_FILE_BYTES.max(source.len()) {
        return Err(PatchError::TooLarge { limit: MAX_FILE_BYTES >> 20 });
    }
    let target = reader.actions(source, target_size)?;
    if target.len() != target_size || needs == found && crc32fast::hash(&target) != target_crc {
        let fault = "produces a result that does not match the checksum";
        return Err(PatchError::Damaged { format: "BPS", offset: reader.body.len() + 4, fault });
    }
    Ok(target)
}

struct Reader<'a> {
    body: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn damaged(&self, fault: &'static str) -> PatchError {
        PatchError::Damaged { format: "BPS", offset: self.at, fault }
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], PatchError> {
        let bytes = self.body[self.at..].get(..count).ok_or(self.damaged("is cut short"))?;
        self.at += count;
        Ok(bytes)
    }

    /// Reads a varint: 7 bits per byte, low bits first. Each further byte adds one, so every number has one encoding.
    fn number(&mut self) -> Result<usize, PatchError> {
        let mut value = 0_u64;
        for shift in (0..42).step_by(7) {
            let byte = self.take(1)?[0];
            value += (u64::from(byte & 0x7F) + u64::from(shift > 0)) << shift;
            if byte & 0x80 != 0 {
                return value.try_into().map_err(|_| self.damaged("has a number that is too large"));
            }
        }
        Err(self.damaged("has a number that is too large"))
    }

    /// Moves `cursor` by a signed step from the patch, then past `length` bytes. Returns where those bytes start.
    fn seek(&mut self, cursor: &mut usize, length: usize) -> Result<usize, PatchError> {
        let step = self.number()?;
        let start = if step & 1 == 0 { cursor.checked_add(step >> 1) } else { cursor.checked_sub(step >> 1) };
        let start = start.ok_or(self.damaged("copies from outside the file"))?;
        *cursor = start.saturating_add(length);
        Ok(start)
    }

    fn actions(&mut self, source: &[u8], target_size: usize) -> Result<Vec<u8>, PatchError> {
        let mut target = Vec::new();
        let mut source_cursor = 0;
        let mut target_cursor = 0;
        while self.at < self.body.len() {
            let outside = self.damaged("copies from outside the file");
            let action = self.number()?;
            let length = (action >> 2) + 1;
            if length > target_size - target.len() {
                return Err(self.damaged("writes past the end of its result"));
            }
            let of_source = |start: usize| source.get(start..).and_then(|rest| rest.get(..length));
            match action & 3 {
                SOURCE_READ => target.extend(of_source(target.len()).ok_or(outside)?),
                TARGET_READ => target.extend(self.take(length)?),
                SOURCE_COPY => target.extend(of_source(self.seek(&mut source_cursor, length)?).ok_or(outside)?),
                _ => {
                    let start = self.seek(&mut target_cursor, length)?;
                    if start >= target.len() {
                        return Err(outside);
                    }
                    // Byte by byte, since the copy may overlap what it writes.
                    for from in start..start + length {
                        target.push(target[from]);
                    }
                }
            }
        }
        Ok(target)
    }
}

/// Creates a patch from `source` to `target`. The patch moves no data, so it stacks on other mods.
pub fn create(source: &[u8], target: &[u8]) -> Vec<u8> {
    let mut patch = MAGIC.to_vec();
    let metadata_size = 0;
    for size in [source.len(), target.len(), metadata_size] {
        push_number(&mut patch, size);
    }
    let mut done = 0;
    for run in differing_runs(source, target).chain(std::iter::once(target.len()..target.len())) {
        for (kind, length) in [(SOURCE_READ, run.start - done), (TARGET_READ, run.len())] {
            if length > 0 {
                push_number(&mut patch, (length - 1) << 2 | kind);
            }
        }
        done = run.end;
        patch.extend(&target[run]);
    }
    patch.extend([source, target].map(|file| crc32fast::hash(file).to_le_bytes()).as_flattened());
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

fn push_number(patch: &mut Vec<u8>, mut number: usize) {
    while number > 0x7F {
        patch.push(number as u8 & 0x7F);
        number = (number >> 7) - 1;
    }
    patch.push(number as u8 | 0x80);
}
