use std::path::PathBuf;

use wych::api::patch::Request;
use wych::host::{Patches, shown_output};

use crate::cli::edits::EditArgs;
use crate::cli::input::CopyArg;
use crate::cli::terminal::{print_to_stderr, show_warnings};
use crate::cli::{Context, Outcome};

const EXAMPLES: &str = "\
The exit status is 1 if the edits introduce an error; nothing is then written.

Examples:
  wych patch demo --set pellam:strength=50,body=plate-mail -o modded --bps mod.bps
  wych patch demo mod.bps --dry-run
  wych patch demo --set monsters:tower=serp,level+=2 --set \"0:rename=Brenna Ironhand\" -o harder
  wych patch demo-save --revive quill -o revived
  wych patch demo --law hybrid --armour-scale 0.5 --fix armour-wraps -o hybrid";

/// Apply edits in order, check them, and write the modified copy or a patch
///
/// If the game is on a disk image, the output is that image, patched. For any other container, the output is the disk
/// or executable inside it.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("outputs").required(true).multiple(true))]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    #[command(flatten)]
    edits: EditArgs,
    /// The file to write
    #[arg(short, long, value_name = "FILE", group = "outputs")]
    output: Option<PathBuf>,
    /// Modify the copy in place, and keep the original as a .bak
    #[arg(long, group = "outputs")]
    in_place: bool,
    /// Write the changes to the executable or save as an IPS patch
    #[arg(long, value_name = "FILE", group = "outputs")]
    ips: Option<PathBuf>,
    /// Write the changes as a BPS patch, which verifies its source by checksum
    #[arg(long, value_name = "FILE", group = "outputs")]
    bps: Option<PathBuf>,
    /// Show the changes, with a listing of any new code, and write nothing
    #[arg(long, group = "outputs")]
    dry_run: bool,
    /// Write despite errors, stack a mod on a copy that may have it, and apply a BPS patch even to a different source
    /// of the same size
    #[arg(long)]
    force: bool,
    /// Write only the executable, not the disk that holds it
    #[arg(long, requires = "output")]
    unwrap: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.edits = self.edits.read(context, &copy)?;
        request.layer = self.edits.layer.map(Into::into);
        request.made_for = self.edits.made_for;
        request.output = self.output.as_deref().map(shown_output);
        request.in_place = self.in_place;
        request.ips = self.ips.as_deref().map(shown_output);
        request.bps = self.bps.as_deref().map(shown_output);
        request.force = self.force;
        request.unwrap = self.unwrap;
        request.listing = self.dry_run;
        let mut answer = show_warnings(copy.patch(&request)?);
        if !self.dry_run {
            let paths = Patches { output: self.output, ips: self.ips, bps: self.bps };
            let in_place = self.in_place.then_some((&copy, self.copy.copy.as_path()));
            context.outputs().write_patched(&paths, in_place, &mut answer)?;
        }

        for problem in &answer.result.problems {
            print_to_stderr(problem);
        }
        for why in answer.result.failures() {
            print_to_stderr(format!("error: {}: {why}", copy.name()));
        }
        context.files.summarise_patch(&mut answer, self.dry_run);
        Ok(context.print(answer))
    }
}
