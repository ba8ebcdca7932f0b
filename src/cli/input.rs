//! Reads files within their limits, and opens the copies that arguments name.

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use wych::api::{self, File, GameCopy, OpenRequest};
use wych::container::MAX_FILE_BYTES;
use wych::diagnostic::{Code, Diagnostic};
use wych::text::{printable, shell_word};

use super::Context;
use super::terminal::show_warnings;
use super::wording::{COMMAND_LINE, INSIDE};

#[derive(clap::Args)]
pub struct CopyArg {
    /// An executable, a save, a disk or archive that holds one, or `demo`
    #[arg(value_name = "COPY")]
    pub copy: PathBuf,
}

impl Context {
    /// Reads an input, which no output may then replace unasked.
    pub fn read(&mut self, path: &Path) -> Result<File, Diagnostic> {
        let metadata = fs::metadata(path).map_err(unreadable(path))?;
        if metadata.is_dir() {
            return Err(file_error(path, "this is a folder", "name the file inside it"));
        }
        File::check_size(&shown(path), metadata.len())?;
        // A pipe or a device states no size.
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let file = fs::File::open(path).map_err(unreadable(path))?;
        file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable(path))?;
        File::check_size(&shown(path), bytes.len() as u64)?;
        self.inputs.extend(path.canonicalize());
        Ok(File::new(shown(path), bytes))
    }

    pub fn read_if_given(&mut self, path: Option<&Path>) -> Result<Option<File>, Diagnostic> {
        path.map(|path| self.read(path)).transpose()
    }

    /// The one copy that an argument means. A save gets the game that `--game` names.
    pub fn open(&mut self, argument: &Path) -> api::Result<GameCopy> {
        let request = self.open_request(argument, self.common.release.clone())?;
        let copy = show_warnings(api::open(request)?).result.with_wording(COMMAND_LINE);
        match self.common.game.clone() {
            Some(game) if copy.game().is_save() => {
                let game = show_warnings(api::open(self.open_request(&game, None)?)?).result;
                copy.with_game(&game)
            }
            _ => Ok(copy),
        }
    }

    /// Every game and save that an argument holds.
    pub fn open_all(&mut self, argument: &Path) -> api::Result<Vec<GameCopy>> {
        let request = self.open_request(argument, self.common.release.clone())?;
        let copies = show_warnings(api::open_all(request)?).result;
        Ok(copies.into_iter().map(|copy| copy.with_wording(COMMAND_LINE)).collect())
    }

    fn open_request(&mut self, argument: &Path, release: Option<String>) -> Result<OpenRequest, Diagnostic> {
        let (path, inside) = file_and_inside(argument);
        let mut request = OpenRequest::default();
        if path.as_os_str() != "demo" {
            request.file = self.read(path)?;
            request.can_be_replaced = path.is_file();
        }
        request.name = Some(shown(argument));
        request.inside = inside.map(str::to_owned);
        request.release = release;
        Ok(request)
    }

    /// How a printed command names the same copy.
    pub fn copy_arguments(&self, copy: &GameCopy) -> String {
        let mut arguments = shell_word(copy.name());
        if let Some(id) = &self.common.release {
            arguments += &format!(" --release {}", shell_word(id));
        }
        if let Some(game) = &self.common.game {
            arguments += &format!(" --game {}", shell_word(&shown(game)));
        }
        arguments
    }
}

/// Splits `FILE::PATH`, unless a file has that whole name.
pub fn file_and_inside(argument: &Path) -> (&Path, Option<&str>) {
    match argument.to_str().and_then(|text| text.split_once(INSIDE)) {
        Some((file, inside)) if !argument.exists() => (Path::new(file), Some(inside)),
        _ => (argument, None),
    }
}

/// A path as it is shown.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

pub fn file_error(path: &Path, cause: &str, help: &str) -> Diagnostic {
    Diagnostic::error(Code::File, cause, help).about(shown(path))
}

pub fn unreadable(path: &Path) -> impl Fn(io::Error) -> Diagnostic {
    move |error| match error.kind() {
        ErrorKind::NotFound => file_error(path, "there is no such file", "check the path"),
        _ => file_error(path, &format!("it cannot be read: {error}"), "check the path and its permissions"),
    }
}

/// The bytes of an ordinary file that is within the limit, if there is one.
pub fn existing(path: &Path) -> Option<Vec<u8>> {
    let is_readable = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES as u64);
    if is_readable { fs::read(path).ok() } else { None }
}
