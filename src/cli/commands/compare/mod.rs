mod exact;
mod pair;

use std::path::PathBuf;

use serde_json::{Value, json};
use wych::analysis::{Curves, MAX_BLOWS, Survey, Sweep};
use wych::classic::{Rules, Stance};
use wych::game::Fighter;
use wych::law::{Bout, Law};
use wych::report::{Table, plot_curves};

use crate::cli::copy::{CopyArg, Opened};
use crate::cli::failure::{Blame, shown};
use crate::cli::format::Format;
use crate::cli::options::{Chosen, DEFAULT_ATTACKER, LawsArg, MappingArgs, StanceArgs, number};
use crate::cli::terminal::{facts, prose, table};
use crate::cli::{Answer, Context, Failure, Outcome};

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
    /// With no pair: who strikes each champion
    #[arg(long = "attacker", value_name = "FIGHTER", default_value = DEFAULT_ATTACKER, conflicts_with = "attacker")]
    against_all: String,
    #[command(flatten)]
    laws: LawsArg,
    #[command(flatten)]
    mapping: MappingArgs,
    #[command(flatten)]
    stance: StanceArgs,
    /// With a pair: give the chance to kill within up to this many blows [default: 10]
    #[arg(long, value_name = "K", requires = "defender", value_parser = number::<u16>(1, MAX_BLOWS.into()))]
    blows: Option<u16>,
    /// Also draw it as SVG
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// With a pair: what --plot draws [default: distributions]
    #[arg(long, value_enum, value_name = "KIND", requires_all = ["plot", "defender"])]
    plot_kind: Option<PlotKind>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum PlotKind {
    /// Each law's distribution, on the same axes
    Distributions,
    /// Mean damage against armour, with the crossovers marked
    Armour,
}

/// What both forms of the command work from.
struct Setting {
    copy: Opened,
    laws: Vec<&'static Law>,
    chosen: Chosen,
    attacker: Fighter,
    stance: Stance,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open_for_native_rules(&self.copy.copy)?;
        let (rules, stance) = (copy.rules()?, self.stance.resolve(&copy)?);
        let attacker = copy.fighter(self.attacker.as_ref().unwrap_or(&self.against_all))?;
        let defender = self.defender.as_ref().map(|text| copy.fighter(text)).transpose()?;
        let laws = self.laws.resolve(&copy.game)?;
        let chosen = self.mapping.resolve(context, &copy.game, &laws, |fitting| {
            let defenders = defender.map_or_else(|| copy.game.fighters(), |defender| vec![defender]);
            defenders.iter().try_for_each(|defender| fitting.add(&Bout::new(&rules, &attacker, defender, stance)))
        })?;
        let setting = Setting { copy, laws, chosen, attacker, stance };
        match defender {
            Some(defender) => pair::run(&self, context, &setting, &Bout::new(&rules, &attacker, &defender, stance)),
            None => self.survey(context, &setting, &rules),
        }
    }

    fn survey(&self, context: &mut Context, setting: &Setting, rules: &Rules) -> Outcome {
        let Setting { copy, laws, chosen, attacker, stance } = setting;
        let game = &copy.game;
        let survey = Survey::new(game, rules, attacker, *stance, laws, &chosen.mapping);
        let disagreements = survey.disagreements(game);
        self.write_plot(context, || {
            let curves = Sweep::new(game, &self.against_all, "0").and_then(|mut sweep| {
                sweep.vary("defender=all")?;
                Ok((Curves::of_sweep(&sweep, laws, rules, *stance, &chosen.mapping)?, sweep.title()))
            });
            curves.map(|(curves, title)| plot_curves(&curves, &title, &chosen.mapping)).blame("--plot")
        })?;
        let champions = survey.rows.iter().enumerate().map(|(index, (fighter, comparison))| {
            json!({"index": index, "name": game.fighter_name(fighter), "laws": exact::laws(comparison, &chosen.mapping)})
        });
        let mut json = setting.json();
        (json["champions"], json["disagreements"]) = (champions.collect(), json!(disagreements));
        context.terminal.result(json, || {
            let heading = format!("{} against each champion{}", game.fighter_name(attacker), setting.circumstances());
            let mut paragraphs = vec![
                prose(&format!("{heading}: the exact mean damage of one blow, and the chance of none.")),
                table(&Table::survey(game, rules.armour(), &survey)),
                disagreements.join("\n"),
            ];
            paragraphs.extend(setting.key());
            paragraphs
        });
        Ok(Answer::Yes)
    }

    fn write_plot(&self, context: &Context, draw: impl FnOnce() -> Result<String, Failure>) -> Result<(), Failure> {
        let Some(path) = &self.plot else { return Ok(()) };
        context.write_file(path, Format::Named("SVG"), draw()?.as_bytes())?;
        context.terminal.note(format!("wrote {}", shown(path)));
        Ok(())
    }
}

impl Setting {
    fn json(&self) -> Value {
        json!({"attacker": self.copy.game.fighter_phrase(&self.attacker), "stance": self.stance, "mapping": self.chosen.json()})
    }

    fn circumstances(&self) -> String {
        if self.stance == Stance::default() { String::new() } else { format!(", with{}", self.stance.flags()) }
    }

    /// The laws and the mapping, which every result states.
    fn key(&self) -> [String; 2] {
        [
            facts(self.laws.iter().map(|law| (law.name, law.describe(&self.chosen.mapping)))),
            prose(&self.chosen.sentences()),
        ]
    }
}
