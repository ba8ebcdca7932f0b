//! The hex view: each field in its own colour, with a legend that also serves without colour.

use std::io::Write;
use std::ops::Range;

use hexplay::{CODEPAGE_ASCII, HexViewBuilder};
use termcolor::{Buffer, Color, ColorSpec, WriteColor};
use wych::game::{Field, Game};
use wych::release::Resource;

use super::{field_place, heading};
use crate::cli::terminal::{PLACE, place};

/// From the 256-colour cube: legible on dark and light, and unlike their neighbours.
const COLOURS: [u8; 10] = [33, 208, 35, 170, 136, 37, 203, 99, 70, 244];

fn colour(number: usize) -> ColorSpec {
    ColorSpec::new().set_fg(Some(Color::Ansi256(COLOURS[number % COLOURS.len()]))).clone()
}

fn written(is_coloured: bool, write: impl FnOnce(&mut Buffer) -> std::io::Result<()>) -> String {
    let mut buffer = if is_coloured { Buffer::ansi() } else { Buffer::no_color() };
    write(&mut buffer).expect("writing to memory cannot fail");
    String::from_utf8_lossy(buffer.as_slice()).trim_end().to_owned()
}

/// Rows that start at `range`, each under its file offset and address. `field_at` numbers each offset's field.
fn dump(
    game: &Game,
    range: Range<usize>,
    width: usize,
    field_at: impl Fn(usize) -> usize,
    is_coloured: bool,
) -> String {
    let rows = range.clone().step_by(width).map(|start| {
        let row = start..range.end.min(start + width);
        let colours = row.clone().map(|offset| (colour(field_at(offset)), offset - start..offset - start + 1));
        let view = HexViewBuilder::new(&game.bytes()[row]).row_width(width).codepage(CODEPAGE_ASCII);
        let line = written(is_coloured, |buffer| view.add_colors(colours.collect()).force_color().finish().fmt(buffer));
        // hexplay pads a row out to a multiple of its width and knows no addresses, so its own label is replaced.
        format!("{}  {}", place(start, game.layout().address(start)), line.split_once("  ").unwrap_or_default().1)
    });
    rows.collect::<Vec<_>>().join("\n")
}

fn legend(
    heading: &str,
    entries: impl Iterator<Item = (Range<usize>, &'static str, String)>,
    is_coloured: bool,
) -> String {
    let lines = entries.enumerate().map(|(number, (bytes, name, rest))| {
        let bytes = if bytes.len() == 1 {
            format!("{:02X}", bytes.start)
        } else {
            format!("{:02X}-{:02X}", bytes.start, bytes.end - 1)
        };
        written(is_coloured, |buffer| {
            buffer.set_color(&colour(number))?;
            write!(buffer, "{bytes:7}{name:18}")?;
            buffer.reset()?;
            write!(buffer, "{rest}")
        })
    });
    let heading = format!("{:7}{:18}{heading}", "byte", "field").trim_end().to_owned();
    std::iter::once(heading).chain(lines).collect::<Vec<_>>().join("\n")
}

pub fn champions(game: &Game, indexes: Range<usize>, is_coloured: bool) -> Vec<String> {
    let fields = Field::all(game.edition());
    let record = |index| {
        let places: Vec<_> = fields.clone().map(|field| game.field_offsets(index, field)).collect();
        let field_at = |offset| places.iter().position(|place| place.contains(&offset)).unwrap_or(0);
        let [record, pockets] = game.layout().champion(index).map(|range| dump(game, range, 16, field_at, is_coloured));
        format!("{}\n{record}\n{pockets}", heading(game, index))
    };
    let only = (indexes.len() == 1).then_some(indexes.start);
    let entries = fields.clone().map(|field| {
        let detail = |index| {
            format!(
                "{:19}{}",
                field_place(game, index, field),
                game.format_value(field, field.get(&game.champions()[index]))
            )
        };
        (field.place(game.edition()), field.name, only.map(detail).unwrap_or_default())
    });
    let legend = legend(&only.map(|_| format!("{PLACE:19}value")).unwrap_or_default(), entries, is_coloured);
    indexes.map(record).chain([legend]).collect()
}

pub fn table(game: &Game, resource: Resource, is_coloured: bool) -> Vec<String> {
    let (range, columns) = (game.layout().table(resource).unwrap_or_default(), resource.columns());
    let field_at = |offset| (offset - range.start) % columns.len();
    let entries = columns.iter().zip(0..).map(|(name, byte)| (byte..byte + 1, *name, String::new()));
    let width = 16_usize.next_multiple_of(columns.len());
    vec![dump(game, range.clone(), width, field_at, is_coloured), legend("", entries, is_coloured)]
}
