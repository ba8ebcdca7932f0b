mod rows;

use std::io::Write;
use std::path::PathBuf;

use wych::analysis::{Curves, Surface, Sweep};
use wych::classic::{Rules, Stance};
use wych::law::{CLASSIC, HYBRID, Law, Mapping};
use wych::report::{plot_curves, plot_surface};
use wych::text::{Mistake, printable};

use crate::cli::copy::CopyArg;
use crate::cli::failure::{Blame, shown};
use crate::cli::format::Format;
use crate::cli::options::{LawsArg, MappingArgs, StanceArgs};
use crate::cli::staging::unwritable;
use crate::cli::{Answer, Context, Failure, Outcome};

const EXAMPLES: &str = "\
VALUES is a list of numbers, names, ranges (1..20, or 0..100:5 with a step), `all` for everything that the field \
or slot takes, or `weapons` for a hand. The last --vary changes fastest.

Examples:
  wych sweep demo monster orla --vary attacker.level=1..20 --vary defender.body=all
  wych sweep demo monster:level=8 0 --vary defender=all --plot champions.svg";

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
    /// A field of `attacker` or `defender` to vary; the side alone varies the champion
    #[arg(long, value_name = "SIDE.FIELD=VALUES", required = true)]
    vary: Vec<String>,
    #[command(flatten)]
    laws: LawsArg,
    #[command(flatten)]
    mapping: MappingArgs,
    #[command(flatten)]
    stance: StanceArgs,
    /// Write the rows to this file in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw one --vary as curves, or two as a heat map of the difference between two laws; rows then need -o or --json
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

/// A sweep, with all that its points are computed from.
struct Grid<'a> {
    sweep: &'a Sweep,
    laws: &'a [&'static Law],
    rules: &'a Rules,
    stance: Stance,
    mapping: &'a Mapping,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open_for_native_rules(&self.copy.copy)?;
        let (rules, stance, laws) = (copy.rules()?, self.stance.resolve(&copy)?, self.laws.resolve(&copy.game)?);
        let mut sweep = Sweep::new(&copy.game, &self.attacker, &self.defender)
            .map_err(|mistake| Failure::in_argument(&copy.name, mistake))?;
        for text in &self.vary {
            sweep
                .vary(text)
                .map_err(|mistake| Failure::in_argument(&format!("--vary {}", printable(text)), mistake))?;
        }
        let chosen =
            self.mapping.resolve(context, &copy.game, &laws, |fitting| fitting.add_sweep(&sweep, &rules, stance))?;
        chosen.fit.inspect(|fit| context.terminal.note(fit));
        let grid = Grid { sweep: &sweep, laws: &laws, rules: &rules, stance, mapping: &chosen.mapping };

        let mut staging = context.staging();
        if let Some(path) = &self.plot {
            staging.add(path, Format::Named("SVG"), grid.plot().blame("--plot")?.as_bytes())?;
        }
        let (is_json, progress) = (context.terminal.is_json, context.terminal.progress(sweep.points()));
        if let Some(path) = &self.output {
            let (file, mut written) =
                (staging.open(path, Format::Named(if is_json { "JSON" } else { "CSV" }))?, Ok(()));
            rows::stream(&grid, is_json, &progress, |text| {
                written = file.write_all(text.as_bytes());
                written.is_ok()
            });
            written.map_err(unwritable(path))?;
        } else if self.plot.is_none() || is_json {
            rows::stream(&grid, is_json, &progress, |text| {
                progress.suspend(|| context.terminal.write(text.as_bytes()))
            });
        }
        drop(progress);
        staging.commit_durably()?;
        self.plot.iter().chain(&self.output).for_each(|path| context.terminal.note(format!("wrote {}", shown(path))));
        Ok(Answer::Yes)
    }
}

impl Grid<'_> {
    fn plot(&self) -> Result<String, Mistake> {
        let Self { sweep, laws, rules, stance, mapping } = *self;
        if sweep.axes().len() == 1 {
            return Ok(plot_curves(&Curves::of_sweep(sweep, laws, rules, stance, mapping)?, &sweep.title(), mapping));
        }
        let pair = match *laws {
            [first, second] => [first, second],
            _ if laws.contains(&&CLASSIC) && laws.contains(&&HYBRID) => [&CLASSIC, &HYBRID],
            _ => return Err(Mistake::new("a heat map shows the difference between two laws", "name two with --laws")),
        };
        Ok(plot_surface(&Surface::of_sweep(sweep, pair, rules, stance, mapping)?, &sweep.title(), mapping))
    }
}
