//! Lists the copies of the game in a collection of files and folders.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::input::{file_and_inside, is_demo, open_request};
use super::paths::{file_error, shown, unreadable};
use super::streams::prefix_of;
use crate::api::collection::{self, Row};
use crate::api::{self, Answer};
use crate::diagnostic::{Code, Diagnostic, Level, Term, Wording, message};
use crate::text::plural;

/// The number of files read in parallel per batch. Only their rows are kept, so memory use stays flat.
const FILES_AT_A_TIME: usize = 32;
const NAME_IT: &str = "to read this file, give its own path";

/// A collection to list.
pub struct Catalogue {
    /// Copies, or folders of them.
    pub arguments: Vec<PathBuf>,
    /// The id of a release whose layout to force.
    pub release: Option<String>,
    /// Whether a file that holds no copy gets a row too.
    pub all: bool,
    /// The front end's names for options and commands, for messages.
    pub wording: Wording,
}

/// The result of examining one file.
pub enum Entry {
    /// The rows to list for the file.
    Rows(Answer<Vec<Row>>),
    /// The file was named explicitly, but no copy could be read from it.
    Refused(api::Error),
    /// The file was found in a folder, and may be a game that cannot be read.
    Doubtful(Diagnostic),
    /// The file was found in a folder, and is clearly not the game.
    Unrelated,
}

struct Listed {
    path: PathBuf,
    /// The reason to skip the file, if any.
    obstacle: Option<Diagnostic>,
    is_in_folder: bool,
}

impl Catalogue {
    /// How many files there are.
    pub fn size(&self) -> u64 {
        self.files().count() as u64
    }

    /// Calls `take` with each file's entry, in order. Returns a note if any files in folders were left out.
    pub fn list(&self, mut take: impl FnMut(Entry) -> ControlFlow<()>) -> api::Result<Option<Diagnostic>> {
        let mut left_out = 0;
        let mut is_all_left_out = true;
        let mut files = self.files().peekable();
        'files: while files.peek().is_some() {
            let some: Vec<Listed> = files.by_ref().take(FILES_AT_A_TIME).collect();
            let entries: Vec<_> = some.par_iter().with_max_len(1).map(|file| self.entry(file)).collect();
            for entry in entries {
                let entry = entry?;
                match entry {
                    Entry::Doubtful(_) | Entry::Unrelated => left_out += 1,
                    Entry::Rows(_) | Entry::Refused(_) => is_all_left_out = false,
                }
                if take(entry).is_break() {
                    break 'files;
                }
            }
        }
        let help = message![Term::All, " lists every file, with the reason"];
        if is_all_left_out && !self.all {
            let cause = format!("no Bloodwych executable or save is found in {}", plural(left_out, "file"));
            let help = if left_out == 0 { "give a folder that is not empty".into() } else { help };
            return Err(Diagnostic::error(Code::NotBloodwych, cause, help).into());
        }
        let cause = format!("no copy is found in {}", plural(left_out, "other file"));
        Ok((left_out > 0).then(|| Diagnostic::note(Code::Partial, cause).with_help(help)))
    }

    fn entry(&self, file: &Listed) -> api::Result<Entry> {
        let answer = file.rows(self.release.as_deref(), self.wording)?;
        let [Row::Other(other)] = &answer.result[..] else { return Ok(Entry::Rows(answer)) };
        Ok(if self.all && !file.is_missing() {
            Entry::Rows(answer)
        } else if !file.is_in_folder {
            Entry::Refused(other.refusal.clone())
        } else if other.is_unrelated {
            Entry::Unrelated
        } else {
            Entry::Doubtful(Diagnostic { level: Level::Warning, ..(*other.refusal.diagnostic).clone() })
        })
    }

    /// The files to list: in argument order, and by name within a folder. A KryoFlux dump is listed once, under its
    /// first stream.
    fn files(&self) -> impl Iterator<Item = Listed> {
        let files = self.arguments.iter().flat_map(|argument| {
            let is_folder = argument.is_dir() && !is_demo(argument);
            let itself = (!is_folder).then(|| Listed { path: argument.clone(), obstacle: None, is_in_folder: false });
            itself.into_iter().chain(is_folder.then(|| files_in(argument)).into_iter().flatten())
        });
        let mut dumps = HashSet::new();
        files.filter(move |Listed { path, .. }| {
            let dump = prefix_of(path).map(|prefix| (path.parent().map(Path::to_owned), prefix.to_owned()));
            dump.is_none_or(|dump| dumps.insert(dump))
        })
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = Listed> {
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_map(move |entry| {
        let (path, obstacle) = match entry {
            Ok(entry) if entry.file_type().is_dir() => return None,
            Ok(entry) if entry.path().is_file() => (entry.into_path(), None),
            // Reading a pipe could block forever, and a link to a folder may loop.
            Ok(entry) => {
                let path = entry.path();
                let obstacle = match path.metadata() {
                    Ok(target) if target.is_dir() => file_error(path, "this is a link to a folder", NAME_IT),
                    Ok(_) => file_error(path, "this is not an ordinary file", NAME_IT),
                    Err(_) => file_error(path, "this link is broken", "fix the link or remove it"),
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
    fn rows(&self, release: Option<&str>, wording: Wording) -> api::Result<Answer<Vec<Row>>> {
        match self.obstacle.clone().map_or_else(|| open_request(&self.path, release), Err) {
            Ok(request) => collection::rows(request, wording),
            Err(why) => Ok(collection::unread(&shown(&self.path), why, wording)),
        }
    }

    fn is_missing(&self) -> bool {
        !self.is_in_folder && !file_and_inside(&self.path).0.exists()
    }
}
