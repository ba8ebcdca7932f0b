//! Each rule's seeded cases: a scene, and the call that is made on it.

use super::rule::Rule;
use super::scene_builder::Someone::{Alone, Monster, Nobody, Party, Projectile, Team};
use super::scene_builder::{SceneBuilder, Someone};
use crate::classic::harm::{Call, Creature, Effect, NONE, SIDE, Spell, Target, form, neighbour};
use crate::game::objects;
use crate::game::world::player_record::PLACES;
use crate::game::world::{Position, SUMMONED, TRADERS};

/// The most ticks that a fight in a proof runs.
const MOST_TICKS: u16 = 400;

impl SceneBuilder<'_> {
    /// The cell in front of the actor.
    fn ahead(&self, facing: u8) -> Position {
        neighbour(self.here, facing).expect("the middle of the floor has neighbours")
    }

    /// Fills the scene for one case of a rule.
    pub fn case(&mut self, rule: Rule) -> Call {
        let facing = self.random.within(0..=3);
        match rule {
            Rule::Dice => Call::Dice,
            Rule::Spawn => {
                let level = self.byte(0..=36);
                Call::Spawn { position: self.ahead(facing), level, form: self.random.byte() }
            }
            Rule::Pick => {
                let other_facing = self.random.within(0..=3);
                self.party(0, self.here, other_facing, false);
                Call::Pick { facing: self.byte(0..=3), coin: self.random.within(0..=1) }
            }
            Rule::MonsterBlow => self.monster_blow(facing),
            Rule::MemberAction => self.member_action(facing),
            Rule::Wound => self.wound(&[Monster, Team, Alone, Party(0), Party(0), Party(1)]),
            Rule::Experience => self.wound(&[Monster, Monster, Monster, Team, Projectile]),
            Rule::Shoot => self.shot(facing),
            Rule::Arrow => {
                let level = self.byte(0..=30);
                self.impact(facing, &[form::ARROW, form::ELF_ARROW, form::MISSILE], level)
            }
            Rule::Blast => {
                let level = self.byte(0..=60) & 0x7F;
                self.impact(
                    facing,
                    &[form::FIREBALL, form::WYCHWIND, form::ARC_BOLT, form::BLAZE, form::FIREPATH],
                    level,
                )
            }
            Rule::Disrupt => {
                let level = self.random.byte() | 0x80;
                self.impact(
                    facing,
                    &[form::DISRUPT, form::DISRUPT, form::DISRUPT, form::FIREBALL, form::FIREPATH],
                    level,
                )
            }
            Rule::Quality => {
                let id = self.champion();
                let spell = self.random.within(0..=31);
                self.prepare_to_cast(id, Spell(spell));
                Call::Quality { id }
            }
            Rule::Cast => {
                let (_, id) = self.actor_and_opponent(facing);
                self.select_a_known_spell(id);
                self.scene.credit = id;
                self.scene.forbids_magic = self.random.one_in(8);
                Call::Cast { id }
            }
            Rule::MonsterCast if self.is_play && self.random.one_in(2) => self.casters_tick(facing),
            Rule::MonsterCast => {
                let index = self.monster(self.here, facing);
                self.scene.monsters[index].spell_level = self.byte(0..=12);
                self.opponent(&[Nobody, Nobody, Party(0), Monster], facing);
                Call::MonsterCast { index }
            }
            Rule::LevelUp => self.level_up(),
            Rule::Fight => self.fight(facing),
        }
    }

    /// Places a random one of `choices` in front of the actor, with a random facing.
    fn opponent(&mut self, choices: &[Someone], facing: u8) -> Option<Target> {
        let someone = self.one_of(choices);
        let own_facing = self.random.within(0..=3);
        self.place(someone, self.ahead(facing), own_facing)
    }

    /// Places the first player's party facing an opponent or the floor's edge. Returns an active member's slot and id.
    fn actor_and_opponent(&mut self, facing: u8) -> (usize, u8) {
        if self.random.one_in(12) {
            let edges = [(3, 0), (SIDE - 1, 3), (3, SIDE - 4), (0, 3)];
            let (x, y) = edges[usize::from(facing)];
            self.party(0, Position { x, y, ..self.here }, facing, false);
        } else {
            self.party(0, self.here, facing, false);
            self.opponent(&[Nobody, Monster, Monster, Team, Alone, Party(1), Projectile], facing);
        }
        let slot = self.random.below(PLACES);
        self.scene.players[0].active(slot).map_or((0, self.scene.players[0].leader), |id| (slot, id))
    }

    fn monster_blow(&mut self, facing: u8) -> Call {
        self.bystander();
        let index = if self.random.one_in(3) { self.team(self.here, facing) } else { self.monster(self.here, facing) };
        self.party_aside_sometimes();
        let target = self.opponent(&[Party(1), Party(1), Party(1), Alone, Monster], facing);
        if let Some(Target::Monster(other)) = target {
            let summoned = self.one_of(&[index, other]);
            self.scene.monsters[summoned].form = SUMMONED;
        }
        Call::MonsterBlow { index, cell: self.ahead(facing) }
    }

    fn party_aside_sometimes(&mut self) {
        if self.random.one_in(2) {
            self.party_aside(0);
        }
    }

    fn member_action(&mut self, facing: u8) -> Call {
        let (slot, id) = self.actor_and_opponent(facing);
        if !self.random.one_in(8) {
            self.scene.champion_mut(id).speed &= 0xF0;
        }
        match self.random.below(6) {
            0 => self.select_a_known_spell(id),
            1 | 2 => self.give_bow(id),
            _ => {}
        }
        Call::MemberTick { slot }
    }

    fn wound(&mut self, victims: &[Someone]) -> Call {
        let someone = self.one_of(victims);
        if someone != Party(0) {
            self.party_aside(0);
        }
        if someone != Party(1) && self.random.one_in(4) {
            self.party_aside(1);
        }
        let mut target = self.place(someone, self.here, 0).expect("each of these is somebody");
        if someone == Team && self.random.one_in(2) {
            target = Target::Monster(self.scene.team.into_iter().min().unwrap_or(0).into());
        }
        self.scene.credit = if self.random.one_in(8) { self.one_of(&[16, NONE]) } else { self.any_champion() };
        let hp = match target {
            Target::Champion(id) => self.scene.champion(id).hp,
            Target::Monster(index) => self.scene.monsters[index].hp,
        };
        let close = self.near(hp.wrapping_add(1));
        let small = self.random.below(300) as u16;
        let any = self.random.draw() as u16;
        Call::Wound { target, damage: self.one_of(&[close, close, small, any]) }
    }

    fn shot(&mut self, facing: u8) -> Call {
        let (_, id) = self.actor_and_opponent(facing);
        self.give_bow(id);
        if self.random.one_in(3) {
            self.scene.champion_mut(id).pockets.left = self.one_of(&[0, 2, 3, 4, 5, 0x5B, 0x5C, 0x5E, 0x5F]);
        }
        self.scene.credit = id;
        Call::Shoot { id }
    }

    fn impact(&mut self, facing: u8, forms: &[u8], level: u8) -> Call {
        let ranged_champion = self.one_of(&[Nobody, Monster, Monster, Party(0)]);
        self.place(ranged_champion, self.here, facing);
        self.party_aside_sometimes();
        let form = self.one_of(forms);
        // Put the projectile either before or after its victims in the monster list.
        let early = self.random.one_in(2).then(|| self.projectile(self.here, facing, form, level));
        self.opponent(&[Monster, Team, Alone, Party(1), Party(1)], facing);
        let index = early.unwrap_or_else(|| self.projectile(self.here, facing, form, level));
        Call::Impact { index, cell: self.ahead(facing) }
    }

    fn select_a_known_spell(&mut self, id: u8) {
        let known: Vec<Spell> = Spell::all().filter(|spell| spell.effect() != Effect::NotModelled).collect();
        let spell = self.one_of(&known);
        self.prepare_to_cast(id, spell);
    }

    fn prepare_to_cast(&mut self, id: u8, spell: Spell) {
        self.scene.practice[usize::from(id)][usize::from(spell.0)] = self.random.byte();
        self.scene.rings = [0; 4].map(|_| self.one_of(&[0, 1, 0x7F, 0x80, NONE]));
        let mut champion = *self.scene.champion(id);
        champion.spell_to_cast = spell.0;
        champion.cast_power = self.byte(0..=24).wrapping_sub(12);
        champion.spell_cooldown = self.byte(0..=20);
        champion.spell_points = self.byte(0..=99);
        for hand in [&mut champion.pockets.left, &mut champion.pockets.right] {
            let colour = self.random.within(0..=3);
            *hand =
                self.one_of(&[objects::FIRST_WAND + colour, objects::FIRST_RING + colour, objects::POWER_STAFF, *hand]);
        }
        *self.scene.champion_mut(id) = champion;
    }

    fn level_up(&mut self) -> Call {
        let id = self.champion();
        let mut champion = *self.scene.champion(id);
        if self.is_play {
            champion.max_vitality = self.random.within(20..=99);
            champion.intelligence = self.random.within(10..=99);
            champion.charisma = self.random.within(10..=99);
        }
        *self.scene.champion_mut(id) = champion;
        Call::LevelUp { id }
    }

    fn fight(&mut self, facing: u8) -> Call {
        self.party(0, self.here, facing, true);
        let party = self.scene.players[0];
        for id in (0..PLACES).filter_map(|slot| party.active(slot)) {
            if self.random.one_in(2) {
                self.give_bow(id);
            }
            let mut champion = *self.scene.champion(id);
            champion.attack_cooldown = 0;
            self.rules.settle(id, &mut champion);
            *self.scene.champion_mut(id) = champion;
        }

        if self.random.one_in(2) {
            self.team(self.ahead(facing), facing ^ 2);
        } else {
            self.monster(self.ahead(facing), facing ^ 2);
        }
        let highest = self.one_of(&[3, 8, 16]);
        for index in 0..self.scene.monsters.len() {
            let old = self.scene.monsters[index];
            let form = if TRADERS.contains(&old.form) { SUMMONED } else { old.form };
            let mut monster = self.rules.spawn(old.position, self.random.within(0..=highest), form);
            monster.kind = self.one_of(&[0, 0, 0, 0, 1, 1, 2, 3, 4]);
            self.scene.monsters[index] = Creature { facing: old.facing, team: old.team, tag: old.tag, ..monster };
        }
        // A fight that is cut short exposes the timers in mid-fight.
        let short = self.random.within(1..=40).into();
        Call::Ticks { limit: self.one_of(&[MOST_TICKS, MOST_TICKS, short]) }
    }

    /// The first tick of a fight against casters. There are too few whole fights to see a type 3 monster cast.
    fn casters_tick(&mut self, facing: u8) -> Call {
        self.fight(facing);
        // Make the party idle, so that only the monsters act in this tick.
        self.scene.players[0].mode = 0;
        for index in 0..self.scene.monsters.len() {
            self.scene.monsters[index].kind = self.one_of(&[1, 3, 3]);
        }
        Call::Ticks { limit: 1 }
    }
}
