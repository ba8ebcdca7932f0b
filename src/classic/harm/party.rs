//! A player's party, who in it is hit, and who guards.

use super::NONE;
use super::player::DEFEND;
use super::scene::Scene;
use crate::game::Champion;
use crate::game::spells::{ARMOUR_SPELL, worn_power};
use crate::game::world::player_record::{CHAMPION, IS_LEADER, PLACES};
use crate::release::Edition;

/// The member who wears the strongest spell of some type.
#[derive(Clone, Copy, Debug)]
pub struct Wearer {
    pub id: u8,
    pub power: u8,
}

impl Scene {
    /// The player and slot whose roster lists a champion, even a dead or absent one.
    pub(super) fn roster_slot_of(&self, id: u8) -> Option<(usize, usize)> {
        self.players.iter().enumerate().find_map(|(number, player)| Some((number, player.slot_of(id)?)))
    }

    /// Chooses one of the two members nearest an attacker with this facing. Also returns whether the victim guards.
    #[inline]
    pub fn pick(&mut self, player: usize, facing: u8, coin: u8) -> (u8, bool) {
        let party = self.players[player];
        let side = facing.wrapping_sub(party.facing).wrapping_add(2);
        let standing = |step: u8| Some(party.places[usize::from(side.wrapping_add(step) & 3)]).filter(|id| *id < 0x80);
        let victim = standing(1 - coin).or(standing(coin)).unwrap_or(party.leader) & CHAMPION;
        let Some(slot) = party.slot_of(victim) else { return (victim, false) };

        let champion = self.champion(victim);
        let guards = if !party.is_fighting() {
            true
        } else if party.roster[slot] & IS_LEADER != 0 {
            party.mode & DEFEND != 0
        } else {
            champion.hp <= champion.max_hp / 2
        };
        if guards {
            self.players[player].guards |= 1 << slot;
        }
        (victim, guards)
    }

    /// The active member with the highest power. The lowest slot wins a tie.
    pub(super) fn best_wearer(&self, player: usize, power_of: impl Fn(&Champion) -> Option<u8>) -> Option<Wearer> {
        let members = (0..PLACES).rev().filter_map(|slot| self.players[player].active(slot));
        let wearers = members.filter_map(|id| Some(Wearer { id, power: power_of(self.champion(id))? }));
        wearers.max_by_key(|wearer| wearer.power)
    }

    /// Makes these champions a player's party, filling slots and places in order. The first champion leads.
    pub fn seat(&mut self, player: usize, members: &[(u8, Champion)]) {
        for (slot, (id, champion)) in members.iter().enumerate() {
            *self.champion_mut(*id) = Champion { x: NONE, ..*champion };
            self.players[player].roster[slot] = *id;
            self.players[player].places[slot] = *id;
        }
        let player = &mut self.players[player];
        player.leader = player.roster[0] & CHAMPION;
        player.roster[0] |= IS_LEADER;
    }
}

/// The power of Protect, which in the Extended Levels is an Armour spell with a boost.
pub fn protect_power(champion: &Champion, edition: Edition) -> Option<u8> {
    let is_protect = edition.has_spell_boost() && champion.worn_spell != 0 && champion.spell_boost != 0;
    worn_power(champion.worn_spell, ARMOUR_SPELL).filter(|_| is_protect)
}
