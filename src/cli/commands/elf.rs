use std::path::PathBuf;

use serde_json::json;
use wych::release::sha256;

use crate::cli::copy::CopyArg;
use crate::cli::failure::{Blame, shown};
use crate::cli::format::Format;
use crate::cli::{Answer, Context, Outcome};

/// Write the game as an m68k ELF at its run-time address, with symbols, for Ghidra and objdump
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych elf demo -o demo.elf")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The ELF file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let elf = wych::cpu::elf(&copy.game).blame(&copy.name)?;
        context.write_file(&self.output, Format::Named("ELF"), &elf)?;
        let json = json!({"output": shown(&self.output), "size": elf.len(), "sha256": sha256(&elf)});
        context.terminal.result(json, || {
            vec![format!("Wrote {}; `m68k-linux-gnu-objdump -d` and Ghidra read it.", shown(&self.output))]
        });
        Ok(Answer::Yes)
    }
}
