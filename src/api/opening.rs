//! Opens a file, and returns the game or games in it.

use super::{Answer, Format, Result};
use crate::open::{GameCopy, OpenRequest, find_all, find_one};
use crate::report::Document;

/// Opens the one copy that a request selects. An executable is preferred to saves; identical files count as one.
pub fn open(request: OpenRequest) -> Result<Answer<GameCopy>> {
    Answer::gather(|warnings| Ok(Answer::new(find_one(request, warnings)?, Document::default())))
}

/// Opens every game and save that a request selects; at least one.
pub fn open_all(request: OpenRequest) -> Result<Answer<Vec<GameCopy>>> {
    Answer::gather(|warnings| Ok(Answer::new(find_all(request, warnings)?, Document::default())))
}

impl GameCopy {
    /// The format of the patched copy: a disk if the copy is on one, otherwise an executable or a save.
    pub fn patched_format(&self) -> Format {
        self.origin.disk.as_ref().map_or(self.format(), |disk| match disk.container() {
            (flux, _) if flux.is_flux() => Format::Container(disk.wrapping),
            (wrapping, _) => Format::Container(wrapping),
        })
    }

    /// Attaches `game` to a save, which then uses that game's names and tables. An executable is returned unchanged.
    pub fn with_game(&self, game: &Self) -> Result<Self> {
        Ok(if self.game.is_save() { self.with_executable(game)? } else { self.clone() })
    }

    pub(super) fn format(&self) -> Format {
        self.game.identity().kind.into()
    }
}
