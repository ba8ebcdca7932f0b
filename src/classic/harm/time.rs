//! A tick: who acts, in which order, and what a monster chooses to do.

use super::scene::neighbour;
use super::spell::{Missile, form};
use super::{Creature, Dice, Event, HarmRules, NONE, Play};
use crate::game::numbers::hit_points;
use crate::game::objects::ACE_OF_SWORDS;
use crate::game::world::player_record::PLACES;
use crate::game::world::{Position, TRADERS, TRAP, ZENDIK};

/// The number of ticks in which the spell cooldowns decrease by one.
const COOLDOWN_TICKS: u8 = 8;
/// The bits of a pose that outlast a tick.
const CHAMPION_KEEPS: u8 = 0x20;
const MONSTER_KEEPS: u8 = 0x60;
/// The pose bits for Terror, Confuse and Paralyze.
const UNDER_A_SPELL: u8 = 0xE0;
/// Monsters of this form or higher fill their whole cell.
const FIRST_LARGE: u8 = 0x67;

const CASTS_OFTEN: u8 = 1;
const CASTS_SELDOM: u8 = 3;
const TRAP_BOLT: Missile = Missile { form: form::ARC_BOLT, level: 18 };

/// The ticks between two actions. The speed byte's low nibble counts down from its high nibble.
pub fn ticks_between_actions(speed: u8) -> u8 {
    (speed >> 4) + 1
}

/// The number of the first tick after `tick` in which a timer is due, if it held `speed` before tick 1.
#[inline]
pub fn next_action(speed: u8, tick: u32) -> u32 {
    let (first, period) = (u32::from(speed & 15) + 1, u32::from(ticks_between_actions(speed)));
    first + (tick + 1).saturating_sub(first).div_ceil(period) * period
}

/// Advances a speed timer by one tick, and returns whether an action is due.
#[inline]
fn is_ready(speed: &mut u8) -> bool {
    let is_ready = *speed & 15 == 0;
    *speed = if is_ready { *speed | *speed >> 4 } else { *speed - 1 };
    is_ready
}

#[inline]
fn next_pose(pose: u8, keeps: u8) -> u8 {
    let counted = match pose {
        0x80.. => pose,
        _ if pose & 7 != 0 => pose - 1,
        _ => 0,
    };
    counted | pose & keeps
}

impl HarmRules {
    /// Every projectile that a monster can launch.
    pub fn monster_missiles(&self, monster: &Creature) -> Vec<Missile> {
        let entries = self.monster_repertoire(monster.spell_level).iter();
        match monster.behaviour() {
            TRAP => vec![TRAP_BOLT],
            _ if monster.is_caster() => {
                entries.map(|entry| Missile::of_a_monster(*entry, monster.spell_level)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The live monster that the game creates on entering a tower, for a packed monster of type 0 with no team.
    pub fn spawn(&self, position: Position, level: u8, form: u8) -> Creature {
        let hp = hit_points(level, &self.tables.hit_points, self.edition);
        let creature = Creature { form, ..Creature::placed(position, level, hp) };
        match (creature.is_projectile(), self.edition.has_carried_objects()) {
            (true, true) => Creature { speed: 0, hp: 0, ..creature },
            (true, false) => Creature { speed: 0x10, ..creature },
            (false, false) if form == ZENDIK => Creature { owner: ACE_OF_SWORDS, ..creature },
            (false, _) => creature,
        }
    }
}

impl Creature {
    /// A monster with no team, as it is when its tower is first unpacked.
    pub fn placed(position: Position, level: u8, hp: u16) -> Self {
        let speed = 14_u8.saturating_sub(level).max(8) << 4;
        Self { position, speed, level, spell_level: level, hp, ..Self::BLANK }
    }

    /// Turns the creature, and moves it to the front of its cell.
    pub fn face(&mut self, direction: u8) {
        self.facing = direction << 4 | direction;
    }

    /// Whether the creature is in one of the two places, of its cell's four, on the side that it faces.
    fn is_at_the_front(&self) -> bool {
        (self.facing >> 4).wrapping_sub(self.facing) & 3 < 2
    }

    /// Whether the monster can strike a blow.
    pub fn is_striker(&self) -> bool {
        self.behaviour() != TRAP
    }

    /// Whether the monster can cast spells.
    pub fn is_caster(&self) -> bool {
        matches!(self.behaviour(), CASTS_OFTEN | CASTS_SELDOM | TRAP)
    }

    /// Rolls whether the monster casts a spell in place of its blow.
    #[inline]
    pub fn decides_to_cast(&self, dice: &mut Dice) -> bool {
        match self.behaviour() {
            TRAP => true,
            CASTS_OFTEN => dice.die.roll() <= 2,
            CASTS_SELDOM => dice.byte() & 15 == 0,
            _ => false,
        }
    }

    /// The chance that [`decides_to_cast`](Self::decides_to_cast) has with fair dice.
    pub fn chance_to_cast(&self) -> f64 {
        match self.behaviour() {
            TRAP => 1.0,
            CASTS_OFTEN => 2.0 / 6.0,
            CASTS_SELDOM => 1.0 / 16.0,
            _ => 0.0,
        }
    }

    /// The monster's type, without the Extended Levels' flag for carrying an object.
    fn behaviour(&self) -> u8 {
        self.kind & 7
    }
}

impl Play<'_> {
    /// Runs one tick: each player's slots act from last to first, and then the monsters in list order.
    pub fn tick(&mut self) {
        self.note(Event::Tick);
        self.scene.cooldown_clock = self.scene.cooldown_clock.wrapping_sub(1);
        if self.scene.cooldown_clock >= 0x80 {
            self.scene.cooldown_clock = COOLDOWN_TICKS - 1;
            for champion in &mut self.scene.champions {
                champion.spell_cooldown = champion.spell_cooldown.saturating_sub(1);
            }
        }
        for player in 0..self.scene.players.len() {
            for slot in (0..PLACES).rev() {
                self.member_tick(player, slot);
            }
        }
        // The count is read once, so a death during the loop makes the next monster miss this tick.
        for index in 0..self.scene.monsters.len() {
            self.monster_tick(index);
        }
    }

    #[inline]
    pub fn member_tick(&mut self, player: usize, slot: usize) {
        let Some(id) = self.scene.players[player].active(slot) else { return };
        let champion = self.scene.champion_mut(id);
        champion.attack_cooldown = next_pose(champion.attack_cooldown, CHAMPION_KEEPS);
        if is_ready(&mut champion.speed) {
            self.member_action(player, slot, id);
        }
    }

    #[inline]
    fn monster_tick(&mut self, index: usize) {
        let Some(monster) = self.scene.monsters.get_mut(index) else { return };
        if monster.is_projectile() {
            return self.lose_projectiles();
        }
        monster.pose = next_pose(monster.pose, MONSTER_KEEPS);
        if is_ready(&mut monster.speed) && monster.position.x != NONE {
            self.monster_action(index);
        }
    }

    /// Removes projectiles that hit nobody, since flight is not modelled. This matters only if the fight continues.
    fn lose_projectiles(&mut self) {
        self.scene.monsters.retain(|monster| !monster.is_projectile());
        if self.scene.winner().is_none() {
            self.not_modelled("a projectile's flight");
        }
    }

    pub fn monster_action(&mut self, index: usize) {
        let has_carried_objects = self.rules.edition.has_carried_objects();
        let monster = &mut self.scene.monsters[index];
        let is_zendik = monster.form == ZENDIK && !has_carried_objects;
        if is_zendik || monster.form >= FIRST_LARGE || monster.team != NONE {
            monster.face(monster.facing & 3);
        }
        let monster = *monster;
        if monster.pose & UNDER_A_SPELL != 0 || !monster.is_at_the_front() || TRADERS.contains(&monster.form) {
            return self.not_modelled("a monster's movement");
        }

        if monster.behaviour() == TRAP {
            return self.launch_monster_spell(index, TRAP_BOLT);
        }
        if monster.decides_to_cast(&mut self.scene.dice) {
            return self.monster_cast(index);
        }
        match neighbour(monster.position, monster.facing & 3) {
            Some(ahead) => {
                self.scene.credit = NONE;
                self.monster_blow(index, ahead);
            }
            None => self.not_modelled("a monster's movement"),
        }
    }
}
