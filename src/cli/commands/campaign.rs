use std::path::{Path, PathBuf};

use wych::api::Job;
use wych::api::campaign::{DEFAULT_RUNS, Request};
use wych::api::runs::MAX_RUNS;
use wych::diagnostic::{Code, Diagnostic};
use wych::host::{self, Progress, STANDARD_OUTPUT};

use crate::cli::input::CopyArg;
use crate::cli::options::{LawsArg, MappingArgs, number, seed};
use crate::cli::terminal::{Bar, complete, show_warnings};
use crate::cli::{Context, Outcome, Status};

const LAWS_HELP: &str = "The laws to compare, from classic, wiki, hybrid, own and those that you define [default: all, including own for a mod; wiki only in JSON and CSV]";
const EXAMPLES: &str = "\
Examples:
  wych campaign demo --plot campaign.svg
  wych campaign demo --laws classic,hybrid --armour-scale fit --outfits
  wych campaign demo --vary party=20 --vary spell=none,antimage --vary level=-1..1 --csv
  wych campaign demo --define \"percent = raw * 100 / (100 + k * armour)\" --fit k=1..30
  wych campaign demo-save --game demo";

/// Play the whole game under each law, along its route
///
/// A party meets each stage's monsters with the levels and equipment that it has by then. Other parties play too, to show
/// how much the choice of champions matters.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("laws", |laws| laws.help(LAWS_HELP)), mut_arg("dice", |dice| dice.hide(true)))]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The starting party: up to four champions; the first two stand in front [default: a save's party, or the quick
    /// start]
    #[arg(long, value_name = "FIGHTER", num_args = 1..)]
    party: Vec<String>,
    /// The party's level in each tower, or one for all [default: from its experience]
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = number::<u8>(1, 255))]
    levels: Vec<u8>,
    #[command(flatten)]
    laws: LawsArg,
    #[command(flatten)]
    mapping: MappingArgs,
    /// Also play this copy for comparison, such as a mod's stock game; a save is played with that game too
    #[arg(long, value_name = "COPY")]
    against: Option<PathBuf>,
    /// Play a grid. The axes: party=all, or a number to sample; spell=none,armour,antimage,warpower; level=-2..2, added to
    /// each member's; armour_scale=0.5,1; and any parameter, as k=1..10
    #[arg(long, value_name = "AXIS=VALUES")]
    vary: Vec<String>,
    /// Find the value of a formula's parameter that comes closest to classic, and play with it
    #[arg(long, value_name = "NAME=FROM..TO")]
    fit: Vec<String>,
    /// The number of fights against each monster or team, under each law
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RUNS, value_parser = number::<u64>(1, MAX_RUNS))]
    runs: u64,
    /// The seed for the random generators' states and the sample of parties [default: 1]
    #[arg(long, value_name = "N", value_parser = seed())]
    seed: Option<u64>,
    /// List the win rate against each monster or team; --json always does
    #[arg(long)]
    groups: bool,
    /// List each stage's results; --json always does
    #[arg(long)]
    stages: bool,
    /// List the party's outfits in each tower, or with --stages in each stage; --json always does
    #[arg(long)]
    outfits: bool,
    /// List the assumptions; --json always does
    #[arg(long)]
    assumptions: bool,
    /// Print CSV in place of text, with a row for each point of the grid, stage and law
    #[arg(long)]
    csv: bool,
    /// Also plot the results as SVG
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// The plot's title
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        context.require_one_format(self.csv)?;
        let copy = context.open(&self.copy.copy)?;
        let against = self.against.as_deref().map(|other| context.open(other)).transpose()?;
        let mut request = Request::default();
        request.party = self.party;
        request.levels = self.levels;
        request.laws = self.laws.laws;
        request.mapping = self.mapping.read(context)?;
        request.runs = Some(self.runs);
        request.seed = self.seed;
        request.groups = self.groups;
        request.vary = self.vary;
        request.fit = self.fit;
        request.stages = self.stages;
        request.outfits = self.outfits;
        request.assumptions = self.assumptions;
        request.csv = self.csv;
        request.plot = self.plot.is_some();
        request.title = self.title;
        let campaign = copy.campaign(against.as_ref(), &request)?;
        if !self.csv {
            let answer = complete(campaign)?;
            context.write_file(self.plot.as_deref(), &answer)?;
            return Ok(context.print(answer));
        }

        if self.plot.as_deref() == Some(Path::new(STANDARD_OUTPUT)) {
            let cause = "the plot and the CSV cannot both go to standard output";
            return Err(Diagnostic::error(Code::Conflict, cause, "give the plot a file").about("--plot").into());
        }
        let (bar, terminal) = (Bar::new(campaign.size()), &mut context.terminal);
        let answer = host::complete_while(campaign, &bar, |campaign| {
            bar.while_hidden(|| terminal.write(&campaign.take_csv()));
            // A reader such as `head` may have had enough.
            terminal.is_open() || self.plot.is_some()
        });
        drop(bar);
        if terminal.is_open() || self.plot.is_some() {
            context.write_file(self.plot.as_deref(), &show_warnings(answer?))?;
        }
        Ok(Status::Yes)
    }
}
