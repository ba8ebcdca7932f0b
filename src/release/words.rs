//! Word lists: a series of words, each a length byte followed by that many characters.

use super::CHAMPIONS;

/// The distance, in words, from a champion's first name to the last name.
pub const LAST_NAMES: usize = 0x64;
pub const NAME_WORDS: usize = LAST_NAMES + CHAMPIONS;
/// The total number of words: the names, then the dialogue.
pub const ALL_WORDS: usize = 207;
pub const OBJECT_WORDS: usize = 90;
/// The index in the object text of the word for the first champion's remains. The other champions' words follow.
pub const FIRST_REMAINS_WORD: u8 = 0x45;
/// The value of the unused word index, for an object whose name has only one word.
pub const NO_WORD: u8 = 0xFF;
/// Fills the free space that shorter names leave after a list, so that the space can be found in an unknown build.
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

/// The size of the first `count` words, plus any filler bytes after them.
pub fn size_with_filler(bytes: &[u8], count: usize) -> Option<usize> {
    let size = size(bytes, count)?;
    Some(size + bytes[size..].iter().take_while(|byte| **byte == FILLER).count())
}
