//! Writes a changed world, and keeps the data that the game stores twice consistent.

use std::ops::Range;

use super::bytes::{put_word, word};
use super::monsters::{CARRIED_HEAD_BYTES, CARRIES, NONE, live};
use super::{Cell, LIST_CAPACITY, Position, Tower, TowerMonster, World, items, list_bytes, list_offset};
use crate::diagnostic::{Code, Message, Term, message};
use crate::game::Game;
use crate::release::{LIST_OFFSET, LIVE_MONSTER_BYTES, MONSTER_BYTES, MONSTER_SLOTS, Resource, TEAM_PLACES};
use crate::text::Mistake;

impl World {
    /// Writes into `bytes` whatever differs from `game`'s own world. The party is not written.
    ///
    /// Fails with [`Code::NoRoom`] if the change exceeds the capacity of a list or table.
    pub fn write(&self, game: &Game, bytes: &mut [u8]) -> Result<(), Mistake> {
        let old = game.world();
        for (tower, before) in self.towers.iter().zip(&old.towers) {
            if let Some(place) =
                game.layout().tower_table(Resource::Towers, tower.number).filter(|_| tower.map != before.map)
            {
                bytes[place][..LIST_OFFSET].copy_from_slice(&tower.map.to_bytes());
            }
            if tower.items != before.items || tower.list_length != before.list_length {
                write_items(tower, before, game, bytes)?;
            }
            if tower.monsters.len() > MONSTER_SLOTS {
                let cause = format!("{} would have {} monsters", tower.name, tower.monsters.len());
                return Err(no_room(cause, MONSTER_SLOTS, "add fewer, or remove others"));
            }
            if !tower.is_current {
                write_packed(tower, before, game, bytes);
            } else if tower.monsters != before.monsters {
                write_live(tower, before, game, bytes);
            }
            if game.is_save() {
                self.move_cell_bits(old, tower, game, bytes);
            }
        }
        self.write_carried(old, game, bytes)
    }

    /// Updates cell flags. The game sets them on entering a tower, not on loading a save, and clears none on leaving.
    fn move_cell_bits(&self, old: &Self, tower: &Tower, game: &Game, bytes: &mut [u8]) {
        let piles = |world: &Self| world.towers[tower.number].items.iter().filter_map(|item| item.position).collect();
        let changes: [(u8, Vec<Position>, Vec<Position>); 2] = [
            (Cell::HAS_OBJECTS, piles(old), piles(self)),
            (Cell::IS_OCCUPIED, old.occupied(tower.number), self.occupied(tower.number)),
        ];
        for (bit, before, after) in changes {
            let left = before.iter().filter(|position| !after.contains(position));
            for flags in left.filter_map(|position| tower.flags_offset(game, *position, bit)) {
                bytes[flags] &= !bit;
            }
            let entered = after.iter().filter(|position| tower.is_current && !before.contains(position));
            for flags in entered.filter_map(|position| tower.flags_offset(game, *position, bit)) {
                bytes[flags] |= bit;
            }
        }
        // On entering a tower the game does not mark the champions' cells, so mark those cells in every tower.
        let stood = old.people(tower.number);
        for position in self.people(tower.number).into_iter().filter(|position| !stood.contains(position)) {
            self.mark_occupied(tower.number, position, game, bytes);
        }
    }

    /// Sets the bits that the game expects of a save's tower, after its map or its lists were replaced.
    ///
    /// On entering a tower, the game itself marks the cells of piles and monsters, but not those of champions.
    pub fn mark_cells(&self, number: usize, game: &Game, bytes: &mut [u8]) {
        let tower = &self.towers[number];
        let occupied = if tower.is_current { self.occupied(number) } else { self.people(number) };
        for position in occupied {
            self.mark_occupied(number, position, game, bytes);
        }
        let piles = tower.items.iter().filter_map(|item| item.position).filter(|_| tower.is_current);
        for flags in piles.filter_map(|position| tower.flags_offset(game, position, Cell::HAS_OBJECTS)) {
            bytes[flags] |= Cell::HAS_OBJECTS;
        }
    }

    fn mark_occupied(&self, tower: usize, position: Position, game: &Game, bytes: &mut [u8]) {
        if let Some(flags) = self.towers[tower].flags_offset(game, position, Cell::IS_OCCUPIED) {
            bytes[flags] |= Cell::IS_OCCUPIED;
        }
    }

    /// Writes the carried objects. The lists stay in place if each fits before the next, and are otherwise repacked.
    fn write_carried(&self, old: &Self, game: &Game, bytes: &mut [u8]) -> Result<(), Mistake> {
        let lists = |world: &Self| -> Vec<Vec<u8>> {
            let carried = |tower: &Tower| tower.monsters.iter().filter_map(|monster| monster.carried).collect();
            world.towers.iter().map(carried).collect()
        };
        let (before, after) = (lists(old), lists(self));
        if before == after {
            return Ok(());
        }
        let table = game.layout().table(Resource::CarriedObjects).ok_or_else(|| {
            let cause = "this build's carried objects were not found";
            Mistake::of(Code::NotInCopy, cause, message![Term::Identify, " lists what is missing"])
        })?;
        let (head, room) = bytes[table].split_at_mut(CARRIED_HEAD_BYTES);
        let mut starts: Vec<usize> = (0..after.len()).map(|tower| word(head, 2 * tower).into()).collect();
        let ends = starts.iter().skip(1).copied().chain([room.len()]);
        let each_fits = starts.iter().zip(ends).zip(&after).all(|((start, end), list)| start + list.len() <= end);
        if !each_fits {
            let needed: usize = after.iter().map(Vec::len).sum();
            if needed > room.len() {
                let cause = format!("the monsters would carry {needed} objects");
                return Err(no_room(
                    cause,
                    room.len(),
                    message!["set ", Term::Key("carries"), " to none for another monster"],
                ));
            }
            starts = (0..after.len()).map(|tower| after[..tower].iter().map(Vec::len).sum()).collect();
        }
        for (tower, (start, list)) in starts.into_iter().zip(&after).enumerate() {
            if !each_fits || *list != before[tower] {
                put_word(head, 2 * tower, start as u16);
                room[start..][..list.len()].copy_from_slice(list);
            }
        }
        Ok(())
    }
}

impl Game {
    /// Updates the occupied bits in `edited`, this save's bytes after edits, to follow champions who have moved.
    pub(crate) fn follow_champions(&self, edited: &mut [u8]) {
        let Some(Ok(game)) = self.is_save().then(|| self.reread(edited.to_vec())) else { return };
        let (old, new) = (self.world(), game.world());
        for tower in new.towers.iter().filter(|tower| new.people(tower.number) != old.people(tower.number)) {
            new.move_cell_bits(old, tower, &game, edited);
        }
    }
}

impl Tower {
    /// The file offset of a cell's flags, if `bit` has its usual meaning there.
    fn flags_offset(&self, game: &Game, position: Position, bit: u8) -> Option<usize> {
        let cell = self.map.cell(position).filter(|_| self.has_own_map())?;
        let start = game.layout().tower_table(Resource::Towers, self.number)?.start;
        (bit != Cell::IS_OCCUPIED || !cell.is_stone()).then_some(start + self.map.flags_offset(position)?)
    }
}

fn no_room(cause: String, room: usize, help: impl Into<Message>) -> Mistake {
    Mistake::of(Code::NoRoom, format!("{cause}, and there is room for {room}"), help)
}

/// Writes a tower's object list. A list that overflowed in play may stay too long, but may not grow.
fn write_items(tower: &Tower, before: &Tower, game: &Game, bytes: &mut [u8]) -> Result<(), Mistake> {
    let Some(offset) = list_offset(game, tower.number) else { return Ok(()) };
    let name = tower.name;
    let length = list_bytes(&tower.items);
    if length > LIST_CAPACITY.max(before.list_length).min(bytes.len() - offset - 2) {
        let cause = format!("the object list of {name} would have {length} bytes");
        return Err(no_room(
            cause,
            LIST_CAPACITY,
            "place fewer objects, or remove others; each pile takes 3 bytes, plus 2 bytes per item",
        ));
    }
    let list = items::pack(&tower.items).ok_or_else(|| {
        Mistake::of(Code::NoRoom, format!("a pile in {name} would have over 256 items"), "use another corner")
    })?;
    put_word(bytes, offset, length as u16);
    bytes[offset + 2..][..length].copy_from_slice(&list);
    // Bytes past the list's capacity belong to the next tower, and only a repair can restore them.
    let freed = length.min(LIST_CAPACITY)..before.list_length.clamp(length.min(LIST_CAPACITY), LIST_CAPACITY);
    bytes[offset + 2..][freed].fill(0);
    Ok(())
}

fn put_count(bytes: &mut [u8], place: &Range<usize>, count: usize) {
    put_word(bytes, place.start, (count as u16).wrapping_sub(1));
}

fn write_packed(tower: &Tower, before: &Tower, game: &Game, bytes: &mut [u8]) {
    let table = |resource| game.layout().tower_table(resource, tower.number);
    let Some(records) = table(Resource::Monsters) else { return };
    let old_count = before.monsters.len();
    for (slot, record) in bytes[records].as_chunks_mut::<MONSTER_BYTES>().0.iter_mut().enumerate() {
        let unused = || tower.unused_slots.get(slot.checked_sub(old_count)?);
        *record =
            tower.monsters.get(slot).or_else(unused).map_or([0; MONSTER_BYTES], |monster| monster.packed().to_bytes());
    }
    if let Some(count) = table(Resource::MonsterCounts).filter(|_| tower.monsters.len() != old_count) {
        put_count(bytes, &count, tower.monsters.len());
    }
}

fn write_live(tower: &Tower, before: &Tower, game: &Game, bytes: &mut [u8]) {
    let table = |resource| game.layout().table(resource);
    let (Some(records), Some(teams)) = (table(Resource::LiveMonsters), table(Resource::LiveTeams)) else { return };
    let places = |tower: &Tower| -> Vec<_> {
        tower.monsters.iter().map(|monster| (monster.team, monster.is_follower())).collect()
    };
    let are_teams_changed = places(tower) != places(before);

    put_count(bytes, &records, tower.monsters.len());
    let slots = bytes[records][2..].as_chunks_mut::<LIVE_MONSTER_BYTES>().0;
    slots[..before.monsters.len()].fill([NONE; LIVE_MONSTER_BYTES]);
    for (record, monster) in slots.iter_mut().zip(&tower.monsters) {
        *record = live_record(monster, game);
        if are_teams_changed {
            let led_team = monster.team_number().filter(|_| !monster.is_follower());
            record[live::TEAM] = led_team.map_or(NONE, |team| team as u8);
        }
    }
    if are_teams_changed {
        let places = &mut bytes[teams.clone()][2..];
        places.fill(NONE);
        for (monster, slot) in tower.monsters.iter().zip(0..) {
            if let Some(place) = places.get_mut(usize::from(monster.team)) {
                *place = slot;
            }
        }
        let count = places.iter().rposition(|slot| *slot != NONE).map_or(0, |last| last / TEAM_PLACES + 1);
        put_count(bytes, &teams, count);
    }
}

/// A monster's record as it was read, or as the game would unpack it, with its present values.
fn live_record(monster: &TowerMonster, game: &Game) -> [u8; LIVE_MONSTER_BYTES] {
    let mut record = monster.record.unwrap_or_else(|| {
        let mut record = [NONE; LIVE_MONSTER_BYTES];
        record[live::FACING] = 0;
        record[live::TIMER] = 14_u8.saturating_sub(monster.level).max(8) << 4;
        record[live::STATE] = 0;
        record
    });
    if record[live::LEVEL] != monster.level || monster.record.is_none() {
        record[live::CASTING_LEVEL] = monster.level;
    }
    let has_lost_the_bit = record[live::TYPE] & CARRIES != 0 && monster.stored_kind() & CARRIES == 0;
    let has_lost_its_object = has_lost_the_bit && game.edition().has_carried_objects();
    if monster.is_creature() && (monster.carried.is_some() || has_lost_its_object) {
        record[live::HELD] = monster.carried.unwrap_or(NONE);
    }
    record[live::X] = monster.x;
    record[live::Y] = monster.y;
    record[live::FLOOR] = monster.floor;
    record[live::LEVEL] = monster.level;
    record[live::TYPE] = monster.stored_kind();
    record[live::FORM] = monster.form;
    put_word(&mut record, live::HP, monster.hp.unwrap_or(0));
    record
}
