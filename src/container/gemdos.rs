//! Atari ST GEMDOS programs.

use std::ops::Range;

use nom::bytes::complete::take;
use nom::number::complete::{be_u16, be_u32};

use super::cursor::Cursor;
use super::program_error::ProgramError;

pub const MAGIC: [u8; 2] = [0x60, 0x1A];

/// The file range of the text and data segments, which are loaded as one image.
pub fn image(file: &[u8]) -> Result<Range<usize>, ProgramError> {
    let mut cursor = Cursor::new(file);
    let header = (be_u16, be_u32, be_u32, be_u32, be_u32, take(10_usize));
    let (_magic, text, data, _bss, symbols, _flags) = cursor.read("the GEMDOS header", header)?;
    let image = cursor.span("program image", u64::from(text) + u64::from(data))?;
    cursor.span("symbol table", symbols.into())?;
    Ok(image)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_and_data_follow_the_header() {
        let mut file = vec![0x60, 0x1A, 0, 0, 0, 6, 0, 0, 0, 2];
        file.resize(36, 0);
        assert_eq!(image(&file), Ok(28..36));
        assert!(matches!(image(&file[..35]), Err(ProgramError::Overlong { claimed: 8, end: 35, .. })));
        assert!(matches!(image(&file[..27]), Err(ProgramError::Truncated { end: 27, .. })));
    }
}
