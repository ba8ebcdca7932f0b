use std::fs;
use std::path::PathBuf;

use serde_json::json;
use wych::edit::{MANIFEST, extract, recorded_hashes};
use wych::release::sha256;
use wych::report::Table;
use wych::text::plural;

use crate::cli::copy::CopyArg;
use crate::cli::failure::shown;
use crate::cli::input::existing;
use crate::cli::staging::unwritable;
use crate::cli::terminal::table;
use crate::cli::{Answer, Context, Outcome};

/// Write a copy's raw blocks, its champions as TOML, CSV and JSON, and a manifest
///
/// Other files in the folder are left alone. If you have edited one that would be replaced, it is kept as a .bak.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wych extract demo -o extracted")]
pub struct Args {
    #[command(flatten)]
    copy: CopyArg,
    /// The folder to write to
    #[arg(short, long, value_name = "DIR", default_value = "extracted")]
    output: PathBuf,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let copy = context.open(&self.copy.copy)?;
        if !copy.game.identity().missing.is_empty() {
            context
                .terminal
                .warn(&copy.name, format!("not found in this build: {}", copy.game.identity().missing.join(", ")));
        }
        let files = extract(&copy.game);
        let earlier = existing(&self.output.join(MANIFEST)).and_then(|manifest| recorded_hashes(&manifest));
        let is_ours = |name: &String, bytes: &[u8]| {
            earlier.as_ref().is_some_and(|hashes| name == MANIFEST || hashes.contains(&(name.clone(), sha256(bytes))))
        };
        let (mut staging, mut backups) = (context.staging(), Vec::new());
        for (name, bytes) in &files {
            let path = self.output.join(name);
            let old = existing(&path);
            if old.as_ref() != Some(bytes) {
                let folder = path.parent().unwrap_or(&self.output);
                fs::create_dir_all(folder).map_err(unwritable(folder))?;
                staging.add_as_it_is(&path, bytes)?;
                if path.is_file() && !old.is_some_and(|old| is_ours(name, &old)) {
                    backups.push(shown(&staging.back_up(&path)?));
                }
            }
        }
        // An extraction can be made again, so it is not worth waiting for the disk, but a user's edits are.
        if backups.is_empty() { staging.commit() } else { staging.commit_durably() }?;

        backups
            .iter()
            .for_each(|backup| context.terminal.note(format!("a file that wych did not write is kept as {backup}")));
        let is_stale = |name: &String| files.iter().all(|(own, _)| own != name) && self.output.join(name).is_file();
        if let stale @ 1.. = earlier.iter().flatten().filter(|(name, _)| is_stale(name)).count() {
            let warning =
                format!("it still holds {} of another copy, which the manifest does not list", plural(stale, "file"));
            context.terminal.warn(shown(&self.output), warning);
        }
        let listed: Vec<_> = files.iter().map(|(name, bytes)| json!({"name": name, "size": bytes.len()})).collect();
        context.terminal.result(json!({"output": shown(&self.output), "files": listed, "backups": backups}), || {
            let rows = files.iter().map(|(name, bytes)| [name.clone(), bytes.len().to_string()]);
            vec![
                table(&Table::new(&["file", "bytes"], rows)),
                format!("Wrote {} to {}.", plural(files.len(), "file"), shown(&self.output)),
            ]
        });
        Ok(Answer::Yes)
    }
}
