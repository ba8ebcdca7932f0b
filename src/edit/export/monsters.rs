//! The exported entries for a tower's monsters.

use super::rows::{Writer, is_a_new_list};
use crate::diff::surviving_monsters;
use crate::extract::export::line;
use crate::game::world::{NONE, TowerMonster, teams};
use crate::game::{Column, JOINS, Record, Row};

/// The entries so far, and what they do to the tower.
struct Plan<'w, 'a> {
    writer: &'w Writer<'a>,
    rows: Vec<Row<'a>>,
    /// The monsters after the entries so far, and as they must become. A new monster comes after all the old slots.
    slots: Vec<Option<TowerMonster>>,
    wanted: Vec<Option<TowerMonster>>,
    text: String,
}

/// The ways to write the changes, best first.
pub fn candidates(writer: &Writer<'_>) -> Vec<String> {
    let [old, new] = [writer.old, writer.new].map(|game| &game.world().towers[writer.tower]);
    // The live monsters of a save's current tower are other records than the packed ones.
    if old.monsters == new.monsters || old.is_current != new.is_current {
        return Vec::new();
    }
    let survivors = surviving_monsters(&writer.old_rows(), &writer.table.rows_of(writer.new, Some(new)));
    let row = |monster: &TowerMonster| writer.row(Record::Monster(*monster));
    let is_kept = |(slot, monster): &(&usize, &TowerMonster)| {
        let before = old.monsters[**slot];
        writer.table.is_recognisable(&row(&before), &row(monster))
            || before.position().is_some() && before.position() == monster.position()
    };
    let kept = survivors.iter().zip(&new.monsters).filter(is_kept).count();
    let whole_list = || writer.whole_list(new.monsters.iter().map(|monster| all_values(writer, *monster, |_| true)));
    let loses_hidden_monster =
        old.monsters.first().is_some_and(TowerMonster::is_hidden) && survivors.first() != Some(&0);
    if is_a_new_list(kept, [old.monsters.len(), new.monsters.len()]) || loses_hidden_monster {
        return vec![whole_list()];
    }

    let mut wanted = vec![None; old.monsters.len()];
    for (index, monster) in new.monsters.iter().enumerate() {
        match survivors.get(index) {
            Some(slot) => wanted[*slot] = Some(*monster),
            None => wanted.push(Some(*monster)),
        }
    }
    let plan = || Plan {
        writer,
        rows: writer.old_rows(),
        slots: old.monsters.iter().copied().map(Some).collect(),
        wanted: wanted.clone(),
        text: String::new(),
    };
    // A team's number depends on the other teams, so `joins` combines better with another mod than the stored byte.
    [true, false].into_iter().filter_map(|uses_joins| plan().write(uses_joins)).collect()
}

/// The values of a new monster, without those that it has by default.
fn all_values(writer: &Writer<'_>, monster: TowerMonster, is_wanted: impl Fn(&Column) -> bool) -> Vec<String> {
    let is_default = |column: &Column, number: Option<i64>| match column.name {
        "type" => number == Some(0),
        "team" => number == Some(NONE.into()),
        _ => number.is_none(),
    };
    writer.values(Record::Monster(monster), |column, number| !is_default(column, number) && is_wanted(column))
}

impl Plan<'_, '_> {
    /// `None` if the teams cannot be formed by `joins`.
    fn write(mut self, uses_joins: bool) -> Option<String> {
        for slot in (0..self.rows.len()).filter(|slot| self.wanted[*slot].is_none()) {
            teams::remove(&mut self.slots, slot);
            self.text += &self.writer.removal(&self.rows, slot);
        }
        let mut joining = if uses_joins { self.leave_teams() } else { Vec::new() };
        while self.slots.len() < self.wanted.len() || !joining.is_empty() {
            match joining.iter().position(|slot| self.can_join(*slot)) {
                Some(index) => self.join(joining.remove(index))?,
                None if joining.contains(&self.slots.len()) => return None,
                None => self.add(uses_joins)?,
            }
        }
        let changes = String::from_iter((0..self.rows.len()).filter_map(|slot| self.change(slot)));
        Some(self.text + &changes)
    }

    fn leader_of(&self, slot: usize) -> usize {
        teams::group(&self.wanted, slot)[0]
    }

    /// Whether the same monsters are ahead of this one in its team as must be.
    fn is_in_place(&self, slot: usize) -> bool {
        let ahead = |slots| Vec::from_iter(teams::group(slots, slot).into_iter().take_while(|other| *other != slot));
        slot < self.slots.len() && ahead(&self.slots) == ahead(&self.wanted)
    }

    /// Takes each monster out of a team in which it has the wrong place. Returns the slots that must then join one.
    fn leave_teams(&mut self) -> Vec<usize> {
        let is_in_a_team = |monster: Option<TowerMonster>| monster.is_some_and(|monster| monster.team != NONE);
        // The monsters that end up alone go first, since a leader that leaves hands its team on.
        let mut slots = Vec::from_iter(0..self.rows.len());
        slots.sort_by_key(|slot| is_in_a_team(self.wanted[*slot]));
        for slot in slots {
            if is_in_a_team(self.slots[slot]) && !(is_in_a_team(self.wanted[slot]) && self.is_in_place(slot)) {
                teams::leave(&mut self.slots, slot);
                self.text += &self.writer.of_old_row(&self.rows, slot, vec![line(JOINS, "none")]);
            }
        }
        let must_join = |slot: &usize| self.leader_of(*slot) != *slot && !self.is_in_place(*slot);
        (0..self.wanted.len()).filter(must_join).collect()
    }

    /// Whether joining now gives a monster the place and the team number that it must have.
    fn can_join(&self, slot: usize) -> bool {
        let (leader, mut slots) = (self.leader_of(slot), self.slots.clone());
        if slot == slots.len() {
            slots.push(self.wanted[slot].map(TowerMonster::alone));
        }
        let team = |slots: &teams::Slots| slots[slot].map(|monster| monster.team);
        slot < slots.len() && teams::join(&mut slots, slot, leader).is_ok() && team(&slots) == team(&self.wanted)
    }

    /// Adds the next new monster. With `uses_joins`, it gets its team when another joins it.
    fn add(&mut self, uses_joins: bool) -> Option<()> {
        let monster = (*self.wanted.get(self.slots.len())?)?;
        let monster = if uses_joins { monster.alone() } else { monster };
        self.text += &self.writer.addition(all_values(self.writer, monster, |_| true));
        self.slots.push(Some(monster));
        Some(())
    }

    /// Puts a monster in its team, and adds it if it is new.
    fn join(&mut self, slot: usize) -> Option<()> {
        let leader = self.leader_of(slot);
        let present = self
            .slots
            .iter()
            .zip(0..)
            .filter_map(|(monster, number)| Some(Row { number, ..self.writer.row(Record::Monster((*monster)?)) }));
        let present =
            Vec::from_iter(present.filter(|row| !row.record.monster().is_some_and(|monster| monster.is_follower())));
        let description = self.writer.description(present.iter().find(|row| row.number == leader)?, &present);
        let joins = vec![format!("{JOINS} = {description}")];
        if slot < self.rows.len() {
            self.text += &self.writer.of_old_row(&self.rows, slot, joins);
        } else {
            let monster = self.wanted[slot]?.alone();
            let is_needed =
                |column: &Column| !["floor", "x"].contains(&column.name) && (column.name != "y" || monster.y != 0);
            self.text += &self.writer.addition([joins, all_values(self.writer, monster, is_needed)].concat());
            self.slots.push(Some(monster));
        }
        teams::join(&mut self.slots, slot, leader).ok()
    }

    /// The entry for what still differs in an old slot.
    fn change(&self, slot: usize) -> Option<String> {
        let (mut from, to) = (self.slots[slot]?, self.wanted[slot]?);
        // A team goes to another floor with its leader, unless a follower's floor is given.
        let leader = self.leader_of(slot);
        let floors = self.rows.get(leader).and_then(|row| row.record.monster()).zip(self.wanted[leader]);
        if let Some((_, moved)) = floors.filter(|(before, after)| leader != slot && before.floor != after.floor) {
            from.floor = moved.floor;
        }
        // Without its hit points, a live monster's new level would need the save's game.
        if from.level != to.level {
            from.hp = None;
        }
        Some(self.writer.of_old_row(&self.rows, slot, self.writer.changes(Record::Monster(from), Record::Monster(to))))
    }
}
