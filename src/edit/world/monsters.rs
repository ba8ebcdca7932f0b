//! Changes, adds and removes monsters.

use super::WorldEdits;
use super::entry::{Entry, Rows, Target, in_slot};
use crate::diagnostic::{Code, Term, message};
use crate::edit::edits::Written;
use crate::game::MONSTERS;
use crate::game::world::{TowerMonster, teams};
use crate::release::MONSTER_SLOTS;
use crate::text::{Mistake, Placed, fold, number, number_in, plural};

/// What a team's change sets for its members.
const PLACE_KEYS: [&str; 4] = ["floor", "x", "y", "team"];

impl WorldEdits<'_> {
    pub(super) fn edit_monsters(&mut self, mut entry: Entry<'_>) -> Result<(), Mistake> {
        self.require(&MONSTERS)?;
        let selection = entry.select(self.game, &["x", "y", "joins"])?;
        let tower = selection.towers.start;
        match selection.rows {
            Rows::Slot(slot, span) if selection.is_removal => self.remove_monster(tower, slot).at(&span),
            Rows::Slot(slot, _) if self.is_unused(tower, slot) => self.change_unused_slot(tower, slot, &entry),
            Rows::Slot(slot, span) => {
                in_slot(&MONSTERS, &self.world.towers[tower], &self.monsters[tower], slot).at(&span)?;
                self.change_monster(tower, slot, entry, true)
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
                Ok(())
            }
        }
    }

    /// Returns how many it edited. Arrows and spells are left as they are.
    fn edit_every_monster(&mut self, tower: usize, entry: &Entry<'_>, is_removal: bool) -> Result<usize, Mistake> {
        let mut count = 0;
        // The last first, so that no follower takes a leader's cell only to match in its turn.
        for slot in (0..self.monsters[tower].len()).rev() {
            let Some(monster) = self.monsters[tower][slot].filter(TowerMonster::is_creature) else { continue };
            if !is_removal {
                let mut entry = entry.clone();
                entry.pairs.retain(|(key, _)| !monster.is_follower() || !["x", "y"].contains(&fold(key.text).as_str()));
                self.change_monster(tower, slot, entry, false)?;
                count += 1;
            } else if self.monster_target(tower, slot).matches(&monster, &entry.pairs)? {
                self.remove_monster(tower, slot)?;
                count += 1;
            }
        }
        Ok(count)
    }

    fn monster_target(&mut self, tower: usize, slot: usize) -> Target<'_, TowerMonster> {
        Target { game: self.game, table: &MONSTERS, tower: &self.world.towers[tower], slot, notes: &mut self.notes }
    }

    fn change_monster(
        &mut self,
        tower: usize,
        slot: usize,
        mut entry: Entry<'_>,
        is_named: bool,
    ) -> Result<(), Mistake> {
        if let Some(other) = entry.take("joins") {
            self.change_team(tower, slot, &other).at(&other.span)?;
        }
        if let Some(original) = self.world.towers[tower].monsters.get(slot).filter(|_| is_named) {
            drop_what_is_unchanged(&mut entry, original);
        }
        let Some(before) = self.monsters[tower][slot] else { return Ok(()) };
        let mut monster = self.assigned(tower, slot, before, &entry, is_named)?;
        if monster.take_carrying_bit(self.game.edition()) && monster.carried.is_none() {
            let cause = "from 8, a type says that the monster carries an object";
            return Err(Mistake::of(Code::OutOfRange, cause, "give a type from 0 to 4, and the object as `carries`"));
        }
        if monster.hp.is_some() && monster.level != before.level && entry.get("hp").is_none() {
            monster.hp = self.hit_points_at(monster.level, &before);
        }
        self.monsters[tower][slot] = Some(monster);
        Ok(())
    }

    fn assigned(
        &mut self,
        tower: usize,
        slot: usize,
        mut monster: TowerMonster,
        entry: &Entry<'_>,
        is_named: bool,
    ) -> Result<TowerMonster, Mistake> {
        let is_live = self.world.towers[tower].is_current;
        let can_carry = self.game.edition().has_carried_objects();
        let why_fixed = |column: &str| match column {
            "hp" if !is_live => Some("its level gives them when the party enters the tower, so change that"),
            "carries" if !can_carry => Some("here only Zendik and Entropy drop an object, so place it as an item"),
            _ => None,
        };
        let mut given = std::mem::take(&mut self.given);
        let mut target = self.monster_target(tower, slot);
        let mut outcome = target.assign(&mut monster, &entry.pairs, why_fixed);
        if is_named {
            outcome = outcome.and_then(|()| target.give_once(&mut given, &monster, &entry.pairs));
        }
        self.given = given;
        outcome.map(|()| monster)
    }

    /// A live monster that is unhurt gets those of its new level. One that is hurt keeps what it has.
    fn hit_points_at(&mut self, level: u8, before: &TowerMonster) -> Option<u16> {
        let full = |level| self.game.monster_hit_points(level).ok();
        let note = "without the save's game, live monsters keep the hit points of their former levels";
        if full(level).is_none() && !self.notes.iter().any(|known| known == note) {
            self.notes.push(note.to_owned());
        }
        if before.hp == full(before.level) { full(level) } else { before.hp }
    }

    fn change_team(&mut self, tower: usize, slot: usize, other: &Written<'_>) -> Result<(), Mistake> {
        let slots = &mut self.monsters[tower];
        if fold(other.text) == "none" {
            teams::leave(slots, slot);
            return Ok(());
        }
        teams::join(slots, slot, number_in(other.text, 0..=MONSTER_SLOTS as i64 - 1, "slot")? as usize)
    }

    fn add_monster(&mut self, tower: usize, mut entry: Entry<'_>) -> Result<(), Mistake> {
        let leader = entry.take("joins").filter(|other| fold(other.text) != "none");
        let place: &[&str] = if leader.is_some() { &[] } else { &["floor", "x", "y"] };
        entry.require(&[place, &["level", "form"]].concat(), "a new monster")?;
        let slot = self.monsters[tower].len();
        let mut monster = self.assigned(tower, slot, TowerMonster::default(), &entry, true)?;
        if self.world.towers[tower].is_current && monster.hp.is_none() {
            let help = message!["give its `hp`, or name the save's executable with ", Term::Game];
            let unknown = Mistake::of(Code::NeedsGame, "a live monster's hit points come from the game's table", help);
            monster.hp = Some(self.game.monster_hit_points(monster.level).map_err(|_| unknown)?);
        }
        self.monsters[tower].push(Some(monster));
        leader.map_or(Ok(()), |other| self.change_team(tower, slot, &other).at(&other.span))
    }

    fn remove_monster(&mut self, tower: usize, slot: usize) -> Result<(), Mistake> {
        let name = self.world.towers[tower].monster_name(slot);
        let monster = in_slot(&MONSTERS, &self.world.towers[tower], &self.monsters[tower], slot)?;
        if slot == 0 && monster.is_hidden() {
            let cause = format!("{name} is hidden until a trigger wakes whatever is in the tower's first slot");
            return Err(Mistake::of(Code::Conflict, cause, "change it, or leave it out of the removal"));
        }
        if let Some(code) = monster.carries(self.game.edition()) {
            self.notes.push(format!("{} is removed with {name}", self.game.names().object_and_code(code)));
        }
        teams::leave(&mut self.monsters[tower], slot);
        self.monsters[tower][slot] = None;
        Ok(())
    }

    fn is_unused(&self, tower: usize, slot: usize) -> bool {
        !self.world.towers[tower].is_current && (self.monsters[tower].len()..MONSTER_SLOTS).contains(&slot)
    }

    fn change_unused_slot(&mut self, number: usize, slot: usize, entry: &Entry<'_>) -> Result<(), Mistake> {
        let tower = &self.world.towers[number];
        let count = plural(tower.monsters.len(), MONSTERS.row_name);
        self.notes.push(format!(
            "{} has {count}, so the game does not use its slot {slot}; to add a monster, leave the slot out",
            tower.name.id
        ));
        let original = tower.unused_slots[slot - tower.monsters.len()];
        let present = *self.unused_slots.get(&(number, slot)).unwrap_or(&original);
        let monster = self.assigned(number, slot, present, entry, true)?;
        self.unused_slots.insert((number, slot), monster);
        Ok(())
    }

    /// A team goes to another floor with its leader.
    pub(super) fn finished_monsters(&self, tower: usize) -> Vec<TowerMonster> {
        let slots = &self.monsters[tower];
        let has_new_floor = |slot: usize| {
            let original = self.world.towers[tower].monsters.get(slot);
            original.zip(slots[slot]).is_some_and(|(original, monster)| original.floor != monster.floor)
        };
        let finished = |slot: usize| {
            let mut monster = slots[slot]?;
            let leader = teams::group(slots, slot)[0];
            if has_new_floor(leader) && !has_new_floor(slot) {
                monster.floor = slots[leader]?.floor;
            }
            Some(monster)
        };
        (0..slots.len()).filter_map(finished).collect()
    }
}

/// A sheet repeats every field. That must not undo what a removal does to a team, or a new level to hit points.
fn drop_what_is_unchanged(entry: &mut Entry<'_>, original: &TowerMonster) {
    let places = [original.floor, original.x, original.y, original.team].map(|byte| Some(i64::from(byte)));
    let originals = PLACE_KEYS.into_iter().zip(places).chain([("hp", original.hp.map(i64::from))]);
    for (key, original) in originals {
        let is_given_once = entry.pairs.iter().filter(|(written, _)| fold(written.text) == key).count() == 1;
        if is_given_once && original.is_some() && entry.get(key).and_then(|value| number(value.text)) == original {
            entry.take(key);
        }
    }
}
