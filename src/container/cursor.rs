//! The current position in an executable that is being parsed.

use std::ops::Range;

use super::program_error::ProgramError;

/// Runs nom parsers along a file, and turns their failures into errors with an offset.
pub(super) struct Cursor<'a> {
    file: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8]) -> Self {
        Self { file, rest: file }
    }

    pub fn offset(&self) -> usize {
        self.file.len() - self.rest.len()
    }

    pub fn read<T>(
        &mut self,
        inside: &'static str,
        mut parser: impl nom::Parser<&'a [u8], Output = T, Error = ()>,
    ) -> Result<T, ProgramError> {
        let end = self.file.len();
        let (rest, value) = parser.parse(self.rest).map_err(|_| ProgramError::Truncated { end, inside })?;
        self.rest = rest;
        Ok(value)
    }

    /// Skips `claimed` bytes and returns their range in the file.
    pub fn span(&mut self, what: &'static str, claimed: u64) -> Result<Range<usize>, ProgramError> {
        let offset = self.offset();
        let overlong = ProgramError::Overlong { what, offset, claimed, end: self.file.len() };
        let length = usize::try_from(claimed).unwrap_or(usize::MAX);
        self.read(what, nom::bytes::complete::take(length)).map_err(|_| overlong)?;
        Ok(offset..self.offset())
    }
}
