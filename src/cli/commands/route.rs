use std::path::PathBuf;

use wych::api::route::Request;

use crate::cli::input::CopyArg;
use crate::cli::options::number;
use crate::cli::terminal::show_warnings;
use crate::cli::{Context, Outcome};

const EXAMPLES: &str = "\
Examples:
  wych route demo
  wych route demo --tower zendik --plot zendik.svg
  wych route demo-save --game demo";

/// Say whether the game can be finished, and what is reached when
///
/// Each stage opens one coloured door, or goes to another tower. The exit status is 1 unless the game is finishable.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The champion on whose cell a new game starts, or `quick` for the quick start [default: champion 0, or a save's
    /// party]
    #[arg(long, value_name = "CHAMPION")]
    start: Option<String>,
    /// The number of players [default: 1, or a save's]
    #[arg(long, value_name = "N", value_parser = number::<u8>(1, 2))]
    players: Option<u8>,
    /// List and draw only this tower [a plot's default: where the route stops, or else where it starts]
    #[arg(long)]
    tower: Option<String>,
    /// List every stage of a long route; --json always does
    #[arg(long)]
    stages: bool,
    /// Also draw a tower's floors, coloured by stage
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.start = self.start;
        request.players = self.players;
        request.tower = self.tower;
        request.stages = self.stages;
        request.plot = self.plot.is_some();
        let answer = show_warnings(copy.route(&request)?);
        context.write_file(self.plot.as_deref(), &answer)?;
        Ok(context.print(answer))
    }
}
