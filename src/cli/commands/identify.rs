use std::ops::ControlFlow;
use std::path::PathBuf;

use wych::api::Answer;
use wych::api::collection::{CSV_HEADING, Row};
use wych::host::{Catalogue, Entry, Progress};

use crate::cli::terminal::{Bar, Terminal, show, show_error, show_warnings};
use crate::cli::wording::COMMAND_LINE;
use crate::cli::{Context, Outcome, Status};

/// Say which release a copy is, where it was found, and what was changed in it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wych identify demo\n  wych identify fixtures --all --csv")]
pub struct Args {
    /// Executables, saves, disks, archives or folders of them, or `demo`
    #[arg(value_name = "COPY", required = true)]
    copies: Vec<PathBuf>,
    /// List every file, with the reason if it holds no copy
    #[arg(long)]
    all: bool,
    /// Print CSV in place of text
    #[arg(long)]
    csv: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        context.require_one_format(self.csv)?;
        let form = match (self.csv, context.terminal.is_json) {
            (true, _) => Form::Csv,
            (false, true) => Form::Json,
            (false, false) => Form::Text,
        };
        let release = context.common.release.clone();
        let catalogue = Catalogue { arguments: self.copies, release, all: self.all, wording: COMMAND_LINE };
        let mut printer = Printer { form, rows: 0 };
        let mut status = Status::Yes;
        let bar = Bar::new(catalogue.size());
        let closing_note = catalogue.list(|entry| {
            bar.while_hidden(|| match entry {
                Entry::Rows(answer) => printer.add(answer, &mut context.terminal),
                Entry::Refused(error) => {
                    show_error(&error);
                    status = Status::BadInput;
                }
                Entry::Doubtful(warning) => show(&warning),
                Entry::Unrelated => {}
            });
            bar.advance(1);
            if context.terminal.is_open() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        drop(bar);
        printer.end(self.all, &mut context.terminal);
        if let Some(note) = closing_note {
            show(&note);
        }
        Ok(status)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Text,
    Json,
    Csv,
}

/// Prints rows as they come.
struct Printer {
    form: Form,
    rows: usize,
}

impl Printer {
    fn add(&mut self, answer: Answer<Vec<Row>>, terminal: &mut Terminal) {
        let answer = show_warnings(answer);
        if self.form == Form::Text {
            terminal.write(if self.rows == 0 { "" } else { "\n" });
            terminal.write_document(&answer.text);
        }
        for row in &answer.result {
            match self.form {
                Form::Text => {}
                Form::Csv if self.rows == 0 => terminal.write(&format!("{CSV_HEADING}\n{}\n", row.to_csv())),
                Form::Csv => terminal.write(&(row.to_csv() + "\n")),
                Form::Json => {
                    let json = serde_json::to_string_pretty(row).expect("its keys are all text");
                    terminal.write(if self.rows == 0 { "[\n  " } else { ",\n  " });
                    terminal.write(&json.replace('\n', "\n  "));
                }
            }
            self.rows += 1;
        }
    }

    /// Finishes the output. An empty catalogue is printed only if `all` is set.
    fn end(self, all: bool, terminal: &mut Terminal) {
        match (self.form, self.rows) {
            (Form::Json, 1..) => terminal.write("\n]\n"),
            (Form::Json, 0) if all => terminal.write("[]\n"),
            (Form::Csv, 0) if all => terminal.write(&format!("{CSV_HEADING}\n")),
            _ => {}
        }
    }
}
