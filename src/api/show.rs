//! A copy's champions, one of its tables, or every field of one champion.

use serde::{Deserialize, Serialize};

use super::answer::{Step, Warnings};
use super::{Answer, GameCopy, Result};
use crate::diagnostic::{About, Code, Diagnostic, message};
use crate::edit::ChampionRecord;
use crate::game::{Descriptor, Store, TABLES, TableRow, View};
use crate::release::CHAMPIONS;
use crate::report::{hex, lists};
use crate::text::{Mistake, choose, list_with};

/// The list that is shown by default.
pub const DEFAULT_LIST: &str = "champions";

/// What to show.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// One of [`lists`], or a champion's name or index; [`DEFAULT_LIST`] by default.
    pub what: Option<String>,
    /// Whether the text shows the bytes, each with its field.
    pub hex: bool,
}

/// The part of an extraction's `game.json` that was asked for.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Shown {
    /// All sixteen.
    Champions(Vec<ChampionRecord>),
    /// One of them.
    Champion(Box<ChampionRecord>),
    /// A table's rows.
    Rows(Vec<TableRow>),
}

#[derive(Clone, Copy)]
enum Subject {
    Champions,
    Champion(usize),
    Table(&'static Descriptor),
}

/// The name of every list.
pub fn lists() -> Vec<&'static str> {
    named_lists().map(|(name, _)| name).collect()
}

fn named_lists() -> impl Iterator<Item = (&'static str, Subject)> {
    let tables = TABLES.iter().map(|table| (table.name, Subject::Table(table)));
    std::iter::once((DEFAULT_LIST, Subject::Champions)).chain(tables)
}

impl GameCopy {
    /// Lists champions or a table.
    pub fn show(&self, request: &Request) -> Result<Answer<Shown>> {
        let game = self.game();
        Answer::gather(|warnings| match self.subject(request.what.as_deref().unwrap_or(DEFAULT_LIST))? {
            Subject::Champions => {
                let text = if request.hex { hex::champions(game, 0..CHAMPIONS) } else { lists::champions(game).into() };
                Ok(Answer::new(Shown::Champions(ChampionRecord::all(game)), text))
            }
            Subject::Champion(index) => {
                let record = ChampionRecord::new(game, index as u8, &game.champions()[index]);
                let text =
                    if request.hex { hex::champions(game, index..index + 1) } else { lists::champion(game, index) };
                Ok(Answer::new(Shown::Champion(Box::new(record)), text))
            }
            Subject::Table(table) => self.show_table(table, request.hex, warnings),
        })
    }

    fn subject(&self, written: &str) -> Step<Subject> {
        let as_list = match choose("list", written, named_lists()) {
            Ok(list) => return Ok(list),
            Err(mistake) => mistake,
        };
        let champion = self.game.names().find_champion(written).map_err(|as_champion| {
            let as_champion = as_champion.or_help(|help| message![help, ", or show ", list_with("or", &lists())]);
            Mistake::best_guess(&[&as_list], &as_champion)
        });
        champion.map(Subject::Champion).about(self.name())
    }

    fn show_table(&self, table: &Descriptor, is_hex: bool, warnings: &mut Warnings) -> Step<Answer<Shown>> {
        let game = self.game();
        let rows = table.list(game, View::Programs).about(self.name())?;
        let text = match table.store {
            _ if !is_hex => lists::table(game, table).about(self.name())?.into(),
            Store::Table(resource) => hex::table(game, table, resource).about(self.name())?,
            Store::Code(title) => {
                let cause = format!("the {title} is in the code, and has no bytes of its own");
                return Err(Diagnostic::error(Code::Conflict, cause, "show it as a list").about(self.name()));
            }
        };
        if game.is_save() {
            warnings.extend(table.note_for_saves.map(|note| Diagnostic::note(Code::Partial, note)));
        }
        Ok(Answer::new(Shown::Rows(rows), text))
    }
}
