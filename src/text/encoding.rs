//! Decodes the bytes of a saved text file.

use encoding_rs::UTF_8;

use super::Mistake;
use crate::diagnostic::Code;

/// The largest text file that is read.
pub const MAX_TEXT_BYTES: usize = 4 << 20;

/// DOS editors end a file with this character.
const END_OF_FILE: char = '\x1a';
const NO_BREAK_SPACE: char = '\u{a0}';
const SAVE_AS_UTF_8: &str = "save it as UTF-8";

/// Decodes UTF-8, or UTF-16 with a byte order mark, and ends each line with `\n`.
///
/// A Windows code page byte becomes U+FFFD, which is harmless in a note. [`require_decoded`] rejects it in a value.
pub fn decode(bytes: &[u8]) -> Result<String, Mistake> {
    if bytes.len() > MAX_TEXT_BYTES {
        let cause = format!("the text is over the limit of {} MiB", MAX_TEXT_BYTES >> 20);
        return Err(Mistake::of(Code::PastLimit, cause, "check that this is the file you meant"));
    }
    if let [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] = bytes {
        let cause = "this is a workbook or an archive, not text";
        return Err(Mistake::of(Code::WrongKind, cause, "save the sheet as CSV, or unpack the archive"));
    }
    let (text, ..) = UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(Mistake::of(Code::WrongKind, "the file is not text: it contains NUL bytes", SAVE_AS_UTF_8));
    }
    Ok(text.trim_end_matches(END_OF_FILE).replace("\r\n", "\n").replace('\r', "\n").replace(NO_BREAK_SPACE, " "))
}

/// Refuses a piece of a file in which [`decode`] met bytes that it could not read.
pub fn require_decoded(piece: &str) -> Result<(), Mistake> {
    if !piece.contains(char::REPLACEMENT_CHARACTER) {
        return Ok(());
    }
    Err(Mistake::of(Code::WrongKind, "a character here cannot be read, since the file is not UTF-8", SAVE_AS_UTF_8))
}

#[cfg(test)]
mod tests {
    use super::{decode, require_decoded};

    #[test]
    fn the_byte_order_mark_chooses_the_encoding() {
        let files: [&[u8]; 4] =
            [b"ab\xc3\xa9", b"\xef\xbb\xbfab\xc3\xa9", b"\xff\xfea\0b\0\xe9\0", b"\xfe\xff\0a\0b\0\xe9"];
        for file in files {
            assert_eq!(decode(file).as_deref(), Ok("abé"), "{file:x?}");
        }
    }

    #[test]
    fn what_cannot_be_decoded_is_marked() {
        let [code_page, half_a_character, lone_surrogate] = [&b"ab\xe9"[..], b"\xff\xfea\0b", b"\xff\xfe\0\xd8a\0"];
        for file in [code_page, half_a_character, lone_surrogate] {
            assert!(require_decoded(&decode(file).unwrap()).is_err(), "{file:x?}");
        }
    }
}
