//! The monster, or the team, that a party fights.

use crate::classic::harm::{Creature, HarmRules, NONE, Scene};
use crate::diagnostic::{Code, Term, message};
use crate::game::world::{LAST_TYPE, Position, TRADERS, Tower, TowerMonster};
use crate::game::{Fighter, Game, Phrase};
use crate::release::{MONSTER_SLOTS, TEAM_PLACES};
use crate::text::{Mistake, Placed, fold, new_number, quote};

/// The form of a monster that is in no tower: a humanoid, which has no rule of its own.
const PLAIN_FORM: u8 = 0x20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Foe {
    /// The foe's tower number and slot, if it comes from a tower.
    pub origin: Option<(usize, usize)>,
    pub creature: Creature,
    /// The foe's place in its team. Only the first two strike.
    pub place: usize,
}

/// One monster, or a team. The first foe holds the team's position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    pub foes: Vec<Foe>,
    pub is_team: bool,
}

impl Foe {
    fn of_tower(rules: &HarmRules, tower: &Tower, slot: usize) -> Self {
        let monster = &tower.monsters[slot];
        let mut creature = rules.spawn(Position::default(), monster.level, monster.form);
        creature.hp = monster.hp.unwrap_or(creature.hp);
        creature.kind = monster.kind;
        creature.owner = monster.carried.unwrap_or(creature.owner);
        Self {
            origin: Some((tower.number, slot)),
            creature,
            place: monster.team_number().map_or(0, |_| monster.place_in_team()),
        }
    }

    /// Reads a fighter string that is a monster. It may also have a `type`.
    fn named(game: &Game, rules: &HarmRules, text: &str) -> Result<Self, Mistake> {
        let mut phrase = Phrase::parse(text)?;
        if fold(phrase.subject) != "monster" {
            game.fighter(text)?;
            let cause = format!("{} is a champion, but a foe must be a monster", quote(phrase.subject));
            return Err(Mistake::of(
                Code::WrongKind,
                cause,
                "write a foe as `monster:level=5` or `monster:tower=serp,slot=3`",
            ));
        }
        let kind = phrase.take("type");
        let (mut fighter, origin) = game.take_monster(&mut phrase)?;
        game.assign_fields(&phrase, &mut fighter)?;
        let Fighter::Monster { level, hp } = fighter else { unreachable!("no field turns a monster into a champion") };

        let real = origin.map(|(tower, slot)| Self::of_tower(rules, &game.world().towers[tower], slot).creature);
        let mut creature = rules.spawn(Position::default(), level, real.map_or(PLAIN_FORM, |real| real.form));
        creature.hp = hp.unwrap_or(creature.hp);
        creature.kind = real.map_or(0, |real| real.kind);
        if let Some(kind) = kind {
            let number = new_number(kind, creature.kind.into(), 0..=LAST_TYPE.into(), "type");
            creature.kind = number.at(&phrase.span(kind))? as u8;
        }
        creature.owner = real.map_or(creature.owner, |real| real.owner);
        if TRADERS.contains(&creature.form) {
            let cause =
                format!("{} is a trader: traders never attack, and wych does not model how they move", quote(text));
            return Err(Mistake::of(
                Code::NotEstablished,
                cause,
                message!["choose another; ", Term::List("monsters"), " lists them"],
            ));
        }
        Ok(Self { origin, creature, place: 0 })
    }
}

impl Group {
    /// Parses the foes. Several foes form a team, in the order given.
    pub fn named(game: &Game, rules: &HarmRules, texts: &[String]) -> Result<Self, Mistake> {
        if texts.is_empty() {
            return Err(Mistake::of(
                Code::Missing,
                "the party has nobody to fight",
                "name a monster, such as `monster:level=3`",
            ));
        }
        if texts.len() > TEAM_PLACES {
            let cause = format!("a team has at most {TEAM_PLACES} members, and this one has {}", texts.len());
            return Err(Mistake::of(Code::PastLimit, cause, "leave some out"));
        }
        let foe = |(place, text): (usize, &String)| Ok(Foe { place, ..Foe::named(game, rules, text)? });
        Ok(Self { foes: texts.iter().enumerate().map(foe).collect::<Result<_, Mistake>>()?, is_team: texts.len() > 1 })
    }

    /// The monster in a slot with its whole team, as the tower has them.
    pub fn around(rules: &HarmRules, tower: &Tower, slot: usize) -> Self {
        let mut slots = tower.team_of(&tower.monsters[slot]);
        slots.retain(|slot| tower.monsters[*slot].is_creature());
        // A mod may put two in one place. The game then keeps one of them.
        slots.dedup_by_key(|slot| tower.monsters[*slot].place_in_team());
        if !slots.contains(&slot) {
            return Self { foes: vec![Foe::of_tower(rules, tower, slot)], is_team: false };
        }
        slots.sort_by_key(|slot| tower.monsters[*slot].is_follower());
        Self { foes: slots.into_iter().map(|slot| Foe::of_tower(rules, tower, slot)).collect(), is_team: true }
    }

    /// Every group in a tower, keeping only the monsters that pass `counts`. Groups with none are left out.
    pub fn all_of(rules: &HarmRules, tower: &Tower, counts: impl Fn(&TowerMonster) -> bool) -> Vec<Self> {
        let mut groups: Vec<Self> = Vec::new();
        for (slot, _) in tower.creatures().filter(|(_, monster)| counts(monster)) {
            if groups.iter().all(|group| !group.slots().contains(&slot)) {
                let mut group = Self::around(rules, tower, slot);
                group.foes.retain(|foe| foe.origin.is_some_and(|(_, slot)| counts(&tower.monsters[slot])));
                groups.push(group);
            }
        }
        groups
    }

    /// Removes the group's traders, whose movement is not modelled.
    pub fn without_traders(mut self) -> Self {
        self.foes.retain(|foe| !TRADERS.contains(&foe.creature.form));
        self
    }

    /// The tower slots of the members that come from a tower.
    pub fn slots(&self) -> Vec<usize> {
        self.foes.iter().filter_map(|foe| foe.origin).map(|(_, slot)| slot).collect()
    }

    /// A number that distinguishes this group from the game's others, so that each samples different generator states.
    pub fn key(&self) -> u64 {
        self.foes[0].origin.map_or(0, |(tower, slot)| (tower * MONSTER_SLOTS + slot) as u64)
    }

    /// Whether a member would cast, once it holds the position.
    pub fn has_caster(&self) -> bool {
        self.foes.iter().any(|foe| foe.creature.is_caster())
    }

    /// Places the group in a cell of the scene. Each member's tag is its index in the group.
    pub(super) fn enter(&self, scene: &mut Scene, position: Position, direction: u8) {
        for (foe, tag) in self.foes.iter().zip(0..) {
            let position = if tag == 0 { position } else { Position { x: NONE, ..position } };
            let mut creature = Creature { position, tag, ..foe.creature };
            creature.face(direction);
            scene.monsters.push(creature);
            if self.is_team {
                scene.team[foe.place] = tag;
                scene.monsters[0].team = 0;
            }
        }
    }
}
