//! One cell of a tower: what it is, what it acts on, and who and what is in it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::row::{is_free, keys};
use super::{Cell, Form, Occupant, Place, Sighting};
use crate::diagnostic::Fallible;
use crate::edit::RowEdit;
use crate::edit::draft::Draft;
use crate::game::quest::{Action, Control, Quest, cell_in_words};
use crate::game::world::{CELL_BYTES, CellKind, Position, Tower};
use crate::game::{CELLS, CHAMPION_TABLE, Game, SWITCHES, TRIGGERS};
use crate::route::Spot;

/// Everything about one cell.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CellSheet {
    /// What the cell is, in words.
    pub what: String,
    /// What using the cell does, if it is a switch, a pad or a socket.
    pub effect: Option<String>,
    /// The cell's own fields; `None` for a cell that is off the map.
    pub form: Option<Form>,
    /// Whether the cell is bare floor, and no door, wall, pad or the like.
    pub is_plain_floor: bool,
    /// For each `kind` that would give the cell a new switch or trigger, the key and the number of a free record. Set them
    /// together with the kind, or the cell shares the record of others.
    pub free_records: BTreeMap<&'static str, (&'static str, usize)>,
    /// The record of the cell's switch or trigger.
    pub mechanism: Option<MechanismSheet>,
    /// The cells that this one changes or leads to.
    pub acts_on: Vec<Sighting>,
    /// The switches, pads and sockets of this tower that act on this cell.
    pub worked_by: Vec<Sighting>,
    /// The monsters, and then the items.
    pub occupants: Vec<Occupant>,
    /// The champions who stand here.
    pub champions: Vec<StandingHere>,
}

/// A switch or a trigger.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MechanismSheet {
    /// Which record it is, such as `switch 3`.
    pub title: String,
    /// The record's fields.
    pub form: Form,
    /// The keys that aim the action at a cell's floor, x and y. The floor's is `None` if the action stays on its own
    /// floor. There are no keys for an action without a target.
    pub target_keys: Option<(Option<&'static str>, &'static str, &'static str)>,
    /// The other cells that use this record, and so change with it.
    pub shared_with: Vec<Sighting>,
}

/// A champion who is in no party.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct StandingHere {
    /// The champion's index, from 0 to 15.
    pub index: u8,
    /// The keys that identify the champion. An edit moves the champion by adding `floor`, `x` and `y`.
    pub row: RowEdit,
}

impl Draft {
    pub(crate) fn sheet_of_cell(&self, cell: &Cell) -> Fallible<CellSheet> {
        let game = self.copy().game();
        let (tower, here) = cell.within(game)?;
        let row = tower.map.index(here).and_then(|index| CELLS.row(game, Some(tower), index / CELL_BYTES));
        let occupants = self.occupants_of(cell)?;
        let Some((row, own)) = row.zip(tower.map.cell(here)) else {
            return Ok(CellSheet { occupants, ..CellSheet::default() });
        };
        let standing = game.world().champions.iter().filter(|one| (one.tower, one.position) == (tower.number, here));
        let standing = standing.map(|one| StandingHere {
            index: one.index as u8,
            row: keys(&CHAMPION_TABLE, &game.champion_row(one.index)),
        });
        let mut sheet = CellSheet {
            what: cell_in_words(game, own),
            form: Some(self.form(&CELLS, &row)),
            occupants,
            is_plain_floor: own.kind() == CellKind::Floor,
            champions: standing.collect(),
            ..CellSheet::default()
        };
        if let Ok(quest) = Quest::of(game) {
            let users = tower
                .map
                .cells()
                .filter(|(at, other)| quest.targets_of(tower, *at, *other).contains(&(tower.number, here)));
            let targets = quest.targets_of(tower, here, own).into_iter();
            sheet.effect = quest.effect_of_cell(tower, here, own);
            sheet.mechanism = self.mechanism_sheet(quest, tower, here);
            sheet.free_records = free_records(game, tower, own.kind());
            sheet.acts_on =
                targets.filter_map(|(number, at)| sighting(game, game.world().towers.get(number)?, at)).collect();
            sheet.worked_by = users.filter_map(|(at, _)| sighting(game, tower, at)).collect();
        }
        Ok(sheet)
    }

    fn mechanism_sheet(&self, quest: Quest<'_>, tower: &Tower, here: Position) -> Option<MechanismSheet> {
        let game = self.copy().game();
        let mechanism = quest.mechanism_of(tower.number, tower.map.cell(here)?)?;
        let table = if mechanism.control == Control::Switch { &SWITCHES } else { &TRIGGERS };
        let others = tower
            .map
            .cells()
            .filter(|(at, cell)| *at != here && quest.mechanism_of(tower.number, *cell) == Some(mechanism));
        let is_a_teleport = matches!(mechanism.action, Some(Action::Teleport | Action::SilentTeleport));
        Some(MechanismSheet {
            title: format!("{} {}", mechanism.control.name(), mechanism.slot),
            form: self.form(table, &table.row(game, Some(tower), mechanism.slot)?),
            target_keys: mechanism.target(here.floor).map(|_| (is_a_teleport.then_some("parameter"), "x", "y")),
            shared_with: others.filter_map(|(at, _)| sighting(game, tower, at)).collect(),
        })
    }
}

fn free_records(game: &Game, tower: &Tower, own: CellKind) -> BTreeMap<&'static str, (&'static str, usize)> {
    let mut free = BTreeMap::new();
    for (table, kinds) in [(&SWITCHES, &[CellKind::Switch][..]), (&TRIGGERS, CellKind::PADS)] {
        let record = table.rows_of(game, Some(tower)).into_iter().find(|record| is_free(table, record));
        if let Some(record) = record.filter(|_| !kinds.contains(&own)) {
            free.extend(kinds.iter().map(|kind| (kind.name(), (table.row_name, record.number))));
        }
    }
    free
}

/// A cell by its kind and its place. `None` if it is off the map.
fn sighting(game: &Game, tower: &Tower, position: Position) -> Option<Sighting> {
    let kind = tower.map.cell(position)?.kind().name();
    let words = format!("the {kind} at {}", Spot { tower: tower.number, position }.in_words(game));
    Some(Sighting { words, place: Place::in_tower(tower, position) })
}
