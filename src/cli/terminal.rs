//! Results on standard output; warnings, errors and progress on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use comfy_table::{CellAlignment, presets};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;
use wych::report::Table;

use super::Failure;

const PROSE_WIDTH: usize = 100;

pub struct Terminal {
    pub is_json: bool,
    stdout: BufWriter<Stdout>,
    /// The first write that failed. Nothing is written after it.
    broken: Option<io::Error>,
}

fn takes_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub fn warn(source: impl Display, warning: impl Display) {
    _ = writeln!(io::stderr(), "warning: {source}: {warning}");
}

impl Terminal {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, stdout: BufWriter::new(io::stdout()), broken: None }
    }

    pub fn is_coloured(&self) -> bool {
        takes_colour(self.stdout.get_ref())
    }

    /// Prints a result: its JSON under `--json`, and otherwise its paragraphs.
    pub fn result(&mut self, json: Value, paragraphs: impl FnOnce() -> Vec<String>) {
        let text = if self.is_json {
            format!("{json:#}")
        } else {
            paragraphs().into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n")
        };
        self.write((text + "\n").as_bytes());
    }

    /// Whether anyone still reads.
    pub fn write(&mut self, bytes: &[u8]) -> bool {
        if self.broken.is_none() {
            self.broken = self.stdout.write_all(bytes).err();
        }
        self.broken.is_none()
    }

    /// A closed pipe is not an error.
    pub fn finish(&mut self) -> Result<(), Failure> {
        match self.broken.take().or_else(|| self.stdout.flush().err()) {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Failure::new("standard output", format!("{error}; send it somewhere that can be written")))
            }
            _ => Ok(()),
        }
    }

    pub fn warn(&self, source: impl Display, warning: impl Display) {
        warn(source, warning);
    }

    pub fn note(&self, note: impl Display) {
        self.aside(format!("note: {note}"));
    }

    pub fn aside(&self, line: String) {
        _ = writeln!(io::stderr(), "{line}");
    }

    pub fn error(&self, failure: &Failure) {
        self.aside(failure.render(takes_colour(&io::stderr())));
    }

    /// A bar that shows only on a terminal, and is cleared when dropped.
    pub fn progress(&self, total: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left");
        ProgressBar::new(total).with_style(style.expect("the template is valid"))
    }
}

pub fn table(table: &Table) -> String {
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

/// Names, each with its text.
pub fn facts(rows: impl IntoIterator<Item = (impl Display, String)>) -> String {
    table(&Table::new(&["", ""], rows.into_iter().map(|(name, text)| [name.to_string(), text])))
}

/// Breaks sentences into lines of a readable length.
pub fn prose(text: &str) -> String {
    text.lines().flat_map(|line| wych::text::wrap(line, PROSE_WIDTH)).collect::<Vec<_>>().join("\n")
}

/// A file offset, with its run-time address.
pub fn place(offset: usize, address: Option<u32>) -> String {
    address.map_or_else(|| format!("{offset:#06X}"), |address| format!("{offset:#06X} (${address:X})"))
}

/// The heading over [`place`].
pub const PLACE: &str = "offset (address)";

/// An argument as a shell takes it.
pub fn shell_word(text: &str) -> String {
    let is_safe = |mark: char| mark.is_alphanumeric() || "_-./:,=+@".contains(mark);
    if text.chars().all(is_safe) { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}
