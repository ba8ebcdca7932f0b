use std::path::PathBuf;

use wych::api::identify;

use crate::cli::terminal::show_error;
use crate::cli::{Context, Outcome, Status};

/// Say which release a copy is, where it was found, and what was changed in it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych identify demo")]
pub struct Args {
    /// Executables, saves, disks or archives, or `demo`
    #[arg(value_name = "COPY", required = true)]
    copies: Vec<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let mut status = Status::Yes;
        let mut copies = Vec::new();
        for argument in &self.copies {
            match context.open_all(argument) {
                Ok(found) => copies.extend(found),
                Err(error) => {
                    show_error(&error);
                    status = Status::BadInput;
                }
            }
        }
        if !copies.is_empty() {
            context.terminal.print(identify::all(&copies));
        }
        Ok(status)
    }
}
