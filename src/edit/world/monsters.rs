//! Changes, adds and removes monsters.

use super::WorldEdits;
use super::entry::{Entry, JOINS, Rows, Source, in_slot};
use crate::diagnostic::{Code, Term, message};
use crate::edit::edits::Written;
use crate::game::MONSTERS;
use crate::game::world::{TowerMonster, teams};
use crate::release::MONSTER_SLOTS;
use crate::text::{Mistake, Placed, fold, number, number_in, plural};

impl WorldEdits<'_> {
    pub(super) fn edit_monsters(&mut self, mut entry: Entry<'_>) -> Result<(), Mistake> {
        self.require(&MONSTERS)?;
        let selection = entry.select(self.game, &MONSTERS, &["x", "y", JOINS])?;
        let tower = selection.towers.start;
        match selection.rows {
            Rows::Slot(slot, _) if !selection.is_removal && self.is_unused(tower, slot) => {
                self.change_unused_slot(tower, slot, &entry)
            }
            Rows::Slot(slot, span) => {
                let present = in_slot(&MONSTERS, &self.towers[tower], &self.monsters[tower], slot).at(&span)?;
                if !selection.is_removal {
                    return self.change_named_monster(tower, slot, entry);
                }
                let original = *self.towers[tower].monsters.get(slot).unwrap_or(&present);
                self.named(&MONSTERS, tower, slot).require_match(&original, &entry.pairs)?;
                self.remove_monster(tower, slot).at(&span)
            }
            Rows::New => self.add_monster(tower, entry),
            Rows::Every => {
                let mut count = 0;
                for tower in selection.towers {
                    count += self.edit_every_monster(tower, &entry, selection.is_removal)?;
                }
                if count == 0 {
                    let help = message![Term::List(MONSTERS.name), " lists those that there are"];
                    return Err(Mistake::of(Code::OutOfRange, "no monster is as this entry says", help));
                }
                if !selection.is_removal {
                    self.note_many(&MONSTERS, &entry, count);
                }
                Ok(())
            }
        }
    }

    /// Returns how many it edited. Arrows and spells are left as they are.
    fn edit_every_monster(&mut self, tower: usize, entry: &Entry<'_>, is_removal: bool) -> Result<usize, Mistake> {
        let mut count = 0;
        // The last first, so that no follower takes a leader's cell only to match in its turn.
        for slot in (0..self.monsters[tower].len()).rev() {
            let Some(before) = self.monsters[tower][slot].filter(TowerMonster::is_creature) else { continue };
            let mut target = self.one_of_many(&MONSTERS, tower, slot);
            if !is_removal {
                let mut pairs = entry.pairs.clone();
                pairs.retain(|(key, _)| !before.is_follower() || !["x", "y"].contains(&fold(key.text).as_str()));
                let mut monster = before;
                target.assign(&mut monster, &pairs)?;
                self.settle(tower, slot, before, monster, entry)?;
                count += 1;
            } else if target.mismatch(&before, &entry.pairs)?.is_none() {
                self.remove_monster(tower, slot)?;
                count += 1;
            }
        }
        Ok(count)
    }

    fn change_named_monster(&mut self, tower: usize, slot: usize, mut entry: Entry<'_>) -> Result<(), Mistake> {
        if let Some(other) = entry.take(JOINS) {
            self.change_team(tower, slot, &other).at(&other.span)?;
        }
        if let Some(original) = self.towers[tower].monsters.get(slot).filter(|_| entry.is_from_a_sheet()) {
            drop_what_is_unchanged(&mut entry, original);
        }
        let Some(before) = self.monsters[tower][slot] else { return Ok(()) };
        let mut monster = before;
        self.named(&MONSTERS, tower, slot).assign(&mut monster, &entry.pairs)?;
        if entry.is_from_a_sheet() && monster.form != before.form && monster.position() != before.position() {
            self.note_stale_sheet(&MONSTERS, tower);
        }
        let is_moved = [monster.floor, monster.y] != [before.floor, before.y];
        if matches!(entry.source, Source::Phrase { .. }) && is_moved && before.is_follower() && monster.is_follower() {
            let leader = teams::group(&self.monsters[tower], slot)[0];
            let name = self.towers[tower].monster_name(slot);
            self.notes.push(format!("{name} stands with its team, whatever its own place says; move slot {leader}"));
        }
        self.settle(tower, slot, before, monster, &entry)
    }

    /// Stores a changed or a new monster, with what follows from its fields.
    fn settle(
        &mut self,
        number: usize,
        slot: usize,
        before: TowerMonster,
        mut monster: TowerMonster,
        entry: &Entry<'_>,
    ) -> Result<(), Mistake> {
        let tower = &self.towers[number];
        let edition = self.game.edition();
        if monster.take_carrying_bit(edition) && monster.carried.is_none() {
            let cause = "from 8, a type says that the monster carries an object";
            return Err(Mistake::of(Code::OutOfRange, cause, "give a type from 0 to 4, and the object as `carries`"));
        }
        if monster.position().is_some() && monster.position() != before.position() {
            tower.require_sound_map()?;
        }
        if let Some(code) =
            before.carries(edition).filter(|_| monster.form != before.form && monster.carries(edition).is_none())
        {
            let object = self.game.names().object_and_code(code);
            self.notes.push(format!("in another form, {} no longer drops {object}", tower.monster_name(slot)));
        }
        if before.hp.is_some() && monster.level != before.level && entry.get("hp").is_none() {
            monster.hp = self.hit_points_at(monster.level, &before)?;
        }
        if monster.floor != before.floor {
            self.with_given_floor.insert((number, slot));
        }
        self.monsters[number][slot] = Some(monster);
        Ok(())
    }

    /// A live monster that is unhurt gets those of its new level. One that is hurt keeps what it has.
    fn hit_points_at(&self, level: u8, before: &TowerMonster) -> Result<Option<u16>, Mistake> {
        let [former, new] = [before.level, level].map(|level| self.game.monster_hit_points(level).ok());
        if new.is_none() {
            let cause = "a live monster's hit points follow from its level by a table that only the save's game has";
            return Err(Mistake::of(
                Code::Missing,
                cause,
                message!["name that executable with ", Term::Game, ", or give `hp` too"],
            ));
        }
        Ok(if before.hp == former { new } else { before.hp })
    }

    fn change_team(&mut self, tower: usize, slot: usize, other: &Written<'_>) -> Result<(), Mistake> {
        let slots = &mut self.monsters[tower];
        if fold(other.text) == "none" {
            teams::leave(slots, slot);
            return Ok(());
        }
        self.with_given_floor.remove(&(tower, slot));
        teams::join(slots, slot, number_in(other.text, 0..=MONSTER_SLOTS as i64 - 1, "slot")? as usize)
    }

    fn add_monster(&mut self, tower: usize, mut entry: Entry<'_>) -> Result<(), Mistake> {
        let leader = entry.take(JOINS).filter(|other| fold(other.text) != "none");
        let place: &[&str] = if leader.is_some() { &[] } else { &["floor", "x", "y"] };
        entry.require(&[place, &["level", "form"]].concat(), "a new monster")?;
        let slot = self.monsters[tower].len();
        let blank = TowerMonster::nowhere();
        let mut monster = blank;
        self.named(&MONSTERS, tower, slot).assign(&mut monster, &entry.pairs)?;
        if self.towers[tower].is_current && monster.hp.is_none() {
            let help = message!["give its `hp`, or name the save's executable with ", Term::Game];
            let unknown = Mistake::of(Code::NeedsGame, "a live monster's hit points come from the game's table", help);
            monster.hp = Some(self.game.monster_hit_points(monster.level).map_err(|_| unknown)?);
        }
        self.monsters[tower].push(None);
        self.settle(tower, slot, blank, monster, &entry)?;
        leader.map_or(Ok(()), |other| self.change_team(tower, slot, &other).at(&other.span))
    }

    fn remove_monster(&mut self, tower: usize, slot: usize) -> Result<(), Mistake> {
        let name = self.towers[tower].monster_name(slot);
        let Some(monster) = self.monsters[tower][slot] else { return Ok(()) };
        if slot == 0 && monster.is_hidden() {
            let cause = format!("{name} is hidden until a trigger wakes whatever is in the tower's first slot");
            return Err(Mistake::of(Code::Conflict, cause, "change it, or leave it out of the removal"));
        }
        if let Some(code) = monster.carries(self.game.edition()) {
            self.notes.push(format!("{} is removed with {name}", self.game.names().object_and_code(code)));
        }
        teams::remove(&mut self.monsters[tower], slot);
        Ok(())
    }

    fn is_unused(&self, tower: usize, slot: usize) -> bool {
        !self.towers[tower].is_current && (self.monsters[tower].len()..MONSTER_SLOTS).contains(&slot)
    }

    fn change_unused_slot(&mut self, number: usize, slot: usize, entry: &Entry<'_>) -> Result<(), Mistake> {
        let tower = &self.towers[number];
        let count = plural(tower.monsters.len(), MONSTERS.row_name);
        self.notes.push(format!(
            "{} has {count}, so the game does not use its slot {slot}; to add a monster, leave the slot out",
            tower.name.id
        ));
        let original = tower.unused_slots[slot - tower.monsters.len()];
        let mut monster = *self.unused_slots.get(&(number, slot)).unwrap_or(&original);
        self.named(&MONSTERS, number, slot).assign(&mut monster, &entry.pairs)?;
        self.unused_slots.insert((number, slot), monster);
        Ok(())
    }

    /// A team goes to another floor with its leader.
    pub(super) fn finished_monsters(&self, tower: usize) -> Vec<TowerMonster> {
        let slots = &self.monsters[tower];
        let has_new_floor = |slot: usize| {
            let original = self.towers[tower].monsters.get(slot);
            original.zip(slots[slot]).is_some_and(|(original, monster)| original.floor != monster.floor)
        };
        let has_given_floor = |slot: usize| self.with_given_floor.contains(&(tower, slot));
        let finished = |slot: usize| {
            let mut monster = slots[slot]?;
            let leader = teams::group(slots, slot)[0];
            if has_new_floor(leader) && !has_given_floor(slot) {
                monster.floor = slots[leader]?.floor;
            }
            Some(monster)
        };
        (0..slots.len()).filter_map(finished).collect()
    }
}

/// A sheet repeats every field. That must not undo what a removal does to a team, or a new level to hit points.
fn drop_what_is_unchanged(entry: &mut Entry<'_>, original: &TowerMonster) {
    let TowerMonster { floor, x, y, team, hp, .. } = *original;
    let bytes = [("floor", floor), ("x", x), ("y", y), ("team", team)].map(|(key, byte)| (key, i64::from(byte)));
    for (key, original) in bytes.into_iter().chain(hp.map(|hp| ("hp", hp.into()))) {
        if entry.get(key).and_then(|value| number(value.text)) == Some(original) {
            entry.take(key);
        }
    }
}
