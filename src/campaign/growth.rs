//! A party's levels, from the game's experience, and its stats, from the game's gains.

use crate::classic::harm::{Creature, Dice, HarmRules, NONE, Scene};
use crate::fight::{Group, Party};
use crate::game::Champion;
use crate::seed::SplitMix;

/// A member's stats are the mean of this many careers, which settles each to well within a point.
const CAREERS: u32 = 1000;

pub struct Growth<'a> {
    rules: &'a HarmRules,
    /// As it set out.
    party: &'a Party,
    /// Where the members' levels and progress are kept.
    scene: Scene,
}

impl<'a> Growth<'a> {
    pub fn new(rules: &'a HarmRules, party: &'a Party) -> Self {
        let mut scene = Scene::empty(Default::default());
        scene.seat(0, &party.members);
        Self { rules, party, scene }
    }

    /// By slot.
    pub fn levels(&self) -> Vec<u8> {
        self.party.members.iter().map(|(id, _)| self.scene.champion(*id).level).collect()
    }

    /// Puts every member at the start of a level. One who set out higher keeps its stats.
    pub fn set_level(&mut self, level: u8) {
        for (id, _) in &self.party.members {
            let champion = self.scene.champion_mut(*id);
            champion.level = level;
            self.rules.settle(*id, champion);
        }
    }

    /// The party at its present levels, rested, and with no spell selected.
    pub fn party(&self) -> Party {
        let grown = |((id, champion), level): (&(u8, Champion), u8)| {
            let raised = self.raised(*id, *champion, level);
            (
                *id,
                Champion {
                    hp: raised.max_hp,
                    vitality: raised.max_vitality,
                    spell_points: raised.max_spell_points,
                    spell_to_cast: NONE,
                    ..raised
                },
            )
        };
        Party { members: self.party.members.iter().zip(self.levels()).map(grown).collect(), ..*self.party }
    }

    fn raised(&self, id: u8, mut champion: Champion, level: u8) -> Champion {
        if level == champion.level {
            return champion;
        }
        let mut sums = [0_u32; 6];
        let mut random = SplitMix::derive(&[id.into()]);
        for _ in 0..CAREERS {
            let mut career = champion;
            for _ in champion.level..level {
                self.rules.level_up(id, &mut career, &mut Dice::sampled(&mut random));
            }
            let Champion { strength, agility, intelligence, charisma, max_vitality, max_hp, .. } = career;
            let stats =
                [strength.into(), agility.into(), intelligence.into(), charisma.into(), max_vitality.into(), max_hp];
            for (sum, stat) in sums.iter_mut().zip(stats) {
                *sum += u32::from(stat);
            }
        }
        let [bytes @ .., max_hp] = sums.map(|sum| (sum + CAREERS / 2) / CAREERS);
        let Champion { strength, agility, intelligence, charisma, max_vitality, .. } = &mut champion;
        [*strength, *agility, *intelligence, *charisma, *max_vitality] = bytes.map(|mean| mean as u8);
        champion.max_hp = max_hp as u16;
        champion.level = level;
        self.rules.settle(id, &mut champion);
        champion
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
        let members = &self.party.members;
        let share = monster.hp / members.len() as u16;
        for (slot, (id, _)) in members.iter().enumerate() {
            let damage = if slot + 1 == members.len() { monster.hp.saturating_add(1) } else { share };
            self.scene.credit = *id;
            self.rules.give_experience(&mut self.scene, &monster, damage);
            monster.hp = monster.hp.saturating_sub(damage);
        }
    }

    fn sleep(&mut self) {
        for (id, _) in &self.party.members {
            let champion = self.scene.champion_mut(*id);
            if self.rules.is_level_due(champion) {
                // Only the level and the progress of this career are kept.
                self.rules.level_up(*id, champion, &mut Dice::START.clone());
            }
        }
    }
}
