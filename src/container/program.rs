//! An executable's structure, whichever machine it is for.

use std::ops::Range;

use super::program_error::ProgramError;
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
    /// The machine that the executable runs on.
    pub platform: Platform,
    /// The file offsets of each code or data section; never empty.
    pub sections: Vec<Range<usize>>,
}

impl Program {
    /// Parses a HUNK or GEMDOS file. For any other file, the error names the format if wych recognises it.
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
        // A small loader may read the packed program from an overlay, after its own hunks.
        let main = &file[self.main_section()];
        let tail = &file[self.sections.last().map_or(0, |last| last.end)..];
        foreign::looks_packed(if tail.len() > main.len() { tail } else { main })
    }

    /// Whether the program is a WHDLoad slave: the loader for a game that is installed beside it.
    pub(crate) fn is_whdload_slave(&self, file: &[u8]) -> bool {
        // A slave starts with two instructions that return at once, followed by its magic string.
        file[self.main_section()].get(4..).is_some_and(|rest| rest.starts_with(b"WHDLOADS"))
    }
}
