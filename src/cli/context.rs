//! The options and the state that every command has.

use std::path::PathBuf;

use clap::ArgMatches;
use wych::host::{Files, MOST_THREADS};
use wych::release::RELEASES;

use super::terminal::Terminal;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Print JSON in place of text
    #[arg(long, global = true)]
    pub(super) json: bool,
    #[arg(long, global = true, value_name = "ID", help = release_help())]
    pub(super) release: Option<String>,
    /// The executable that supplies the names and tables for a save
    #[arg(long, global = true, value_name = "COPY")]
    pub(super) game: Option<PathBuf>,
    /// Replace existing output files without keeping a .bak; an input always gets one
    #[arg(long, global = true)]
    pub(super) overwrite: bool,
    /// How many threads to use; results never depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = super::options::number::<u16>(1, MOST_THREADS.into()))]
    pub(super) threads: Option<u16>,
}

fn release_help() -> String {
    let ids: Vec<&str> = RELEASES.iter().map(|release| release.id).collect();
    format!("Read the copy as this release: {}; `none` finds the tables and code by their signatures", ids.join(", "))
}

/// The state that is passed to every command.
pub struct Context {
    pub(super) common: Common,
    /// The subcommand's parsed arguments, kept to recover their order.
    pub(super) matches: ArgMatches,
    pub(super) terminal: Terminal,
    pub(super) files: Files,
}
