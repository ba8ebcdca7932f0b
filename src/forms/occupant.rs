//! The monsters and the items in a cell.

use serde::Serialize;

use super::{Cell, Form};
use crate::diagnostic::Fallible;
use crate::edit::draft::Draft;
use crate::game::world::Item;
use crate::game::{Record, Row, TABLES, Table};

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
    /// Whether the occupant is a monster in a team. An edit that sets `joins` to `none` takes it out.
    pub is_in_a_team: bool,
    /// Whether the occupant is a monster that stands alone or leads its team.
    pub is_leader: bool,
    /// For a monster, the fighter string that names it in a request.
    pub fighter: Option<String>,
}

impl Draft {
    pub(crate) fn occupants_of(&self, cell: &Cell) -> Fallible<Vec<Occupant>> {
        let game = self.copy().game();
        let (tower, here) = cell.within(game)?;
        let is_here = |row: &&Row<'_>| match row.record {
            Record::Monster(monster) => monster.is_creature() && tower.standing_place(&monster) == Some(here),
            _ => row.place().map(|(_, position)| position) == Some(here),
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
            let name = |item: Item| row.game.names().plain_label(item.code);
            let counted =
                |item: Item| if item.count > 1 { format!("{} × {}", item.count, name(item)) } else { name(item) };
            let title = row.record.item().map(counted).unwrap_or_default();
            return Occupant { title, form, can_move: true, is_in_a_team: false, is_leader: false, fighter: None };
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
            is_leader: !monster.is_follower(),
            is_in_a_team: !role.is_empty(),
            fighter: Some(format!("monster:tower={},slot={slot}", tower.name.id)),
        }
    }
}
