//! Reads the inputs, and opens the copies, that arguments name.

use std::path::{Path, PathBuf};

use wych::api::{self, File, GameCopy};
use wych::diagnostic::Diagnostic;
use wych::host::{copy_arguments, open_request, real_file, require_file, shown};

use super::Context;
use super::terminal::show_warnings;
use super::wording::COMMAND_LINE;

#[derive(clap::Args)]
pub struct CopyArg {
    /// An executable, a save, a disk or archive that holds one, `demo` or `demo-save`
    #[arg(value_name = "COPY")]
    pub copy: PathBuf,
}

impl Context {
    pub fn read_if_given(&mut self, path: Option<&Path>) -> Result<Option<File>, Diagnostic> {
        path.map(|path| self.files.read(path)).transpose()
    }

    /// The one copy that an argument means. A save gets the game that `--game` names.
    pub fn open(&mut self, argument: &Path) -> api::Result<GameCopy> {
        let request = open_request(argument, self.common.release.as_deref())?;
        self.files.protect(real_file(argument));
        let copy = show_warnings(api::open(request)?).result.with_wording(COMMAND_LINE);
        match &self.common.game {
            Some(game) if copy.game().is_save() => {
                let game = show_warnings(api::open(open_request(game, None)?)?).result;
                copy.with_game(&game)
            }
            _ => Ok(copy),
        }
    }

    /// Only a save opens the file that `--game` names, but it must exist in any case, and counts as an input.
    pub fn note_game(&mut self) -> Result<(), Diagnostic> {
        let Some(argument) = &self.common.game else { return Ok(()) };
        require_file(argument)?;
        self.files.protect(real_file(argument));
        Ok(())
    }

    /// How a printed command names the same copy.
    pub fn copy_arguments(&self, copy: &GameCopy) -> String {
        let game = self.common.game.as_deref().map(shown);
        copy_arguments(copy, self.common.release.as_deref(), game.as_deref())
    }
}
