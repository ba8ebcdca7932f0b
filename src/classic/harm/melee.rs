//! A member's action, and a monster's or a team's blow.

use super::player::PLAYER_NUMBER;
use super::scene::{Occupant, Target, neighbour};
use super::{Event, HarmRules, Idle, NONE, Play, Who};
use crate::classic::Stance;
use crate::game::numbers::VITALITY_COST;
use crate::game::world::{Position, SUMMONED};
use crate::game::{Champion, Fighter, Profession, WARPOWER, worn_power};

const STRIKING_POSE: u8 = 7;
/// The number of front places, from which a member can reach the cell ahead. Also how many of a team strike.
pub const FRONT_PLACES: usize = 2;
/// The first screen page that covers the view, so that the leader does not act.
const FIRST_COVERING_PAGE: u8 = 2;

impl HarmRules {
    /// The flags of a member's blow at a target that does not guard.
    pub fn stance(&self, id: u8, champion: &Champion, is_from_behind: bool) -> Stance {
        let is_cutpurse = self.profession(id, champion) == Profession::Cutpurse;
        let has_boosted_warpower = worn_power(champion.worn_spell, WARPOWER).is_some() && champion.spell_boost != 0;
        Stance {
            backstab: is_cutpurse && is_from_behind,
            guard: false,
            double_damage: self.edition.has_double_damage() && !is_cutpurse && has_boosted_warpower,
        }
    }
}

impl Play<'_> {
    /// Performs the action of the member in a slot, once that member's timer has run out.
    pub fn member_action(&mut self, player: usize, slot: usize, id: u8) {
        let party = &mut self.scene.players[player];
        if party.guards & 1 << slot != 0 {
            party.guards &= !(1 << slot);
            return self.note(Event::Idle { champion: id, why: Idle::Guarded });
        }
        if !party.is_fighting() || slot == 0 && party.page >= FIRST_COVERING_PAGE {
            return;
        }
        let party = *party;
        self.scene.credit = id;
        if self.scene.champion(id).spell_to_cast < 0x80 {
            return self.cast_in_a_fight(player, id);
        }

        let is_solid = |occupant: &Occupant| match occupant {
            Occupant::One(Target::Monster(index)) => !self.scene.monsters[*index].is_projectile(),
            _ => true,
        };
        let ahead = neighbour(party.position, party.facing & 3).and_then(|cell| self.scene.occupant(cell));
        let ahead = ahead.filter(is_solid);
        if ahead.is_none() && slot == 0 {
            self.scene.players[player].mode &= PLAYER_NUMBER;
        }
        match (ahead, party.place_of(id)) {
            (Some(occupant), Some(place @ ..FRONT_PLACES)) => self.member_blow(party.facing, place as u8, id, occupant),
            _ => self.shoot(player, id),
        }
    }

    fn member_blow(&mut self, facing: u8, place: u8, id: u8, occupant: Occupant) {
        let (target, target_facing, guard) = match occupant {
            Occupant::Party(other) => {
                let (victim, guard) = self.scene.pick(other, facing, place);
                (Target::Champion(victim), self.scene.players[other].facing, guard)
            }
            Occupant::One(target @ Target::Champion(alone)) => (target, self.scene.champion(alone).facing & 3, false),
            Occupant::One(target @ Target::Monster(index)) => (target, self.scene.monsters[index].facing & 3, false),
        };
        let champion = self.scene.champion_mut(id);
        champion.attack_cooldown = STRIKING_POSE;
        let stance = Stance { guard, ..self.rules.stance(id, champion, facing == target_facing) };
        let attacker = self.scene.fighter(Target::Champion(id));
        self.blow(Who::Champion(id), &attacker, target, stance);
    }

    /// Makes a monster, or the team whose position it holds, strike the occupant of a cell.
    pub fn monster_blow(&mut self, index: usize, cell: Position) {
        let monster = self.scene.monsters[index];
        let (target, guard) = match self.scene.occupant(cell) {
            Some(Occupant::Party(player)) => {
                let coin = self.scene.dice.byte() & 1;
                let (victim, guard) = self.scene.pick(player, monster.facing, coin);
                (Target::Champion(victim), guard)
            }
            Some(Occupant::One(target @ Target::Champion(_))) => (target, false),
            Some(Occupant::One(target @ Target::Monster(other))) if monster.team == NONE => {
                if monster.form == SUMMONED {
                    self.scene.credit = monster.owner;
                } else if self.scene.monsters[other].form != SUMMONED {
                    return self.not_modelled("a monster's movement");
                }
                (target, false)
            }
            _ => return self.not_modelled("a monster's movement"),
        };
        let stance = Stance { guard, ..Stance::default() };
        if monster.team == NONE {
            return self.one_monsters_blow(index, target, stance);
        }
        // The second blow comes even if the first killed.
        for place in (0..FRONT_PLACES).rev() {
            if let Some(member) = self.scene.team_member(place) {
                self.one_monsters_blow(member, target, stance);
            }
        }
    }

    fn one_monsters_blow(&mut self, index: usize, target: Target, stance: Stance) {
        let monster = &mut self.scene.monsters[index];
        monster.pose = STRIKING_POSE;
        let who = monster.who();
        let attacker = Fighter::monster(monster.level);
        self.blow(who, &attacker, target, stance);
    }

    /// Resolves one blow, and applies its vitality cost and its damage.
    pub(super) fn blow(&mut self, who: Who, attacker: &Fighter, target: Target, stance: Stance) {
        let rng = self.scene.dice.rng;
        let defender = self.scene.fighter(target);
        let damage = self.blows.strike(attacker, &defender, stance, &mut self.scene.dice.rng);
        for fighter in [attacker, &defender] {
            if let Fighter::Champion { index, .. } = fighter {
                let champion = self.scene.champion_mut(*index);
                champion.vitality = champion.vitality.saturating_sub(VITALITY_COST);
            }
        }
        self.note(Event::Blow { attacker: who, defender: self.scene.who(target), stance, rng, damage });
        self.wound(target, damage.unwrap_or(0));
    }
}
