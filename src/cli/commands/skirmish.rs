use std::path::PathBuf;

use wych::api::runs::MAX_RUNS;
use wych::api::skirmish;
use wych::host::shown_output;
use wych::skirmish::MAX_ROUNDS;

use crate::cli::input::CopyArg;
use crate::cli::options::{MappingArgs, SCALE_WITHOUT_FIT, law_names, number, seed};
use crate::cli::terminal::{complete, show_warnings};
use crate::cli::{Context, Outcome};

const EXAMPLES: &str = "\
The exit status is 1 if a round is refused, or if --preview shows a refusal.

Examples:
  wych skirmish demo fixtures/skirmish/ambush.toml --seed 7
  wych skirmish demo fixtures/skirmish/ambush.toml --runs 10000 --law classic,door";

/// Play a tabletop fight on a range track, with the game's blows
///
/// The track is a study model from tabletop rules, not how Bloodwych moves. For the game's own combat, use `fight`.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("armour_scale", |scale| scale.help(SCALE_WITHOUT_FIT)))]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// A TOML file with the party, the monsters and any scripted rounds
    scenario: PathBuf,
    /// The seed for all rolls [default: 1]
    #[arg(long, value_name = "N", value_parser = seed())]
    seed: Option<u64>,
    #[arg(long, alias = "laws", value_name = "LAW,…", value_delimiter = ',')]
    #[arg(help = format!("One of {}; with --runs, several or `all` [default: yours, or classic]", law_names()))]
    law: Vec<String>,
    #[command(flatten)]
    mapping: MappingArgs,
    /// Play this many fights, and report the win rate
    #[arg(long, value_name = "N", value_parser = number::<u64>(1, MAX_RUNS))]
    runs: Option<u64>,
    /// Play only fight N of the series that --runs plays, counting from 0 [default: 0]
    #[arg(long, value_name = "N", value_parser = number::<u64>(0, MAX_RUNS - 1))]
    run: Option<u64>,
    /// Preview the outcome of the next round's declarations, without playing it
    #[arg(long)]
    preview: bool,
    /// Stop once this round is played
    #[arg(long, value_name = "ROUND", value_parser = number::<u16>(0, MAX_ROUNDS.into()))]
    stop_after: Option<u16>,
    /// Save the fight's state when it stops, for --resume
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Continue a saved fight, with its seed, law, dice and armour scale
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let scenario = context.files.read(&self.scenario)?;
        let mapping = self.mapping.read(context)?;
        let mut request = skirmish::Request::default();
        request.scenario = scenario;
        request.law = self.law;
        request.mapping = mapping;
        request.seed = self.seed;
        request.run = self.run;
        request.preview = self.preview;
        request.stop_after = self.stop_after;
        request.save = self.save.is_some();
        request.resume = context.read_if_given(self.resume.as_deref())?;
        if let Some(count) = self.runs {
            return Ok(context.print(complete(copy.runs(&request.into_runs(count)?)?)?));
        }

        let mut answer = show_warnings(copy.skirmish(&request)?);
        if let Some(path) = &self.save {
            let resumed = self.resume.as_deref().zip(request.resume.as_ref().map(|file| &file.bytes[..]));
            context.outputs().write_fight(path, &answer, resumed)?;
            let advice = if answer.result.outcome.ending.is_none() { "; --resume continues it" } else { "" };
            answer.text.add(format!("Wrote {}{advice}.", shown_output(path)));
        }
        if !context.terminal.is_json {
            answer.result.events.tell(|part| {
                context.results().write_document(&part);
                context.results().write("\n");
            });
        }
        Ok(context.results().print_long(answer))
    }
}
