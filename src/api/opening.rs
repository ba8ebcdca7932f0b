//! Opens a file, and gives the game or the games in it.

use super::{Answer, Format, Result};
use crate::open::{GameCopy, OpenRequest, find_all, find_one};
use crate::report::Document;

/// The one copy that a request means. An install's executable is meant before its saves, and equal files are one copy.
pub fn open(request: OpenRequest) -> Result<Answer<GameCopy>> {
    Answer::gather(|warnings| Ok(Answer::new(find_one(request, warnings)?, Document::default())))
}

/// Every game and save that a request means; at least one.
pub fn open_all(request: OpenRequest) -> Result<Answer<Vec<GameCopy>>> {
    Answer::gather(|warnings| Ok(Answer::new(find_all(request, warnings)?, Document::default())))
}

impl GameCopy {
    /// What a patch makes of it: its disk if it is on one, or else the executable or the save.
    pub fn patched_format(&self) -> Format {
        self.origin.disk.as_ref().map_or(self.format(), |disk| Format::Container(disk.wrapping()))
    }

    /// Lends a save the names and tables of its game. An executable keeps its own.
    pub fn with_game(&self, game: &Self) -> Result<Self> {
        Ok(if self.game.is_save() { self.lent(game)? } else { self.clone() })
    }

    pub(super) fn format(&self) -> Format {
        self.game.identity().kind.into()
    }
}
