//! The command line: arguments in, and answers out to the terminal.

mod commands;
mod context;
mod edits;
mod help;
mod input;
mod options;
mod output;
mod render;
mod signals;
mod status;
mod terminal;
mod wording;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use wych::host::Files;

use commands::Command;
use context::{Common, Context};
use status::{Outcome, Status};
use terminal::Terminal;

const AFTER_HELP: &str = "\
A COPY is an executable, a WHDLoad save, a disk or archive that holds one, `demo` or `demo-save`.
A FIGHTER is a champion's name or index, or `monster`, with optional fields: orla, 0:level=9,body=plate-mail, monster:level=5.
A FIGHTER can also be a monster from a tower: monster:tower=serp,slot=3.
An output FILE may be `-`, for standard output.
The exit status is 0 when done, 1 when the answer is no, and 2 for bad input.

Example:
  wych compare demo";

/// Extract, verify, mod and analyse the combat rules of the Amiga RPG Bloodwych
#[derive(Parser)]
#[command(name = "wych", bin_name = "wych", version, after_help = AFTER_HELP, max_term_width = 120)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

pub fn run() -> ExitCode {
    let matches = help::with_grouped_commands(Cli::command()).get_matches();
    let Cli { command, common } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Some(threads) = common.threads {
        // This fails only if a pool exists already.
        _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    }
    let matches = matches.subcommand().map(|(_, matches)| matches.clone()).unwrap_or_default();
    let mut files = Files::new(wording::COMMAND_LINE, |diagnostic| terminal::show(&diagnostic));
    files.overwrite = common.overwrite;
    let mut context = Context { terminal: Terminal::new(common.json), common, matches, files };
    let outcome = context.note_game().map_err(Into::into).and_then(|()| command.run(&mut context));
    let status = context.terminal.finish().and(outcome).unwrap_or_else(|error| {
        terminal::show_error(&error);
        Status::BadInput
    });
    if status != Status::BadInput {
        context.files.keep();
    }
    ExitCode::from(status as u8)
}
