//! Checks the form, type and position of each monster in a tower.

use super::Fault;
use crate::check::Problem;
use crate::diagnostic::{Term, message};
use crate::game::Game;
use crate::game::world::{Creature, LAST_TYPE, Position, TRAP, Tower, TowerMonster};

pub fn find(game: &Game, tower: &Tower) -> Vec<Problem> {
    let people = game.world().people(tower.number);
    let mut problems = Vec::new();
    for (slot, monster) in tower.monsters.iter().enumerate() {
        let inspection = Inspection { tower, slot, monster };
        problems.extend(inspection.off_floor());
        if monster.is_creature() {
            problems.extend(inspection.form(game));
            problems.extend(inspection.kind());
            problems.extend(monster.carried.and_then(|code| inspection.fault("carries", code).invalid_object_error()));
            problems.extend(inspection.inside_wall());
            problems.extend(if monster.is_hidden() { inspection.hidden() } else { inspection.shared_cell(&people) });
        }
    }
    problems
}

struct Inspection<'a> {
    tower: &'a Tower,
    slot: usize,
    monster: &'a TowerMonster,
}

impl Inspection<'_> {
    fn fault(&self, field: &'static str, value: u8) -> Fault {
        Fault::of_monster(self.tower, self.slot, field, value)
    }

    fn form(&self, game: &Game) -> Option<Problem> {
        let form = self.monster.form;
        Creature::of(form, game.edition()).is_none().then(|| {
            let fix = "give a creature's name, or the form of another monster";
            self.fault("form", form).error("unknown_form", format!("the game has no creature of form {form}"), fix)
        })
    }

    fn kind(&self) -> Option<Problem> {
        let kind = self.monster.kind;
        (kind > LAST_TYPE).then(|| {
            self.fault("type", kind).error(
                "unknown_type",
                format!("type {kind} would crash the game"),
                message![
                    "choose one of the game's behaviours",
                    Term::WhatToType(format!(", with a `type` of 0 to {LAST_TYPE}"))
                ],
            )
        })
    }

    fn off_floor(&self) -> Option<Problem> {
        let map = &self.tower.map;
        let position = self.monster.position().filter(|position| map.cell(*position).is_none())?;
        let (field, value) = map.coordinate_outside(position);
        let (reason, fix) = map.why_outside(Position { x: self.monster.x, ..position });
        Some(self.fault(field, if field == "x" { self.monster.x } else { value }).error("off_floor", reason, fix))
    }

    fn inside_wall(&self) -> Option<Problem> {
        let position = self.monster.position().filter(|_| self.monster.kind != TRAP)?;
        let what = self.tower.map.cell(position)?.obstacle()?;
        let fix =
            message!["move the monster; only a trap", Term::WhatToType(format!(" (type {TRAP})")), " may stand there"];
        Some(self.fault("x", position.x).error("inside_wall", format!("{position} is inside {what}"), fix))
    }

    fn hidden(&self) -> Option<Problem> {
        let position =
            self.monster.position().filter(|position| self.slot > 0 && self.tower.map.cell(*position).is_some())?;
        let reason = "an x of 128 or more hides this monster, and the stock triggers wake only a tower's first monster";
        Some(self.fault("x", self.monster.x).warning(
            "hidden_monster",
            reason,
            message![
                "to make it visible, move it to the same cell",
                Term::WhatToType(format!(", with `x = {}`", position.x))
            ],
        ))
    }

    /// Warns if the monster shares a cell. `people` are the cells of the champions and the parties.
    fn shared_cell(&self, people: &[Position]) -> Option<Problem> {
        let position = self.monster.position()?;
        let fault = self.fault("x", position.x);
        if people.contains(&position) {
            return Some(fault.warning(
                "shared_cell",
                format!("a champion or the party stands at {position}"),
                "move it",
            ));
        }
        let mut earlier = self.tower.creatures().take_while(|(slot, _)| *slot < self.slot);
        let (other, _) = earlier.find(|(_, other)| !other.is_hidden() && other.position() == Some(position))?;
        let fix = message![
            "move it, or let it join that monster's team",
            Term::WhatToType(format!(", with `joins = {other}`"))
        ];
        Some(fault.warning("shared_cell", format!("another monster stands at {position}"), fix))
    }
}
