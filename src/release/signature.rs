//! Masked searches for short stretches of 68000 code.

use std::ops::Range;

/// Words to match, each with a mask of the bits that count.
pub struct Signature(Vec<(u16, u16)>);

impl Signature {
    /// Reads words of four hexadecimal digits, where `?` is any digit.
    pub fn new(pattern: &str) -> Self {
        let word = |digits: &str| {
            digits.chars().fold((0, 0), |(value, mask), digit| match digit.to_digit(16) {
                Some(nibble) => (value << 4 | nibble as u16, mask << 4 | 0xF),
                None => (value << 4, mask << 4),
            })
        };
        Self(pattern.split(' ').map(word).collect())
    }

    /// The file offsets at which it occurs in `section`. Instructions start on even addresses.
    pub fn hits<'a>(&'a self, file: &'a [u8], section: &Range<usize>) -> impl Iterator<Item = usize> + 'a {
        let start = section.start;
        let (words, _) = file[section.clone()].as_chunks::<2>();
        let matches = |window: &[[u8; 2]]| {
            window.iter().zip(&self.0).all(|(word, (value, mask))| u16::from_be_bytes(*word) & mask == *value)
        };
        words
            .windows(self.0.len())
            .enumerate()
            .filter(move |(_, window)| matches(window))
            .map(move |(index, _)| start + 2 * index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wildcards_match_and_odd_offsets_do_not() {
        let file = [0x41, 0xF9, 0x12, 0x34, 0x00, 0x41, 0xF9, 0x12, 0x34, 0x00, 0x41, 0xF9, 0x1F, 0xF4];
        assert_eq!(Signature::new("41f9 1??4").hits(&file, &(0..14)).collect::<Vec<_>>(), [0, 10]);
    }
}
