//! Renders documents as monospaced text.

use std::io::{self, Write};

use comfy_table::{CellAlignment, presets};
use hexplay::{CODEPAGE_ASCII, HexViewBuilder};
use termcolor::{Buffer, Color, ColorSpec, WriteColor};

use crate::report::{Block, Document, HexRow, LegendLine, Table};
use crate::text::wrap;

const PROSE_WIDTH: usize = 100;
/// Colours from the 256-colour palette, legible on dark and light backgrounds and distinct from their neighbours.
const FIELD_COLOURS: [u8; 10] = [33, 208, 35, 170, 136, 37, 203, 99, 70, 244];

/// Renders a document as text. Only hex dumps and their legends are coloured, with terminal escape codes.
pub fn plain_text(document: &Document, is_coloured: bool) -> String {
    let paragraph = |blocks: &Vec<Block>| lines(blocks, |block| block_text(block, is_coloured));
    document.paragraphs().iter().map(paragraph).collect::<Vec<_>>().join("\n\n")
}

/// Renders one block as text.
pub fn block_text(block: &Block, is_coloured: bool) -> String {
    match block {
        Block::Lines(text) => text.clone(),
        Block::Prose(text) => wrap(text, PROSE_WIDTH),
        Block::Table(rows) => table(rows),
        Block::Hex(rows) => lines(rows, |row| hex_row(row, is_coloured)),
        Block::Legend(legend) => lines(legend, |line| legend_line(line, is_coloured)),
    }
}

fn lines<T>(items: &[T], line: impl Fn(&T) -> String) -> String {
    items.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn table(table: &Table) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING).add_rows(&table.rows);
    if table.headings.iter().any(|heading| !heading.is_empty()) {
        grid.set_header(&table.headings);
    }
    for (index, column) in grid.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if table.is_numeric(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt()
}

fn hex_row(row: &HexRow, is_coloured: bool) -> String {
    let colours = row.fields.iter().enumerate().map(|(byte, field)| (colour(*field), byte..byte + 1)).collect();
    let view = HexViewBuilder::new(&row.bytes).row_width(row.width).codepage(CODEPAGE_ASCII).add_colors(colours);
    let line = buffered(is_coloured, |buffer| view.force_color().finish().fmt(buffer));
    // hexplay cannot show run-time addresses, so its own label is replaced.
    let (_label, bytes) = line.split_once("  ").unwrap_or_default();
    format!("{}  {bytes}", row.place)
}

fn legend_line(line: &LegendLine, is_coloured: bool) -> String {
    buffered(is_coloured && line.field.is_some(), |buffer| {
        buffer.set_color(&colour(line.field.unwrap_or(0)))?;
        write!(buffer, "{}", line.label)?;
        buffer.reset()?;
        write!(buffer, "{}", line.detail)
    })
}

fn colour(field: usize) -> ColorSpec {
    ColorSpec::new().set_fg(Some(Color::Ansi256(FIELD_COLOURS[field % FIELD_COLOURS.len()]))).clone()
}

fn buffered(is_coloured: bool, write: impl FnOnce(&mut Buffer) -> io::Result<()>) -> String {
    let mut buffer = if is_coloured { Buffer::ansi() } else { Buffer::no_color() };
    write(&mut buffer).expect("writing to memory cannot fail");
    String::from_utf8_lossy(buffer.as_slice()).trim_end().to_owned()
}
