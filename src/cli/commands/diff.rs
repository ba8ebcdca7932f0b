use std::path::PathBuf;

use wych::api::diff::Request;
use wych::diagnostic::{Code, Diagnostic};
use wych::host::{Patches, file_to_replace, shown_output};

use crate::cli::options::LayerName;
use crate::cli::output::note_written;
use crate::cli::terminal::show_warnings;
use crate::cli::{Context, Outcome};

const EXAMPLE: &str = "The exit status is 1 if the games differ; differences in their disks or archives do not count.\n\nExample:\n  wych diff demo demo";

/// Show how two copies or saves differ, field by field
#[derive(clap::Args)]
#[command(after_help = EXAMPLE, override_usage = "wych diff [OPTIONS] <COPY> <COPY>")]
#[command(group = clap::ArgGroup::new("patches").multiple(true))]
pub struct Args {
    /// The original copy
    #[arg(value_name = "COPY")]
    old: PathBuf,
    /// The changed copy
    #[arg(value_name = "COPY", required_unless_present = "toml")]
    new: Option<PathBuf>,
    /// Write the edits that turn the first copy into the second, to standard output or to FILE, whose `[mod]` is kept
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    toml: Option<Option<PathBuf>>,
    /// Write an IPS patch that turns the first copy into the second
    #[arg(long, value_name = "FILE", group = "patches")]
    ips: Option<PathBuf>,
    /// Write a BPS patch that turns the first copy into the second, and verifies its source by checksum
    #[arg(long, value_name = "FILE", group = "patches")]
    bps: Option<PathBuf>,
    /// What the IPS or BPS patch applies to [default: game]
    #[arg(long, value_enum, requires = "patches")]
    layer: Option<LayerName>,
}

impl Args {
    /// With only two paths in all, the one after `--toml` is a copy and not the file to write.
    fn copies(&mut self, context: &Context) -> Result<[PathBuf; 2], Diagnostic> {
        if let Some(new) = self.new.clone() {
            return Ok([self.old.clone(), new]);
        }
        let Some(after_flag) = self.toml.as_mut().and_then(Option::take) else {
            let help = "give the original copy, then the changed one";
            return Err(Diagnostic::error(Code::Missing, "only one copy is given, not two", help).about("diff"));
        };
        let is_flag_first = context.matches.index_of("toml") < context.matches.index_of("old");
        Ok(if is_flag_first { [after_flag, self.old.clone()] } else { [self.old.clone(), after_flag] })
    }

    pub fn run(mut self, context: &mut Context) -> Outcome {
        let [old, new] = self.copies(context)?;
        let mut request = Request::default();
        request.toml = self.toml.is_some();
        request.replaced_toml = self.toml.as_ref().and_then(|path| file_to_replace(path.as_deref()?));
        request.ips = self.ips.as_deref().map(shown_output);
        request.bps = self.bps.as_deref().map(shown_output);
        request.layer = self.layer.map(Into::into);
        let mut answer = show_warnings(context.open(&old)?.diff(&context.open(&new)?, &request)?);

        let paths = Patches { output: self.toml.flatten(), ips: self.ips, bps: self.bps };
        context.outputs().write_patches(&paths, &answer.files)?;
        for path in paths.ips.iter().chain(&paths.bps) {
            note_written(path);
        }

        // Without a file, the TOML replaces the normal text, so the diff's notes are shown as diagnostics.
        if let (None, Some(toml)) = (paths.output, &answer.result.toml) {
            let notes = answer.result.diff.notes.iter();
            answer.warnings = notes.map(|note| Diagnostic::note(Code::Partial, note.clone())).collect();
            answer.text = toml.trim_end().into();
        }
        Ok(context.print(answer))
    }
}
