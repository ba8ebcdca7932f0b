use wych::api::show::{DEFAULT_LIST, Request, lists};

use crate::cli::input::CopyArg;
use crate::cli::{Context, Outcome};

/// List a copy's champions, objects, weapons, shields or monsters, or every field of one champion
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wych show demo weapons\n  wych show demo orla --hex")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    #[arg(default_value = DEFAULT_LIST, help = format!("{}, or a champion's name or index", lists().join(", ")))]
    what: String,
    /// Show the bytes, with each field in its own colour, and a legend
    #[arg(long)]
    hex: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.what = Some(self.what);
        request.hex = self.hex;
        Ok(context.terminal.print(copy.show(&request)?))
    }
}
