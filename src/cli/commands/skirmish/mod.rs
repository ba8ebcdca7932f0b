mod log;
mod one;
mod runs;

use std::path::PathBuf;

use wych::skirmish::{Arena, MAX_ROUNDS, Saved, Scenario};
use wych::text::Mistake;

use crate::cli::copy::CopyArg;
use crate::cli::failure::{Blame, shown};
use crate::cli::options::{MappingArgs, law_names, laws, number, seed};
use crate::cli::{Context, Outcome};

const CAVEAT: &str =
    "The range track is a study model from tabletop rules, not how Bloodwych moves. Only the blows are the game's.";
const DEFAULT_SEED: u64 = 1;
const MAX_RUNS: i64 = 1_000_000_000;
const SCALE_HELP: &str = "Modern armour points for each classic one, as an exact decimal [default: 1]";
const EXAMPLES: &str = "\
The exit status is 1 if a round is refused.

Examples:
  wych skirmish demo fixtures/skirmish/ambush.toml --seed 7
  wych skirmish demo fixtures/skirmish/ambush.toml --runs 10000 --law classic,door";

/// Play a whole fight on a range track
///
/// The track is a study model from tabletop rules, not how Bloodwych moves. Only the blows are the game's.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("armour_scale", |scale| scale.help(SCALE_HELP)))]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// A TOML file with the party, the monsters and any scripted rounds
    scenario: PathBuf,
    /// Chooses every roll [default: 1]
    #[arg(long, value_name = "N", value_parser = seed(), conflicts_with = "resume")]
    seed: Option<u64>,
    #[arg(long, alias = "laws", value_name = "LAW,…", value_delimiter = ',')]
    #[arg(help = format!("One of {}; with --runs, several or `all` [default: classic]", law_names()))]
    law: Vec<String>,
    #[command(flatten)]
    mapping: MappingArgs,
    /// Play this many fights, and give the win rate
    #[arg(long, value_name = "N", value_parser = number::<u64>(1, MAX_RUNS), conflicts_with_all = ["run", "preview", "stop_after", "save", "resume"])]
    runs: Option<u64>,
    /// Play this one of the fights that --runs plays, counting from 0
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = number::<u64>(0, MAX_RUNS - 1), conflicts_with = "resume")]
    run: u64,
    /// Show what the coming round's declarations would come to, without playing it
    #[arg(long)]
    preview: bool,
    /// Stop once this round is played
    #[arg(long, value_name = "ROUND", value_parser = number::<u16>(0, MAX_ROUNDS.into()))]
    stop_after: Option<u16>,
    /// Write the fight as it stands when it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Continue a saved fight, with its seed, law, dice and armour scale
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

impl Args {
    pub fn run(mut self, context: &mut Context) -> Outcome {
        let copy = context.open_for_native_rules(&self.copy.copy)?;
        copy.rules()?;
        let scenario = context.parse_file(&self.scenario, |text| Scenario::parse(text, &copy.game))?;
        let saved = self.resume.as_ref().map(|path| context.parse_file(path, Saved::parse)).transpose()?;
        if let Some(saved) = &saved {
            self.mapping.dice.get_or_insert(saved.dice);
            self.mapping.armour_scale.get_or_insert_with(|| saved.armour_scale.clone());
        }
        if self.law.is_empty() {
            self.law.push(saved.as_ref().map_or("classic", |saved| &saved.law).to_owned());
        }
        let laws = laws(&self.law, &copy.game).blame("--law")?;
        let cannot_fit = |_: &mut _| {
            Err(Mistake::new("a fight does not fit a scale", "fit one with `wych compare`, and give it here"))
        };
        let chosen = self.mapping.resolve(context, &copy.game, &laws, cannot_fit)?;
        let arenas = laws.iter().map(|law| Arena::new(&copy.game, &scenario, law, &chosen.mapping));
        let arenas: Vec<Arena<'_>> = arenas.collect::<Result<_, _>>().blame(&copy.name)?;
        let seed = self.seed.unwrap_or(DEFAULT_SEED);
        match (self.runs, &arenas[..]) {
            (Some(count), _) => runs::run(context, &arenas, &chosen, seed, count),
            (None, [arena]) => {
                let restored =
                    saved.zip(self.resume.as_ref()).map(|(saved, path)| arena.restore(&saved).blame(shown(path)));
                let fight = restored.unwrap_or_else(|| Ok(arena.fight(seed, self.run)))?;
                one::run(&self, context, arena, fight, &chosen)
            }
            _ => Err("one fight has one law; name one, or add --runs N to compare several").blame("--law"),
        }
    }
}
