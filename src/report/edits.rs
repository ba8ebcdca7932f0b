//! Differences between copies, the problems in one, and the files of an extraction.

use super::place::{PLACE, place};
use super::{Document, Table};
use crate::diagnostic::{Term, Wording};
use crate::edit::{Change, Diff, Problem, Stretch};
use crate::text::{plural, wrap};

const MOST_STRETCHES: usize = 40;
/// A spell book can be far wider, and takes several lines.
const WIDEST_VALUE: usize = 30;

pub fn diff(diff: &Diff, wording: Wording) -> Document {
    if diff.identical {
        return "No byte differs.".into();
    }
    let mut document = Document::default();
    if !diff.changes.is_empty() {
        document.add(Table::new(&["of", "field", "from", "to", PLACE], diff.changes.iter().map(change)));
    }
    if !diff.other.is_empty() {
        let rows = diff.other.iter().take(MOST_STRETCHES).map(stretch);
        document.add(Table::new(&["other bytes", PLACE, "length", "differing"], rows));
    }

    let mut remarks = Vec::new();
    let unlisted = diff.other.len().saturating_sub(MOST_STRETCHES);
    if unlisted > 0 {
        remarks.push(format!("and {}; {} lists them all", plural(unlisted, "more range"), wording.term(&Term::Json)));
    }
    remarks.extend(diff.notes.iter().map(|note| format!("note: {note}")));
    document.add(remarks.join("\n"));

    let scope = if diff.whole { "outside any field" } else { "in the other tables. The files differ elsewhere" };
    document.add(format!("Changed: {}, and {} {scope}.", plural(diff.changes.len(), "field"), other_bytes(diff)));
    document
}

/// How many bytes differ outside any field.
pub fn other_bytes(diff: &Diff) -> String {
    plural(diff.other.iter().map(|stretch| stretch.differing).sum(), "byte")
}

fn change(change: &Change) -> [String; 5] {
    let value = |text: &str| wrap(text, WIDEST_VALUE);
    let place = place(change.offset, change.address);
    [change.subject.clone(), change.field.to_owned(), value(&change.from), value(&change.to), place]
}

fn stretch(stretch: &Stretch) -> [String; 4] {
    let place = place(stretch.offset, stretch.address);
    [stretch.region.to_owned(), place, stretch.length.to_string(), stretch.differing.to_string()]
}

/// The problems of the copy called `name`.
pub fn problems(name: &str, problems: &[Problem]) -> Document {
    let lines: Vec<String> = problems.iter().map(Problem::to_string).collect();
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let mut document = Document::from(lines.join("\n"));
    document.add(format!("{name}: {}, {}.", plural(errors, "error"), plural(problems.len() - errors, "warning")));
    document
}

pub fn extraction(files: &[(String, Vec<u8>)]) -> Table {
    Table::new(&["file", "bytes"], files.iter().map(|(name, bytes)| [name.clone(), bytes.len().to_string()]))
}
