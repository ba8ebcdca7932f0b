use std::path::PathBuf;

use serde_json::json;
use wych::edit::Diff;
use wych::report::Table;
use wych::text::{plural, wrap};

use crate::cli::copy::lend_to_saves;
use crate::cli::format::Format;
use crate::cli::terminal::{PLACE, place, table};
use crate::cli::{Context, Failure, Outcome};

const MOST_STRETCHES: usize = 40;
/// A spell book can be far wider.
const WIDEST_VALUE: usize = 30;
const EXAMPLE: &str = "The exit status is 1 if they differ.\n\nExample:\n  wych diff demo demo";

/// Show how two copies or saves differ, field by field
#[derive(clap::Args)]
#[command(after_help = EXAMPLE, override_usage = "wych diff [OPTIONS] <COPY> <COPY>")]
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
}

impl Args {
    /// With only two paths in all, the one after `--toml` is a copy and not the file to write.
    fn copies(&mut self, context: &Context) -> Result<[PathBuf; 2], Failure> {
        if let Some(new) = self.new.clone() {
            return Ok([self.old.clone(), new]);
        }
        let missing = || Failure::new("diff", "there is only one copy; give the one before, then the one after");
        let mut copies = [self.old.clone(), self.toml.as_mut().and_then(Option::take).ok_or_else(missing)?];
        if context.matches.index_of("toml") < context.matches.index_of("old") {
            copies.reverse();
        }
        Ok(copies)
    }

    pub fn run(mut self, context: &mut Context) -> Outcome {
        let [old, new] = self.copies(context)?;
        let mut copies = [context.open(&old)?, context.open(&new)?];
        lend_to_saves(&mut copies);
        let [old, new] = copies;
        let diff = Diff::between(&old.game, &new.game);
        let mut json = json!(diff);
        if let Some(file) = &self.toml {
            let toml = diff.to_toml(&new.game);
            if !diff.other.is_empty() {
                let warning = format!(
                    "{} outside any field are not in the edits; an IPS or BPS patch carries those",
                    other_bytes(&diff)
                );
                context.terminal.warn("--toml", warning);
            }
            json["toml"] = toml.as_str().into();
            let Some(path) = file else {
                diff.notes.iter().for_each(|note| context.terminal.note(note));
                context.terminal.result(json, || vec![toml.trim_end().to_owned()]);
                return Ok(diff.identical.into());
            };
            context.write_file(path, Format::Named("TOML"), toml.as_bytes())?;
        }
        context.terminal.result(json, || paragraphs(&diff));
        Ok(diff.identical.into())
    }
}

fn other_bytes(diff: &Diff) -> String {
    plural(diff.other.iter().map(|stretch| stretch.differing).sum(), "byte")
}

pub fn paragraphs(diff: &Diff) -> Vec<String> {
    if diff.identical {
        return vec!["No byte differs.".to_owned()];
    }
    let changes = diff.changes.iter().map(|change| {
        [
            change.subject.clone(),
            change.field.to_owned(),
            wrap(&change.from, WIDEST_VALUE).join("\n"),
            wrap(&change.to, WIDEST_VALUE).join("\n"),
            place(change.offset, change.address),
        ]
    });
    let stretches = diff.other.iter().take(MOST_STRETCHES).map(|stretch| {
        [
            stretch.region.to_owned(),
            place(stretch.offset, stretch.address),
            stretch.length.to_string(),
            stretch.differing.to_string(),
        ]
    });
    let tables = [
        Table::new(&["of", "field", "from", "to", PLACE], changes),
        Table::new(&["other bytes", PLACE, "length", "differing"], stretches),
    ];
    let mut paragraphs: Vec<String> = tables.iter().filter(|listed| !listed.rows.is_empty()).map(table).collect();
    let unlisted = diff.other.len().saturating_sub(MOST_STRETCHES);
    let more = (unlisted > 0).then(|| format!("and {}; --json lists them all", plural(unlisted, "more range")));
    paragraphs.push(
        more.into_iter().chain(diff.notes.iter().map(|note| format!("note: {note}"))).collect::<Vec<_>>().join("\n"),
    );
    let scope = if diff.whole { "outside any field" } else { "in the other tables. The files differ elsewhere" };
    paragraphs.push(format!("Changed: {}, and {} {scope}.", plural(diff.changes.len(), "field"), other_bytes(diff)));
    paragraphs
}
