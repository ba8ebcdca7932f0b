use std::collections::HashSet;
use std::path::PathBuf;

use wych::api::OutputFile;
use wych::api::extract::{DEFAULT_FOLDER, Request};
use wych::diagnostic::Diagnostic;
use wych::edit::Manifest;
use wych::text::plural;

use crate::cli::input::{CopyArg, existing, file_error, shown};
use crate::cli::output::STANDARD_OUTPUT;
use crate::cli::terminal::show_warnings;
use crate::cli::{Context, Outcome};

/// Write a copy's raw blocks, its champions and towers as TOML, CSV and JSON, its pictures, and a manifest
///
/// Other files in the folder are left alone. If you have edited one that would be replaced, it is kept as a .bak.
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
        if self.output.as_os_str() == STANDARD_OUTPUT {
            return Err(file_error(&self.output, "standard output cannot take a folder", "name a folder").into());
        }
        let copy = context.open(&self.copy.copy)?;
        let folder = shown(&self.output);
        let mut request = Request::default();
        request.output = Some(folder.clone());
        let mut answer = show_warnings(copy.extract(&request));
        let earlier = existing(&self.output.join(Manifest::FILE_NAME)).and_then(|file| Manifest::parse(&file));
        answer.result.backups = self.write(context, &answer.files, earlier.as_ref())?;

        answer.warnings = answer.result.remarks(earlier.as_ref(), |name| self.output.join(name).is_file());
        answer.text.add(format!("Wrote {} to {folder}.", plural(answer.files.len(), "file")));
        Ok(context.terminal.print(answer))
    }

    /// Returns the names of the backups that it made.
    fn write(
        &self,
        context: &mut Context,
        files: &[OutputFile],
        earlier: Option<&Manifest>,
    ) -> Result<Vec<String>, Diagnostic> {
        let mut staging = context.staging();
        let mut backups = Vec::new();
        let mut folders = HashSet::new();
        for file in files {
            let path = self.output.join(&file.name);
            let old = existing(&path);
            if old.as_ref() == Some(&file.bytes) {
                continue;
            }
            let folder = path.parent().unwrap_or(&self.output);
            if folders.insert(folder.to_owned()) {
                staging.create_folders(folder)?;
            }
            staging.add_and_close(&path, &file.bytes)?;
            let is_untouched = earlier.zip(old).is_some_and(|(manifest, old)| manifest.is_untouched(&file.name, &old));
            if path.is_file() && !is_untouched {
                backups.push(shown(&staging.back_up(&path)?));
            }
        }
        // An extraction can be made again, so it is not worth waiting for the disk, but a user's edits are.
        if backups.is_empty() { staging.commit() } else { staging.commit_durably() }?;
        Ok(backups)
    }
}
