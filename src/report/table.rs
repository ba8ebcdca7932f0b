//! A table of text.

use crate::text::escape_markup;

/// Rows of text under headings. A heading may have two lines.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Table {
    /// One heading per column.
    pub headings: Vec<String>,
    /// The rows, each with one cell per column.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// A table from anything that reads as text.
    pub(crate) fn new<R: IntoIterator<Item = String>>(
        headings: &[impl ToString],
        rows: impl IntoIterator<Item = R>,
    ) -> Self {
        Self {
            headings: headings.iter().map(ToString::to_string).collect(),
            rows: rows.into_iter().map(|row| row.into_iter().collect()).collect(),
        }
    }

    /// A two-column table of names and values, with empty headings.
    pub(crate) fn facts(rows: impl IntoIterator<Item = (impl ToString, String)>) -> Self {
        Self::new(&["", ""], rows.into_iter().map(|(name, text)| [name.to_string(), text]))
    }

    /// Whether a column holds only numbers, and so is right-aligned.
    pub fn is_numeric(&self, column: usize) -> bool {
        let is_figure = |cell: &String| cell.chars().all(|mark| mark.is_ascii_digit() || "-–+<>.%/".contains(mark));
        self.rows.iter().filter_map(|row| row.get(column)).all(is_figure)
    }
}

impl Table {
    /// The table's head and body as HTML, in which all text stays text. A table without headings has no head.
    ///
    /// `attributes` gives the markup inside a cell's opening tag, from the tag's name and the cell's column.
    pub(crate) fn html_rows(&self, attributes: impl Fn(&str, usize) -> String) -> String {
        let row = |tag: &str, cells: &[String]| {
            let cell = |(column, text): (usize, &String)| {
                format!("<{tag}{}>{}</{tag}>", attributes(tag, column), escape_markup(text).replace('\n', "<br>"))
            };
            format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
        };
        let has_headings = self.headings.iter().any(|heading| !heading.is_empty());
        let head = if has_headings { format!("<thead>{}</thead>\n", row("th", &self.headings)) } else { String::new() };
        format!("{head}<tbody>\n{}</tbody>", self.rows.iter().map(|cells| row("td", cells)).collect::<String>())
    }
}
