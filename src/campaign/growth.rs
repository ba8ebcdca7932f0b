//! A party's levels, from the game's experience, and its stats, from the game's gains.

use crate::classic::harm::{Creature, Dice, HarmRules, NONE, Scene};
use crate::fight::{Group, Party};
use crate::game::{Champion, Game, Step};
use crate::seed::SplitMix;
use crate::text::Mistake;

/// A member's stats are the mean of this many simulated careers, which is accurate to well within a point.
const CAREERS: u32 = 1000;

/// The party at the start of a campaign. A member who is given a higher level gets that level's stat gains, and any
/// other given field is applied on top of them.
pub fn starting_party(game: &Game, rules: &HarmRules, texts: &[String]) -> Result<Party, Mistake> {
    Party::prepared_by(game, texts, |named| {
        let id = named.index;
        let stored = game.champions()[usize::from(id)];
        let mut champion = if game.is_save() { stored } else { rules.in_a_new_game(id, stored) };
        // A worn spell fades within minutes.
        champion.worn_spell = 0;
        champion.spell_boost = 0;
        named.apply(Step::Level, &mut champion)?;
        champion = at_level(rules, id, Champion { level: stored.level, ..champion }, champion.level);
        named.apply(Step::Stats, &mut champion)?;
        if !game.is_save() || champion.level != stored.level {
            rules.settle(id, &mut champion);
        }
        named.apply(Step::Derived, &mut champion)?;
        named.apply(Step::CastPower, &mut champion)?;
        Ok(champion)
    })
}

/// The champion at `level`, with the mean stat gains of each level up. Lowering the level leaves the stats unchanged.
fn at_level(rules: &HarmRules, id: u8, mut champion: Champion, level: u8) -> Champion {
    if level == champion.level {
        return champion;
    }
    let mut random = SplitMix::derive(&[id.into()]);
    let career = |_| {
        let mut career = champion;
        for _ in champion.level..level {
            rules.level_up(id, &mut career, &mut Dice::sampled(&mut random));
        }
        career
    };
    let careers: Vec<Champion> = (0..CAREERS).map(career).collect();
    let mean = |stat: fn(&Champion) -> u32| (careers.iter().map(stat).sum::<u32>() + CAREERS / 2) / CAREERS;
    champion.strength = mean(|career| career.strength.into()) as u8;
    champion.agility = mean(|career| career.agility.into()) as u8;
    champion.intelligence = mean(|career| career.intelligence.into()) as u8;
    champion.charisma = mean(|career| career.charisma.into()) as u8;
    champion.max_vitality = mean(|career| career.max_vitality.into()) as u8;
    champion.max_hp = mean(|career| career.max_hp.into()) as u16;
    champion.level = level;
    rules.settle(id, &mut champion);
    champion
}

pub struct Growth<'a> {
    rules: &'a HarmRules,
    /// The party at the start of the campaign.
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

    /// The members' levels, in slot order.
    pub fn levels(&self) -> Vec<u8> {
        self.party.members.iter().map(|(id, _)| self.scene.champion(*id).level).collect()
    }

    /// Puts every member at the start of a level, except a recruit, whose level never changes.
    pub fn set_level(&mut self, level: u8) {
        for (id, _) in &self.party.members {
            let champion = self.scene.champion_mut(*id);
            if !self.rules.is_recruit(champion) {
                champion.level = level;
                self.rules.settle(*id, champion);
            }
        }
    }

    /// The party at its present levels, rested, and with no spell selected.
    pub fn party(&self) -> Party {
        let grown = |((id, champion), level): (&(u8, Champion), u8)| {
            let raised = at_level(self.rules, *id, *champion, level);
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
