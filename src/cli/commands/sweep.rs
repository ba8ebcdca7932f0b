use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use wych::api::Format;
use wych::api::sweep::{Request, Rows};
use wych::report::RowFormat;

use crate::cli::input::CopyArg;
use crate::cli::options::{LawsArg, MappingArgs, StanceArgs, ThrowArgs};
use crate::cli::output::{STANDARD_OUTPUT, shown_output, unwritable};
use crate::cli::terminal::{aside, progress, show, show_warnings};
use crate::cli::{Context, Outcome, Status, render};

/// Each has caches of its own, so this bounds the memory.
const MOST_THREADS: usize = 4;

const EXAMPLES: &str = "\
VALUES is a list of numbers, names, ranges (1..20, or 0..100:5 with a step), `all` for everything that the field \
or slot takes, `legal` for all that the game allows its wearer, or `weapons` for a hand. For a side that is a monster, \
it is a list of towers, or `all`. The last --vary changes fastest.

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
    /// A field of `attacker` or `defender` to vary; the side alone varies the champion, or the monster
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
    throw: ThrowArgs,
    /// Write the rows to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw one --vary as curves, or two as a heat map of the difference between two laws; rows then need -o or --json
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
        request.shoot = self.throw.shoot;
        request.cast = self.throw.cast;
        request.practice = self.throw.practice;
        request.plot = self.plot.is_some();
        let answer = show_warnings(copy.sweep(&request)?);

        let is_json = context.terminal.is_json;
        let (rows, format) = if is_json { (RowFormat::Json, Format::Json) } else { (RowFormat::Csv, Format::Csv) };
        let default_output = (self.plot.is_none() || is_json).then_some(Path::new(STANDARD_OUTPUT));
        let mut staging = context.staging();
        if let Some(path) = &self.plot {
            staging.add(path, &answer.files[0])?;
        }
        let mut is_read = true;
        if let Some(path) = self.output.as_deref().or(default_output) {
            match write_rows(&answer.result, rows, &mut staging.open(path, format)?) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => is_read = false,
                written => written.map_err(unwritable(path))?,
            }
        }
        if let Some(warning) = answer.result.check()? {
            show(&warning);
        }
        staging.commit_durably()?;
        for path in self.plot.iter().chain(&self.output) {
            aside(format!("note: wrote {}", shown_output(path)));
        }
        if is_read {
            aside(render::document(&answer.text, false));
        }
        Ok(Status::Yes)
    }
}

/// Writes the rows in order, a piece at a time, until they end or fail their check.
fn write_rows(rows: &Rows, format: RowFormat, output: &mut impl Write) -> io::Result<()> {
    let progress = progress(rows.points());
    let threads = rayon::current_num_threads().min(MOST_THREADS);
    let share = rows.points_at_a_time().div_ceil(threads as u64);
    let mut writers: Vec<_> = (0..threads).map(|_| rows.writer(format)).collect();
    for start in (0..rows.points()).step_by(share as usize * threads) {
        let pieces = writers.par_iter_mut().enumerate().map(|(thread, writer)| {
            let first = start + thread as u64 * share;
            writer.write(first..first + share)
        });
        for piece in pieces.collect::<Vec<&str>>() {
            progress.suspend(|| output.write_all(piece.as_bytes()))?;
        }
        progress.inc(share * threads as u64);
        if rows.check().is_err() {
            break;
        }
    }
    output.flush()
}
