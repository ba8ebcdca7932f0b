//! Word lists: a length byte, then that many characters, again and again.

use super::CHAMPIONS;

/// A champion's last name is this many words after the first.
pub const LAST_NAMES: usize = 0x64;
pub const NAME_WORDS: usize = LAST_NAMES + CHAMPIONS;
/// Dialogue follows the names.
pub const ALL_WORDS: usize = 207;
pub const OBJECT_WORDS: usize = 90;
/// The word of the object text that names the first champion's remains. The others follow it.
pub const FIRST_REMAINS_WORD: u8 = 0x45;
/// The word index of an object whose name has only one word.
pub const NO_WORD: u8 = 0xFF;
/// Marks the room that shorter names leave after a list, so that it is found again in an unknown build.
pub const FILLER: u8 = 0xEE;

pub fn split(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first()?;
        let (word, rest) = rest.split_at_checked(usize::from(*length))?;
        bytes = rest;
        Some(word)
    })
}

/// The bytes that the first `count` words take, if there are that many.
pub fn size(bytes: &[u8], count: usize) -> Option<usize> {
    let mut words = split(bytes);
    (0..count).map(|_| words.next().map(|word| word.len() + 1)).sum()
}

/// The same, with the room that is marked after them.
pub fn size_with_filler(bytes: &[u8], count: usize) -> Option<usize> {
    let size = size(bytes, count)?;
    Some(size + bytes[size..].iter().take_while(|byte| **byte == FILLER).count())
}
