//! A floppy's tracks, as a sentence, a map and a list.

use indexmap::IndexMap;

use super::{Document, Table};
use crate::container::{BootBlock, Survey, TrackRow, TrackState};
use crate::text::{list_with, number_runs, plural, wrap};

const CYLINDERS_ON_A_LINE: usize = 50;
const WIDEST_LIST: usize = 36;
/// A summary names the tracks of one kind if there are no more than this.
const MOST_NAMED: usize = 4;

/// What the map shows a track as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    State(TrackState),
    Save,
}

const MARKS: [(Mark, char); 5] = [
    (Mark::State(TrackState::Standard), '#'),
    (Mark::Save, 'S'),
    (Mark::State(TrackState::Bad), 'B'),
    (Mark::State(TrackState::NonStandard), 'N'),
    (Mark::State(TrackState::Empty), '.'),
];

impl Mark {
    fn of(row: &TrackRow) -> Self {
        if row.has_its_part_of_a_save() { Self::Save } else { Self::State(row.state) }
    }

    fn name(self) -> &'static str {
        match self {
            Self::State(state) => state.name(),
            Self::Save => "with a save",
        }
    }
}

/// The summary, the map, and a row for each group of tracks that are alike.
pub fn tracks(survey: &Survey) -> Document {
    let mut document = Document::from(format!("The {} has {}.", survey.format.name(), summary(survey)));
    for rows in survey.tracks.chunks(2 * CYLINDERS_ON_A_LINE) {
        document.add(map(rows));
    }
    let used = MARKS.iter().filter(|(mark, _)| survey.tracks.iter().any(|row| Mark::of(row) == *mark));
    document.add(Vec::from_iter(used.map(|(mark, letter)| format!("{letter} {}", mark.name()))).join("   "));

    let mut groups: IndexMap<_, Vec<usize>> = IndexMap::new();
    for row in &survey.tracks {
        groups.entry((row.state.name(), remark(row))).or_default().push(row.track);
    }
    let line = |((state, remark), tracks): ((&str, String), Vec<usize>)| {
        [wrap(&number_runs(tracks), WIDEST_LIST), state.to_owned(), remark]
    };
    document.add(Table::new(&["tracks", "state", "sectors"], groups.into_iter().map(line)));
    document
}

fn map(rows: &[TrackRow]) -> String {
    let scale: String = rows.iter().step_by(20).map(|row| format!("{:<10}", row.cylinder)).collect();
    let letter = |row: &TrackRow| MARKS.iter().find(|(mark, _)| *mark == Mark::of(row)).map(|(_, letter)| *letter);
    let side = |head: usize| -> String { rows.iter().filter(|row| row.head == head).filter_map(letter).collect() };
    format!("cylinder  {}\nhead 0    {}\nhead 1    {}", scale.trim_end(), side(0), side(1))
}

/// What the map shows a track as: its state, or that it holds a save.
pub fn kind(row: &TrackRow) -> &'static str {
    Mark::of(row).name()
}

/// What a track's sectors are like.
pub fn remark(row: &TrackRow) -> String {
    let bad = match &row.bad_sectors[..] {
        [] => "all good".to_owned(),
        [only] => format!("sector {only} is bad"),
        several => format!("sectors {} are bad", number_runs(several.iter().copied())),
    };
    match (row.save, row.fault, row.calls_itself) {
        (_, Some(fault), _) if row.sectors == 0 => format!("none: {fault}"),
        (_, Some(fault), _) => format!("{bad}: {fault}"),
        (Some(save), _, _) if row.sectors == 0 => format!("none, in the save {save}"),
        (Some(save), _, _) => format!("{bad}, in the save {save}"),
        (_, _, Some(other)) if !row.bad_sectors.is_empty() => format!("numbered as track {other}, and {bad}"),
        (_, _, Some(other)) => format!("{bad}, but numbered as track {other}"),
        _ if row.sectors == 0 => "none".to_owned(),
        _ => bad,
    }
}

/// How many tracks there are of each kind, such as `160 tracks: 159 standard and 1 non-standard (track 1)`.
pub fn summary(survey: &Survey) -> String {
    let (extra, usual): (Vec<&TrackRow>, Vec<_>) = survey.tracks.iter().partition(|row| row.is_extra());
    let count = |(mark, _): &(Mark, char)| {
        let tracks = Vec::from_iter(usual.iter().filter(|row| Mark::of(row) == *mark).map(|row| row.track));
        match tracks.len() {
            0 => None,
            count @ ..=MOST_NAMED => Some(format!("{count} {} ({})", mark.name(), named(tracks))),
            count => Some(format!("{count} {}", mark.name())),
        }
    };
    let kinds = list_with("and", &Vec::from_iter(MARKS.iter().filter_map(count)));
    let summary = format!("{}: {kinds}", plural(usual.len(), "track"));
    match extra.iter().filter(|row| row.sectors > 0 || row.calls_itself.is_some()).count() {
        _ if extra.is_empty() => summary,
        0 => format!("{summary}; and {} more, with no sectors", extra.len()),
        with_sectors => format!("{summary}; and {} more, {with_sectors} of them with sectors", extra.len()),
    }
}

/// Tracks by number, such as `track 1` or `tracks 1, 20–22`.
pub fn named(tracks: Vec<usize>) -> String {
    format!("{} {}", if tracks.len() == 1 { "track" } else { "tracks" }, number_runs(tracks))
}

/// What `identify` says of a copy's floppy.
pub fn facts(survey: &Survey) -> Vec<(&'static str, String)> {
    let mut facts = vec![("disk", summary(survey))];
    if let Some(release) = survey.release {
        let origin = match (release.number, release.is_known_image) {
            (Some(number), true) => format!("SPS {number}; the file has the size and CRC-32 of the SPS's own image"),
            (Some(number), false) => format!("says SPS {number}, but is not one of the SPS's four images of the game"),
            (None, _) => "unofficial: it has no SPS number".to_owned(),
        };
        facts.push(("IPF", origin));
    }
    let boot_block = match survey.boot_block {
        BootBlock::NonStandard => Some("not standard: it may be a loader, an intro or a virus"),
        // A save disk needs none.
        _ if !survey.saves.is_empty() => None,
        BootBlock::Standard => Some("standard"),
        BootBlock::Blank => Some("blank, so the disk does not boot"),
        BootBlock::Unreadable => Some("cannot be read"),
    };
    facts.extend(boot_block.map(|state| ("boot block", state.to_owned())));
    facts
}
