use wych::api::armour::Request;

use crate::cli::input::CopyArg;
use crate::cli::options::Engine;
use crate::cli::{Context, Outcome};

/// Show effective armour, term by term
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wych armour demo\n  wych armour demo pellam:body=plate-mail monster:level=5")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// Champions or monsters, with optional field overrides [default: all sixteen champions]
    #[arg(value_name = "FIGHTER")]
    fighters: Vec<String>,
    /// The engine that computes the armour
    #[arg(long, value_enum, default_value_t = Engine::Native)]
    engine: Engine,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.fighters = self.fighters;
        request.engine = self.engine.into();
        Ok(context.print(copy.armour(&request)?))
    }
}
