//! The game as an m68k ELF at its run-time address, with symbols.

use serde::{Deserialize, Serialize};

use super::{Answer, Format, GameCopy, OutputFile, Result};
use crate::cpu::elf;
use crate::diagnostic::About;
use crate::release::sha256;
use crate::report::Document;
use crate::text::printable;

/// What to call the file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The output file's name; `game.elf` by default.
    pub output: Option<String>,
}

/// A description of the ELF, which is the answer's only file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Converted {
    /// The file's name.
    pub output: String,
    /// The file's size in bytes.
    pub size: usize,
    /// The file's SHA-256, in hexadecimal.
    pub sha256: String,
}

impl GameCopy {
    /// Makes an ELF of the game, for Ghidra and objdump.
    pub fn elf(&self, request: &Request) -> Result<Answer<Converted>> {
        let bytes = elf(&self.game).about(self.name())?;
        let output = printable(request.output.as_deref().unwrap_or("game.elf"));
        let result = Converted { output: output.clone(), size: bytes.len(), sha256: sha256(&bytes) };
        Ok(Answer::new(result, Document::default()).with_files([OutputFile::new(output, Format::Elf, bytes)]))
    }
}
