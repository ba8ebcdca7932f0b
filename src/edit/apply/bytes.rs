//! Raw bytes, which are written only over the bytes that they were made to replace.

use crate::diagnostic::Code;
use crate::edit::changes::ByteEdit;
use crate::game::Game;
use crate::text::{Mistake, Mistakes, Placed, plural};

const HELP: &str = "another mod has changed this part, or the file is for another copy; start from the original";

/// `file` is `game` after the other edits.
pub fn replace_bytes(game: &Game, file: &mut Vec<u8>, edits: &[ByteEdit]) -> Result<(), Mistake> {
    let (unused, used): (Vec<_>, Vec<_>) = edits.iter().partition(|edit| edit.is_unused);
    Mistakes::all(used.into_iter().map(|edit| replace(file, edit).at(&edit.span)))?;
    // Another mod may have made a list longer, or left other bytes after it.
    let Some(Ok(edited)) = (!unused.is_empty()).then(|| game.reread(file.clone())) else { return Ok(()) };
    let ranges = edited.unused_ranges();
    for (at, byte) in unused.iter().flat_map(|edit| (edit.offset..).zip(&edit.now)) {
        if let Some(byte) = byte.filter(|_| ranges.iter().any(|range| range.contains(&at))) {
            file[at] = byte;
        }
    }
    Ok(())
}

fn replace(file: &mut Vec<u8>, ByteEdit { place, offset, was, now, .. }: &ByteEdit) -> Result<(), Mistake> {
    let rest = file.get(*offset..).unwrap_or_default();
    let is_resized = was.len() != now.len();
    let has_room_for =
        |count: usize| *offset <= file.len() && if is_resized { rest.len() == count } else { rest.len() >= count };
    let first_misfit = |expected: &[Option<u8>]| {
        expected.iter().zip(rest).position(|(wanted, byte)| wanted.is_some_and(|wanted| wanted != *byte))
    };
    let result = Vec::from_iter(now.iter().enumerate().map(|(at, byte)| byte.or(was.get(at).copied().flatten())));
    // Two mods may make the same change.
    if has_room_for(now.len()) && first_misfit(&result).is_none() {
        return Ok(());
    }
    if !has_room_for(was.len()) {
        let cause = format!(
            "the raw bytes at {place} are for a file of another size than this one's {}",
            plural(file.len(), "byte")
        );
        return Err(Mistake::of(Code::WrongSource, cause, "use the copy that the file was made for"));
    }
    if let Some(at) = first_misfit(was) {
        let (found, expected) = (rest[at], was[at].unwrap_or(0));
        let cause = format!(
            "the raw bytes at {place} do not fit this copy: byte {} of `was` is {expected:02X}, but the copy has \
             {found:02X}",
            at + 1
        );
        return Err(Mistake::of(Code::WrongSource, cause, HELP));
    }
    if is_resized {
        file.resize(offset + now.len(), 0);
    }
    for (byte, new) in file[*offset..].iter_mut().zip(now) {
        *byte = new.unwrap_or(*byte);
    }
    Ok(())
}
