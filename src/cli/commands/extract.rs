use std::path::PathBuf;

use wych::api::extract::{DEFAULT_FOLDER, Request};
use wych::host::shown;

use crate::cli::input::CopyArg;
use crate::cli::terminal::show_warnings;
use crate::cli::{Context, Outcome};

/// Write a copy's raw blocks, tables and pictures, with a manifest
///
/// The champions and towers are written as TOML, CSV and JSON. Other files in the folder are left alone. If you have
/// edited a file that would be replaced, it is kept as a .bak.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych extract demo -o extracted")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    output: PathBuf,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.output = Some(shown(&self.output));
        let mut answer = show_warnings(copy.extract(&request));
        context.outputs().write_extraction(&self.output, &mut answer)?;
        Ok(context.print(answer))
    }
}
