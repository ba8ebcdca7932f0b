//! Word lists: a length byte, then that many characters, again and again.

use super::CHAMPIONS;

/// A champion's last name is this many words after the first.
pub const LAST_NAMES: usize = 0x64;
pub const NAME_WORDS: usize = LAST_NAMES + CHAMPIONS;
pub const OBJECT_WORDS: usize = 90;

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
