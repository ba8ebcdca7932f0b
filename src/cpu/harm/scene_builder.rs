//! Seeded random scenes. Values may be arbitrary, but rosters, places, teams and positions are always consistent.

use super::memory::FLOORS;
use crate::classic::Generator;
use crate::classic::harm::{ASLEEP, ATTACK, Creature, DEFEND, Dice, Die, HarmRules, NONE, SIDE, Scene, Target, form};
use crate::cpu::cases::random_champion;
use crate::game::spells::{ANTIMAGE, DEFLECT, TYPE_BITS};
use crate::game::world::player_record::{IS_APART, IS_DEAD, IS_LEADER, PLACES};
use crate::game::world::{Position, SUMMONED, ZENDIK};
use crate::game::{ARMOUR_SPELL, Champion, WARPOWER, objects};
use crate::release::{CHAMPIONS, TEAM_PLACES};
use crate::seed::SplitMix;

/// Who can be put in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Someone {
    Nobody,
    Monster,
    Team,
    Alone,
    Party(usize),
    Projectile,
}

pub struct SceneBuilder<'a> {
    pub random: &'a mut SplitMix,
    pub rules: &'a HarmRules,
    /// Whether values are realistic, such as occur in play. Otherwise they are arbitrary.
    pub is_play: bool,
    pub scene: Scene,
    /// The actor's cell. Bystanders are placed out of reach of it.
    pub here: Position,
    /// The champions not yet used in the scene.
    free: Vec<u8>,
    /// The number of bystanders' cells used so far, in the floor's last row.
    aside: u8,
}

impl<'a> SceneBuilder<'a> {
    pub fn new(random: &'a mut SplitMix, rules: &'a HarmRules, is_play: bool) -> Self {
        let mut scene = Scene::empty([Champion::default(); CHAMPIONS]);
        let any = Dice { rng: Generator::new(random.byte()), die: Die(random.draw() as u16) };
        scene.dice = if is_play { Dice::sampled(random) } else { any };
        scene.has_one_player = !random.one_in(3);
        scene.cooldown_clock = random.within(0..=7);
        // Champion 15 stands in for an empty slot, so its level matters even when it is not in the scene.
        scene.champions[CHAMPIONS - 1].level = random.byte();
        let here = Position { floor: random.within(0..=FLOORS - 1), x: 3, y: 3 };
        scene.players[0].position.floor = here.floor;
        Self { random, rules, is_play, scene, here, free: (0..CHAMPIONS as u8).collect(), aside: 0 }
    }

    pub fn one_of<T: Copy>(&mut self, values: &[T]) -> T {
        values[self.random.below(values.len())]
    }

    /// A random value within `in_play` for a realistic scene; otherwise any byte.
    pub fn byte(&mut self, in_play: std::ops::RangeInclusive<u8>) -> u8 {
        if self.is_play { self.random.within(in_play) } else { self.random.byte() }
    }

    /// A random value within 1 of `value`.
    pub fn near(&mut self, value: u16) -> u16 {
        value.wrapping_add(self.random.below(3) as u16).wrapping_sub(1)
    }

    /// Creates a random champion with no position yet, and returns its id.
    pub fn champion(&mut self) -> u8 {
        let id = self.free.swap_remove(self.random.below(self.free.len()));
        let mut champion = random_champion(self.random, self.rules.edition, self.is_play);
        if self.is_play || self.random.one_in(2) {
            let most = if self.rules.edition.has_word_hit_points() { 900 } else { 256 };
            champion.max_hp = self.random.below(most) as u16;
            let half = self.near(champion.max_hp / 2).min(champion.max_hp);
            let few = self.random.below(8) as u16;
            champion.hp = self.one_of(&[champion.max_hp, champion.max_hp, half, few, 255]);
            champion.level = self.random.within(1..=14);
        }
        if self.random.one_in(3) {
            let spell_type = self.one_of(&[ARMOUR_SPELL, DEFLECT, WARPOWER, ANTIMAGE]);
            let power = self.random.within(0..=31);
            champion.worn_spell = self.one_of(&[0, 1, power, power]) << TYPE_BITS | spell_type;
        }
        if self.random.one_in(2) {
            champion.spell_boost = 0;
        }
        if self.rules.edition.has_stronger_spells() {
            champion.unknown_0f = self.one_of(&[0x7F, 0x80, NONE]);
            champion.spell_book = self.one_of(&[u32::MAX, champion.spell_book]);
        }
        self.give_progress(&mut champion);
        *self.scene.champion_mut(id) = Champion { x: NONE, floor: 0, tower: 1, spell_to_cast: NONE, ..champion };
        id
    }

    /// Sets random progress, often near a boundary of the rules: zero, half of the level, or where experience stops.
    fn give_progress(&mut self, champion: &mut Champion) {
        let need = u16::from(self.rules.tables.need[usize::from(champion.level)]);
        let few = self.random.below(400) as u16;
        let edge = self.near(0xEC00);
        let progress = self.one_of(&[need << 8, few, ((need / 2 + 1) << 8) + few, edge, champion.progress()]);
        champion.set_progress(progress);
        champion.spells_owed = self.one_of(&[0, 1, 0x7F, 0x81, champion.spells_owed]);
    }

    pub fn give_bow(&mut self, id: u8) {
        let bow = self.random.within(objects::BOWS);
        let arrows = self.one_of(&[objects::ARROWS, objects::ELF_ARROWS]);
        let hands = self.one_of(&[[bow, arrows], [arrows, bow]]);
        let counts = [0; 4].map(|_| self.one_of(&[0, 1, 5, 99]));
        let pockets = &mut self.scene.champion_mut(id).pockets;
        [pockets.left, pockets.right] = hands;
        pockets.counts = counts;
    }

    fn cell_aside(&mut self) -> Position {
        self.aside += 1;
        Position { x: (self.aside - 1) % SIDE, y: SIDE - 1 - (self.aside - 1) / SIDE, ..self.here }
    }

    fn stand(&mut self, id: u8, cell: Position, facing: u8) {
        let champion = self.scene.champion_mut(id);
        *champion = Champion { x: cell.x, y: cell.y, floor: cell.floor, facing, tower: 0, ..*champion };
    }

    /// Creates a random party in a cell. With `is_whole`, nobody is away or dead, and the party is fighting.
    pub fn party(&mut self, number: usize, cell: Position, facing: u8, is_whole: bool) {
        let mut player = self.scene.players[number];
        let mut free_places: Vec<usize> = (0..PLACES).collect();
        for slot in 0..PLACES {
            if slot > 0 && self.random.one_in(4) {
                continue;
            }
            let id = self.champion();
            let state = match slot {
                0 => IS_LEADER,
                _ if is_whole => 0,
                _ => self.one_of(&[0, 0, 0, 0, IS_DEAD, IS_APART, IS_APART | IS_DEAD]),
            };
            player.roster[slot] = id | state;
            if state == IS_APART {
                let aside = self.cell_aside();
                let own_facing = self.random.within(0..=3);
                self.stand(id, aside, own_facing);
            } else if player.active(slot).is_some() {
                player.places[free_places.swap_remove(self.random.below(free_places.len()))] = id;
            }
        }
        let modes = [ATTACK, ATTACK, DEFEND, ATTACK | DEFEND, 0, ASLEEP, ATTACK | ASLEEP];
        player.mode |= self.one_of(if is_whole { &modes[..3] } else { &modes });
        player.page = if is_whole { 0 } else { self.one_of(&[0, 0, 0, 1, 2, 3]) };
        player.guards = self.random.byte() & self.random.byte() & 15;
        player.leader = player.active(0).expect("the first slot is filled");
        player.position = cell;
        player.facing = facing;
        self.scene.players[number] = player;
    }

    /// Adds a random monster to the list, and returns its index.
    pub fn monster(&mut self, position: Position, facing: u8) -> usize {
        let level = self.byte(0..=30);
        let any_form = self.random.within(0..=0x7F);
        let form = self.one_of(&[any_form, any_form, any_form, ZENDIK, SUMMONED, 0x6B, 0x6C]);
        let mut monster = self.rules.spawn(position, level, form);
        let few = self.random.below(60) as u16;
        monster.hp = self.one_of(&[monster.hp, monster.hp, few]);
        monster.face(facing);
        monster.spell_level = self.random.byte();
        let any = self.random.byte();
        let champion = self.random.within(0..=15);
        monster.owner = self.one_of(&[NONE, champion, any]);
        monster.tag = self.scene.monsters.len() as u8;
        self.scene.monsters.push(monster);
        self.scene.monsters.len() - 1
    }

    /// Adds a random team, and returns the index of the member that holds its position.
    pub fn team(&mut self, position: Position, facing: u8) -> usize {
        let mut free_places: Vec<usize> = (0..TEAM_PLACES).collect();
        let size = 1 + self.random.below(TEAM_PLACES);
        let first = self.scene.monsters.len();
        for _ in 0..size {
            // A follower's position is stale data from before it joined the team.
            let stale = Position { x: NONE, y: self.random.within(0..=SIDE - 1), ..position };
            let stale_facing = self.random.within(0..=3);
            let member = self.monster(stale, stale_facing);
            let at = if self.random.one_in(3) { self.random.below(free_places.len()) } else { 0 };
            self.scene.team[free_places.remove(at)] = member as u8;
        }
        let team_leader = first + self.random.below(size);
        self.scene.monsters[team_leader].position = position;
        self.scene.monsters[team_leader].face(facing);
        self.scene.monsters[team_leader].team = 0;
        team_leader
    }

    pub fn projectile(&mut self, position: Position, facing: u8, form: u8, level: u8) -> usize {
        let owner = if self.random.one_in(3) { NONE } else { self.any_champion() };
        self.scene.monsters.push(Creature { position, facing, form, level, owner, ..Creature::BLANK });
        self.scene.monsters.len() - 1
    }

    /// A random champion, usually one that is already in the scene.
    pub fn any_champion(&mut self) -> u8 {
        let taken: Vec<u8> = (0..CHAMPIONS as u8).filter(|id| !self.free.contains(id)).collect();
        if taken.is_empty() || self.random.one_in(8) { self.champion() } else { self.one_of(&taken) }
    }

    /// Gives a player a party out of the actor's reach, unless the player already has one.
    pub fn party_aside(&mut self, number: usize) {
        if !self.scene.players[number].is_alive() {
            let aside = self.cell_aside();
            self.party(number, aside, 0, false);
        }
    }

    /// Half of the time, adds a monster whose only purpose is to shift the other monsters' indexes.
    pub fn bystander(&mut self) {
        if self.random.one_in(2) {
            let aside = self.cell_aside();
            self.monster(aside, 0);
        }
    }

    /// Places `someone` in a cell, and returns one of the resulting occupants as a target.
    pub fn place(&mut self, someone: Someone, cell: Position, facing: u8) -> Option<Target> {
        self.bystander();
        let placed = match someone {
            Someone::Nobody => None,
            Someone::Monster => Some(Target::Monster(self.monster(cell, facing))),
            Someone::Team => Some(Target::Monster(self.team(cell, facing))),
            Someone::Projectile => Some(Target::Monster(self.projectile(cell, facing, form::ARROW, 3))),
            Someone::Party(number) => {
                self.party(number, cell, facing, false);
                let byte = self.one_of(&{ self.scene.players[number].roster });
                Some(Target::Champion(if byte == NONE { self.scene.players[number].leader } else { byte & 15 }))
            }
            Someone::Alone => {
                let is_waiting = |byte: &u8| byte & (IS_APART | IS_DEAD) == IS_APART;
                let waiting = self.scene.players[0].roster.into_iter().find(is_waiting);
                let id = waiting.map_or_else(|| self.champion(), |byte| byte & 15);
                self.stand(id, cell, facing);
                Some(Target::Champion(id))
            }
        };
        self.bystander();
        placed
    }
}
