//! An executable's structure, whichever machine it is for.

use std::ops::Range;

use super::{foreign, gemdos, hunk};

/// The machine that an executable is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Platform {
    /// An AmigaDOS HUNK file.
    Amiga,
    /// An Atari ST GEMDOS program.
    AtariSt,
}

/// Where an executable keeps its code and data.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// The machine it is for.
    pub platform: Platform,
    /// The file offsets of each code or data section; never empty.
    pub sections: Vec<Range<usize>>,
}

/// Why bytes are not a readable executable.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ProgramError {
    #[error("the file is empty; copy it from your disk or archive again")]
    Empty,
    #[error(
        "the file is cut short: it ends at offset {end:#x} ({end} bytes), inside {inside}; \
         copy it from your disk or archive again"
    )]
    Truncated { end: usize, inside: &'static str },
    #[error(
        "the {what} at offset {offset:#x} claims {claimed} bytes, but the file ends at offset {end:#x} \
         ({end} bytes); it is cut short or damaged, so copy it from your disk or archive again"
    )]
    Overlong { what: &'static str, offset: usize, claimed: u64, end: usize },
    #[error("{fault} at offset {offset:#x}; the file is damaged, so copy it from your disk or archive again")]
    Malformed { offset: usize, fault: String },
    #[error("this is {what}; {advice}")]
    Foreign { what: String, advice: &'static str },
    #[error(
        "this is not an Amiga or Atari ST executable, a save, a disk or an archive; give the game's \
         executable (C/BLOODWYCH on its disk), or the ADF, ADZ, DMS, LHA or zip that holds it"
    )]
    Unrecognised,
}

impl Program {
    /// Reads a HUNK or GEMDOS file, and names anything else that it can.
    ///
    /// ```
    /// use wych::container::{Platform, Program};
    /// assert_eq!(Program::parse(wych::release::DEMO)?.platform, Platform::Amiga);
    /// # Ok::<(), wych::container::ProgramError>(())
    /// ```
    pub fn parse(file: &[u8]) -> Result<Self, ProgramError> {
        let starts_like = |magic: &[u8]| file.starts_with(magic) || magic.starts_with(file);
        if file.is_empty() {
            Err(ProgramError::Empty)
        } else if starts_like(&hunk::MAGIC) {
            Ok(Self { platform: Platform::Amiga, sections: hunk::sections(file)? })
        } else if starts_like(&gemdos::MAGIC) {
            Ok(Self { platform: Platform::AtariSt, sections: vec![gemdos::image(file)?] })
        } else {
            Err(foreign::name(file))
        }
    }

    /// The largest section, which is where a game lives.
    pub fn main_section(&self) -> Range<usize> {
        self.sections.iter().max_by_key(|section| section.len()).cloned().unwrap_or_default()
    }

    /// Whether the contents look compressed, as a packer leaves them.
    pub(crate) fn looks_packed(&self, file: &[u8]) -> bool {
        foreign::looks_packed(&file[self.main_section()])
    }
}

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

    /// Steps over `claimed` bytes and returns their place.
    pub fn span(&mut self, what: &'static str, claimed: u64) -> Result<Range<usize>, ProgramError> {
        let (offset, end) = (self.offset(), self.file.len());
        let length = usize::try_from(claimed).unwrap_or(usize::MAX);
        self.read(what, nom::bytes::complete::take(length)).map_err(|_| ProgramError::Overlong {
            what,
            offset,
            claimed,
            end,
        })?;
        Ok(offset..self.offset())
    }
}
