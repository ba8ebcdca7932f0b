//! Renders documents as HTML fragments, for a page that has its own style, such as a notebook.

use super::render::block_text;
use crate::report::{Block, Document, Table};
use crate::text::escape_markup;

/// The style for preformatted text, which Jupyter would otherwise set in a proportional font.
const LINES: &str = "font-family: monospace; white-space: pre-wrap";

/// Renders a document as HTML, with all its text escaped.
pub fn html(document: &Document) -> String {
    let markup = |block: &Block| match block {
        Block::Table(rows) => table(rows),
        Block::Prose(text) => format!("<p>{}</p>\n", with_breaks(text)),
        _ => format!("<pre style=\"{LINES}\">{}</pre>\n", escape_markup(&block_text(block, false))),
    };
    let paragraph = |blocks: &Vec<Block>| {
        format!("<div style=\"margin-bottom: 1em\">\n{}</div>\n", blocks.iter().map(markup).collect::<String>())
    };
    // MathJax would treat the text between two addresses, such as `$1400`, as a formula.
    let paragraphs: String = document.paragraphs().iter().map(paragraph).collect();
    format!("<div class=\"tex2jax_ignore mathjax_ignore\">\n{paragraphs}</div>\n")
}

fn table(table: &Table) -> String {
    let side = |column| if table.is_numeric(column) { "right" } else { "left" };
    let sides: Vec<&str> = (0..table.headings.len()).map(side).collect();
    let rows = table.html_rows(|_, column| format!(" style=\"text-align: {}\"", sides[column]));
    format!("<table style=\"margin-left: 0\">\n{rows}</table>\n")
}

fn with_breaks(text: &str) -> String {
    escape_markup(text).replace('\n', "<br>")
}
