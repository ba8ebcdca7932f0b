//! Edits of a `Game`, through the jobs that front ends use.

use serde_json::{Value, json};
use wych::api::draft::{self, Draft};
use wych::api::{self, Edit, File, GameCopy, OpenRequest};
use wych::diagnostic::Level;
use wych::game::Game;

/// A game as an opened copy, with the executable that it was lent.
pub fn copy_of(game: &Game) -> GameCopy {
    let open = |game: &Game| {
        let mut request = OpenRequest::default();
        request.file = File::new("game", game.bytes());
        request.release = (!game.is_save() && game.identity().release.is_none()).then(|| "none".to_owned());
        api::open(request).unwrap().result
    };
    if game.is_save() && !game.executable().is_save() {
        open(game).with_game(&open(game.executable())).unwrap()
    } else {
        open(game)
    }
}

/// A draft that takes one edit after another, and keeps their warnings.
pub struct Editing {
    draft: Draft,
    pub warnings: Vec<String>,
}

impl Editing {
    pub fn new(game: &Game) -> Self {
        Self { draft: copy_of(game).draft(), warnings: Vec::new() }
    }

    pub fn apply(&mut self, edit: Edit, force: bool) -> api::Result<()> {
        let mut request = draft::Request::default();
        request.edits.push(edit);
        request.force = force;
        let answer = self.draft.edit(&request)?;
        let warnings = answer.warnings.iter().filter(|warning| warning.level == Level::Warning);
        self.warnings.extend(warnings.map(|warning| warning.cause.to_string()));
        self.draft = answer.result.draft;
        Ok(())
    }

    pub fn set(&mut self, phrase: &str) -> api::Result<()> {
        self.apply(Edit::Set(phrase.to_owned()), false)
    }

    /// Applies TOML, CSV or a binary patch.
    pub fn apply_file(&mut self, bytes: impl AsRef<[u8]>) -> api::Result<()> {
        self.apply(Edit::File(File::new("edits.txt", bytes.as_ref())), false)
    }

    pub fn game(&self) -> &Game {
        self.draft.copy().game()
    }

    pub fn bytes(&self) -> &[u8] {
        self.game().bytes()
    }
}

/// The files of a game's extraction, each with its name.
pub fn extract(game: &Game) -> Vec<(String, Vec<u8>)> {
    copy_of(game).extract(&Default::default()).files.into_iter().map(|file| (file.name, file.bytes)).collect()
}

/// The TOML that turns one game into another.
pub fn edits_between(old: &Game, new: &Game) -> String {
    let request = serde_json::from_value(json!({"toml": true})).unwrap();
    copy_of(old).diff(&copy_of(new), &request).unwrap().result.toml.unwrap()
}

/// The lists of a game by their names. A list that the game does not have is null.
pub fn game_json(game: &Game) -> Value {
    let copy = copy_of(game);
    let list = |name| {
        let shown = copy.show(&serde_json::from_value(json!({"what": name})).unwrap());
        (name, shown.map_or(Value::Null, |answer| serde_json::to_value(answer).unwrap()))
    };
    Value::from_iter(["champions", "objects", "towers", "monsters", "items", "party"].map(list))
}
