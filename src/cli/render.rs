//! Diagnostics as text for a terminal.

use annotate_snippets::{AnnotationKind, Renderer, Snippet};
use wych::diagnostic::{Diagnostic, Level};

use super::wording::COMMAND_LINE;

/// A warning or a note takes one line. An error shows its place, and has its help below.
pub fn diagnostic(diagnostic: &Diagnostic, is_coloured: bool) -> String {
    let mut diagnostic = diagnostic.worded(COMMAND_LINE);
    match diagnostic.level {
        Level::Warning => return format!("warning: {diagnostic}"),
        Level::Note => return format!("note: {diagnostic}"),
        _ => {}
    }
    let help = diagnostic.help.take().map(|help| format!("\n help: {}", help.to_string().replace('\n', "\n       ")));
    let snippet = diagnostic.excerpt.as_ref().map(|excerpt| {
        let fault = excerpt.before.len()..excerpt.before.len() + excerpt.within.len();
        let line = format!("{}{}{}", excerpt.before, excerpt.within, excerpt.after);
        Snippet::source(line).line_start(excerpt.line).annotation(AnnotationKind::Primary.span(fault))
    });
    let report = annotate_snippets::Level::ERROR.primary_title(diagnostic.to_string()).elements(snippet);
    let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[report]) + &help.unwrap_or_default()
}
