use std::path::PathBuf;

use serde_json::json;
use wych::classic::Stance;
use wych::cpu::Plan;
use wych::law::Bout;
use wych::law::LAWS;
use wych::report::Page;

use super::verify::prove;
use crate::cli::copy::CopyArg;
use crate::cli::failure::{Blame, shown};
use crate::cli::format::Format;
use crate::cli::options::{DEFAULT_ATTACKER, MappingArgs};
use crate::cli::{Answer, Context, Outcome};

/// Write the whole comparison as one HTML page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych report demo -o report.html")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// Who strikes each champion
    #[arg(long, value_name = "FIGHTER", default_value = DEFAULT_ATTACKER)]
    attacker: String,
    #[command(flatten)]
    mapping: MappingArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open_for_native_rules(&self.copy.copy)?;
        let (game, rules, attacker) = (&copy.game, copy.rules()?, copy.fighter(&self.attacker)?);
        let chosen = self.mapping.resolve(context, game, LAWS, |fitting| {
            game.fighters()
                .iter()
                .try_for_each(|defender| fitting.add(&Bout::new(&rules, &attacker, defender, Stance::default())))
        })?;
        let verdict = prove(context, game, Plan::default());
        let is_verified = verdict.as_ref().ok().map(|verdict| verdict.ok);
        let mut page = Page::new(game, &chosen.mapping, attacker, verdict);
        (page.copy_arguments, page.mapping_flags, page.fit) =
            (context.copy_arguments(&copy), chosen.flags(), chosen.fit);
        let html = page.to_html().blame(&copy.name)?;
        context.write_file(&self.output, Format::Named("HTML"), html.as_bytes())?;
        let json = json!({"output": shown(&self.output), "size": html.len(), "verified": is_verified, "mapping": chosen.json()});
        context.terminal.result(json, || vec![format!("Wrote {}.", shown(&self.output))]);
        Ok(Answer::Yes)
    }
}
