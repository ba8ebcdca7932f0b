use wych::api::fight::{DEFAULT_TICKS, MAX_TICKS, Request};
use wych::api::runs::MAX_RUNS;

use crate::cli::input::CopyArg;
use crate::cli::options::{Engine, MappingArgs, SCALE_WITHOUT_FIT, number, seed};
use crate::cli::terminal::complete;
use crate::cli::{Context, Outcome};

const EXAMPLES: &str = "\
A foe may also have a `type`: 0 and 2 never cast spells, 1 casts often, 3 seldom, and 4 always.

Examples:
  wych fight demo --party orla pellam --foe monster:level=2
  wych fight demo --foe monster:level=3,type=1 monster:level=1 --runs 10000 --law classic,hybrid
  wych fight demo-save --game demo --foe monster:tower=serp,slot=3 --defend";

/// Play the game's own fight, tick for tick
///
/// The party and its foes face each other in adjacent cells. Nobody moves, heals or flees. For movement by tabletop
/// rules, use `skirmish`.
#[derive(clap::Args)]
#[command(override_usage = "wych fight <COPY> [OPTIONS] --foe <FIGHTER>...")]
#[command(after_help = EXAMPLES, mut_arg("armour_scale", |scale| scale.help(SCALE_WITHOUT_FIT)), mut_arg("dice", |dice| dice.hide(true)))]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// Up to four champions, leader first; the first two stand in front [default: a save's party, or the quick start]
    #[arg(long, value_name = "FIGHTER", num_args = 1..)]
    party: Vec<String>,
    /// Up to four monsters; two or more form a team
    #[arg(long, value_name = "FIGHTER", num_args = 1.., required = true)]
    foe: Vec<String>,
    /// Also fight the foe's team, except traders; the foe must be one monster from a tower
    #[arg(long)]
    team: bool,
    /// Make the party defend, so that its leader guards
    #[arg(long)]
    defend: bool,
    /// The random generator's starting state [default: 255]
    #[arg(long, value_name = "N", value_parser = number::<u8>(0, 255))]
    rng: Option<u8>,
    /// The second random generator's starting state [default: 993]
    #[arg(long, value_name = "N", value_parser = number::<u16>(0, u16::MAX.into()))]
    die: Option<u16>,
    /// Stop after this many ticks, of 0.14 s each
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TICKS, value_parser = number::<u32>(0, MAX_TICKS))]
    ticks: u32,
    /// The law: classic, wiki, hybrid, own or one that you define; with --runs, several or `all` [default: yours, or
    /// the copy's own]
    #[arg(long, alias = "laws", value_name = "LAW,…", value_delimiter = ',')]
    law: Vec<String>,
    #[command(flatten)]
    mapping: MappingArgs,
    /// The engine that runs the fight [default: native]
    #[arg(long, value_enum)]
    engine: Option<Engine>,
    /// Play this many fights from random generator states, and report the win rate, time, wounds and deaths
    #[arg(long, value_name = "N", value_parser = number::<u64>(1, MAX_RUNS))]
    runs: Option<u64>,
    /// With --runs: the seed for the generator states [default: 1]
    #[arg(long, value_name = "N", value_parser = seed())]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.party = self.party;
        request.foe = self.foe;
        request.team = self.team;
        request.defend = self.defend;
        request.rng = self.rng;
        request.die = self.die;
        request.ticks = Some(self.ticks);
        request.law = self.law;
        request.mapping = self.mapping.read(context)?;
        request.engine = self.engine.map(Into::into).unwrap_or_default();
        request.runs = self.runs;
        request.seed = self.seed;
        Ok(context.print(complete(copy.fight(&request)?)?))
    }
}
