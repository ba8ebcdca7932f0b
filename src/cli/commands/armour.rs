use serde_json::{Value, json};
use wych::classic::{Armour, ArmourRules};
use wych::cpu::Engine;
use wych::game::Fighter;
use wych::report::Table;

use crate::cli::copy::{CopyArg, Opened};
use crate::cli::failure::Blame;
use crate::cli::options::EngineKind;
use crate::cli::terminal::{prose, table};
use crate::cli::{Answer, Context, Outcome};

/// Show effective armour, term by term
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wych armour demo\n  wych armour demo pellam:body=plate-mail monster:level=5")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// Champions or monsters, with any fields [default: all sixteen champions]
    #[arg(value_name = "FIGHTER")]
    fighters: Vec<String>,
    /// What computes it
    #[arg(long, value_enum, default_value_t = EngineKind::Native)]
    engine: EngineKind,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open_for(self.engine, &self.copy.copy)?;
        let named: Vec<Fighter> = self.fighters.iter().map(|text| copy.fighter(text)).collect::<Result<_, _>>()?;
        let fighters = if named.is_empty() { copy.game.fighters() } else { named };
        if self.engine == EngineKind::Cpu {
            return on_the_cpu(context, &copy, &fighters);
        }
        let rules = ArmourRules::of(&copy.game).blame(&copy.name)?;
        let entries = fighters.iter().map(|fighter| {
            let mut entry = entry(&copy, fighter, Some(rules.total(fighter)));
            if let Fighter::Champion { champion, .. } = fighter {
                entry["terms"] = json!(rules.terms(champion));
            }
            entry
        });
        context.terminal.result(entries.collect(), || {
            vec![table(&Table::armour(&copy.game, &rules, &fighters)), prose(Table::ARMOUR_KEY)]
        });
        Ok(Answer::Yes)
    }
}

fn entry(copy: &Opened, fighter: &Fighter, armour: Option<u8>) -> Value {
    let index = if let Fighter::Champion { index, .. } = fighter { Some(index) } else { None };
    json!({"index": index, "name": copy.game.fighter_name(fighter), "armour": armour, "displayed": armour.map(Armour::displayed)})
}

fn on_the_cpu(context: &mut Context, copy: &Opened, fighters: &[Fighter]) -> Outcome {
    let mut engine = Engine::load(&copy.game).blame(&copy.name)?;
    let (mut entries, mut rows, mut has_returned) = (Vec::new(), Vec::new(), true);
    for fighter in fighters {
        let Fighter::Champion { index, champion } = fighter else {
            return Err(
                "the armour routine takes only champions; a monster's armour shows in `wych attack --engine cpu`",
            )
            .blame(&copy.name);
        };
        let result = engine.armour(*index, champion).blame(&copy.name)?;
        has_returned &= result.is_ok();
        entries.push_mut(entry(copy, fighter, result.ok()))["fault"] = json!(result.err());
        let figures = result.map_or_else(
            |fault| [fault.to_string(), "-".to_owned()],
            |armour| [armour.to_string(), Armour::displayed(armour).to_string()],
        );
        rows.push([index.to_string(), copy.game.fighter_name(fighter)].into_iter().chain(figures));
    }
    context.terminal.result(entries.into(), || vec![table(&Table::new(&["#", "name", "armour", "shown"], rows))]);
    Ok(has_returned.into())
}
