use std::path::PathBuf;

use wych::api::elf::Request;
use wych::host::shown_output;

use crate::cli::input::CopyArg;
use crate::cli::{Context, Outcome};

/// Write the game as an m68k ELF with symbols, for Ghidra and objdump
///
/// The ELF loads at the game's run-time address.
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
        let mut request = Request::default();
        request.output = Some(shown_output(&self.output));
        let mut answer = copy.elf(&request)?;
        context.outputs().write(&self.output, &answer)?;
        answer
            .text
            .add(format!("Wrote {}; `m68k-linux-gnu-objdump -d` and Ghidra read it.", shown_output(&self.output)));
        Ok(context.print(answer))
    }
}
