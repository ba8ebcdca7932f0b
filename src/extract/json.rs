//! A copy's records, for programs.

use indexmap::IndexMap;
use serde::Serialize;

use super::PartyRecord;
use crate::game::world::Party;
use crate::game::{
    CELLS, CHAMPION_TABLE, Champion, ColumnKind, Game, Profession, RowFilter, TABLES, TableRow, View, champion_fields,
};
use crate::release::Edition;
use crate::route::mark_stages;
use crate::text::{FORMAT, hex};

/// All that is known of one champion.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChampionRecord {
    /// The champion's index, from 0 to 15.
    pub index: u8,
    /// The first name, if the copy has names.
    pub name: Option<String>,
    /// The full name, if the copy has names.
    pub whole_name: Option<String>,
    /// The profession; `None` if it depends on tables that are not available.
    pub profession: Option<Profession>,
    /// The record's file offset.
    pub offset: usize,
    /// The record's run-time address.
    pub address: Option<u32>,
    /// Every field, as a number.
    pub fields: IndexMap<&'static str, i64>,
    /// For each field that holds an object or spells, the value by name.
    pub names: IndexMap<&'static str, String>,
    /// The record and its pockets, in hexadecimal.
    pub bytes: String,
    /// In a save, the player whose party the champion is in, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<usize>,
}

impl ChampionRecord {
    pub(crate) fn new(game: &Game, index: u8, champion: &Champion) -> Self {
        let mut fields = IndexMap::new();
        let mut names = IndexMap::new();
        for field in champion_fields(game.edition()) {
            let value = field.get(champion);
            fields.insert(field.name, field.signed(value));
            if let ColumnKind::Object(_) | ColumnKind::WornSpell | ColumnKind::Spell | ColumnKind::SpellBook =
                field.kind
            {
                names.insert(field.name, field.format(game, value));
            }
        }
        let [record, _pockets] = game.layout().champion(index.into());
        let name = game.names().first(index.into());
        Self {
            index,
            name: name.map(str::to_owned),
            whole_name: name.map(|_| game.names().whole(index.into())),
            profession: game.profession(index, champion),
            offset: record.start,
            address: game.layout().address(record.start),
            fields,
            names,
            bytes: hex(&champion.to_bytes(game.edition())),
            player: Party::read(game).and_then(|party| party.member(index.into()).map(|(number, ..)| number + 1)),
        }
    }

    pub(crate) fn all(game: &Game) -> Vec<Self> {
        game.champions().iter().zip(0..).map(|(champion, index)| Self::new(game, index, champion)).collect()
    }
}

/// An extraction's `game.json`.
#[derive(Serialize)]
pub(super) struct GameRecords<'a> {
    format: u32,
    release: Option<&'static str>,
    edition: Edition,
    sha256: &'a str,
    champions: Vec<ChampionRecord>,
    #[serde(flatten)]
    tables: IndexMap<&'static str, Option<Vec<TableRow>>>,
    party: Option<PartyRecord>,
}

impl<'a> GameRecords<'a> {
    pub fn new(game: &'a Game) -> Self {
        mark_stages(game);
        // The cells would be most of the file, and have a sheet and raw blocks.
        let mut tables = Vec::from_iter(TABLES.iter().filter(|table| ![&CHAMPION_TABLE, &CELLS].contains(table)));
        tables.sort_by_key(|table| table.belongs_to_one_edition().then_some(table.store));
        Self {
            format: FORMAT,
            release: game.identity().release.map(|release| release.id),
            edition: game.edition(),
            sha256: &game.identity().sha256,
            champions: ChampionRecord::all(game),
            tables: tables
                .iter()
                .map(|table| (table.name, table.list(game, View::Programs, &RowFilter::default()).ok()))
                .collect(),
            party: PartyRecord::of(game),
        }
    }
}
