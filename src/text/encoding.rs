//! From a saved file's bytes to clean text.

use super::Mistake;

/// The largest text file that is read.
pub const MAX_TEXT_BYTES: usize = 4 << 20;

/// Decodes UTF-8, UTF-16 or a spreadsheet's one-byte code page, drops any BOM, and ends lines with `\n`.
///
/// ```
/// assert_eq!(wych::text::decode(b"\xff\xfea\0\r\0\n\0")?, "a\n");
/// # Ok::<(), wych::text::Mistake>(())
/// ```
pub fn decode(bytes: &[u8]) -> Result<String, Mistake> {
    if bytes.len() > MAX_TEXT_BYTES {
        let cause = format!("the text is over the limit of {} MiB", MAX_TEXT_BYTES >> 20);
        return Err(Mistake::new(cause, "check that this is the file you meant"));
    }
    let text = match bytes {
        [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..] => {
            let cause = "this is a workbook or an archive, not text";
            return Err(Mistake::new(cause, "save the sheet as CSV, or unpack the archive"));
        }
        [0xFF, 0xFE, ..] | [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().copied().map(char::from).collect(),
        },
    };
    if text.contains('\0') {
        return Err(not_text("it holds zero bytes"));
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Mistake> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok().filter(|_| odd_byte.is_empty()).ok_or_else(|| not_text("its UTF-16 is broken"))
}

fn not_text(reason: &str) -> Mistake {
    Mistake::new(format!("the file is not text: {reason}"), "save it as UTF-8")
}
