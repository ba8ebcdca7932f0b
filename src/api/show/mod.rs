//! A copy's champions, one of its tables, every field of one champion, a floor of a tower, a save's party, or a floppy's
//! tracks.

mod csv;
mod world;

use serde::{Deserialize, Serialize};

use super::{Answer, Format, GameCopy, OpenRequest, OutputFile, Result};
use crate::container::{Survey, TrackRow};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::edit::{ChampionRecord, PartyRecord};
use crate::game::quest::Quest;
use crate::game::{
    CHAMPION_TABLE, Condition, Game, Heading, ITEMS, MONSTERS, RowFilter, STAGE, TABLES, Table, TableRow, View,
    split_where,
};
use crate::open::{find_floppy, no_floppy_error};
use crate::release::CHAMPIONS;
use crate::report::{FloorPlan, hex, lists, tracks};
use crate::route::mark_stages;
use crate::text::{Mistake, choose, list_with, plural};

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
    /// Show only this tower's monsters, items or map. Takes an id or a name. A map defaults to the party's tower.
    pub tower: Option<String>,
    /// Show only this floor, counted from 0. A map defaults to the party's floor, or else to the largest.
    pub floor: Option<u8>,
    /// Show only the items that are this object, or the monsters that carry it.
    pub object: Option<String>,
    /// Show only the rows that meet these conditions, such as `form=crab,level=1..5`. They may also follow the list's
    /// name in `what`, as in `monsters where form=crab`.
    pub r#where: Option<String>,
    /// Whether to draw the map too. The drawing is the answer's only file.
    pub plot: bool,
    /// Whether to give a list as CSV too. That is the answer's only file.
    pub csv: bool,
}

/// The part of an extraction's `game.json` that was asked for, or a floor.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Shown {
    /// All sixteen champions.
    Champions(Vec<ChampionRecord>),
    /// One champion.
    Champion(Box<ChampionRecord>),
    /// A table's rows.
    Rows(Listing),
    /// One floor.
    Map(FloorPlan),
    /// A save's party.
    Party(PartyRecord),
    /// A floppy's tracks.
    Tracks(Vec<TrackRow>),
}

/// A table. It serialises as its rows.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Listing {
    /// The rows, each with a cell for every column.
    pub rows: Vec<TableRow>,
    /// A heading for each column, even if there are no rows.
    #[serde(skip)]
    pub headings: Vec<Heading>,
}

#[derive(Clone, Copy)]
enum Subject {
    Champions,
    Champion(usize),
    Table(&'static Table),
    Map,
    Party,
    Tracks,
}

impl Subject {
    fn takes(self, option: &Term) -> bool {
        match (self, option) {
            (Self::Champions | Self::Champion(_), Term::Hex) | (Self::Map, Term::Tower | Term::Floor | Term::Plot) => {
                true
            }
            (Self::Champions | Self::Table(_), Term::Where) => true,
            (_, Term::Csv) => !matches!(self, Self::Map),
            (Self::Table(table), Term::Hex) => table.has_plain_rows(),
            (Self::Table(table), Term::Tower) => table.is_in_towers(),
            (Self::Table(table), Term::Floor) => table.floor_column().is_some(),
            (Self::Table(table), Term::Object) => table.object_column().is_some(),
            _ => false,
        }
    }
}

/// The name of every list.
pub fn lists() -> Vec<&'static str> {
    named_lists().map(|(name, _)| name).collect()
}

fn named_lists() -> impl Iterator<Item = (&'static str, Subject)> {
    let subject =
        |table: &'static Table| if *table == CHAMPION_TABLE { Subject::Champions } else { Subject::Table(table) };
    TABLES.iter().map(move |table| (table.name, subject(table))).chain([
        ("map", Subject::Map),
        ("party", Subject::Party),
        ("tracks", Subject::Tracks),
    ])
}

/// Lists the tracks of the floppy in a file, even one that is too damaged to give a [`GameCopy`].
pub fn tracks(file: OpenRequest, request: &Request) -> Result<Answer<Shown>> {
    Answer::gather(|warnings| {
        request.require_options_of(Subject::Tracks)?;
        Ok(request.with_csv(show_tracks(find_floppy(file, warnings)?), None))
    })
}

fn show_tracks(floppy: Survey) -> Answer<Shown> {
    let text = tracks::tracks(&floppy);
    Answer::new(Shown::Tracks(floppy.tracks), text)
}

impl Request {
    /// Whether the request is for a floppy's tracks, which [`tracks`] gives without opening a game.
    pub fn is_for_tracks(&self) -> bool {
        matches!(choose("list", self.subject(), named_lists()), Ok(Subject::Tracks))
    }

    fn require_options_of(&self, subject: Subject) -> Fallible<()> {
        let Some(option) = self.options().find(|option| !subject.takes(option)) else { return Ok(()) };
        let takers: Vec<&str> = named_lists().filter(|(_, list)| list.takes(&option)).map(|(name, _)| name).collect();
        let help = format!("leave it out, or show {}", list_with("or", &takers));
        Err(Diagnostic::error(Code::Conflict, "this option does not apply to this list", help).about(option))
    }

    /// Adds the list as CSV to an answer, if that is asked for. Only champions need their `game`.
    fn with_csv(&self, mut answer: Answer<Shown>, game: Option<&Game>) -> Answer<Shown> {
        let csv = self.csv.then(|| answer.result.to_csv(game)).flatten();
        answer.files.extend(csv.map(|csv| OutputFile::new("list.csv", Format::Csv, csv)));
        answer
    }

    /// What to show, without any conditions.
    fn subject(&self) -> &str {
        let what = self.what.as_deref().unwrap_or(DEFAULT_LIST);
        split_where(what).map_or(what, |(list, _)| list)
    }

    fn conditions(&self) -> impl Iterator<Item = &str> {
        let in_what = self.what.as_deref().and_then(split_where).map(|(_, conditions)| conditions);
        in_what.into_iter().chain(self.r#where.as_deref())
    }

    fn options(&self) -> impl Iterator<Item = Term> {
        let options = [
            (self.hex, Term::Hex),
            (self.tower.is_some(), Term::Tower),
            (self.floor.is_some(), Term::Floor),
            (self.object.is_some(), Term::Object),
            (self.plot, Term::Plot),
            (self.csv, Term::Csv),
            (self.conditions().next().is_some(), Term::Where),
        ];
        options.into_iter().filter(|(is_given, _)| *is_given).map(|(_, option)| option)
    }
}

impl GameCopy {
    /// Lists champions or a table, or draws a floor. `is_yes` is false if `where` selects no row.
    pub fn show(&self, request: &Request) -> Result<Answer<Shown>> {
        if request.csv && request.hex {
            let help = message!["leave out ", Term::Hex];
            return Err(Diagnostic::error(Code::Conflict, "CSV has values, and not bytes", help)
                .about(Term::Csv)
                .into());
        }
        Ok(request.with_csv(self.show_subject(request)?, Some(self.game())))
    }

    fn show_subject(&self, request: &Request) -> Result<Answer<Shown>> {
        let game = self.game();
        Answer::gather(|warnings| match self.subject(request)? {
            Subject::Champions => {
                let filter = self.row_filter(&CHAMPION_TABLE, request)?;
                let selected = Vec::from_iter(
                    (0..CHAMPIONS).filter(|index| filter.keeps(&CHAMPION_TABLE, &game.champion_row(*index))),
                );
                let text = if request.hex {
                    hex::champions(game, 0..CHAMPIONS)
                } else {
                    lists::champions(game, &selected).into()
                };
                let records =
                    selected.iter().map(|index| ChampionRecord::new(game, *index as u8, &game.champions()[*index]));
                Ok(self.with_count(
                    Answer::new(Shown::Champions(records.collect()), text),
                    &CHAMPION_TABLE,
                    &filter,
                    warnings,
                ))
            }
            Subject::Champion(index) => {
                let record = ChampionRecord::new(game, index as u8, &game.champions()[index]);
                let text =
                    if request.hex { hex::champions(game, index..index + 1) } else { lists::champion(game, index) };
                Ok(Answer::new(Shown::Champion(Box::new(record)), text))
            }
            Subject::Table(table) => {
                let filter = self.row_filter(table, request)?;
                if table.has_slots() && !request.hex {
                    mark_stages(game);
                }
                if filter.conditions.iter().any(|condition| condition.column.name == STAGE) {
                    Quest::of(game).about(self.name())?;
                }
                let mut answer = self.show_table(table, &filter, request.hex)?;
                if *table == MONSTERS {
                    self.note_on_monsters(request.hex, warnings);
                } else if *table == ITEMS {
                    self.add_item_notes(&mut answer, &filter, warnings);
                }
                Ok(self.with_count(answer, table, &filter, warnings))
            }
            Subject::Map => self.show_map(request, warnings),
            Subject::Party => self.show_party(),
            Subject::Tracks => self.floppy().map(show_tracks).ok_or_else(|| no_floppy_error(self.name())),
        })
    }

    fn row_filter(&self, table: &Table, request: &Request) -> Fallible<RowFilter> {
        let mut filter = self.filter(request)?;
        for text in request.conditions() {
            if request.hex {
                let help = message!["leave out ", Term::Hex];
                return Err(
                    Diagnostic::error(Code::Conflict, "the bytes of a table are shown whole", help).about(Term::Where)
                );
            }
            filter.conditions.extend(
                Condition::parse_list(table, self.game(), text).map_err(Mistake::without_place).about(Term::Where)?,
            );
        }
        Ok(filter)
    }

    /// Says how many rows the conditions select, if there are any conditions.
    fn with_count(
        &self,
        mut answer: Answer<Shown>,
        table: &Table,
        filter: &RowFilter,
        warnings: &mut Warnings,
    ) -> Answer<Shown> {
        if filter.conditions.is_empty() {
            return answer;
        }
        let rows = table.listed_rows(self.game(), filter);
        let count = rows.iter().filter(|row| filter.keeps(table, row)).count();
        let sentence =
            format!("{} selects {count} of {}", Condition::in_words(&filter.conditions), plural(rows.len(), "row"));
        warnings.push(Diagnostic::note(Code::Partial, sentence));
        if count == 0 {
            answer.text = "No row matches.".into();
        }
        answer.yes_if(count > 0)
    }

    fn subject(&self, request: &Request) -> Fallible<Subject> {
        let written = request.subject();
        let subject = choose("list", written, named_lists()).or_else(|as_list| {
            self.game.names().find_champion(written).map(Subject::Champion).map_err(|as_champion| {
                let as_champion = as_champion.or_help(|help| message![help, ", or show ", list_with("or", &lists())]);
                Mistake::best_guess(&[&as_list], &as_champion)
            })
        });
        let subject = subject.about(self.name())?;
        request.require_options_of(subject)?;
        Ok(subject)
    }

    fn show_table(&self, table: &Table, filter: &RowFilter, is_hex: bool) -> Fallible<Answer<Shown>> {
        let game = self.game();
        let rows = table.list(game, View::Programs, filter).about(self.name())?;
        let text = match table.store.resource() {
            _ if !is_hex && rows.is_empty() => format!("The towers have no such {}.", table.row_name).into(),
            _ if !is_hex => lists::table(table.list(game, View::People, filter).about(self.name())?).into(),
            Some(resource) => {
                let source = if table.is_in(game) { game } else { game.executable() };
                let of_one_tower = filter.tower.and_then(|tower| source.layout().tower_table(resource, tower));
                hex::table(
                    source,
                    of_one_tower.or(source.layout().table(resource)).unwrap_or_default(),
                    &table.byte_names(),
                )
            }
            None => {
                let cause = format!("the {} is in the code, and has no bytes of its own", table.store.title());
                return Err(Diagnostic::error(Code::Conflict, cause, "show it as a list").about(self.name()));
            }
        };
        Ok(Answer::new(Shown::Rows(Listing { rows, headings: table.headings(game.edition()) }), text))
    }
}
