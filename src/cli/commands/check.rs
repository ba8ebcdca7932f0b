use wych::api::check::Request;

use crate::cli::edits::EditArgs;
use crate::cli::input::CopyArg;
use crate::cli::{Context, Outcome};

/// Report values that the game would refuse, overwrite or overflow, in a copy or after edits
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
        let mut request = Request::default();
        request.edits = self.edits.read(context, &copy)?;
        request.layer = self.edits.layer.map(Into::into);
        request.made_for = self.edits.made_for;
        Ok(context.print(copy.check(&request)?))
    }
}
