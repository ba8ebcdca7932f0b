//! Differences between copies, the problems in one, and the files of an extraction.

use indexmap::IndexMap;

use super::builds::builds;
use super::hex::spaced;
use super::place::{PLACE, place};
use super::{Document, Table, tracks};
use crate::check::Problem;
use crate::diagnostic::{Term, Wording};
use crate::diff::{Change, Described, Diff, DiskDiff, RuleChange, Stretch};
use crate::edit::Mod;
use crate::text::{lines_of, plural, wrap};

const MOST_STRETCHES: usize = 40;
/// A mod with other towers differs in thousands of monsters and items.
const MOST_OTHER_CHANGES: usize = 200;
/// A spell book takes several lines. A word from a damaged list can run to 255 characters, and is cut.
const WIDEST_VALUE: usize = 30;
const WIDEST_SUBJECT: usize = 36;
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
        Some(disk) if diff.identical && disk.uncompared_tracks.is_empty() => {
            _ = document.add_below("The disks inside are identical too.")
        }
        Some(_) if diff.identical => _ = document.add_below("The sectors that both disks have are identical too."),
        _ => {}
    }
    if let Some(disk) = disk.filter(|disk| !disk.uncompared_tracks.is_empty()) {
        let tracks = tracks::named(disk.uncompared_tracks.clone());
        document.add(format!("Only standard sectors are compared, so the disks may also differ on {tracks}."));
    }
    document
}

/// A line for each mod that was applied.
pub fn mods(mods: &[Mod]) -> Document {
    let line = |mod_info: &Mod| {
        format!(
            "Mod: {}{}",
            mod_info.title(),
            mod_info.author.as_ref().map(|author| format!(", by {author}")).unwrap_or_default()
        )
    };
    Vec::from_iter(mods.iter().map(line)).join("\n").into()
}

/// Each difference as a phrase, such as `ORLA: level from 4 to 5`.
pub fn in_words(diff: &Diff) -> Vec<String> {
    let of_fields = diff.changes.iter().filter_map(|change| change.described.as_ref()?.sentence.clone());
    let of_a_rule = |RuleChange { rule, from, to }: &RuleChange| format!("{rule}: from {from} to {to}");
    let mut phrases: Vec<String> = diff.rules.iter().map(of_a_rule).chain(of_fields).collect();
    if !diff.other.is_empty() {
        phrases.push(format!("{} outside any field", other_bytes(diff)));
    }
    phrases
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
    let mut document = diff.builds.as_ref().map(|parts| builds(parts, !diff.whole, wording)).unwrap_or_default();
    let described = diff.changes.iter().filter_map(|change| Some((change, change.described.as_ref()?)));
    let (changes, renumbered): (Vec<_>, Vec<_>) = described.partition(|(_, described)| described.sentence.is_some());
    let listed = changes.iter().filter(|(change, _)| !change.is_in_a_tower).count() + MOST_OTHER_CHANGES;
    if !changes.is_empty() {
        document.add(Table::new(&["of", "field", "from", "to", PLACE], changes.iter().take(listed).map(change)));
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
    for (count, most, noun) in [(changes.len(), listed, "more field"), (diff.other.len(), MOST_STRETCHES, "more range")]
    {
        if count > most {
            remarks.push(format!("and {}; {} lists them all", plural(count - most, noun), wording.term(&Term::Json)));
        }
    }
    if !renumbered.is_empty() {
        remarks.push(format!("and a new team number for {}", plural(renumbered.len(), "monster")));
    }
    remarks.extend(diff.notes.iter().map(|note| format!("note: {note}")));
    document.add(remarks.join("\n"));

    let scope = match (diff.whole, &diff.builds) {
        (true, _) => "outside any field",
        (false, Some(_)) => "elsewhere in the tables",
        (false, None) => {
            "elsewhere in the tables. The two files have different layouts, so only their tables were compared"
        }
    };
    let fields = plural(changes.len() + renumbered.len(), "field");
    let rules = if diff.rules.is_empty() { String::new() } else { format!(" {},", plural(diff.rules.len(), "rule")) };
    // Between two builds, a count of no changes would hide the ranges above.
    if diff.builds.is_some() && diff.changes.is_empty() && diff.rules.is_empty() && diff.other.is_empty() {
        return document;
    }
    document.add(format!("Changed: {fields},{rules} and {} {scope}.", other_bytes(diff)));
    document
}

/// How many bytes differ outside any field.
pub fn other_bytes(diff: &Diff) -> String {
    plural(diff.other.iter().map(|stretch| stretch.differing).sum(), "byte")
}

fn change((change, described): &(&Change, &Described)) -> [String; 5] {
    let value = |text: &str| lines_of(text, WIDEST_VALUE).join("\n");
    let place = place(change.offset, change.address);
    [
        lines_of(&described.subject, WIDEST_SUBJECT).join("\n"),
        described.field.clone(),
        value(&described.from),
        value(&described.to),
        place,
    ]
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
