use wych::api::verify::{MAX_CASES, Request};

use crate::cli::input::CopyArg;
use crate::cli::options::{number, seed};
use crate::cli::terminal::complete;
use crate::cli::{Context, Outcome};

/// Check the native rules against the copy's own 68000 code
#[derive(clap::Args)]
#[command(after_help = "The exit status is 1 if any case disagrees.\n\nExample:\n  wych verify demo")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// Also cover each rule's whole input space, which takes a few minutes
    #[arg(long)]
    exhaustive: bool,
    /// The number of random cases for each routine, in addition to the boundary cases
    #[arg(long, value_name = "N", default_value_t = Request::default().cases, value_parser = number::<u64>(0, MAX_CASES))]
    cases: u64,
    /// The seed for the random cases
    #[arg(long, value_name = "N", default_value_t = Request::default().seed, value_parser = seed())]
    seed: u64,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.exhaustive = self.exhaustive;
        request.cases = self.cases;
        request.seed = self.seed;
        request.copy_arguments = Some(context.copy_arguments(&copy));
        Ok(context.print(complete(copy.verify(&request)?)?))
    }
}
