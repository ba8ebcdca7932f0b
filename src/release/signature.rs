//! Searches for short runs of 68000 instructions, however they were assembled.

use std::ops::Range;

use super::meaning::{Meaning, Read, read};

/// A sequence of instructions to match. The locations that they refer to are wildcards.
pub struct Signature(Vec<Wanted>);

/// One instruction of a signature.
struct Wanted {
    meaning: Meaning,
    takes_any_number: bool,
}

impl Wanted {
    fn matches(&self, found: Meaning) -> bool {
        self.meaning == if self.takes_any_number { found.without_number() } else { found }
    }
}

/// The instructions that matched.
pub type Hit = Vec<Read>;

impl Signature {
    /// Parses a pattern: one hexadecimal encoding of each instruction, separated by commas. `?` stands for a digit of
    /// an address or displacement, and `#` for a digit of a number that mods may change.
    pub fn new(pattern: &str) -> Self {
        let word =
            |digits: &str| u16::from_str_radix(&digits.replace(['?', '#'], "0"), 16).expect("a pattern is hexadecimal");
        let meaning = |words: &str| {
            let bytes: Vec<u8> = words.split(' ').map(word).flat_map(u16::to_be_bytes).collect();
            Wanted { meaning: read(&bytes, 0).meaning, takes_any_number: words.contains('#') }
        };
        Self(pattern.split(", ").map(meaning).collect())
    }

    /// The signature's first match in `section`.
    pub fn find(&self, file: &[u8], section: Range<usize>) -> Option<Hit> {
        let code = &file[..section.end];
        section.step_by(2).find_map(|offset| self.hit_at(code, offset))
    }

    fn hit_at(&self, code: &[u8], mut offset: usize) -> Option<Hit> {
        let mut hit = Hit::new();
        for wanted in &self.0 {
            let mut found = read(code, offset);
            // Patching a shorter encoding into a build leaves a gap filled with `nop`s.
            while found.meaning.is_nop() && !hit.is_empty() {
                found = read(code, found.next);
            }
            if !wanted.matches(found.meaning) || found.next > code.len() {
                return None;
            }
            hit.push(found);
            offset = found.next;
        }
        Some(hit)
    }
}

/// The first two hits of each signature, in one pass over `section`. Instructions start on even addresses.
pub fn first_hits(signatures: &[Signature], file: &[u8], section: Range<usize>) -> Vec<Vec<Hit>> {
    let code = &file[..section.end];
    let end = |hit: &Hit| hit.last().map(|last| last.next);
    let mut all = vec![Vec::new(); signatures.len()];
    for offset in section.step_by(2) {
        let first = read(code, offset).meaning;
        for (signature, hits) in signatures.iter().zip(&mut all) {
            if signature.0[0].matches(first) && hits.len() < 2 {
                // The tail of a long instruction can decode as a short one, which would repeat the same match.
                let hit = signature.hit_at(code, offset).filter(|hit| hits.last().map(end) != Some(end(hit)));
                hits.extend(hit);
            }
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::meaning::Place;

    fn hit(pattern: &str, words: &str) -> Option<Hit> {
        let word = |digits| u16::from_str_radix(digits, 16).unwrap().to_be_bytes();
        let file: Vec<u8> = words.split(' ').flat_map(word).collect();
        Signature::new(pattern).find(&file, 0..file.len())
    }

    /// The encodings are those of the 68000's manual.
    #[test]
    fn each_spelling_matches_the_others() {
        let spellings: [&[&str]; 17] = [
            &["0c42 0007", "b47c 0007"],
            &["0240 000f", "c07c 000f"],
            &["0400 00fe", "0400 fffe", "903c 00fe"],
            &["5180", "0480 0000 0008", "90bc 0000 0008"],
            &["5240", "0640 0001", "d07c 0001"],
            &["426e 0000", "4256", "3cbc 0000"],
            &["7000", "4280", "203c 0000 0000"],
            &["70ff", "203c ffff ffff"],
            &["4a79 0000 1234", "4a78 1234", "0c78 0000 1234"],
            &["49f9 0001 2345", "49f8 1234", "49fa 0010", "287c 0001 2345", "387c 1234"],
            &["6110", "6100 0100", "4eb9 0001 2345", "4eb8 1234", "4eba 0100"],
            &["6010", "6000 0100", "4ef9 0001 2345"],
            &["6404", "6400 0006"],
            &["eb40", "eb48"],
            &["d0fc 0008", "d1fc 0000 0008", "41e8 0008", "5048", "5088"],
            &["90fc 0010", "41e8 fff0"],
            &["d040", "e340", "e348"],
        ];
        for (index, group) in spellings.iter().enumerate() {
            for (other_index, other) in spellings.iter().enumerate() {
                for words in *other {
                    let is_found = hit(group[0], words).is_some_and(|hit| hit[0].offset == 0);
                    assert_eq!(is_found, index == other_index, "{} and {words}", group[0]);
                }
            }
        }
    }

    #[test]
    fn another_register_size_value_or_condition_does_not_match() {
        for (pattern, words) in
            [("0c42 0007", "0c43 0007"), ("0c42 0007", "0c02 0007"), ("0c42 0007", "0c42 0008"), ("64??", "6504")]
        {
            assert!(hit(pattern, words).is_none(), "{words}");
        }
        assert!(hit("eb40", "ea40").is_none() && hit("49f9 ???? ????", "49f9 0001").is_none());
    }

    #[test]
    fn places_are_read_from_whichever_spelling_is_there() {
        let found = hit("49f9 ???? ????, 61??, d63b 20??", "4e75 49fa fffc 4e71 4eb8 8000 d63b 2004").unwrap();
        let places: Vec<_> = found.iter().map(|read| (read.offset, read.place.unwrap())).collect();
        assert_eq!(places, [(2, Place::Offset(0)), (8, Place::Address(0xFFFF_8000)), (12, Place::Offset(18))]);
    }
}
