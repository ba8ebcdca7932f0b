//! The side effects of changing, adding and removing monsters on their teams, hit points and drops.

use super::row_rules::{RowRules, require_columns};
use super::rows::{Editing, Intent, Pending, Rows};
use crate::diagnostic::{Code, Term, message};
use crate::edit::changes::{Assignment, Operation, Source, TableEdit};
use crate::game::world::{Tower, TowerMonster, World, teams};
use crate::game::{Condition, Game, JOINS, Record, Row, rows_described};
use crate::text::{Mistake, Placed, plural};

/// The columns that a new monster needs. A monster that joins a team needs no place.
const PLACE: [&str; 3] = ["floor", "x", "y"];
const BODY: [&str; 2] = ["level", "form"];

pub struct Monsters;

impl RowRules for Monsters {
    /// Arrows and spells in flight are left alone.
    fn is_in_bulk_edits(&self, row: &Row<'_>) -> bool {
        parts(row).1.is_creature()
    }

    fn warn_of_selection(&self, Editing { edit, rows, pending }: &mut Editing<'_, '_>, selected: &[Row<'_>]) {
        if edit.get("x").or(edit.get("y")).is_none() {
            return;
        }
        let slots = slots(rows);
        let is_left_behind = |row: &&Row<'_>| {
            let leader = teams::group(&slots, row.number)[0];
            selected.iter().all(|other| other.number != leader)
        };
        if let Some(follower) = selected.iter().filter(|row| parts(row).1.is_follower()).find(is_left_behind) {
            pending.warn(format!(
                "{} follows its team, and so is not moved; select the team's leader too",
                rows.name(follower)
            ));
        }
    }

    fn change<'a>(&self, editing: &mut Editing<'_, 'a>, row: Row<'a>) -> Result<(), Mistake> {
        let (edit, slot) = (editing.edit, row.number);
        if let Some(joins) = joins(edit)? {
            change_team(editing.rows, slot, joins)?;
        }
        let row = editing.rows.get(slot).unwrap_or(row);
        let before = parts(&row).1;
        let original = editing
            .rows
            .original
            .get(slot)
            .copied()
            .filter(|_| edit.is_from_a_sheet() && edit.was.is_none() && !edit.is_for_all());
        let applies = |assignment: &Assignment| match assignment.column.name {
            JOINS => false,
            "x" | "y" if edit.is_for_all() => !before.is_follower(),
            _ => !original.is_some_and(|original| is_only_repeated(assignment, &original)),
        };
        let was_given_hp =
            editing.rows.assigned.get(&slot).into_iter().flatten().any(|(column, _)| column.name == "hp");
        let changed = if before.hp.is_some() && edit.get("hp").is_some_and(Assignment::is_relative) {
            // `hp+=` counts from the hit points of a new level, wherever the level is written.
            let is_level = |assignment: &Assignment| assignment.column.name == "level";
            let (_, mut levelled) = parts(&editing.assign(row, is_level)?);
            if levelled.level != before.level && !was_given_hp {
                levelled.hp = hit_points_at(row.game, levelled.level, &before)?;
            }
            editing.assign(row.with(Record::Monster(levelled)), |other| applies(other) && !is_level(other))?
        } else {
            editing.assign(row, applies)?
        };
        let monster = parts(&changed).1;
        let is_moved = [monster.floor, monster.y] != [before.floor, before.y];
        let is_typed = matches!(edit.source, Source::Phrase { .. }) && !edit.is_for_all();
        if is_typed && is_moved && before.is_follower() && monster.is_follower() {
            let leader = teams::group(&slots(editing.rows), slot)[0];
            let leader = editing.rows.known_slots.get(leader).copied().flatten().unwrap_or(leader);
            let name = editing.rows.name(&row);
            editing
                .pending
                .warn(format!("{name} follows its team, so its own position is ignored; move slot {leader}"));
        }
        if edit.sets("floor") && edit.get(JOINS).is_none() && !edit.is_from_a_sheet() && !edit.is_for_all() {
            editing.rows.slots_with_edited_floor.insert(slot);
        }
        settle(editing, changed, before, was_given_hp || edit.get("hp").is_some_and(applies))
    }

    fn add(&self, editing: &mut Editing<'_, '_>) -> Result<(), Mistake> {
        let joins = joins(editing.edit)?.filter(|joins| !matches!(joins.operation, Operation::Set(None)));
        let place: &[&str] = if joins.is_some() { &[] } else { &PLACE };
        require_columns(editing.edit, &[place, &BODY].concat(), "a new monster")?;
        let blank = TowerMonster::nowhere();
        let row = editing.rows.row(editing.rows.records.len(), Record::Monster(blank));
        let row = editing.assign(row, |assignment| assignment.column.name != JOINS)?;
        let (tower, mut monster) = parts(&row);
        if tower.is_current && monster.hp.is_none() {
            let help = message!["give its ", Term::Key("hp"), ", or name the save's executable with ", Term::Game];
            let unknown = Mistake::of(Code::NeedsGame, "a live monster's hit points come from the game's table", help);
            monster.hp = Some(row.game.monster_hit_points(monster.level).map_err(|_| unknown)?);
        }
        editing.rows.records.push(None);
        settle(editing, row.with(Record::Monster(monster)), blank, true)?;
        joins.map_or(Ok(()), |joins| change_team(editing.rows, row.number, joins))
    }

    fn remove(&self, rows: &mut Rows<'_>, row: Row<'_>, pending: &mut Pending<'_>) -> Result<(), Mistake> {
        let monster = parts(&row).1;
        if row.number == 0 && monster.is_hidden() {
            let cause = format!(
                "cannot remove {}: a trigger wakes this hidden monster in slot 0, and would wake the next one instead",
                rows.name(&row)
            );
            return Err(Mistake::of(Code::Conflict, cause, "edit this monster instead of removing it"));
        }
        if let Some(code) = monster.carries(row.game.edition()) {
            pending.warn(format!(
                "{} is lost, since {} carried it and is removed",
                row.game.names().object_label(code),
                rows.name(&row)
            ));
        }
        with_teams(rows, |slots| teams::remove(slots, row.number));
        Ok(())
    }

    /// A team goes to another floor with its leader.
    fn finish(&self, rows: &Rows<'_>, world: &mut World) -> Option<Vec<usize>> {
        let tower = rows.tower?;
        let slots = slots(rows);
        let finished = |slot: usize| {
            let mut monster = slots[slot]?;
            let leader = teams::group(&slots, slot)[0];
            let floor = slots[leader]?.floor;
            let has_moved = tower.monsters.get(leader).is_some_and(|original| original.floor != floor);
            if has_moved && !rows.slots_with_edited_floor.contains(&slot) {
                monster.floor = floor;
            }
            Some((slot, monster))
        };
        let (order, monsters) = (0..slots.len()).filter_map(finished).unzip();
        world.towers[tower.number].monsters = monsters;
        world.towers[tower.number].unused_slots = rows.unused.iter().map(|row| parts(row).1).collect();
        Some(order)
    }
}

/// Whether an entry sets everything that a new monster needs.
pub fn is_a_whole_monster(edit: &TableEdit) -> bool {
    PLACE.iter().chain(&BODY).all(|column| edit.sets(column))
}

fn parts<'a>(row: &Row<'a>) -> (&'a Tower, TowerMonster) {
    row.tower.zip(row.record.monster()).expect("a monster's row holds a monster, in a tower")
}

fn slots(rows: &Rows<'_>) -> Vec<Option<TowerMonster>> {
    rows.records.iter().map(|record| (*record)?.monster()).collect()
}

fn with_teams<T>(rows: &mut Rows<'_>, change: impl FnOnce(&mut teams::Slots) -> T) -> T {
    let mut slots = slots(rows);
    let outcome = change(&mut slots);
    rows.records = slots.into_iter().map(|monster| monster.map(Record::Monster)).collect();
    outcome
}

/// The entry's `joins`. A monster can be in only one team.
fn joins(edit: &TableEdit) -> Result<Option<&Assignment>, Mistake> {
    let first = edit.get(JOINS);
    let differs =
        |other: &&Assignment| other.column.name == JOINS && other.number() != first.and_then(Assignment::number);
    edit.assignments
        .iter()
        .find(differs)
        .map_or(Ok(first), |other| Err(Mistake::given_twice("`joins`").at(&other.span)))
}

fn change_team(rows: &mut Rows<'_>, slot: usize, joins: &Assignment) -> Result<(), Mistake> {
    let other = match &joins.operation {
        Operation::Join(description) => Some(only_described(rows, slot, description).at(&joins.span)?),
        _ => joins.number().map(|slot| slot as usize),
    };
    let Some(other) = other else {
        with_teams(rows, |slots| teams::leave(slots, slot));
        return Ok(());
    };
    rows.slots_with_edited_floor.remove(&slot);
    with_teams(rows, |slots| teams::join(slots, slot, other)).at(&joins.span)
}

/// The slot of the one monster that is so described, other than the monster in `own_slot`.
fn only_described(rows: &Rows<'_>, own_slot: usize, description: &[Condition]) -> Result<usize, Mistake> {
    let others = Vec::from_iter(rows.present().filter(|row| row.number != own_slot));
    match &rows_described(description, &others)[..] {
        [only] => Ok(only.number),
        found => {
            let (count, words) = (plural(found.len(), "monster"), Condition::in_words(description));
            let cause =
                format!("{} has {count} with {words}, so it is not clear which team to join", rows.tower_name());
            Err(Mistake::of(Code::Conflict, cause, "describe exactly one monster, or give its slot"))
        }
    }
}

/// Whether a CSV cell just repeats the old value, which must not undo a change to the team or to hit points.
fn is_only_repeated(assignment: &Assignment, original: &Row<'_>) -> bool {
    let follows_from_others = match assignment.column.name {
        "floor" | "x" | "y" | "team" => true,
        "hp" => parts(original).1.hp.is_some(),
        _ => false,
    };
    follows_from_others && assignment.number().is_some() && assignment.number() == assignment.column.number(original)
}

/// Stores a changed or new monster, and updates what depends on its fields. `has_hp` says that an edit gave `hp`.
fn settle(editing: &mut Editing<'_, '_>, row: Row<'_>, before: TowerMonster, has_hp: bool) -> Result<(), Mistake> {
    let Editing { rows, pending, .. } = editing;
    let (tower, mut monster) = parts(&row);
    let edition = row.game.edition();
    if monster.take_carrying_bit(edition) && monster.carried.is_none() {
        let cause = "a type of 8 or more means that the monster carries an object, but none is given";
        return Err(Mistake::of(Code::OutOfRange, cause, "give a type from 0 to 4, and the object as `carries`"));
    }
    if monster.position().is_some() && monster.position() != before.position() {
        tower.require_intact_map()?;
    }
    let has_lost_its_drop = monster.form != before.form && monster.carries(edition).is_none();
    if let Some(code) = before.carries(edition).filter(|_| has_lost_its_drop) {
        let object = row.game.names().object_label(code);
        pending.warn(format!("{} no longer drops {object}, since its form is changed", rows.name(&row)));
    }
    if before.hp.is_some() && monster.level != before.level && !has_hp {
        monster.hp = hit_points_at(row.game, monster.level, &before)?;
        rows.intents.insert((row.number, "hp"), Intent::Add);
    }
    if monster.floor != before.floor {
        rows.slots_with_edited_floor.insert(row.number);
    }
    rows.put(row.with(Record::Monster(monster)));
    Ok(())
}

/// A live monster that is unhurt gets the hit points of its new level. A hurt one keeps what it has.
fn hit_points_at(game: &Game, level: u8, before: &TowerMonster) -> Result<Option<u16>, Mistake> {
    let [former, new] = [before.level, level].map(|level| game.monster_hit_points(level).ok());
    if new.is_none() {
        let cause = "changing a live monster's level needs the hit-point table in the save's executable";
        let help = message!["name that executable with ", Term::Game, ", or set ", Term::Key("hp"), " to a number too"];
        return Err(Mistake::of(Code::Missing, cause, help));
    }
    Ok(if before.hp == former { new } else { before.hp })
}
