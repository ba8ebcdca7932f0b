use serde_json::json;
use wych::edit::check;
use wych::text::plural;

use crate::cli::copy::CopyArg;
use crate::cli::edits::{EditArgs, is_error, problem_line};
use crate::cli::failure::Blame;
use crate::cli::{Context, Outcome};

/// Say what the game would refuse, overwrite or wrap, in a copy or after edits
#[derive(clap::Args)]
#[command(
    after_help = "The exit status is 1 if there is an error.\n\nExample:\n  wych check demo --set orla:strength=250"
)]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    #[command(flatten)]
    edits: EditArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let bench = self.edits.apply(context, &copy.game, false)?;
        let game = bench.game().blame(format!("{} no longer reads as the game after the edits", copy.name))?;
        if game.executable().is_save() {
            context.terminal.note("without --game, armour and damage are not checked for wraps");
        }
        let problems = check(game, Some(&copy.game).filter(|_| !self.edits.is_empty()));
        let errors = problems.iter().filter(|problem| is_error(problem)).count();
        let warnings = problems.len() - errors;
        context.terminal.result(
            json!({"ok": errors == 0, "errors": errors, "warnings": warnings, "problems": problems}),
            || {
                let lines: Vec<String> = problems.iter().map(problem_line).collect();
                vec![
                    lines.join("\n"),
                    format!("{}: {}, {}.", copy.name, plural(errors, "error"), plural(warnings, "warning")),
                ]
            },
        );
        Ok((errors == 0).into())
    }
}
