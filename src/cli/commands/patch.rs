use std::path::{Path, PathBuf};

use serde_json::json;
use wych::container::Wrapping;
use wych::edit::{Diff, bps, check, ips};
use wych::release::CodeState;
use wych::text::plural;

use super::diff;
use crate::cli::copy::{CopyArg, Opened};
use crate::cli::edits::{EditArgs, is_error, problem_line};
use crate::cli::failure::{Blame, shown};
use crate::cli::format::Format;
use crate::cli::{Context, Failure, Outcome};

const EXAMPLES: &str = "\
The exit status is 1 if the edits bring in an error; nothing is then written.

Examples:
  wych patch demo --set pellam:strength=50,body=plate-mail -o modded --bps mod.bps
  wych patch demo mod.bps --dry-run";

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
    /// Show the changes, and write nothing
    #[arg(long, group = "outputs")]
    dry_run: bool,
    /// Write in spite of errors, and stack a BPS patch on another source of the same size
    #[arg(long)]
    force: bool,
    /// Write the executable alone, and not the disk that holds it
    #[arg(long, requires = "output")]
    unwrap: bool,
}

/// A file to write.
struct Output<'a> {
    path: &'a Path,
    format: Format,
    what: String,
    bytes: Vec<u8>,
    is_the_input: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        let bench = self.edits.apply(context, &copy.game, self.force)?;
        let (mut diff, mut problems, mut breakage) = (Diff::default(), Vec::new(), None);
        match bench.game() {
            Ok(game) => {
                (diff, problems) = (Diff::between(&copy.game, game), check(game, Some(&copy.game)));
                if [&copy.game, game].map(|game| game.identity().code) == [CodeState::Stock, CodeState::Changed] {
                    context
                        .terminal
                        .warn(&copy.name, "the edits change its combat code; `wych verify` shows how it now behaves");
                }
                let is_displaced = copy.game.identity().release.is_some() && game.identity().release.is_none();
                if is_displaced {
                    context
                        .terminal
                        .warn(&copy.name, "the result matches no known release; was the patch made for this one?");
                }
            }
            Err(error) => breakage = Some(format!("the result no longer reads as the game: {error}")),
        }
        problems.retain(|problem| problem.is_new);
        let errors = problems.iter().filter(|problem| is_error(problem)).count() + usize::from(breakage.is_some());
        let is_accepted = errors == 0 || self.force;

        let outputs = if is_accepted { self.outputs(&copy, bench.bytes())? } else { Vec::new() };
        let backup = if self.dry_run { None } else { write(context, &outputs)? };
        problems.iter().for_each(|problem| context.terminal.aside(problem_line(problem)));
        breakage.iter().for_each(|breakage| context.terminal.aside(format!("error: {}: {breakage}", copy.name)));

        let written: Vec<_> = outputs
            .iter()
            .filter(|_| !self.dry_run)
            .map(|output| json!({"path": shown(output.path), "what": output.what}))
            .collect();
        let json = json!({
            "ok": is_accepted, "changes": diff.changes, "other": diff.other, "problems": problems,
            "unreadable": breakage, "written": written, "backup": backup,
        });
        context.terminal.result(json, || {
            let verb = if self.dry_run { "Would write" } else { "Wrote" };
            let mut closing: Vec<String> =
                outputs.iter().map(|output| format!("{verb} {}: {}.", shown(output.path), output.what)).collect();
            closing.extend(backup.iter().map(|backup| format!("Kept the original as {backup}.")));
            if !is_accepted {
                closing.push(format!(
                    "Nothing was written, since the edits bring in {}; --force overrides that.",
                    plural(errors, "error")
                ));
            } else if self.dry_run {
                closing.push("Nothing was written.".to_owned());
            }
            let changes = if breakage.is_some() { Vec::new() } else { diff::paragraphs(&diff) };
            [changes, vec![closing.join("\n")]].concat()
        });
        Ok(is_accepted.into())
    }

    fn outputs<'a>(&'a self, copy: &'a Opened, patched: &[u8]) -> Result<Vec<Output<'a>>, Failure> {
        let own_format = if copy.game.is_save() { Format::Save } else { Format::Executable };
        let (stock, kind) = (copy.game.bytes(), own_format.name());
        let state = if patched == stock { "unchanged" } else { "patched" };
        let mut outputs = Vec::new();
        if let Some(path) = self.destination(copy)?.filter(|_| !self.in_place || patched != stock) {
            let (format, bytes, mut what) = match copy.disk.as_ref().filter(|_| !self.unwrap) {
                Some(disk) => {
                    let resized = |error| format!("{error}; add --unwrap to write the {kind} alone");
                    (
                        Format::Container(Wrapping::Adf),
                        disk.replace(patched).map_err(resized).blame(&copy.name)?,
                        format!("an ADF with the {state} {}", copy.inside),
                    )
                }
                None => (own_format, patched.to_vec(), format!("the {state} {kind}")),
            };
            if let Some(outermost) = copy.wrappings.first().filter(|outer| self.unwrap || **outer != Wrapping::Adf) {
                what += &format!(", taken out of the {}", outermost.name());
            }
            outputs.push(Output { path, format, what, bytes, is_the_input: self.in_place });
        }
        let patch = |path, article, name, bytes| Output {
            path,
            format: Format::Named(name),
            what: format!("{article} {name} patch for the {kind}"),
            bytes,
            is_the_input: false,
        };
        if let Some(path) = self.ips.as_deref() {
            outputs.push(patch(path, "an", "IPS", ips::create(stock, patched).blame("--ips")?));
        }
        if let Some(path) = self.bps.as_deref() {
            outputs.push(patch(path, "a", "BPS", bps::create(stock, patched)));
        }
        Ok(outputs)
    }

    fn destination<'a>(&'a self, copy: &'a Opened) -> Result<Option<&'a Path>, Failure> {
        match (self.in_place, copy.file.as_deref(), &copy.wrappings[..]) {
            (false, ..) => Ok(self.output.as_deref()),
            (true, Some(file), [] | [Wrapping::Adf]) if file.is_file() => Ok(Some(file)),
            _ => Err("only a plain executable, save or ADF can be changed in place; give -o FILE").blame(&copy.name),
        }
    }
}

/// Returns the name of the backup, if one was made.
fn write(context: &Context, outputs: &[Output<'_>]) -> Result<Option<String>, Failure> {
    let (mut staging, mut backup) = (context.staging(), None);
    for output in outputs {
        if output.is_the_input {
            staging.allow(output.path);
            backup = Some(shown(&staging.back_up(output.path)?));
        }
        staging.add(output.path, output.format, &output.bytes)?;
    }
    staging.commit_durably().map(|()| backup)
}
