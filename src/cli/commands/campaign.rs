use std::path::PathBuf;

use wych::api::campaign::{DEFAULT_RUNS, Request};
use wych::api::runs::MAX_RUNS;

use crate::cli::input::CopyArg;
use crate::cli::options::{LawsArg, MappingArgs, number, seed};
use crate::cli::terminal::complete;
use crate::cli::{Context, Outcome};

const LAWS_HELP: &str = "The laws to compare, from classic, wiki, hybrid, own and those that you define [default: all, including own for a mod]";
const EXAMPLES: &str = "\
Examples:
  wych campaign demo --plot campaign.svg
  wych campaign demo --laws classic,hybrid --armour-scale fit --groups
  wych campaign demo-save --game demo";

/// Play the whole game under each law, tower by tower
///
/// Each tower's monsters fight a party that has progressed that far. The output lists the assumptions.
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
    /// The number of fights against each monster or team, under each law
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RUNS, value_parser = number::<u64>(1, MAX_RUNS))]
    runs: u64,
    /// The seed for the random generators' states [default: 1]
    #[arg(long, value_name = "N", value_parser = seed())]
    seed: Option<u64>,
    /// List the win rate against each monster or team; --json always does
    #[arg(long)]
    groups: bool,
    /// Also plot the results as SVG
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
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
        request.plot = self.plot.is_some();
        let answer = complete(copy.campaign(against.as_ref(), &request)?)?;
        context.write_plot(self.plot.as_deref(), &answer)?;
        Ok(context.print(answer))
    }
}
