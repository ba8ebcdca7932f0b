//! Errors as they are shown: the file, the place, the cause and the fix.

use std::fmt::Display;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use wych::text::{Mistake, printable};

/// The most of a line that is shown on either side of a mistake.
const CONTEXT_CHARACTERS: usize = 50;

/// Bad input or usage.
pub struct Failure {
    /// The file or flag at fault, with any line and column.
    source: String,
    cause: String,
    help: Option<String>,
    excerpt: Option<Box<Excerpt>>,
}

struct Excerpt {
    line_number: usize,
    /// Before, within and after the mistake.
    parts: [String; 3],
}

/// A path as it is shown.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

impl Failure {
    /// The library's messages give the cause, then a semicolon and the fix.
    pub fn new(source: impl Display, message: impl Display) -> Self {
        let message = message.to_string();
        let (cause, help) = message.rsplit_once("; ").map_or((&*message, None), |(cause, help)| (cause, Some(help)));
        Self { source: source.to_string(), cause: cause.to_owned(), help: help.map(str::to_owned), excerpt: None }
    }

    /// A mistake in an argument.
    pub fn in_argument(name: &str, mistake: Mistake) -> Self {
        Self { source: name.to_owned(), cause: mistake.cause, help: Some(mistake.help), excerpt: None }
    }

    /// A mistake in a file, shown on its line if it has a place.
    pub fn in_text(path: &Path, text: &str, mistake: Mistake) -> Self {
        let place = mistake.position(text).zip(mistake.span.clone());
        let source =
            place.as_ref().map_or(shown(path), |((line, column), _)| format!("{}:{line}:{column}", shown(path)));
        let excerpt = place.map(|((line_number, _), span)| {
            let before = text[..span.start].rsplit('\n').next().unwrap_or_default();
            let rest = text[span.start..].split('\n').next().unwrap_or_default();
            let (within, after) = rest.split_at(rest.floor_char_boundary(span.len()));
            let start = |part: &str| part.chars().take(CONTEXT_CHARACTERS).collect::<String>();
            let end: String = start(&before.chars().rev().collect::<String>()).chars().rev().collect();
            let parts = [end, start(within), start(after)].map(|part| printable(&part.replace('\t', " ")));
            Box::new(Excerpt { line_number, parts })
        });
        Self { excerpt, ..Self::in_argument(&source, mistake) }
    }

    pub fn render(&self, is_coloured: bool) -> String {
        let (title, line) =
            (format!("{}: {}", self.source, self.cause), self.excerpt.as_ref().map(|e| e.parts.concat()));
        let snippet = self.excerpt.as_ref().zip(line.as_deref()).map(|(excerpt, line)| {
            let [before, within, _] = excerpt.parts.each_ref().map(String::len);
            Snippet::source(line)
                .line_start(excerpt.line_number)
                .annotation(AnnotationKind::Primary.span(before..before + within))
        });
        let renderer = if is_coloured { Renderer::styled() } else { Renderer::plain() };
        let help = self.help.as_ref().map(|help| format!("\n help: {}", help.replace('\n', "\n       ")));
        renderer.render(&[Level::ERROR.primary_title(&title).elements(snippet)]) + &help.unwrap_or_default()
    }
}

pub trait Blame<T> {
    /// Names the file or flag that an error is about.
    fn blame(self, source: impl Display) -> Result<T, Failure>;
}

impl<T, E: Display> Blame<T> for Result<T, E> {
    fn blame(self, source: impl Display) -> Result<T, Failure> {
        self.map_err(|error| Failure::new(source, error))
    }
}
