//! Checks each tower's capacity, items, monsters and teams, and the champions who stand in it.

mod champions;
mod items;
mod monsters;
mod room;
mod teams;

use super::{Problem, Severity};
use crate::game::world::Tower;
use crate::game::{Game, ITEMS, MONSTERS, TOWERS, objects};

/// `before` is the unedited copy. A fault that play left in a save is a warning; one caused by an edit is an error.
pub fn find(game: &Game, before: Option<&Game>) -> Vec<Problem> {
    let mut problems = Vec::from_iter(unknown_tower(game));
    problems.extend(champions::find(game, before));
    for tower in &game.world().towers {
        let unedited = before.and_then(|before| before.world().towers.get(tower.number)).unwrap_or(tower);
        problems.extend(room::find(game, tower, unedited));
        if tower.has_own_map() {
            problems.extend(items::find(game, tower, unedited));
            problems.extend(monsters::find(game, tower));
            problems.extend(teams::find(tower));
        }
    }
    problems
}

fn unknown_tower(game: &Game) -> Option<Problem> {
    let world = game.world();
    let number = world.party.as_ref()?.tower;
    let fault = Fault {
        table: TOWERS.name,
        tower: None,
        index: number,
        name: "the party".to_owned(),
        field: "tower",
        value: number,
    };
    let reason = format!("the party is in tower {number}, but the game has only {} towers", world.towers.len());
    (number >= world.towers.len()).then(|| fault.error("unknown_tower", reason, "go back to an earlier save"))
}

/// A faulty field, and the row that it belongs to.
pub struct Fault {
    table: &'static str,
    tower: Option<&'static str>,
    index: usize,
    name: String,
    field: &'static str,
    value: usize,
}

impl Fault {
    fn of_tower(tower: &Tower, field: &'static str, value: usize) -> Self {
        let id = tower.name.id;
        Self {
            table: TOWERS.name,
            tower: Some(id),
            index: tower.number,
            name: tower.name.title.to_owned(),
            field,
            value,
        }
    }

    pub fn of_monster(tower: &Tower, slot: usize, field: &'static str, value: u8) -> Self {
        Self {
            table: MONSTERS.name,
            index: slot,
            name: tower.row_title("monster", slot),
            ..Self::of_tower(tower, field, value.into())
        }
    }

    fn of_item(tower: &Tower, slot: usize, field: &'static str, value: u8) -> Self {
        let name = tower.row_title(ITEMS.row_name, slot);
        Self { table: ITEMS.name, index: slot, name, ..Self::of_tower(tower, field, value.into()) }
    }

    fn error(self, rule: &'static str, reason: impl Into<String>, fix: impl Into<String>) -> Problem {
        Problem {
            severity: Severity::Error,
            rule,
            table: self.table,
            tower: self.tower,
            index: self.index.try_into().unwrap_or(u8::MAX),
            champion: self.name,
            field: self.field,
            value: self.value as i64,
            reason: reason.into(),
            fix: fix.into(),
            is_new: false,
        }
    }

    pub fn warning(self, rule: &'static str, reason: impl Into<String>, fix: impl Into<String>) -> Problem {
        Problem { severity: Severity::Warning, ..self.error(rule, reason, fix) }
    }

    /// An error unless the field's value is a valid object code.
    fn invalid_object_error(self) -> Option<Problem> {
        let code = self.value as u8;
        let fix = format!("give 0x01 to {:#04X}", objects::ALL.end());
        (code == 0 || !objects::ALL.contains(&code))
            .then(|| self.error("unknown_object", format!("{code:#04X} is not an object"), fix))
    }
}
