//! An HTML page under construction. All text is escaped as it is added.

use crate::report::{Table, checksum};
use crate::text::escape_markup;

/// On a phone, a table with more columns than this shows each row as a card with labelled cells.
const PHONE_COLUMNS: usize = 5;

const OPENING: &str = "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
    <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
    <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n";

#[derive(Default)]
pub struct Html(String);

impl Html {
    pub fn element(&mut self, tag: &str, text: &str) {
        self.0 += &format!("<{tag}>{}</{tag}>\n", escape_markup(text));
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = String>) {
        self.0 += "<ul>";
        for item in items {
            self.element("li", &item);
        }
        self.0 += "</ul>";
    }

    pub fn definitions<'a>(&mut self, terms: impl IntoIterator<Item = (&'a str, String)>) {
        self.0 += "<dl>";
        for (term, text) in terms {
            self.element("dt", term);
            self.element("dd", &text);
        }
        self.0 += "</dl>";
    }

    /// Adds a table, with the command that reproduces it.
    pub fn table(&mut self, table: &Table, command: &str) {
        let is_numeric = Vec::from_iter((0..table.headings.len()).map(|column| table.is_numeric(column)));
        let name_column = is_numeric.iter().position(|is_numeric| !is_numeric);
        let rows = table.html_rows(|tag, column| {
            let mut attributes = if is_numeric[column] { " class=\"n\"" } else { "" }.to_owned();
            if tag == "td" && Some(column) != name_column {
                let label = escape_markup(table.headings[column].replace('\n', " ").trim());
                attributes += &format!(" data-label=\"{label}\"");
            }
            attributes
        });
        let class = if table.headings.len() > PHONE_COLUMNS { " class=\"wide\"" } else { "" };
        self.figure(&format!("<table{class}>\n{rows}</table>"), command);
    }

    /// Adds a grid of captioned pictures, given as `data:` URLs, with the command that writes them.
    pub fn gallery(&mut self, class: &str, pictures: impl IntoIterator<Item = (String, String)>, command: &str) {
        let item = |(url, caption): (String, String)| {
            let caption = escape_markup(&caption);
            format!("<li><img alt=\"\" src=\"{url}\">{caption}</li>\n")
        };
        let items: String = pictures.into_iter().map(item).collect();
        self.figure(&format!("<ul class=\"gallery {class}\">\n{items}</ul>"), command);
    }

    /// Adds markup that is already escaped, with the command that reproduces it.
    pub fn figure(&mut self, markup: &str, command: &str) {
        self.0 += &format!("<figure>\n{markup}\n");
        self.command(command);
        self.0 += "</figure>\n";
    }

    /// Adds a part that the reader opens with a click.
    pub fn details(&mut self, summary: &str, add: impl FnOnce(&mut Self)) {
        self.0 += "<details>";
        self.element("summary", summary);
        add(self);
        self.0 += "</details>\n";
    }

    pub fn command(&mut self, command: &str) {
        self.element("pre", command);
    }

    pub fn finish(self, title: &str) -> String {
        checksum::add(&format!(
            "{OPENING}<title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
            escape_markup(title),
            include_str!("page.css"),
            self.0
        ))
    }
}
