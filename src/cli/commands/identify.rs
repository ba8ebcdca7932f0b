use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;
use wych::api::collection::{self, CSV_HEADING, Other, Row};
use wych::api::{self, Answer};
use wych::diagnostic::{Code, Diagnostic, Level};
use wych::text::plural;

use crate::cli::input::{file_and_inside, file_error, is_demo, open_request, shown, unreadable};
use crate::cli::terminal::{Terminal, progress, show, show_error, show_warnings};
use crate::cli::wording::COMMAND_LINE;
use crate::cli::{Context, Outcome, Status};

/// Shared out among the threads. Only their rows are kept, so memory stays flat.
const FILES_AT_A_TIME: usize = 32;
const NAME_IT: &str = "name it itself to read it";

/// Say which release a copy is, where it was found, and what was changed in it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wych identify demo\n  wych identify fixtures --all --csv")]
pub struct Args {
    /// Executables, saves, disks, archives or folders of them, or `demo`
    #[arg(value_name = "COPY", required = true)]
    copies: Vec<PathBuf>,
    /// Give every file a row, with the reason where it holds no copy
    #[arg(long)]
    all: bool,
    /// Print CSV in place of text
    #[arg(long)]
    csv: bool,
}

struct Listed {
    path: PathBuf,
    /// Why it is not to be read.
    obstacle: Option<Diagnostic>,
    is_in_folder: bool,
}

impl Args {
    pub fn run(self, context: &mut Context) -> Outcome {
        let form = match (self.csv, context.terminal.is_json) {
            (true, true) => {
                return Err(Diagnostic::error(Code::Conflict, "--json is given too", "keep one").about("--csv").into());
            }
            (true, false) => Form::Csv,
            (false, true) => Form::Json,
            (false, false) => Form::Text,
        };
        let release = context.common.release.as_deref();
        let mut catalogue = Catalogue { form, all: self.all, rows: 0, left_out: 0, status: Status::Yes };
        let progress = progress(self.files().count() as u64);
        let mut files = self.files().peekable();
        while files.peek().is_some() && context.terminal.is_read() {
            let some: Vec<Listed> = files.by_ref().take(FILES_AT_A_TIME).collect();
            let answers: Vec<_> = some.par_iter().with_max_len(1).map(|file| file.rows(release)).collect();
            for (file, answer) in some.iter().zip(answers) {
                let answer = answer?;
                progress.suspend(|| catalogue.add(file, answer, &mut context.terminal));
                progress.inc(1);
            }
        }
        progress.finish_and_clear();
        Ok(catalogue.end(&mut context.terminal))
    }

    /// In the order given, and within a folder by name.
    fn files(&self) -> impl Iterator<Item = Listed> {
        self.copies.iter().flat_map(|argument| {
            let is_folder = argument.is_dir() && !is_demo(argument);
            let itself = (!is_folder).then(|| Listed { path: argument.clone(), obstacle: None, is_in_folder: false });
            itself.into_iter().chain(is_folder.then(|| files_in(argument)).into_iter().flatten())
        })
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = Listed> {
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_map(move |entry| {
        let (path, obstacle) = match entry {
            Ok(entry) if entry.file_type().is_dir() => return None,
            Ok(entry) if entry.path().is_file() => (entry.into_path(), None),
            // A pipe would wait for ever, and a link to a folder may loop.
            Ok(entry) => {
                let path = entry.path();
                let obstacle = match path.metadata() {
                    Ok(target) if target.is_dir() => file_error(path, "this is a link to a folder", NAME_IT),
                    Ok(_) => file_error(path, "this is not an ordinary file", NAME_IT),
                    Err(_) => file_error(path, "this link leads nowhere", "mend it or remove it"),
                };
                (entry.into_path(), Some(obstacle))
            }
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let obstacle = unreadable(&path)(error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into()));
                (path, Some(obstacle))
            }
        };
        Some(Listed { path, obstacle, is_in_folder: true })
    })
}

impl Listed {
    fn rows(&self, release: Option<&str>) -> api::Result<Answer<Vec<Row>>> {
        match self.obstacle.clone().map_or_else(|| open_request(&self.path, release), Err) {
            Ok(request) => collection::rows(request, COMMAND_LINE),
            Err(why) => Ok(collection::unread(&shown(&self.path), why, COMMAND_LINE)),
        }
    }

    fn is_missing(&self) -> bool {
        !self.is_in_folder && !file_and_inside(&self.path).0.exists()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Text,
    Json,
    Csv,
}

/// Prints rows as they come.
struct Catalogue {
    form: Form,
    all: bool,
    rows: usize,
    /// Files in folders that got no row.
    left_out: usize,
    status: Status,
}

impl Catalogue {
    fn add(&mut self, file: &Listed, answer: Answer<Vec<Row>>, terminal: &mut Terminal) {
        if let [Row::Other(other)] = &answer.result[..]
            && (!self.all || file.is_missing())
        {
            return self.leave_out(file, other);
        }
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

    fn leave_out(&mut self, file: &Listed, other: &Other) {
        if !file.is_in_folder {
            show_error(&other.refusal);
            self.status = Status::BadInput;
            return;
        }
        self.left_out += 1;
        if !other.is_unrelated {
            let mut warning = (*other.refusal.diagnostic).clone();
            warning.level = Level::Warning;
            show(&warning);
        }
    }

    fn end(self, terminal: &mut Terminal) -> Status {
        match (self.form, self.rows) {
            (Form::Json, 1..) => terminal.write("\n]\n"),
            (Form::Json, 0) if self.all => terminal.write("[]\n"),
            (Form::Csv, 0) if self.all => terminal.write(&format!("{CSV_HEADING}\n")),
            _ => {}
        }
        let help = "--all gives each a row, with the reason";
        if self.rows == 0 && !self.all && self.status == Status::Yes {
            let cause = format!("no Bloodwych executable or save is found in {}", plural(self.left_out, "file"));
            let help = if self.left_out == 0 { "give a folder that is not empty" } else { help };
            show(&Diagnostic::error(Code::NotBloodwych, cause, help));
            return Status::BadInput;
        }
        if self.left_out > 0 {
            let cause = format!("no copy is found in {}", plural(self.left_out, "other file"));
            show(&Diagnostic::note(Code::Partial, cause).with_help(help));
        }
        self.status
    }
}
