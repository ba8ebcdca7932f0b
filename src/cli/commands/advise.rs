use std::path::PathBuf;

use wych::api::advise::Request;

use crate::cli::input::CopyArg;
use crate::cli::terminal::show_warnings;
use crate::cli::{Context, Outcome};

const EXAMPLES: &str = "\
For a save of your own, give your copy of the game with --game.

Examples:
  wych advise demo-save
  wych advise demo-save --tower zendik --edits advice.toml";

/// Advise a save's party: who should wear what and stand where, which spell helps, and which monsters to fear
///
/// The advice moves only what the party owns, and never lowers its win rate.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("copy", |copy| copy.value_name("SAVE").help("A save; --game gives its executable")))]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The tower whose monsters the party is to fight [default: the next one with any left]
    #[arg(long)]
    tower: Option<String>,
    /// Also write the swaps as a mod file, for `wych patch`
    #[arg(long, value_name = "FILE.toml")]
    edits: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.tower = self.tower;
        request.edits = self.edits.is_some();
        let answer = show_warnings(copy.advise(&request)?);
        context.write_file(self.edits.as_deref(), &answer)?;
        Ok(context.print(answer))
    }
}
