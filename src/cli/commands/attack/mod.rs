mod explain;

use serde_json::json;
use wych::classic::Generator;
use wych::cpu::{Attack, Engine, Step};
use wych::report::Table;

use crate::cli::copy::{CopyArg, Opened};
use crate::cli::failure::Blame;
use crate::cli::options::{EngineKind, StanceArgs, number};
use crate::cli::terminal::{PLACE, facts, place, table};
use crate::cli::{Answer, Context, Outcome};

/// Resolve one blow, and explain each step
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wych attack demo orla monster:level=3 --rng 42\n  wych attack demo quill orla --backstab --trace"
)]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The FIGHTER who strikes
    attacker: String,
    /// The FIGHTER who is struck
    defender: String,
    /// The generator's state before the blow
    #[arg(long, value_name = "N", default_value = "255", value_parser = number::<u8>(0, 255))]
    rng: u8,
    #[command(flatten)]
    stance: StanceArgs,
    /// What resolves it [default: native, or cpu with --trace]
    #[arg(long, value_enum)]
    engine: Option<EngineKind>,
    /// Print each instruction that the copy's code runs
    #[arg(long)]
    trace: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let engine = self.engine.unwrap_or(if self.trace { EngineKind::Cpu } else { EngineKind::Native });
        if self.trace && engine == EngineKind::Native {
            return Err("only the copy's code has instructions to trace; give --engine cpu").blame("--trace");
        }
        let copy = context.open_for(engine, &self.copy.copy)?;
        let (attacker, defender) = (copy.fighter(&self.attacker)?, copy.fighter(&self.defender)?);
        let attack = Attack { attacker, defender, stance: self.stance.resolve(&copy)?, rng: self.rng };
        if engine == EngineKind::Cpu {
            return self.on_the_cpu(context, &copy, &attack);
        }
        let rules = copy.rules()?;
        let matchup = rules.matchup(&attacker, &defender, attack.stance);
        let mut json = json!(attack.resolve(&rules));
        json["engine"] = json!(engine);
        json["steps"] = json!(matchup.strike(&mut Generator::new(attack.rng)));
        (json["attacker"], json["defender"]) = (json!(matchup.attacker), json!(matchup.defender));
        context.terminal.result(json, || explain::paragraphs(&copy.game, &rules, &attack));
        Ok(Answer::Yes)
    }

    fn on_the_cpu(&self, context: &mut Context, copy: &Opened, attack: &Attack) -> Outcome {
        let mut engine = Engine::load(&copy.game).blame(&copy.name)?;
        let result = engine.attack(attack).blame(&copy.name)?;
        let steps = self.trace.then(|| engine.trace(attack)).transpose().blame(&copy.name)?;
        let mut json = result.map_or_else(|fault| json!({"fault": fault}), |outcome| json!(outcome));
        json["engine"] = json!(EngineKind::Cpu);
        if let Some(steps) = &steps {
            json["trace"] = json!(steps);
        }
        context.terminal.result(json, || {
            let results = match result {
                Ok(outcome) => facts(
                    outcome.readings().into_iter().map(|(name, value)| (name.replace('_', " "), reading(name, value))),
                ),
                Err(fault) => format!("The blow has no result: {fault}."),
            };
            let heading = format!("{}, by the copy's own code.", explain::heading(&copy.game, attack));
            vec![heading, steps.map(|steps| table(&listing(&steps))).unwrap_or_default(), results]
        });
        Ok(result.is_ok().into())
    }
}

pub fn reading(name: &str, value: Option<u16>) -> String {
    value.map_or_else(|| if name == "quality" { "miss" } else { "-" }.to_owned(), |value| value.to_string())
}

/// An instruction that loops on itself, as the sound's delays do, takes one row.
fn listing(steps: &[Step]) -> Table {
    let rows = steps.chunk_by(|first, second| first.address == second.address).filter_map(|run| {
        let step = run.last()?;
        let changed = step
            .changed
            .iter()
            .map(|(name, value)| format!("{name}={value:0width$X}", width = if *name == "ccr" { 2 } else { 8 }));
        let times = (run.len() > 1).then(|| format!("(after {} times)", run.len()));
        let at =
            step.offset.map_or_else(|| format!("(${:X})", step.address), |offset| place(offset, Some(step.address)));
        Some([at, step.routine.clone(), step.instruction.clone(), changed.chain(times).collect::<Vec<_>>().join(" ")])
    });
    Table::new(&[PLACE, "routine", "instruction", "changed"], rows)
}
