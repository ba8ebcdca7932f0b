//! Single pictures from a copy, identical to those in an extraction.

use super::{Format, GameCopy, OutputFile, Result};
use crate::diagnostic::{About, Code, Diagnostic, Fallible};
use crate::game::Picture;

impl GameCopy {
    /// The portrait of a champion, who is given by name or index, as a PNG.
    pub fn portrait(&self, champion: &str) -> Result<OutputFile> {
        let index = self.game.names().find_champion(champion).about(self.name())?;
        Ok(self.png("portrait", self.game.portrait(index))?)
    }

    /// The icon of an object, which is given by name or code, as a PNG.
    pub fn icon(&self, object: &str) -> Result<OutputFile> {
        let code = self.game.names().find_object(object).about(self.name())?;
        Ok(self.png("icon", self.game.icon(code))?)
    }

    fn png(&self, what: &str, picture: Option<Picture>) -> Fallible<OutputFile> {
        let palette = self.game.palette().about(self.name())?;
        let Some(picture) = picture else {
            let cause = format!("this copy has no such {what}");
            return Err(Diagnostic::error(Code::NotInCopy, cause, "choose another").about(self.name()));
        };
        Ok(OutputFile::new(format!("{what}.png"), Format::Png, picture.to_png(&palette)))
    }
}
