//! The checksum that a report or a plot embeds. While it matches, nobody has edited the file.

use crate::release::sha256;

const OPENING: &str = "<!-- SHA-256 of this file without this line: ";
const CLOSING: &str = " -->\n";

/// Adds the checksum to HTML or SVG, as a comment before the last tag.
pub fn add(markup: &str) -> String {
    let (body, last_tag) = markup.split_at(markup.rfind("</").unwrap_or(markup.len()));
    format!("{body}{OPENING}{}{CLOSING}{last_tag}", sha256(markup.as_bytes()))
}

/// Whether a file has a checksum and still matches it. The last checksum is the file's; others belong to embedded
/// plots.
pub fn matches(file: &[u8]) -> bool {
    let parts = str::from_utf8(file).ok().and_then(|text| {
        let (body, rest) = text.rsplit_once(OPENING)?;
        Some((body, rest.split_once(CLOSING)?))
    });
    parts.is_some_and(|(body, (checksum, last_tag))| checksum == sha256([body, last_tag].concat().as_bytes()))
}
