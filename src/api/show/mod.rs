//! A copy's champions, one of its tables, every field of one champion, a floor of a tower, or a save's party.

mod world;

use serde::{Deserialize, Serialize};

use super::answer::Step;
use super::{Answer, GameCopy, Result};
use crate::diagnostic::{About, Code, Diagnostic, Term, message};
use crate::edit::{ChampionRecord, PartyRecord};
use crate::game::{Descriptor, Heading, ITEMS, MONSTERS, Store, TABLES, TOWERS, TableRow, View};
use crate::release::CHAMPIONS;
use crate::report::{FloorPlan, hex, lists};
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
    /// Only this tower's monsters or items, or its map, by its id or name. A map is by default of the party's tower.
    pub tower: Option<String>,
    /// Only those of this floor, from 0. A map is by default of the party's floor, or else of the largest.
    pub floor: Option<u8>,
    /// Only the items that are this object, or the monsters that carry it.
    pub object: Option<String>,
    /// Also draw the map, as the answer's one file.
    pub plot: bool,
}

/// The part of an extraction's `game.json` that was asked for, or a floor.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Shown {
    /// All sixteen.
    Champions(Vec<ChampionRecord>),
    /// One of them.
    Champion(Box<ChampionRecord>),
    /// A table's rows.
    Rows(Listing),
    /// One floor.
    Map(FloorPlan),
    /// A save's party.
    Party(PartyRecord),
}

/// A table. It serialises as its rows.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Listing {
    /// Each has a cell for every column.
    pub rows: Vec<TableRow>,
    /// One for each column, even if there are no rows.
    #[serde(skip)]
    pub headings: Vec<Heading>,
}

#[derive(Clone, Copy)]
enum Subject {
    Champions,
    Champion(usize),
    Table(&'static Descriptor),
    Towers,
    Monsters,
    Items,
    Map,
    Party,
}

impl Subject {
    fn options(self) -> &'static [Term] {
        match self {
            Self::Champions | Self::Champion(_) | Self::Table(_) => &[Term::Hex],
            Self::Towers => &[Term::Tower],
            Self::Monsters => &[Term::Hex, Term::Tower, Term::Floor, Term::Object],
            Self::Items => &[Term::Tower, Term::Floor, Term::Object],
            Self::Map => &[Term::Tower, Term::Floor, Term::Plot],
            Self::Party => &[],
        }
    }
}

/// The name of every list.
pub fn lists() -> Vec<&'static str> {
    named_lists().map(|(name, _)| name).collect()
}

fn named_lists() -> impl Iterator<Item = (&'static str, Subject)> {
    let tables = TABLES.iter().map(|table| (table.name, Subject::Table(table)));
    let world = [
        (TOWERS.name, Subject::Towers),
        (MONSTERS.name, Subject::Monsters),
        (ITEMS.name, Subject::Items),
        ("map", Subject::Map),
        ("party", Subject::Party),
    ];
    std::iter::once((DEFAULT_LIST, Subject::Champions)).chain(tables).chain(world)
}

impl Request {
    fn options(&self) -> impl Iterator<Item = Term> {
        let options = [
            (self.hex, Term::Hex),
            (self.tower.is_some(), Term::Tower),
            (self.floor.is_some(), Term::Floor),
            (self.object.is_some(), Term::Object),
            (self.plot, Term::Plot),
        ];
        options.into_iter().filter(|(is_given, _)| *is_given).map(|(_, option)| option)
    }
}

impl GameCopy {
    /// Lists champions or a table, or draws a floor.
    pub fn show(&self, request: &Request) -> Result<Answer<Shown>> {
        let game = self.game();
        Answer::gather(|warnings| match self.subject(request)? {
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
            Subject::Table(table) => self.show_table(table, request.hex),
            Subject::Towers => self.show_rows(&TOWERS, &self.narrowing(request)?),
            Subject::Monsters => self.show_monsters(request, warnings),
            Subject::Items => self.show_items(request, warnings),
            Subject::Map => self.show_map(request, warnings),
            Subject::Party => self.show_party(),
        })
    }

    fn subject(&self, request: &Request) -> Step<Subject> {
        let written = request.what.as_deref().unwrap_or(DEFAULT_LIST);
        let subject = choose("list", written, named_lists()).or_else(|as_list| {
            self.game.names().find_champion(written).map(Subject::Champion).map_err(|as_champion| {
                let as_champion = as_champion.or_help(|help| message![help, ", or show ", list_with("or", &lists())]);
                Mistake::best_guess(&[&as_list], &as_champion)
            })
        });
        let subject = subject.about(self.name())?;
        let Some(option) = request.options().find(|option| !subject.options().contains(option)) else {
            return Ok(subject);
        };
        let takers: Vec<&str> =
            named_lists().filter(|(_, list)| list.options().contains(&option)).map(|(name, _)| name).collect();
        let help = format!("leave it out, or show {}", list_with("or", &takers));
        Err(Diagnostic::error(Code::Conflict, "it does not go with this list", help).about(option))
    }

    fn show_table(&self, table: &Descriptor, is_hex: bool) -> Step<Answer<Shown>> {
        let game = self.game();
        let rows = table.list(game, View::Programs).about(self.name())?;
        let text = match table.store {
            _ if !is_hex => {
                lists::table(&table.headings(View::People), table.list(game, View::People).about(self.name())?).into()
            }
            Store::Table(resource) => {
                let place = game.table_place(resource).about(self.name())?;
                hex::table(game.executable(), place, resource.columns())
            }
            Store::Code(title) => {
                let cause = format!("the {title} is in the code, and has no bytes of its own");
                return Err(Diagnostic::error(Code::Conflict, cause, "show it as a list").about(self.name()));
            }
        };
        Ok(Answer::new(Shown::Rows(Listing { rows, headings: table.typed_headings() }), text))
    }
}
