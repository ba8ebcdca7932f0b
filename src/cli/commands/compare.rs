use std::path::PathBuf;

use wych::analysis::MAX_BLOWS;
use wych::api::DEFAULT_ATTACKER;
use wych::api::compare::{self, Request};

use crate::cli::input::CopyArg;
use crate::cli::options::{LawsArg, MappingArgs, RangedArgs, StanceArgs, number};
use crate::cli::terminal::show_warnings;
use crate::cli::{Context, Outcome};

/// Compare the exact damage of one blow under each law
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wych compare demo\n  wych compare demo orla monster:level=5 --dice ideal --plot blow.svg"
)]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The FIGHTER who strikes [default: a monster against each champion]
    #[arg(requires = "defender")]
    attacker: Option<String>,
    /// The FIGHTER who is struck
    defender: Option<String>,
    /// With no ATTACKER and DEFENDER: the fighter who strikes each champion
    #[arg(long = "attacker", value_name = "FIGHTER", default_value = DEFAULT_ATTACKER, conflicts_with = "attacker")]
    against_all: String,
    #[command(flatten)]
    laws: LawsArg,
    #[command(flatten)]
    mapping: MappingArgs,
    #[command(flatten)]
    stance: StanceArgs,
    #[command(flatten)]
    ranged: RangedArgs,
    /// With a DEFENDER: show the chance to kill within 1 to K blows [default: 10]
    #[arg(long, value_name = "K", requires = "defender", value_parser = number::<u16>(1, MAX_BLOWS.into()))]
    blows: Option<u16>,
    /// Also plot the comparison as SVG
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// With a DEFENDER: what --plot draws [default: distributions]
    #[arg(long, value_enum, value_name = "KIND", requires_all = ["plot", "defender"])]
    plot_kind: Option<PlotKind>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum PlotKind {
    /// Each law's distribution, on the same axes
    Distributions,
    /// Mean damage against armour, with the crossovers marked
    Armour,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.attacker = Some(self.attacker.unwrap_or(self.against_all));
        request.defender = self.defender;
        request.laws = self.laws.laws;
        request.mapping = self.mapping.read(context)?;
        request.stance = self.stance.into();
        request.throw = self.ranged.into();
        request.blows = self.blows;
        request.plot = self.plot.as_ref().map(|_| match self.plot_kind {
            Some(PlotKind::Armour) => compare::PlotKind::Armour,
            Some(PlotKind::Distributions) | None => compare::PlotKind::Distributions,
        });
        let answer = show_warnings(copy.compare(&request)?);
        context.write_file(self.plot.as_deref(), &answer)?;
        Ok(context.print(answer))
    }
}
