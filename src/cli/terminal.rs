//! Results on standard output; warnings, errors and progress on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use wych::api::{self, Answer, Job};
use wych::diagnostic::{Code, Diagnostic};
use wych::host::{self, Progress, plain_text};
use wych::report::Document;

use super::{Status, render};

pub struct Terminal {
    pub is_json: bool,
    results: BufWriter<Box<dyn Write>>,
    is_coloured: bool,
    is_on_stderr: bool,
    /// The first write that failed. Nothing is written after it.
    broken: Option<io::Error>,
}

impl Terminal {
    pub fn new(is_json: bool) -> Self {
        Self::on(io::stdout(), is_json)
    }

    fn on(stream: impl RawStream + AsLockedWrite + 'static, is_json: bool) -> Self {
        let is_coloured = takes_colour(&stream);
        // Plain results bypass anstream, which would otherwise filter every byte of them.
        let stream: Box<dyn Write> = if is_coloured { Box::new(AutoStream::auto(stream)) } else { Box::new(stream) };
        Self { is_json, is_coloured, is_on_stderr: false, results: BufWriter::new(stream), broken: None }
    }

    /// Switches to standard error, because an output file is being written to standard output.
    pub fn switch_to_stderr(&mut self) {
        if !self.is_on_stderr {
            *self = Self { is_on_stderr: true, ..Self::on(io::stderr(), self.is_json) };
        }
    }

    /// Prints an answer's JSON under `--json`, and otherwise its text. First prints the warnings that
    /// [`show_warnings`] has not shown.
    pub fn print<T: Serialize>(&mut self, answer: Answer<T>) -> Status {
        self.print_with(answer, |answer, json| json.write_all(answer.to_json().as_bytes()))
    }

    /// Prints an answer, streaming its JSON, for a result too long to hold as text.
    ///
    /// `T` must not contain an [`api::Weight`], since only `Answer::to_json` writes a large weight as an integer.
    pub fn print_long<T: Serialize>(&mut self, answer: Answer<T>) -> Status {
        self.print_with(answer, |answer, json| Ok(serde_json::to_writer_pretty(json, answer)?))
    }

    fn print_with<T>(
        &mut self,
        answer: Answer<T>,
        write_json: impl FnOnce(&Answer<T>, &mut BufWriter<Box<dyn Write>>) -> io::Result<()>,
    ) -> Status {
        let answer = show_warnings(answer);
        if self.is_json {
            self.broken = write_json(&answer, &mut self.results).err();
            self.write("\n");
        } else {
            self.write_document(&answer.text);
        }
        if answer.is_yes { Status::Yes } else { Status::No }
    }

    pub fn write_document(&mut self, document: &Document) {
        self.write(&(plain_text(document, self.is_coloured) + "\n"));
    }

    pub fn write(&mut self, text: &str) {
        if self.broken.is_none() {
            self.broken = self.results.write_all(text.as_bytes()).err();
        }
    }

    /// Whether the output is still being read, that is, no write has failed.
    pub fn is_open(&self) -> bool {
        self.broken.is_none()
    }

    /// Flushes the output and reports any failed write. A closed pipe is not an error.
    pub fn finish(&mut self) -> api::Result<()> {
        match self.broken.take().or_else(|| self.results.flush().err()) {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => {
                let help = "redirect it to a writable file or pipe";
                Err(Diagnostic::error(Code::File, error.to_string(), help).about("standard output").into())
            }
            _ => Ok(()),
        }
    }
}

fn takes_colour(stream: &impl RawStream) -> bool {
    AutoStream::choice(stream) != ColorChoice::Never
}

/// Shows an answer's warnings now, so that they are not lost if writing a file fails later.
pub fn show_warnings<T>(mut answer: Answer<T>) -> Answer<T> {
    for warning in answer.warnings.drain(..) {
        show(&warning);
    }
    answer
}

pub fn show_error(error: &api::Error) {
    for warning in &error.warnings {
        show(warning);
    }
    show(&error.diagnostic);
    for other in &error.others {
        show(other);
    }
}

pub fn show(diagnostic: &Diagnostic) {
    print_to_stderr(render::diagnostic(diagnostic, takes_colour(&io::stderr())));
}

/// Prints a line on standard error.
pub fn print_to_stderr(line: impl Display) {
    _ = writeln!(anstream::stderr(), "{line}");
}

/// A bar that shows only on a terminal, and is cleared when dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len}, {eta} left");
        Self(ProgressBar::new(total).with_style(style.expect("the template is valid")))
    }
}

impl Progress for Bar {
    fn advance(&self, amount: u64) {
        self.0.inc(amount);
    }

    fn while_hidden<T>(&self, write: impl FnOnce() -> T) -> T {
        self.0.suspend(write)
    }
}

/// Runs a job on all threads, with a progress bar.
pub fn complete<J: Job>(job: J) -> api::Result<Answer<J::Output>> {
    let bar = Bar::new(job.size());
    let answer = host::complete(job, &bar)?;
    drop(bar);
    Ok(show_warnings(answer))
}
