use std::path::PathBuf;

use wych::api::Format;
use wych::api::diff::Request;
use wych::diagnostic::{Code, Diagnostic};

use crate::cli::options::LayerName;
use crate::cli::output::shown_output;
use crate::cli::terminal::{aside, show_warnings};
use crate::cli::{Context, Outcome};

const EXAMPLE: &str =
    "The exit status is 1 if the games differ, whatever the files around them do.\n\nExample:\n  wych diff demo demo";

/// Show how two copies or saves differ, field by field
#[derive(clap::Args)]
#[command(after_help = EXAMPLE, override_usage = "wych diff [OPTIONS] <COPY> <COPY>")]
#[command(group = clap::ArgGroup::new("patches").multiple(true))]
pub struct Args {
    /// The copy before
    #[arg(value_name = "COPY")]
    old: PathBuf,
    /// The copy after
    #[arg(value_name = "COPY", required_unless_present = "toml")]
    new: Option<PathBuf>,
    /// Give the changed fields as edits for `wych patch`, on standard output or in FILE
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    toml: Option<Option<PathBuf>>,
    /// Write an IPS patch that turns the first into the second
    #[arg(long, value_name = "FILE", group = "patches")]
    ips: Option<PathBuf>,
    /// Write such a BPS patch, which knows its source by checksum
    #[arg(long, value_name = "FILE", group = "patches")]
    bps: Option<PathBuf>,
    /// What those patches are of [default: game]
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
            let help = "give the one before, then the one after";
            return Err(Diagnostic::error(Code::Missing, "there is only one copy", help).about("diff"));
        };
        let is_flag_first = context.matches.index_of("toml") < context.matches.index_of("old");
        Ok(if is_flag_first { [after_flag, self.old.clone()] } else { [self.old.clone(), after_flag] })
    }

    pub fn run(mut self, context: &mut Context) -> Outcome {
        let [old, new] = self.copies(context)?;
        let mut request = Request::default();
        request.toml = self.toml.is_some();
        request.ips = self.ips.as_deref().map(shown_output);
        request.bps = self.bps.as_deref().map(shown_output);
        request.layer = self.layer.map(Into::into);
        let mut answer = show_warnings(context.open(&old)?.diff(&context.open(&new)?, &request)?);

        let toml_path = self.toml.flatten();
        let mut staging = context.staging();
        for file in &answer.files {
            let named = match file.format {
                Format::Ips => &self.ips,
                Format::Bps => &self.bps,
                _ => &toml_path,
            };
            if let Some(path) = named {
                staging.add(path, file)?;
            }
        }
        staging.commit_durably()?;
        for path in self.ips.iter().chain(&self.bps) {
            aside(format!("note: wrote {}", shown_output(path)));
        }

        // Without a file, the edits take the place of the text, so its notes go beside them.
        if let (None, Some(toml)) = (toml_path, &answer.result.toml) {
            let notes = answer.result.diff.notes.iter();
            answer.warnings = notes.map(|note| Diagnostic::note(Code::Partial, note.clone())).collect();
            answer.text = toml.trim_end().into();
        }
        Ok(context.terminal.print(answer))
    }
}
