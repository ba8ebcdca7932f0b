use std::path::PathBuf;

use wych::api::DEFAULT_ATTACKER;
use wych::api::report::Request;
use wych::host::shown_output;

use crate::cli::input::CopyArg;
use crate::cli::options::MappingArgs;
use crate::cli::terminal::complete;
use crate::cli::{Context, Outcome};

/// Write the whole comparison as one HTML page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych report demo -o report.html")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    output: PathBuf,
    /// The fighter who strikes each champion
    #[arg(long, value_name = "FIGHTER", default_value = DEFAULT_ATTACKER)]
    attacker: String,
    #[command(flatten)]
    mapping: MappingArgs,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.output = Some(shown_output(&self.output));
        request.attacker = Some(self.attacker);
        request.mapping = self.mapping.read(context)?;
        request.copy_arguments = Some(context.copy_arguments(&copy));
        let mut answer = complete(copy.report(&request)?)?;
        context.outputs().write(&self.output, &answer)?;
        answer.text.add(format!("Wrote {}.", shown_output(&self.output)));
        Ok(context.print(answer))
    }
}
