//! A champion as it sets out, and its stats at each later level.

use std::sync::OnceLock;

use crate::classic::harm::{Dice, HarmRules, NONE};
use crate::fight::Party;
use crate::game::{Champion, Game, Step};
use crate::seed::SplitMix;
use crate::text::Mistake;

/// A member's stats are the mean of this many simulated careers, which is accurate to well within a point.
const CAREERS: u32 = 1000;

#[derive(Clone, Debug)]
pub struct Career {
    pub id: u8,
    pub start: Champion,
    /// The champion at each level, worked out when it is first asked for.
    by_level: Vec<OnceLock<Champion>>,
}

impl Career {
    pub fn new(id: u8, start: Champion) -> Self {
        Self { id, start, by_level: vec![OnceLock::new(); usize::from(u8::MAX) + 1] }
    }

    /// The champion at a level, rested, and with no spell selected.
    pub fn at(&self, rules: &HarmRules, level: u8) -> Champion {
        *self.by_level[usize::from(level)].get_or_init(|| {
            let raised = at_level(rules, self.id, self.start, level);
            Champion {
                hp: raised.max_hp,
                vitality: raised.max_vitality,
                spell_points: raised.max_spell_points,
                spell_to_cast: NONE,
                ..raised
            }
        })
    }
}

/// One of the copy's champions at the start of a campaign.
pub fn starting_champion(game: &Game, rules: &HarmRules, id: u8) -> Champion {
    let stored = game.champions()[usize::from(id)];
    let champion = if game.is_save() { stored } else { rules.in_a_new_game(id, stored) };
    // A worn spell fades within minutes.
    Champion { worn_spell: 0, spell_boost: 0, ..champion }
}

/// The party at the start of a campaign. A member who is given a higher level gets that level's stat gains, and any
/// other given field is applied on top of them.
pub fn starting_party(game: &Game, rules: &HarmRules, texts: &[String]) -> Result<Party, Mistake> {
    Party::prepared_by(game, texts, |named| {
        let id = named.index;
        let mut champion = starting_champion(game, rules, id);
        let stored_level = champion.level;
        named.apply(Step::Level, &mut champion)?;
        champion = at_level(rules, id, Champion { level: stored_level, ..champion }, champion.level);
        named.apply(Step::Stats, &mut champion)?;
        if !game.is_save() || champion.level != stored_level {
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
