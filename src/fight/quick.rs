//! Plays a fight several times as fast as tick by tick, for sampling.
//!
//! It jumps from one action to the next, and looks up each blow or shot that kills nobody. Every other action, such as
//! a killing blow or a spell, is left to [`Play`]. The ticks, the dice and all hit points come out as they do tick by
//! tick. Experience, vitality, poses and the timers' bytes are not kept up, since no later action depends on them.

use crate::classic::Stance;
use crate::classic::harm::{Blows, FRONT_PLACES, HarmRules, NONE, Play, Scene, next_action, ticks_between_actions};
use crate::game::world::player_record::PLACES;
use crate::game::{Fighter, objects};
use crate::law::{BlowTables, LawBlows, TableNumber};
use crate::release::{CHAMPIONS, TEAM_PLACES};

const NEVER: u32 = u32::MAX;

/// The runs of one fight.
pub struct QuickFight<'a, 'law> {
    rules: &'a HarmRules,
    blows: &'a mut LawBlows<'law>,
    tables: &'a mut BlowTables,
    /// The part of a blow's damage that a member takes.
    taken_mask: u16,
    /// How each champion attacks.
    attacks: [Attack; CHAMPIONS],
    /// The table of each champion's attack on each foe, by the foe's tag.
    dealt: [[Option<TableNumber>; TEAM_PLACES]; CHAMPIONS],
    /// The table of each foe's blow at each champion, unguarded and guarded.
    taken: [[[Option<TableNumber>; 2]; TEAM_PLACES]; CHAMPIONS],
    /// The ticks that this run has played.
    tick: u32,
    /// The member in each slot.
    members: [Actor; PLACES],
    foe: Actor,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Attack {
    Nothing,
    Blow,
    /// A shot with an arrow of this level, from the count with this index.
    Shot {
        level: u8,
        count: u8,
    },
}

#[derive(Clone, Copy)]
struct Actor {
    /// The tick of the next action.
    next: u32,
    period: u32,
    /// A member's id, or a monster's index.
    index: u8,
}

impl Actor {
    const ABSENT: Self = Self { next: NEVER, period: 0, index: NONE };

    /// `speed` is the timer as it was when the run began. The next action is the first after `tick`.
    fn new(index: u8, speed: u8, tick: u32) -> Self {
        Self { next: next_action(speed, tick), period: ticks_between_actions(speed).into(), index }
    }
}

impl<'a, 'law> QuickFight<'a, 'law> {
    /// `None` if the fight has to be played tick by tick: a copy's code may read anything, a member's spell depends on
    /// its cooldown, and a deflected arrow can cost a monster a tick.
    pub fn new(
        rules: &'a HarmRules,
        blows: &'a mut LawBlows<'law>,
        tables: &'a mut BlowTables,
        start: &Scene,
    ) -> Option<Self> {
        let player = &start.players[0];
        let mut attacks = [Attack::Nothing; CHAMPIONS];
        for id in (0..PLACES).filter_map(|slot| player.active(slot)) {
            let champion = start.champion(id);
            if champion.spell_to_cast < 0x80 || rules.deflects_arrows(champion) || blows.runs_code() {
                return None;
            }
            attacks[usize::from(id)] = match (player.place_of(id), rules.shot(id, champion)) {
                (Some(..FRONT_PLACES), _) => Attack::Blow,
                (_, Some(shot)) => {
                    Attack::Shot { level: shot.missile.level, count: objects::count_index(shot.arrows) as u8 }
                }
                (_, None) => Attack::Nothing,
            };
        }
        tables.trim();
        Some(Self {
            rules,
            taken_mask: if blows.takes_full_damage() { u16::MAX } else { 0xFF },
            blows,
            tables,
            attacks,
            dealt: Default::default(),
            taken: Default::default(),
            tick: 0,
            members: [Actor::ABSENT; PLACES],
            foe: Actor::ABSENT,
        })
    }

    pub fn blows(&mut self) -> &mut LawBlows<'law> {
        self.blows
    }

    /// Begins a run, from a copy of the scene that this fight was made for.
    pub fn begin(&mut self, scene: &Scene) {
        self.tick = 0;
        self.find_members(scene, 0);
        self.find_foe(scene, 0);
    }

    /// Plays until one side is dead, or for `limit` ticks. Returns the number of ticks played.
    pub fn advance(&mut self, scene: &mut Scene, limit: u16) -> u16 {
        let (from, end) = (self.tick, self.tick + u32::from(limit));
        self.tick = 'ticks: loop {
            let tick = self.members.iter().fold(self.foe.next, |tick, member| tick.min(member.next));
            if tick > end {
                break end;
            }
            for slot in (0..PLACES).rev() {
                let member = &mut self.members[slot];
                if member.next != tick {
                    continue;
                }
                member.next += member.period;
                let id = member.index;
                if self.member_action(scene, slot, id).is_none() {
                    Play::new(self.rules, self.blows, scene).member_action(0, slot, id);
                    if scene.winner().is_some() {
                        break 'ticks tick;
                    }
                    self.find_foe(scene, tick - 1);
                }
            }
            if self.foe.next == tick {
                self.foe.next += self.foe.period;
                if self.foe_action(scene).is_none() {
                    let roster = scene.players[0].roster;
                    Play::new(self.rules, self.blows, scene).monster_action(self.foe.index.into());
                    if scene.winner().is_some() {
                        break tick;
                    }
                    if scene.players[0].roster != roster {
                        self.find_members(scene, tick);
                    }
                }
            }
        };
        (self.tick - from) as u16
    }

    fn find_members(&mut self, scene: &Scene, tick: u32) {
        self.members = std::array::from_fn(|slot| {
            let id = scene.players[0].active(slot).filter(|id| self.attacks[usize::from(*id)] != Attack::Nothing);
            id.map_or(Actor::ABSENT, |id| Actor::new(id, scene.champion(id).speed, tick))
        });
    }

    fn find_foe(&mut self, scene: &Scene, tick: u32) {
        let foe = |index: usize| Actor::new(index as u8, scene.monsters[index].speed, tick);
        self.foe = scene.leading_foe().map_or(Actor::ABSENT, foe);
    }

    /// Plays a member's action. Returns `None`, with the scene unchanged, if the action is for [`Play`].
    #[inline]
    fn member_action(&mut self, scene: &mut Scene, slot: usize, id: u8) -> Option<()> {
        let guards = &mut scene.players[0].guards;
        if *guards & 1 << slot != 0 {
            *guards &= !(1 << slot);
            return Some(());
        }
        let index = usize::from(id) % CHAMPIONS;
        let (champion, attack) = (&mut scene.champions[index], self.attacks[index]);
        let foe = scene.monsters.get_mut(usize::from(self.foe.index))?;
        let table = *self.dealt[index][usize::from(foe.tag)].get_or_insert_with(|| {
            let (attacker, stance) = match attack {
                Attack::Shot { level, .. } => (Fighter::monster(level), Stance::default()),
                _ => (Fighter::Champion { index: id, champion: *champion }, self.rules.stance(id, champion, false)),
            };
            self.tables.find(&self.blows.opposed(&attacker, &Fighter::monster(foe.level), stance))
        });
        let (damage, generator) = self.tables.strike(table, scene.dice.rng);
        let hp = foe.hp.checked_sub(damage)?;
        if let Attack::Shot { count, .. } = attack {
            let arrows = &mut champion.pockets.counts[usize::from(count)];
            *arrows = arrows.checked_sub(1)?;
        }
        (foe.hp, scene.dice.rng) = (hp, generator);
        Some(())
    }

    /// Plays the foes' action. Returns `None` if the action is for [`Play`], which then picks the same victim again.
    #[inline]
    fn foe_action(&mut self, scene: &mut Scene) -> Option<()> {
        let leader = usize::from(self.foe.index);
        let foe = scene.monsters.get(leader)?;
        let mut dice = scene.dice;
        if foe.decides_to_cast(&mut dice) {
            return None;
        }
        let strikers =
            if foe.team == NONE { [Some(leader), None] } else { [1, 0].map(|place| scene.team_member(place)) };
        let (victim, guard) = scene.pick(0, foe.facing, dice.byte() & 1);
        let index = usize::from(victim) % CHAMPIONS;
        let champion = &mut scene.champions[index];
        let mut hp = champion.hp;
        for striker in strikers.into_iter().flatten() {
            let striker = &scene.monsters[striker];
            let table = *self.taken[index][usize::from(striker.tag)][usize::from(guard)].get_or_insert_with(|| {
                let defender = Fighter::Champion { index: victim, champion: *champion };
                let stance = Stance { guard, ..Stance::default() };
                self.tables.find(&self.blows.opposed(&Fighter::monster(striker.level), &defender, stance))
            });
            let (damage, generator) = self.tables.strike(table, dice.rng);
            hp = hp.checked_sub(damage & self.taken_mask)?;
            dice.rng = generator;
        }
        (champion.hp, scene.dice) = (hp, dice);
        Some(())
    }
}
