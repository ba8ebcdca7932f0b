//! The copy that the user chose.

use serde::{Deserialize, Serialize};
use wych::api::{self, Answer, File, Folder, GameCopy, OpenRequest, Result};

use crate::wording::PAGE;

/// Where a copy comes from.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Demo,
    DemoSave,
    /// One of the copies that `look` finds in a file, from 0.
    Copy {
        file: File,
        number: usize,
    },
}

/// A copy, and the game that a save belongs to.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Opening {
    source: Source,
    game: Option<Source>,
}

/// The files and folders of one drop or choice.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Given {
    files: Vec<File>,
    folders: Vec<Folder>,
}

impl Given {
    /// Replaces the KryoFlux streams with a file for each dump. A folder that holds a dump is then no mod.
    pub fn with_streams_joined(mut self) -> Self {
        let mut dumps = File::take_dumps(&mut self.files);
        self.folders.retain_mut(|folder| {
            let mut found = File::take_dumps(&mut folder.files);
            let is_a_mod = found.is_empty();
            match &mut found[..] {
                [only] => only.name.clone_from(&folder.name),
                several => several.iter_mut().for_each(|dump| dump.name = format!("{}/{}", folder.name, dump.name)),
            }
            dumps.append(&mut found);
            is_a_mod
        });
        self.files.append(&mut dumps);
        self
    }
}

/// A description of a copy.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Found {
    /// The name of the copy's file.
    name: String,
    /// The copy's path inside that file, if the file is a container.
    inside: Option<String>,
    title: String,
    is_save: bool,
    needs_game: bool,
    /// The format of the patched output: `ADF`, `executable`, `save` and so on.
    patched_as: &'static str,
}

pub fn copies_in(file: File) -> Result<Answer<Vec<GameCopy>>> {
    api::open_all(request(file))
}

pub fn only_copy_in(file: File) -> Result<Answer<GameCopy>> {
    api::open(request(file))
}

pub fn request(file: File) -> OpenRequest {
    let mut request = OpenRequest::default();
    request.file = file;
    request
}

impl Source {
    pub fn open(self) -> Result<Answer<GameCopy>> {
        let mut answer = match self {
            Self::Demo => only_copy_in(File::demo())?,
            Self::DemoSave => only_copy_in(File::demo_save())?,
            Self::Copy { file, number } => {
                let mut all = copies_in(file)?;
                let mut one = Answer::new(all.result.swap_remove(number), all.text);
                one.warnings = all.warnings;
                one
            }
        };
        answer.result = answer.result.with_wording(PAGE);
        Ok(answer)
    }
}

impl Opening {
    pub fn open(self) -> Result<Answer<GameCopy>> {
        let mut answer = self.source.open()?;
        if let Some(game) = self.game {
            let game = game.open()?;
            answer.result = answer.result.with_game(&game.result)?;
            answer.warnings.extend(game.warnings);
        }
        Ok(answer)
    }
}

impl From<&GameCopy> for Found {
    fn from(copy: &GameCopy) -> Self {
        Self {
            name: copy.name().to_owned(),
            inside: copy.inside().map(str::to_owned),
            title: copy.title(),
            is_save: copy.game().is_save(),
            needs_game: copy.needs_game(),
            patched_as: copy.patched_format().name(),
        }
    }
}
