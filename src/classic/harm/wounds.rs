//! Wounds, death, loot, and who leads afterwards.

use super::player::{ASLEEP, PLAYER_NUMBER};
use super::scene::Target;
use super::{Creature, Dropped, Event, NONE, Play, Who};
use crate::game::objects;
use crate::game::world::player_record::{CHAMPION, IS_APART, IS_DEAD, IS_EMPTY, IS_LEADER, PLACES};
use crate::game::world::{Position, SUMMONED, ZENDIK, fixed_drop};

impl Play<'_> {
    /// Applies damage to a target. Damage kills only when it exceeds the hit points.
    pub fn wound(&mut self, target: Target, damage: u16) {
        match target {
            Target::Monster(index) => self.wound_monster(index, damage),
            Target::Champion(id) if self.scene.champion(id).standing_place().is_some() => self.wound_alone(id, damage),
            Target::Champion(id) => {
                let Some((player, slot)) = self.scene.roster_slot_of(id) else { return };
                let mut by_slot = [0; PLACES];
                // Original bug (docs/quirks.md#low-byte-of-damage): retail keeps a byte for each member.
                by_slot[slot] = if self.blows.takes_full_damage() { damage } else { damage & 0xFF };
                if self.scene.players[player].active(slot).is_none() && damage > 0 {
                    self.note(Event::AlreadyDead { champion: id });
                    // In retail, damage over 255 gets here only with the fix `low-byte-of-damage`, whose code zeroes
                    // the hit points even of a dead member.
                    if by_slot[slot] > 0xFF && !self.rules.edition.has_word_hit_points() {
                        self.scene.champion_mut(id).hp = 0;
                    }
                } else if by_slot[slot] != damage {
                    self.note(Event::DamageTruncated { damage });
                }
                self.wound_party(player, by_slot);
            }
        }
    }

    pub(super) fn wound_monster(&mut self, index: usize, damage: u16) {
        let monster = self.scene.monsters[index];
        self.rules.give_experience(self.scene, &monster, damage);
        let hp = monster.hp.checked_sub(damage);
        self.note(Event::Wound { who: monster.who(), damage, hp });
        match hp {
            Some(hp) => self.scene.monsters[index].hp = hp,
            None => {
                self.scene.remove(index);
                if let Some(loot) = self.loot(&monster) {
                    self.drop(loot);
                }
            }
        }
    }

    fn loot(&mut self, monster: &Creature) -> Option<Dropped> {
        if monster.is_projectile() || monster.form == SUMMONED {
            return None;
        }
        let certain = if self.rules.edition.has_carried_objects() {
            Some(monster.owner).filter(|carried| *carried < 0x80)
        } else if monster.form == ZENDIK {
            Some(monster.owner)
        } else {
            fixed_drop(monster.form)
        };
        if let Some(object) = certain {
            return Some(Dropped { object, count: 1 });
        }
        match self.rules.tables.loot[usize::from(self.scene.dice.byte() & 15)] {
            0 => None,
            object if objects::COUNTED.contains(&object) => {
                Some(Dropped { object, count: self.scene.dice.roll_eight() })
            }
            object => Some(Dropped { object, count: 1 }),
        }
    }

    fn drop(&mut self, dropped: Dropped) {
        self.scene.drops.push(dropped);
        self.note(Event::Dropped(dropped));
    }

    fn drop_remains(&mut self, id: u8) {
        self.drop(Dropped { object: objects::remains(id.into()), count: 1 });
    }

    pub(super) fn wound_alone(&mut self, id: u8, damage: u16) {
        let champion = self.scene.champion_mut(id);
        let hp = champion.hp.checked_sub(damage);
        champion.hp = hp.unwrap_or(0);
        self.note(Event::Wound { who: Who::Champion(id), damage, hp });
        if hp.is_some() {
            return;
        }
        let champion = self.scene.champion_mut(id);
        champion.vitality = 0;
        champion.x = NONE;
        if let Some((player, slot)) = self.scene.roster_slot_of(id) {
            self.scene.players[player].roster[slot] |= IS_DEAD;
        }
        self.drop_remains(id);
    }

    pub(super) fn wound_party(&mut self, player: usize, by_slot: [u16; PLACES]) {
        let party = &mut self.scene.players[player];
        if party.mode & ASLEEP != 0 {
            party.mode &= !ASLEEP;
            party.page = 0;
        }
        for slot in (0..PLACES).rev() {
            if let Some(id) = self.scene.players[player].active(slot).filter(|_| by_slot[slot] > 0) {
                self.wound_member(player, slot, id, by_slot[slot]);
            }
        }
        let party = &mut self.scene.players[player];
        for byte in party.roster {
            if byte & (IS_EMPTY | IS_DEAD | IS_APART) == IS_DEAD
                && let Some(place) = party.place_of(byte & CHAMPION)
            {
                party.places[place] = NONE;
            }
        }
        if party.roster[0] & IS_DEAD != 0 {
            self.replace_leader(player);
        }
    }

    fn wound_member(&mut self, player: usize, slot: usize, id: u8, damage: u16) {
        let champion = self.scene.champion_mut(id);
        let hp = champion.hp.checked_sub(damage);
        champion.hp = hp.unwrap_or(0);
        if hp.is_none() {
            champion.worn_spell = 0;
            champion.spell_to_cast = NONE;
            self.scene.players[player].roster[slot] |= IS_DEAD;
        }
        self.note(Event::Wound { who: Who::Champion(id), damage, hp });
    }

    fn replace_leader(&mut self, player: usize) {
        let party = &mut self.scene.players[player];
        party.page = 0;
        if let Some(slot) = (0..PLACES).find(|slot| party.active(*slot).is_some()) {
            return self.promote(player, slot);
        }
        party.mode &= PLAYER_NUMBER;
        let waiting = party.roster.iter().rposition(|byte| byte & (IS_APART | IS_DEAD) == IS_APART);
        if let Some(slot) = waiting {
            self.promote(player, slot);
        }
        self.drop_dead_members(player);
        match waiting {
            Some(_) => self.go_to_the_leader(player),
            None => self.scene.players[player].position.x = NONE,
        }
    }

    fn promote(&mut self, player: usize, slot: usize) {
        let party = &mut self.scene.players[player];
        // Original bug (docs/quirks.md#a-dead-leader-stays-marked): the old leader keeps its bit.
        party.roster.swap(0, slot);
        party.roster[0] |= IS_LEADER;
        party.leader = party.roster[0] & CHAMPION;
        let champion = party.leader;
        self.note(Event::NewLeader { champion });
    }

    fn drop_dead_members(&mut self, player: usize) {
        for slot in (0..PLACES).rev() {
            let byte = &mut self.scene.players[player].roster[slot];
            if *byte & (IS_EMPTY | IS_APART) == 0 {
                *byte |= IS_APART;
                let id = *byte & CHAMPION;
                self.drop_remains(id);
            }
        }
    }

    /// Moves the player to the new leader, who had been told to wait somewhere else.
    fn go_to_the_leader(&mut self, player: usize) {
        let party = &mut self.scene.players[player];
        let leader = &mut self.scene.champions[usize::from(party.leader)];
        party.roster[0] &= !IS_APART;
        party.places[0] = party.leader;
        party.position = Position { floor: leader.floor, x: leader.x, y: leader.y };
        party.facing = leader.facing;
        leader.x = NONE;
    }
}
