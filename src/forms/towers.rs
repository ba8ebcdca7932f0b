//! One cell of a tower, with its switch or trigger, its monsters and its items.

use serde::Serialize;

use super::{Cell, Form};
use crate::diagnostic::{About, Fallible, Term};
use crate::edit::draft::Draft;
use crate::game::quest::{Control, Quest};
use crate::game::world::{CELL_BYTES, Position};
use crate::game::{CELLS, Record, Row, SWITCHES, TABLES, TRIGGERS, Table};

/// A monster or an item.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Occupant {
    /// A description of the monster or item.
    pub title: String,
    /// The occupant's fields, except its position. An edit that sets `remove` to `true` removes the occupant.
    pub form: Form,
    /// Whether an edit can change the occupant's `floor`, `x` and `y`. A team moves with its leader.
    pub can_move: bool,
    /// For a monster, the fighter string that names it in a request.
    pub fighter: Option<String>,
}

impl Draft {
    pub(crate) fn forms_of_cell(&self, cell: &Cell) -> Fallible<Vec<Form>> {
        let game = self.copy().game();
        let tower = &game.world().towers[game.edition().find_tower(&cell.storey.tower).about(Term::Tower)?];
        let index = tower.map.index(Position { floor: cell.storey.floor, x: cell.x, y: cell.y });
        let Some(row) = index.and_then(|index| CELLS.row(game, Some(tower), index / CELL_BYTES)) else {
            return Ok(Vec::new());
        };
        let of_mechanism = || {
            let mechanism = Quest::of(game).ok()?.mechanism_of(tower.number, row.record.cell()?.1)?;
            let table = if mechanism.control == Control::Switch { &SWITCHES } else { &TRIGGERS };
            Some(self.form(table, &table.row(game, Some(tower), mechanism.slot)?))
        };
        Ok([self.form(&CELLS, &row)].into_iter().chain(of_mechanism()).collect())
    }

    pub(crate) fn occupants_of(&self, cell: &Cell) -> Fallible<Vec<Occupant>> {
        let game = self.copy().game();
        let tower = &game.world().towers[game.edition().find_tower(&cell.storey.tower).about(Term::Tower)?];
        let here = Some(Position { floor: cell.storey.floor, x: cell.x, y: cell.y });
        let is_here = |row: &&Row<'_>| match row.record {
            Record::Monster(monster) => monster.is_creature() && tower.standing_place(&monster) == here,
            _ => row.place().map(|(_, position)| position) == here,
        };
        let mut occupants = Vec::new();
        for table in TABLES.iter().filter(|table| table.has_slots()) {
            occupants
                .extend(table.rows_of(game, Some(tower)).iter().filter(is_here).map(|row| self.occupant(table, row)));
        }
        Ok(occupants)
    }

    fn occupant(&self, table: &Table, row: &Row<'_>) -> Occupant {
        let (form, slot) = (self.form(table, row), row.number);
        let Some((tower, monster)) = row.tower.zip(row.record.monster()) else {
            return Occupant { title: row.in_words(), form, can_move: true, fighter: None };
        };
        let role = match tower.team_of(&monster)[..] {
            [leader, _, ..] if leader == slot => ", leads a team",
            [_, _, ..] => ", in a team",
            _ => "",
        };
        Occupant {
            title: format!("slot {slot}: level {} {}{role}", monster.level, monster.creature_name(row.game.edition())),
            form,
            can_move: !monster.is_follower(),
            fighter: Some(format!("monster:tower={},slot={slot}", tower.name.id)),
        }
    }
}
