//! A `[[bytes]]` entry: raw bytes of a block or of one release's file, with the bytes that they replace.

use super::reader::Reader;
use crate::binary_patch::MadeFor;
use crate::container::MAX_FILE_BYTES;
use crate::diagnostic::Code;
use crate::edit::changes::ByteEdit;
use crate::extract::export::{BLOCK, MADE_FOR, SAME_BYTE, UNUSED, WAS};
use crate::release::Block;
use crate::text::{Mistake, Node, Placed, TomlTable, plural, quote, span_in};

impl Reader<'_> {
    /// `blocks` are those of the copy.
    pub(super) fn bytes(&mut self, entry: &TomlTable, blocks: &[Block]) -> Result<(), Mistake> {
        entry.only(&[BLOCK, MADE_FOR, "offset", WAS, "now", UNUSED])?;
        let is_unused = entry.flag(UNUSED)? == Some(true);
        let offset: usize = entry.require("offset")?.number(0..=MAX_FILE_BYTES as i64)?;
        let [was, now] = [WAS, "now"].map(|key| entry.require(key)?.parse_within(bytes_in));
        let (was, now) = (was?, now?);
        let (place, room) = match (entry.get(BLOCK), entry.get(MADE_FOR)) {
            (Some(name), None) => {
                let block = block_called(name, blocks)?;
                (format!("offset {offset:#X} of {}", block.name), block.ranges[0].clone())
            }
            (None, Some(id)) => {
                self.require_release(id, offset)?;
                (format!("offset {offset:#X} of the file"), 0..self.game.bytes().len())
            }
            _ => {
                let help = format!("give either `{BLOCK}` or `{MADE_FOR}`");
                return Err(
                    Mistake::of(Code::Missing, "it is not clear where the offset counts from", help).at(&entry.span)
                );
            }
        };
        let is_at_the_end = entry.get(MADE_FOR).is_some() && now.iter().skip(was.len()).all(Option::is_some);
        if was.len() != now.len() && !is_at_the_end {
            let cause = format!("`{WAS}` has {}, but `now` has {}", plural(was.len(), "byte"), now.len());
            return Err(Mistake::of(Code::Conflict, cause, "give as many of each").at(&entry.span));
        }
        if was.iter().zip(&now).any(|(was, now)| was.is_none() && now.is_some()) {
            let cause = format!("`now` changes a byte that `{WAS}` does not give");
            return Err(Mistake::of(Code::Missing, cause, "give each byte that is replaced").at(&entry.span));
        }
        if entry.get(BLOCK).is_some() && offset + was.len() > room.len() {
            let cause = format!("the bytes at {place} run past its {}", plural(room.len(), "byte"));
            return Err(Mistake::of(Code::OutOfRange, cause, "correct the offset").at(&entry.span));
        }
        self.changes.bytes.push(ByteEdit {
            place,
            offset: room.start + offset,
            was,
            now,
            is_unused,
            span: entry.span.clone(),
        });
        Ok(())
    }

    fn require_release(&self, id: &Node, offset: usize) -> Result<(), Mistake> {
        let made_for = id.parse(|id| MadeFor::named(Some(id)))?;
        if made_for.id() == MadeFor::of(self.game).id() {
            return Ok(());
        }
        let cause = format!(
            "the raw bytes at offset {offset:#X} are for {}, and cannot be moved to {}",
            made_for.title(),
            self.game.identity().title()
        );
        Err(id.mistake(
            Code::WrongSource,
            cause,
            "use that copy, or delete this `[[bytes]]` to apply the rest without it",
        ))
    }
}

fn block_called<'a>(name: &Node, blocks: &'a [Block]) -> Result<&'a Block, Mistake> {
    let wanted = name.text()?;
    blocks.iter().find(|block| block.ranges.len() == 1 && block.name.eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let help = "use the copy that the file was made for, or delete this `[[bytes]]` to apply the rest without it";
        name.mistake(Code::NotInCopy, format!("this copy has no block {}", quote(wanted)), help)
    })
}

/// Reads pairs of hexadecimal digits, with or without spaces between them.
fn bytes_in(text: &str) -> Result<Vec<Option<u8>>, Mistake> {
    let mut bytes = Vec::new();
    for word in text.split_whitespace() {
        for pair in word.as_bytes().chunks(2) {
            let digit = |place: usize| char::from(*pair.get(place)?).to_digit(16);
            bytes.push(match digit(0).zip(digit(1)) {
                Some((high, low)) => Some((high << 4 | low) as u8),
                None if pair == SAME_BYTE.as_bytes() => None,
                None => {
                    let help = format!("give two hexadecimal digits for each byte, or {SAME_BYTE} to skip one");
                    let span = span_in(text, word);
                    return Err(Mistake::of(Code::Syntax, format!("{} is not a byte", quote(word)), help)).at(&span);
                }
            });
        }
    }
    Ok(bytes)
}
