//! A list as CSV, with the columns of its JSON.

use super::Shown;
use crate::container::TrackRow;
use crate::edit::{ChampionRecord, PartyRecord};
use crate::game::{Game, TableRow, TableValue};
use crate::text::csv_line;

impl Shown {
    /// `None` for a map, which is no list.
    pub(super) fn to_csv(&self, game: Option<&Game>) -> Option<String> {
        let of_champions = |game: &Game, records: &[ChampionRecord]| {
            // The headings must be there even if no champion is selected.
            let headings =
                champion_cells(&ChampionRecord::new(game, 0, &game.champions()[0])).map(|(name, _)| name).collect();
            (headings, records.iter().map(|record| champion_cells(record).map(|(_, cell)| cell).collect()).collect())
        };
        let (headings, rows): (Vec<String>, Vec<Vec<TableValue>>) = match self {
            Self::Champions(records) => of_champions(game?, records),
            Self::Champion(record) => of_champions(game?, std::slice::from_ref(record)),
            Self::Rows(listing) => {
                let cells = |row: &TableRow| row.values().cloned().collect();
                (
                    listing.headings.iter().map(|heading| heading.name.to_owned()).collect(),
                    listing.rows.iter().map(cells).collect(),
                )
            }
            Self::Party(party) => (PARTY_HEADINGS.map(str::to_owned).into(), members(party)),
            Self::Tracks(rows) => (TRACK_HEADINGS.map(str::to_owned).into(), rows.iter().map(track_cells).collect()),
            Self::Map(_) => return None,
        };
        let lines = rows.iter().map(|row| Vec::from_iter(row.iter().map(cell)).join(","));
        Some([headings.join(",")].into_iter().chain(lines).map(|line| line + "\n").collect())
    }
}

/// Numbers are decimal, as in JSON. Text is quoted if it needs to be, and never runs as a spreadsheet's formula.
fn cell(value: &TableValue) -> String {
    match (value.number(), value.text()) {
        (Some(number), _) => number.to_string(),
        (None, Some(text)) if !text.is_empty() => csv_line([text].into_iter()),
        (None, _) => String::new(),
    }
}

/// Each field as a number, and then each field that has a name for its value, as `body_name`.
fn champion_cells(record: &ChampionRecord) -> impl Iterator<Item = (String, TableValue)> {
    let who = [
        ("index", TableValue::Number(record.index.into())),
        ("name", TableValue::Text(record.name.clone())),
        ("whole_name", TableValue::Text(record.whole_name.clone())),
        ("profession", TableValue::Text(record.profession.map(|profession| profession.to_string()))),
    ];
    let fields = record.fields.iter().map(|(field, value)| (*field, TableValue::Number(*value)));
    let names = record.names.iter().map(|(field, name)| (format!("{field}_name"), TableValue::of_text(name)));
    who.into_iter().chain(fields).map(|(heading, cell)| (heading.to_owned(), cell)).chain(names)
}

const PARTY_HEADINGS: [&str; 10] = ["player", "index", "name", "alive", "apart", "tower", "floor", "x", "y", "facing"];

/// One row for each member of each player's party.
fn members(party: &PartyRecord) -> Vec<Vec<TableValue>> {
    let mut rows = Vec::new();
    for (number, player) in (1..).zip(&party.players) {
        for member in &player.members {
            let mut row = vec![
                TableValue::Number(number),
                TableValue::of_count(member.index),
                TableValue::Text(member.name.clone()),
            ];
            row.extend([member.alive, member.apart].map(|is_so| TableValue::of_text(is_so.to_string())));
            row.push(TableValue::Text(party.tower.map(str::to_owned)));
            row.extend([player.floor, player.x, player.y].map(|number| TableValue::Number(number.into())));
            row.push(TableValue::of_text(player.facing));
            rows.push(row);
        }
    }
    rows
}

const TRACK_HEADINGS: [&str; 9] =
    ["track", "cylinder", "head", "state", "sectors", "bad_sectors", "calls_itself", "save", "fault"];

fn track_cells(row: &TrackRow) -> Vec<TableValue> {
    let mut cells = Vec::from([row.track, row.cylinder, row.head].map(TableValue::of_count));
    cells.extend([TableValue::of_text(row.state.name()), TableValue::of_count(row.sectors)]);
    cells.push(TableValue::of_text(Vec::from_iter(row.bad_sectors.iter().map(usize::to_string)).join(" ")));
    cells.push(row.calls_itself.map_or(TableValue::Text(None), |number| TableValue::Number(number.into())));
    cells.extend([row.save, row.fault].map(|text| TableValue::Text(text.map(str::to_owned))));
    cells
}
