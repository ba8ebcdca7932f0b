use std::path::{Path, PathBuf};

use wych::api::sweep::Request;
use wych::host::{STANDARD_OUTPUT, plain_text};
use wych::report::RowFormat;

use crate::cli::input::CopyArg;
use crate::cli::options::{LawsArg, MappingArgs, RangedArgs, StanceArgs};
use crate::cli::output::note_written;
use crate::cli::terminal::{Bar, print_to_stderr, show_warnings};
use crate::cli::{Context, Outcome, Status};

const EXAMPLES: &str = "\
VALUES is a list of numbers, names, ranges (1..20, or 0..100:5 with a step), `all` for everything that the field \
or slot takes, `legal` for all that the game allows its wearer, or `weapons` for a hand. To vary which monster fights, \
give a list of towers, or `all`. The last --vary changes fastest.

Examples:
  wych sweep demo monster orla --vary attacker.level=1..20 --vary defender.body=all
  wych sweep demo monster:level=8 0 --vary defender=all --plot champions.svg
  wych sweep demo monster pellam --vary attacker=serp --vary defender.shield=legal";

/// Compare the laws over a grid of fighters, as CSV, JSON or a plot
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The FIGHTER who strikes
    attacker: String,
    /// The FIGHTER who is struck
    defender: String,
    /// A field of `attacker` or `defender` to vary; with no field, vary which champion or monster is on that side
    #[arg(long, value_name = "SIDE.FIELD=VALUES", required = true)]
    vary: Vec<String>,
    /// Leave out the outfits that the game does not allow, such as a large shield on a Wizard
    #[arg(long)]
    legal: bool,
    #[command(flatten)]
    laws: LawsArg,
    #[command(flatten)]
    mapping: MappingArgs,
    #[command(flatten)]
    stance: StanceArgs,
    #[command(flatten)]
    ranged: RangedArgs,
    /// Write the rows to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Plot one --vary as curves, or two as a heat map of the difference between two laws; rows are then written only
    /// with -o or --json
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.attacker = self.attacker;
        request.defender = self.defender;
        request.vary = self.vary;
        request.legal = self.legal;
        request.laws = self.laws.laws;
        request.mapping = self.mapping.read(context)?;
        request.stance = self.stance.into();
        request.throw = self.ranged.into();
        request.plot = self.plot.is_some();
        let answer = show_warnings(copy.sweep(&request)?);

        let is_json = context.terminal.is_json;
        let format = if is_json { RowFormat::Json } else { RowFormat::Csv };
        let default_output = (self.plot.is_none() || is_json).then_some(Path::new(STANDARD_OUTPUT));
        let output = self.output.as_deref().or(default_output).map(|path| (path, format));
        let bar = Bar::new(answer.result.points());
        let wrote_all_rows = context.outputs().write_sweep(&answer, self.plot.as_deref(), output, &bar)?;
        drop(bar);
        for path in self.plot.iter().chain(&self.output) {
            note_written(path);
        }
        if wrote_all_rows {
            print_to_stderr(plain_text(&answer.text, false));
        }
        Ok(Status::Yes)
    }
}
