//! From a saved file's bytes to clean text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Mistake;
use crate::diagnostic::Code;

/// The largest text file that is read.
pub const MAX_TEXT_BYTES: usize = 4 << 20;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// DOS editors end a file with it.
const END_OF_FILE: char = '\x1a';
const NO_BREAK_SPACE: char = '\u{a0}';

/// Decodes UTF-8, UTF-16 or a spreadsheet's one-byte code page, drops any BOM, and ends lines with `\n`.
///
/// ```
/// assert_eq!(wych::text::decode(b"\xff\xfea\0\r\0\n\0")?, "a\n");
/// # Ok::<(), wych::text::Mistake>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<String, Mistake> {
    if bytes.len() > MAX_TEXT_BYTES {
        let cause = format!("the text is over the limit of {} MiB", MAX_TEXT_BYTES >> 20);
        return Err(Mistake::of(Code::PastLimit, cause, "check that this is the file you meant"));
    }
    let strictly = |encoding: &'static Encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes);
    let broken_utf16 = || not_text("its UTF-16 is broken");
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            let cause = "this is a workbook or an archive, not text";
            return Err(Mistake::of(Code::WrongKind, cause, "save the sheet as CSV, or unpack the archive"));
        }
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => strictly(UTF_16LE).ok_or_else(broken_utf16)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => strictly(UTF_16BE).ok_or_else(broken_utf16)?,
        _ => strictly(UTF_8).unwrap_or_else(|| encoding_rs::mem::decode_latin1(bytes)),
    };
    if text.contains('\0') {
        return Err(not_text("it holds zero bytes"));
    }
    let text = text.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(END_OF_FILE);
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace(NO_BREAK_SPACE, " "))
}

fn not_text(reason: &str) -> Mistake {
    Mistake::of(Code::WrongKind, format!("the file is not text: {reason}"), "save it as UTF-8")
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn each_encoding_reads_with_and_without_its_mark() {
        let files: [&[u8]; 7] = [
            b"ab\xc3\xa9",
            b"\xef\xbb\xbfab\xc3\xa9",
            b"ab\xe9",
            b"a\0b\0\xe9\0",
            b"\xff\xfea\0b\0\xe9\0",
            b"\0a\0b\0\xe9",
            b"\xfe\xff\0a\0b\0\xe9",
        ];
        for file in files {
            assert_eq!(decode(file).as_deref(), Ok("abé"), "{file:x?}");
        }
    }

    #[test]
    fn half_a_character_of_utf16_is_refused() {
        let odd_byte = b"\xff\xfea\0b";
        let lone_surrogate = b"\xff\xfe\0\xd8a\0";
        assert!(decode(odd_byte).is_err());
        assert!(decode(lone_surrogate).is_err());
    }
}
