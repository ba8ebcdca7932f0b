use std::path::PathBuf;

use wych::api::patch::{Patched, Request};
use wych::api::{Format, GameCopy, OutputFile};
use wych::diagnostic::Diagnostic;
use wych::text::plural;

use crate::cli::edits::EditArgs;
use crate::cli::input::{CopyArg, file_and_inside, shown};
use crate::cli::output::shown_output;
use crate::cli::terminal::{aside, show_warnings};
use crate::cli::{Context, Outcome};

const EXAMPLES: &str = "\
The exit status is 1 if the edits bring in an error; nothing is then written.

Examples:
  wych patch demo --set pellam:strength=50,body=plate-mail -o modded --bps mod.bps
  wych patch demo mod.bps --dry-run
  wych patch demo --set monsters:tower=serp,level+=2 --set '0:rename=Brenna Ironhand' -o harder
  wych patch demo-save --revive quill -o revived
  wych patch demo --law hybrid --armour-scale 0.5 --fix armour-wraps -o hybrid";

/// Apply edits in order, check them, and write the result or a patch of it
///
/// A game on a disk is written as that disk. From any other container, the disk or executable inside is written.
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
    /// Change the copy itself, and keep what it was as a .bak
    #[arg(long, group = "outputs", conflicts_with_all = ["output", "unwrap"])]
    in_place: bool,
    /// Write the changes to the executable or save as an IPS patch
    #[arg(long, value_name = "FILE", group = "outputs")]
    ips: Option<PathBuf>,
    /// Write them as a BPS patch, which knows its source by checksum
    #[arg(long, value_name = "FILE", group = "outputs")]
    bps: Option<PathBuf>,
    /// Show the changes, with a listing of any new code, and write nothing
    #[arg(long, group = "outputs")]
    dry_run: bool,
    /// Write in spite of errors, and stack a BPS patch on another source of the same size
    #[arg(long)]
    force: bool,
    /// Write the executable alone, and not the disk that holds it
    #[arg(long, requires = "output")]
    unwrap: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let mut request = Request::default();
        request.edits = self.edits.read(context, &copy)?;
        request.layer = self.edits.layer.map(Into::into);
        request.output = self.output.as_deref().map(shown_output);
        request.in_place = self.in_place;
        request.ips = self.ips.as_deref().map(shown_output);
        request.bps = self.bps.as_deref().map(shown_output);
        request.force = self.force;
        request.unwrap = self.unwrap;
        request.listing = self.dry_run;
        let mut answer = show_warnings(copy.patch(&request)?);
        if !self.dry_run {
            answer.result.backup = self.write(context, &copy, &answer.files)?;
        }

        for problem in &answer.result.problems {
            aside(problem);
        }
        for why in answer.result.failures() {
            aside(format!("error: {}: {why}", copy.name()));
        }
        answer.text.add(self.closing(&answer.result));
        if self.dry_run {
            answer.result.written.clear();
        }
        Ok(context.terminal.print(answer))
    }

    /// Returns the name of the backup, if it made one.
    fn write(
        &self,
        context: &mut Context,
        copy: &GameCopy,
        files: &[OutputFile],
    ) -> Result<Option<String>, Diagnostic> {
        let mut staging = context.staging();
        let mut backup = None;
        for file in files {
            let named = match file.format {
                Format::Ips => &self.ips,
                Format::Bps => &self.bps,
                _ => &self.output,
            };
            if let Some(path) = named {
                staging.add(path, file)?;
            } else {
                // Only a patch in place has no name of its own.
                let (own_file, _inside) = file_and_inside(&self.copy.copy);
                let target = staging.allow(own_file, &copy.file_sha256())?;
                staging.add_as_it_is(&target, &file.bytes).map_err(|error| error.about(shown(own_file)))?;
                backup = Some(shown(&staging.back_up(own_file)?));
            }
        }
        staging.commit_durably()?;
        Ok(backup)
    }

    fn closing(&self, patched: &Patched) -> String {
        let verb = if self.dry_run { "Would write" } else { "Wrote" };
        let mut lines: Vec<String> =
            patched.written.iter().map(|file| format!("{verb} {}: {}.", file.path, file.what)).collect();
        lines.extend(patched.backup.iter().map(|backup| format!("Kept the original as {backup}.")));
        if patched.is_disproved() {
            lines.push("Nothing was written, since the new code fails its proof.".to_owned());
        } else if patched.lacks_room() {
            lines.push("Nothing was written, since the game has no room for the edits.".to_owned());
        } else if !patched.ok {
            let errors = plural(patched.errors(), "error");
            lines.push(format!("Nothing was written, since the edits bring in {errors}; --force overrides that."));
        } else if self.dry_run {
            lines.push("Nothing was written.".to_owned());
        }
        lines.join("\n")
    }
}
