//! Reads the input files and opens the copies named on the command line.

use std::path::{Path, PathBuf};

use wych::api::{self, File, GameCopy};
use wych::diagnostic::Diagnostic;
use wych::host::{copy_arguments, open_request, real_files, require_file, shown};

use super::Context;
use super::terminal::show_warnings;
use super::wording::COMMAND_LINE;

#[derive(clap::Args)]
pub struct CopyArg {
    /// An executable, a save, a disk image or archive that holds one, a folder of KryoFlux streams, `demo` or `demo-save`
    #[arg(value_name = "COPY")]
    pub copy: PathBuf,
}

impl Context {
    pub fn read_if_given(&mut self, path: Option<&Path>) -> Result<Option<File>, Diagnostic> {
        path.map(|path| self.files.read(path)).transpose()
    }

    /// Opens the single copy that an argument names. A save is paired with the game that `--game` names.
    pub fn open(&mut self, argument: &Path) -> api::Result<GameCopy> {
        let request = open_request(argument, self.common.release.as_deref())?;
        self.files.protect(real_files(argument));
        let copy = show_warnings(api::open(request)?).result.with_wording(COMMAND_LINE);
        match &self.common.game {
            Some(game) if copy.game().is_save() => {
                let game = show_warnings(api::open(open_request(game, None)?)?).result;
                copy.with_game(&game)
            }
            _ => Ok(copy),
        }
    }

    /// Checks that the `--game` file exists, and protects it as an input, although it is opened only for a save.
    pub fn note_game(&mut self) -> Result<(), Diagnostic> {
        let Some(argument) = &self.common.game else { return Ok(()) };
        require_file(argument)?;
        self.files.protect(real_files(argument));
        Ok(())
    }

    /// The arguments with which a printed command line opens the same copy.
    pub fn copy_arguments(&self, copy: &GameCopy) -> String {
        let game = self.common.game.as_deref().map(shown);
        copy_arguments(copy, self.common.release.as_deref(), game.as_deref())
    }
}
