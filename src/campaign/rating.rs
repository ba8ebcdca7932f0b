//! The measure by which outfits are chosen: an estimate, from mean damage, of the share of fights that a party wins.
//!
//! It asks how much the party deals before its front row falls, beside the foes' hit points. More damage dealt or less
//! damage taken never lowers it. `docs/reference/fights.md` gives the formula.

use rustc_hash::FxHashMap;

use crate::classic::Stance;
use crate::classic::harm::{Creature, Dice, FRONT_PLACES, HarmRules, Magic, PartyDefences, ticks_between_actions};
use crate::fight::{DEFAULT_TICKS, Group, Party};
use crate::game::world::player_record::PLACES;
use crate::game::{Champion, Fighter};
use crate::law::{LawBlows, ModelKey};

/// The number of means past which a cache is emptied.
const MOST_MEANS: usize = 100_000;
/// A monster's spell list has at most this many entries, and the estimate of its spells rolls as many.
const SPELL_ROLLS: usize = 16;

/// One law's mean damage for each blow that has been asked for.
#[derive(Debug, Default)]
pub struct Means(FxHashMap<ModelKey, f64>);

/// A group of monsters, as the estimate sees it. All count as having its highest level, and its leader's speed and
/// spells.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Opponent {
    level: u8,
    /// The damage that kills the whole group.
    hp: f64,
    blows_per_tick: f64,
    /// What each member loses to the group's spells in a tick, by slot.
    spell_damage: [f64; PLACES],
    /// How many groups are like this one.
    count: f64,
}

/// What one member does in a fight, against each opponent.
#[derive(Clone, Debug, Default)]
pub struct MemberEstimate {
    slot: usize,
    hp: f64,
    actions_per_tick: f64,
    /// The most attacks that the member can make: an archer's arrows.
    most_attacks: f64,
    /// For each opponent: the mean damage of the member's attack, and of a blow at the member.
    damage: Vec<[f64; 2]>,
}

/// Rates parties against some groups of monsters, under one law.
pub struct Rater<'a> {
    pub rules: &'a HarmRules,
    blows: &'a LawBlows<'a>,
    means: &'a mut Means,
    /// In ascending order of level.
    opponents: Vec<Opponent>,
}

impl Opponent {
    fn of(rules: &HarmRules, group: &Group, defences: &PartyDefences) -> Self {
        let leader = &group.foes[0].creature;
        let actions_per_tick = 1.0 / f64::from(ticks_between_actions(leader.speed));
        let strikers = group.foes.iter().filter(|foe| foe.place < FRONT_PLACES).count().max(1) as f64;
        let casts = leader.chance_to_cast();
        Self {
            level: group.foes.iter().map(|foe| foe.creature.level).max().unwrap_or(0),
            hp: group.foes.iter().map(|foe| f64::from(foe.creature.hp) + 1.0).sum(),
            blows_per_tick: (1.0 - casts) * strikers * actions_per_tick,
            spell_damage: mean_spell_damage(rules, leader, defences).map(|damage| damage * casts * actions_per_tick),
            count: 1.0,
        }
    }
}

pub fn defences(rules: &HarmRules, party: &Party) -> PartyDefences {
    let member = |slot: usize| party.members.get(slot).map(|(_, champion)| champion);
    PartyDefences {
        levels: std::array::from_fn(|slot| member(slot).map_or(0, |champion| champion.level)),
        hp: std::array::from_fn(|slot| member(slot).map(|champion| champion.hp)),
        antimage: party.members.iter().filter_map(|(_, champion)| rules.antimage_of(champion)).max(),
    }
}

/// Roughly what each slot loses to one of a monster's spells.
pub fn mean_spell_damage(rules: &HarmRules, monster: &Creature, defences: &PartyDefences) -> [f64; PLACES] {
    let mut dice = Dice::START;
    let mut means = [0.0; PLACES];
    for missile in rules.monster_missiles(monster).into_iter().cycle().take(SPELL_ROLLS) {
        let magic = Magic::of(missile, rules.edition);
        if magic.hurts() && !missile.strikes_a_blow() {
            let [_, left] = magic.at_party(magic.roll(&mut dice), defences, &mut dice);
            means.iter_mut().zip(left).for_each(|(mean, damage)| *mean += f64::from(damage) / SPELL_ROLLS as f64);
        }
    }
    means
}

impl<'a> Rater<'a> {
    /// The party's equipment does not matter here, but its levels, hit points and worn spells do.
    pub fn new(
        rules: &'a HarmRules,
        blows: &'a LawBlows<'a>,
        means: &'a mut Means,
        party: &Party,
        groups: &[Group],
    ) -> Self {
        if means.0.len() >= MOST_MEANS {
            means.0.clear();
        }
        let defences = defences(rules, party);
        let mut opponents: Vec<Opponent> = Vec::new();
        for opponent in groups.iter().map(|group| Opponent::of(rules, group, &defences)) {
            match opponents.iter_mut().find(|known| Opponent { count: 1.0, ..**known } == opponent) {
                Some(known) => known.count += 1.0,
                None => opponents.push(opponent),
            }
        }
        opponents.sort_by_key(|opponent| opponent.level);
        Self { rules, blows, means, opponents }
    }

    fn mean(&mut self, attacker: &Fighter, defender: &Fighter, stance: Stance) -> f64 {
        let blow = self.blows.opposed(attacker, defender, stance);
        *self.means.0.entry(blow.key()).or_insert_with(|| blow.mean_without_rounding())
    }

    /// A member who stands in front, strikes and is struck.
    pub fn in_front(&mut self, slot: usize, id: u8, champion: &Champion) -> MemberEstimate {
        let (member, stance) =
            (Fighter::Champion { index: id, champion: *champion }, self.rules.stance(id, champion, false));
        self.estimate(slot, champion, f64::INFINITY, |rater, monster| {
            [rater.mean(&member, monster, stance), rater.mean(monster, &member, Stance::default())]
        })
    }

    /// A member who stands behind, and shoots if it can.
    pub fn behind(&mut self, slot: usize, id: u8, champion: &Champion) -> MemberEstimate {
        let shot = self.rules.shot(id, champion);
        self.estimate(slot, champion, shot.map_or(0, |shot| shot.count).into(), |rater, monster| {
            [
                shot.map_or(0.0, |shot| rater.mean(&Fighter::monster(shot.missile.level), monster, Stance::default())),
                0.0,
            ]
        })
    }

    fn estimate(
        &mut self,
        slot: usize,
        champion: &Champion,
        most_attacks: f64,
        against: impl Fn(&mut Self, &Fighter) -> [f64; 2],
    ) -> MemberEstimate {
        let mut damage: Vec<[f64; 2]> = Vec::with_capacity(self.opponents.len());
        for number in 0..self.opponents.len() {
            let level = self.opponents[number].level;
            let same = number.checked_sub(1).filter(|earlier| self.opponents[*earlier].level == level);
            damage.push(same.map_or_else(|| against(self, &Fighter::monster(level)), |earlier| damage[earlier]));
        }
        let actions_per_tick = 1.0 / f64::from(ticks_between_actions(champion.speed));
        MemberEstimate { slot, hp: f64::from(champion.hp) + 1.0, actions_per_tick, most_attacks, damage }
    }

    /// The measure, from 0 to 1. It is 0 against nobody.
    pub fn rate(&self, front: &[&MemberEstimate], behind: &[MemberEstimate]) -> f64 {
        let (mut wins, mut fights) = (0.0, 0.0);
        for (number, opponent) in self.opponents.iter().enumerate() {
            let lives = lives(front, number, opponent);
            let last = if front.is_empty() { DEFAULT_TICKS.into() } else { lives[0].max(lives[1]) };
            let by_the_front = front.iter().zip(lives).map(|(member, life)| member.dealt(number, life));
            let by_the_rear = behind
                .iter()
                .map(|member| member.dealt(number, last.min(member.hp / opponent.spell_damage[member.slot])));
            let odds = (by_the_front.chain(by_the_rear).sum::<f64>() / opponent.hp).powi(3);
            wins += opponent.count * odds / (1.0 + odds);
            fights += opponent.count;
        }
        wins / f64::max(fights, 1.0)
    }
}

impl MemberEstimate {
    fn dealt(&self, opponent: usize, ticks: f64) -> f64 {
        self.damage[opponent][0] * (ticks * self.actions_per_tick).min(self.most_attacks)
    }
}

/// The ticks for which each front member stands. They share the blows until one falls, and the other then takes all.
fn lives(front: &[&MemberEstimate], number: usize, opponent: &Opponent) -> [f64; FRONT_PLACES] {
    let limit = f64::from(DEFAULT_TICKS);
    let loss = |member: &MemberEstimate, share: f64| {
        share * opponent.blows_per_tick * member.damage[number][1] + opponent.spell_damage[member.slot]
    };
    let share = 1.0 / front.len() as f64;
    let first = front.iter().map(|member| member.hp / loss(member, share)).fold(limit, f64::min);
    let life =
        |member: &&MemberEstimate| (first + (member.hp - first * loss(member, share)) / loss(member, 1.0)).min(limit);
    std::array::from_fn(|place| front.get(place).map_or(0.0, life))
}
