//! The hex view: each byte with the number of its field, and a legend that also works without colour.

use std::ops::Range;

use super::lists::{heading, place_and_value};
use super::place::{PLACE, place_in};
use super::{Block, Document, HexRow, LegendLine};
use crate::game::{Column, Game, champion_fields};

const ROW_BYTES: usize = 16;

/// A hex view of some champions' records. For a single champion, the legend also shows each field's offset and value.
pub fn champions(game: &Game, indexes: Range<usize>) -> Document {
    let fields: Vec<&Column> = champion_fields(game.edition()).collect();
    let mut document = Document::default();
    for index in indexes.clone() {
        let places: Vec<_> = fields.iter().map(|field| game.field_offsets(index, field)).collect();
        let field_at = |offset| places.iter().position(|place| place.contains(&offset)).expect("fields cover a record");
        document.add(heading(game, index));
        for part in game.layout().champion(index) {
            document.add_below(rows(game, part, ROW_BYTES, field_at));
        }
    }

    let detail =
        |[place, value]: [String; 2]| if indexes.len() == 1 { format!("{place:19}{value}") } else { String::new() };
    let entries = fields
        .iter()
        .map(|field| (field.place(game.edition()), field.name, detail(place_and_value(game, indexes.start, field))));
    document.add(legend(detail([PLACE, "value"].map(str::to_owned)), entries));
    document
}

/// A hex view of the table at `place` in this file, whose entries have one byte for each of `columns`.
pub fn table(game: &Game, place: Range<usize>, columns: &[&'static str]) -> Document {
    let field_at = |offset| (offset - place.start) % columns.len();
    let width = ROW_BYTES.next_multiple_of(columns.len());
    let mut document = Document::from(rows(game, place.clone(), width, field_at));

    let entries = columns.iter().enumerate().map(|(byte, name)| (byte..byte + 1, *name, String::new()));
    document.add(legend(String::new(), entries));
    document
}

fn rows(game: &Game, range: Range<usize>, width: usize, field_at: impl Fn(usize) -> usize) -> Block {
    let row = |start: usize| {
        let offsets = start..range.end.min(start + width);
        let fields = offsets.clone().map(&field_at).collect();
        HexRow { place: place_in(game, start), width, bytes: game.bytes()[offsets].to_vec(), fields }
    };
    Block::Hex(range.clone().step_by(width).map(row).collect())
}

/// Builds the legend. Each entry is a field's byte range in its record, its name and its detail.
fn legend(detail_heading: String, entries: impl Iterator<Item = (Range<usize>, &'static str, String)>) -> Block {
    let label = |bytes: &str, name: &str| format!("{bytes:7}{name:18}");
    let mut lines = vec![LegendLine { field: None, label: label("byte", "field"), detail: detail_heading }];
    for (field, (bytes, name, detail)) in entries.enumerate() {
        let bytes = match bytes.len() {
            1 => format!("{:02X}", bytes.start),
            _ => format!("{:02X}-{:02X}", bytes.start, bytes.end - 1),
        };
        lines.push(LegendLine { field: Some(field), label: label(&bytes, name), detail });
    }
    Block::Legend(lines)
}

/// Hex digits in capitals, with a space between the groups.
pub(super) fn spaced(hex: &str, bytes_in_a_group: usize) -> String {
    let groups: Vec<_> = hex.as_bytes().chunks(2 * bytes_in_a_group).map(String::from_utf8_lossy).collect();
    groups.join(" ").to_uppercase()
}
