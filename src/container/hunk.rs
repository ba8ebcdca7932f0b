//! AmigaDOS HUNK load files.

use std::ops::Range;

use nom::Parser;
use nom::bytes::complete::take;
use nom::combinator::{cond, verify};
use nom::multi::many0_count;
use nom::number::complete::{be_u16, be_u32};

use super::cursor::Cursor;
use super::program_error::ProgramError;

pub const MAGIC: [u8; 4] = 0x3F3_u32.to_be_bytes();

const NAME: u32 = 0x3E8;
const CODE: u32 = 0x3E9;
const DATA: u32 = 0x3EA;
const BSS: u32 = 0x3EB;
const RELOC32: u32 = 0x3EC;
const SYMBOL: u32 = 0x3F0;
const DEBUG: u32 = 0x3F1;
const END: u32 = 0x3F2;
/// Meant for object files, but the loader reads it as `RELOC32_SHORT`.
const DREL32: u32 = 0x3F7;
const RELOC32_SHORT: u32 = 0x3FC;
const RELRELOC32: u32 = 0x3FD;
/// Marks the start of overlays, which the program itself loads later.
const OVERLAY: u32 = 0x3F5;
/// Marks a block that a loader may skip. Its size follows.
const ADVISORY: u32 = 1 << 29;

/// Masks out the top bits of a hunk's size or type, which request a kind of memory.
const WITHOUT_FLAGS: u32 = 0x3FFF_FFFF;

type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

/// The file ranges of the code and data hunks. Bytes after the last hunk are ignored, as the loader ignores them.
pub fn sections(file: &[u8]) -> Result<Vec<Range<usize>>, ProgramError> {
    let mut cursor = Cursor::new(file);
    let mut hunks_left = header(&mut cursor)?;
    let mut sections = Vec::new();
    loop {
        let offset = cursor.offset();
        // The loader needs no HUNK_END after the last hunk.
        let is_finished = hunks_left == 0 && file.len() - offset < 4;
        let kind = if is_finished { END } else { cursor.read("the hunks, before the last HUNK_END", be_u32)? };
        match kind & WITHOUT_FLAGS {
            CODE | DATA => {
                sections.push(read_sized_block(&mut cursor, "hunk")?);
                hunks_left = hunks_left.saturating_sub(1);
            }
            BSS => {
                cursor.read("a BSS hunk", be_u32)?;
                hunks_left = hunks_left.saturating_sub(1);
            }
            NAME | DEBUG => _ = read_sized_block(&mut cursor, "name or debug block")?,
            RELOC32 | SYMBOL => cursor.read("a relocation or symbol table", skip_longword_lists)?,
            RELOC32_SHORT | DREL32 | RELRELOC32 => cursor.read("a relocation table", skip_word_lists)?,
            END if hunks_left > 0 => {}
            END | OVERLAY if sections.is_empty() => return Err(malformed(offset, "the hunks end without any code")),
            END | OVERLAY => return Ok(sections),
            advisory if advisory & ADVISORY != 0 => _ = read_sized_block(&mut cursor, "advisory block")?,
            other => return Err(malformed(offset, format!("unknown hunk type {other:#x}"))),
        }
    }
}

/// Reads `HUNK_HEADER` and returns the number of hunks.
fn header(cursor: &mut Cursor<'_>) -> Result<u64, ProgramError> {
    const INSIDE: &str = "the HUNK header";
    cursor.read(INSIDE, (be_u32, |input| skip_lists(input, 0)))?;
    let offset = cursor.offset();
    let (_table_size, first, last) = cursor.read(INSIDE, (be_u32, be_u32, be_u32))?;
    let count = last.checked_sub(first).ok_or_else(|| malformed(offset, "the hunk numbers run backwards"))?;
    for _ in 0..=count {
        // With both flag bits set, a long of memory attributes follows the size.
        cursor.read(INSIDE, be_u32.flat_map(|size| cond(size >> 30 == 3, be_u32)))?;
    }
    Ok(u64::from(count) + 1)
}

fn read_sized_block(cursor: &mut Cursor<'_>, what: &'static str) -> Result<Range<usize>, ProgramError> {
    let longs = cursor.read("a hunk's size", be_u32)? & WITHOUT_FLAGS;
    cursor.span(what, u64::from(longs) * 4)
}

/// Skips a series of lists, each a count followed by `count + extra` longwords. A zero count ends the series.
fn skip_lists(input: &[u8], extra: usize) -> Parsed<'_, ()> {
    let longs = |count: u32| take(((count & 0x00FF_FFFF) as usize + extra) * 4);
    let list = verify(be_u32, |count| *count != 0).flat_map(longs);
    (many0_count(list), verify(be_u32, |count| *count == 0)).map(drop).parse(input)
}

fn skip_longword_lists(input: &[u8]) -> Parsed<'_, ()> {
    skip_lists(input, 1)
}

fn skip_word_lists(input: &[u8]) -> Parsed<'_, ()> {
    let list = verify(be_u16, |count| *count != 0).flat_map(|count| take((usize::from(count) + 1) * 2));
    let (rest, _) = (many0_count(list), verify(be_u16, |count| *count == 0)).parse(input)?;
    let padding = (input.len() - rest.len()) % 4;
    take(padding).map(drop).parse(rest)
}

fn malformed(offset: usize, fault: impl Into<String>) -> ProgramError {
    ProgramError::Malformed { offset, fault: fault.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(longs: &[u32]) -> Vec<u8> {
        longs.iter().flat_map(|long| long.to_be_bytes()).collect()
    }

    #[test]
    fn flags_relocations_symbols_and_bss_are_stepped_over() {
        let header = [0x3F3, 0, 3, 0, 2, 0x4000_0002, 0xC000_0001, 0x1_0002, 1];
        let code = [0x4000_03E9, 2, 7, 7, RELOC32, 1, 0, 4, 0, SYMBOL, 1, 0x6D61_696E, 0, 0, END];
        let rest = [BSS, 1, END, DATA, 1, 9, RELOC32_SHORT, 0x0002_0000, 0x0000_0004, 0, END];
        let bytes = file(&[&header[..], &code, &rest].concat());
        assert_eq!(sections(&bytes), Ok(vec![44..52, 116..120]));
    }

    #[test]
    fn a_hunk_that_claims_too_much_says_how_much() {
        let bytes = file(&[0x3F3, 0, 1, 0, 0, 1, CODE, 1000, 0, END]);
        let expected = ProgramError::Overlong { what: "hunk", offset: 32, claimed: 4000, end: 40 };
        assert_eq!(sections(&bytes), Err(expected));
    }
}
