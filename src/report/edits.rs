//! Differences between copies, the problems in one, and the files of an extraction.

use indexmap::IndexMap;

use super::hex::spaced;
use super::place::{PLACE, place};
use super::{Document, Table};
use crate::check::Problem;
use crate::diagnostic::{Term, Wording};
use crate::diff::{Change, ChangeKind, Diff, DiskDiff, RuleChange, Stretch};
use crate::game::fields::SPELL_BOOK;
use crate::game::{ITEMS, PORTRAIT, spells};
use crate::text::{lines_of, list_with, plural, wrap};

const MOST_STRETCHES: usize = 40;
/// A mod with other towers differs in thousands of monsters and items.
const MOST_OTHER_CHANGES: usize = 200;
/// A spell book takes several lines. A word from a damaged list can run to 255 characters, and is cut.
const WIDEST_VALUE: usize = 30;
const WIDEST_RULE: usize = 64;
/// Eight to a line.
const WIDEST_BYTES: usize = 8 * 3;

/// How two copies differ, each of which is a `kind`, and how the files and disks around them do.
pub fn copies(diff: &Diff, files_identical: bool, disk: Option<&DiskDiff>, kind: &str, wording: Wording) -> Document {
    let mut document = match (diff.identical, files_identical) {
        (true, true) => return "No byte differs.".into(),
        (true, false) => format!("The {kind}s are identical, but the files that hold them differ.").into(),
        (false, _) => games(diff, wording),
    };
    match disk {
        Some(disk) if !disk.identical => _ = document.add(disks(disk)),
        Some(_) if diff.identical => _ = document.add_below("The disks inside are identical too."),
        _ => {}
    }
    document
}

/// Each difference as a phrase, such as `ORLA: level from 4 to 5`.
pub fn in_words(diff: &Diff) -> Vec<String> {
    if let Some(phrase) = one_item_in_words(diff) {
        return vec![phrase];
    }
    let of_a_field = |change: &Change| {
        let Change { subject, field, from, to, .. } = change;
        match *field {
            PORTRAIT => format!("{subject}: a new portrait"),
            _ if change.kind == ChangeKind::Added => format!("{subject}: {to} is added"),
            _ if change.kind == ChangeKind::Removed => format!("{subject}: {from} is removed"),
            _ if let Some(spells) = spells_in_words(change) => format!("{subject}: {spells}"),
            _ => format!("{subject}: {} from {from} to {to}", field.replace('_', " ")),
        }
    };
    let of_a_rule = |RuleChange { rule, from, to }: &RuleChange| format!("{rule}: from {from} to {to}");
    let mut phrases: Vec<String> =
        diff.rules.iter().map(of_a_rule).chain(diff.changes.iter().map(of_a_field)).collect();
    if !diff.other.is_empty() {
        phrases.push(format!("{} outside any field", other_bytes(diff)));
    }
    phrases
}

/// Items have no identity, so one that is moved or changed differs as a removal and an addition. That reads as a loss.
fn one_item_in_words(diff: &Diff) -> Option<String> {
    let [gone, come] = &diff.changes[..] else { return None };
    let is_of_items = gone.field == ITEMS.row_name && come.field == ITEMS.row_name;
    let is_all = diff.rules.is_empty() && diff.other.is_empty();
    if !(is_all && is_of_items && gone.kind == ChangeKind::Removed && come.kind == ChangeKind::Added) {
        return None;
    }
    let what_befell = match (gone.subject == come.subject, gone.from == come.to) {
        (true, true) => "is moved to another corner".to_owned(),
        (true, false) => format!("becomes {}", come.to),
        (false, true) => format!("is moved to {}", come.subject),
        (false, false) => return None,
    };
    Some(format!("{}: {} {what_befell}", gone.subject, gone.from))
}

/// A whole spell book is too long to hold against another by eye.
fn spells_in_words(change: &Change) -> Option<String> {
    if change.field != SPELL_BOOK.name {
        return None;
    }
    let [before, after] = change.values;
    let told =
        |verb: &str, book: i64| (book != 0).then(|| format!("{verb} {}", list_with("and", &spells::in_book(book))));
    let parts = [told("learns", after & !before), told("forgets", before & !after)];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

fn disks(disk: &DiskDiff) -> Table {
    let mut rows = Vec::from_iter(disk.boot_block.then(|| ["changed".to_owned(), "the boot block".to_owned()]));
    for (verb, paths) in [("added", &disk.added), ("removed", &disk.removed), ("changed", &disk.changed)] {
        rows.extend(paths.iter().map(|path| [verb.to_owned(), path.clone()]));
    }
    if disk.other_blocks > 0 {
        let blocks = plural(disk.other_blocks, "other block");
        rows.push(["changed".to_owned(), format!("{blocks}: directories, free space or files that moved")]);
    }
    Table::new(&["on the disk", ""], rows)
}

fn games(diff: &Diff, wording: Wording) -> Document {
    let mut document = Document::default();
    let listed = diff.changes.iter().filter(|change| change.kind == ChangeKind::FixedCell).count() + MOST_OTHER_CHANGES;
    if !diff.changes.is_empty() {
        document.add(Table::new(&["of", "field", "from", "to", PLACE], diff.changes.iter().take(listed).map(change)));
    }
    if !diff.rules.is_empty() {
        let row = |change: &RuleChange| {
            [change.rule.to_owned(), wrap(&change.from, WIDEST_RULE), wrap(&change.to, WIDEST_RULE)]
        };
        document.add(Table::new(&["rule", "from", "to"], diff.rules.iter().map(row)));
    }
    if !diff.other.is_empty() {
        let rows = diff.other.iter().take(MOST_STRETCHES).map(stretch);
        document.add(Table::new(&["other bytes", PLACE, "length", "differing", "from", "to"], rows));
    }

    let mut remarks = Vec::new();
    for (count, most, noun) in
        [(diff.changes.len(), listed, "more field"), (diff.other.len(), MOST_STRETCHES, "more range")]
    {
        if count > most {
            remarks.push(format!("and {}; {} lists them all", plural(count - most, noun), wording.term(&Term::Json)));
        }
    }
    remarks.extend(diff.notes.iter().map(|note| format!("note: {note}")));
    document.add(remarks.join("\n"));

    let scope = if diff.whole { "outside any field" } else { "in the other tables. The files differ elsewhere" };
    let fields = plural(diff.changes.len(), "field");
    let rules = if diff.rules.is_empty() { String::new() } else { format!(" {},", plural(diff.rules.len(), "rule")) };
    document.add(format!("Changed: {fields},{rules} and {} {scope}.", other_bytes(diff)));
    document
}

/// How many bytes differ outside any field.
pub fn other_bytes(diff: &Diff) -> String {
    plural(diff.other.iter().map(|stretch| stretch.differing).sum(), "byte")
}

fn change(change: &Change) -> [String; 5] {
    let value = |text: &str| lines_of(text, WIDEST_VALUE).join("\n");
    let place = place(change.offset, change.address);
    [change.subject.clone(), change.field.to_owned(), value(&change.from), value(&change.to), place]
}

fn stretch(stretch: &Stretch) -> [String; 6] {
    let place = place(stretch.offset, stretch.address);
    let [from, to] = match (&stretch.text, &stretch.bytes) {
        (Some(text), _) => text.each_ref().map(|text| format!("\"{text}\"")),
        (None, Some(bytes)) => bytes.each_ref().map(|hex| wrap(&spaced(hex, 1), WIDEST_BYTES)),
        (None, None) => Default::default(),
    };
    [stretch.region.to_owned(), place, stretch.length.to_string(), stretch.differing.to_string(), from, to]
}

/// The problems of the copy called `name`, with how many errors and warnings they come to.
pub fn problems(name: &str, broken: Option<&str>, problems: &[Problem], [errors, warnings]: [usize; 2]) -> Document {
    let broken = broken.map(|why| format!("error: {why}"));
    let lines: Vec<String> = broken.into_iter().chain(problems.iter().map(Problem::to_string)).collect();
    let mut document = Document::from(lines.join("\n"));
    document.add(format!("{name}: {}, {}.", plural(errors, "error"), plural(warnings, "warning")));
    document
}

/// The files of one kind in one folder share a row.
pub fn extraction(files: &[(String, Vec<u8>)]) -> Table {
    let kind = |name: &str| match (name.split_once('/'), name.rsplit_once('.')) {
        (Some(("maps", _)), Some((_, extension))) => format!("maps/*.{extension}"),
        (Some(("pictures", _)), _) => format!("{}-*.png", name.split('-').next().unwrap_or(name)),
        _ => name.to_owned(),
    };
    let mut kinds: IndexMap<String, Vec<usize>> = IndexMap::new();
    for (name, bytes) in files {
        kinds.entry(kind(name)).or_default().push(bytes.len());
    }
    let row =
        |(name, sizes): (String, Vec<usize>)| [name, sizes.len().to_string(), sizes.iter().sum::<usize>().to_string()];
    Table::new(&["name", "files", "bytes"], kinds.into_iter().map(row))
}
