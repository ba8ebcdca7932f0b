//! A party's levels, from the game's experience.

use crate::classic::harm::{Creature, Dice, HarmRules, Scene};
use crate::fight::{Group, Party};

pub struct Growth<'a> {
    rules: &'a HarmRules,
    /// The members' ids, in slot order.
    ids: Vec<u8>,
    /// Where the members' levels and progress are kept.
    scene: Scene,
}

impl<'a> Growth<'a> {
    pub fn new(rules: &'a HarmRules, party: &Party) -> Self {
        let mut scene = Scene::empty(Default::default());
        scene.seat(0, &party.members);
        Self { rules, ids: party.members.iter().map(|(id, _)| *id).collect(), scene }
    }

    /// The members' levels, in slot order, each moved by `offset` as far as the game's limits allow.
    pub fn levels(&self, offset: i8) -> Vec<u8> {
        let level = |id: &u8| {
            let champion = self.scene.champion(*id);
            if self.rules.is_recruit(champion) {
                return champion.level;
            }
            let highest = self.rules.highest_level(champion).max(champion.level);
            champion.level.saturating_add_signed(offset).clamp(champion.level.min(1), highest)
        };
        self.ids.iter().map(level).collect()
    }

    /// Puts every member at the start of a level, except a recruit, whose level never changes.
    pub fn set_level(&mut self, level: u8) {
        for id in &self.ids {
            let champion = self.scene.champion_mut(*id);
            if !self.rules.is_recruit(champion) {
                champion.level = level;
                self.rules.settle(*id, champion);
            }
        }
    }

    /// The party kills these monsters, the weakest first, and sleeps whenever a level is due.
    pub fn kill(&mut self, groups: &[Group]) {
        let mut monsters: Vec<Creature> = groups.iter().flat_map(|group| &group.foes).map(|foe| foe.creature).collect();
        monsters.sort_by_key(|monster| monster.level);
        self.sleep();
        for monster in monsters {
            self.share_the_kill(monster);
            self.sleep();
        }
    }

    /// Each member deals an equal share of the damage.
    fn share_the_kill(&mut self, mut monster: Creature) {
        let share = monster.hp / self.ids.len() as u16;
        for (slot, id) in self.ids.iter().enumerate() {
            let damage = if slot + 1 == self.ids.len() { monster.hp.saturating_add(1) } else { share };
            self.scene.credit = *id;
            self.rules.give_experience(&mut self.scene, &monster, damage);
            monster.hp = monster.hp.saturating_sub(damage);
        }
    }

    fn sleep(&mut self) {
        for id in &self.ids {
            let champion = self.scene.champion_mut(*id);
            if self.rules.is_level_due(champion) {
                // Only the level and the progress of this career are kept.
                self.rules.level_up(*id, champion, &mut Dice::START.clone());
            }
        }
    }
}
