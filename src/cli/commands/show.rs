use std::path::PathBuf;

use wych::api::show::{DEFAULT_LIST, Request, lists, tracks};
use wych::host::open_request;

use crate::cli::input::CopyArg;
use crate::cli::options::number;
use crate::cli::terminal::show_warnings;
use crate::cli::{Context, Outcome};

const EXAMPLES: &str = "\
Examples:
  wych show demo weapons
  wych show demo monsters --csv
  wych show demo orla --hex
  wych show demo items --object \"Plate Mail\"
  wych show demo monsters --where \"form=horned demon,level=3..\"
  wych show demo switches --tower keep
  wych show demo map --tower serp --floor 1 --plot serp.svg
  wych show demo-save party";

/// List champions, equipment, towers, monsters, items, switches, a party or a disk's tracks, or draw a floor
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    #[arg(default_value = DEFAULT_LIST, help = format!("{}, or a champion's name or index", lists().join(", ")))]
    what: String,
    /// Show the bytes, with each field in its own colour, and a legend
    #[arg(long)]
    hex: bool,
    /// Only this tower, by its id or name [a map's default: the party's, or the first]
    #[arg(long)]
    tower: Option<String>,
    /// Only this floor, from 0 [a map's default: the party's, or the largest]
    #[arg(long, value_name = "N", value_parser = number::<u8>(0, 15))]
    floor: Option<u8>,
    /// Only items of this object type, or the monsters that carry it
    #[arg(long)]
    object: Option<String>,
    /// Only the rows that meet these conditions, on any columns: form=crab,level=1..5
    #[arg(long, value_name = "CONDITIONS")]
    r#where: Option<String>,
    /// Print a list as CSV in place of text
    #[arg(long)]
    csv: bool,
    /// Also draw the map as a picture
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        context.require_one_format(self.csv)?;
        let mut request = Request::default();
        request.what = Some(self.what);
        request.hex = self.hex;
        request.tower = self.tower;
        request.floor = self.floor;
        request.object = self.object;
        request.r#where = self.r#where;
        request.plot = self.plot.is_some();
        request.csv = self.csv;
        let mut answer = show_warnings(match request.is_for_tracks() {
            true => tracks(open_request(&self.copy.copy, None)?, &request)?,
            false => context.open(&self.copy.copy)?.show(&request)?,
        });
        if self.csv {
            answer.text = String::from_utf8_lossy(&answer.files[0].bytes).trim_end_matches('\n').into();
        }
        context.write_file(self.plot.as_deref(), &answer)?;
        Ok(context.print(answer))
    }
}
