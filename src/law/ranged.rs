//! Ranged attacks: a shot or a spell in place of the melee blow. The fighters stand in adjacent cells, and a defending
//! champion is a party of one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use crate::classic::harm::{
    Creature, Dice, Die, Effect, Event, HarmRules, Magic, Missile, PartyDefences, Play, Quality, Scene, Spell, form,
    neighbour,
};
use crate::classic::{Generator, Rules};
use crate::game::world::Position;
use crate::game::{Champion, Column, Fighter, Game, Unavailable};
use crate::release::{CHAMPIONS, Edition};

/// The cache size: more points than a survey or a plot has, so that all laws share each result.
const CACHE_CAPACITY: usize = 1024;
const ATTACKER_CELL: Position = Position { floor: 0, x: 3, y: 3 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangedKind {
    Bow,
    Spell(Spell),
}

/// A ranged attack, with all the data that it needs from a copy.
#[derive(Debug)]
pub struct RangedAttack {
    pub rules: HarmRules,
    pub kind: RangedKind,
    /// How often each champion has cast the spell.
    pub practice: [u8; CHAMPIONS],
    rings: [u8; 4],
    /// Whether the attacker comes from an executable rather than a save, and so gets the new-game setup first.
    is_new_game: bool,
    /// The attacker's fields that stay as the user gave them.
    given: Vec<&'static Column>,
    remembered: Mutex<HashMap<SpellModel, Arc<[u32]>>>,
}

/// The projectile that an attacker launches, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Projectile {
    Nothing,
    One(Missile),
    /// A champion's spell, whose power is this quality plus three dice.
    Rolled {
        form: u8,
        quality: u8,
    },
}

/// Every input that determines the damage of a blast or of Disrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct SpellModel {
    projectile: Projectile,
    victim: Victim,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Victim {
    Monster { level: u8, hp: u16 },
    Party(PartyDefences),
}

impl RangedAttack {
    /// `given` lists the attacker's fields that the user set explicitly.
    pub fn new(game: &Game, kind: RangedKind, given: Vec<&'static Column>) -> Result<Self, Unavailable> {
        let practice = game.practice().map(|by_spell| match kind {
            RangedKind::Spell(spell) => by_spell[usize::from(spell.0)],
            RangedKind::Bow => 0,
        });
        Ok(Self {
            rules: HarmRules::of(game)?,
            kind,
            practice,
            rings: game.rings(),
            is_new_game: !game.is_save(),
            given,
            remembered: Mutex::default(),
        })
    }

    /// The attack's name: `shot`, or the name of the spell.
    pub fn name(&self) -> &'static str {
        match self.kind {
            RangedKind::Bow => "shot",
            RangedKind::Spell(spell) => spell.name(),
        }
    }

    /// The attacker's record as it shoots or casts.
    pub fn ready(&self, id: u8, champion: Champion) -> Champion {
        let mut ready = if self.is_new_game { self.rules.in_a_new_game(id, champion) } else { champion };
        ready.clear_cast_power();
        for field in &self.given {
            field.set(&mut ready, field.get(&champion));
        }
        ready
    }

    /// Whether the attack deals spell damage, which every law computes from the game's generators.
    pub fn is_magic(&self) -> bool {
        matches!(self.kind, RangedKind::Spell(spell) if spell.effect() != Effect::Thrown(form::MISSILE))
    }

    pub fn projectile(&self, attacker: &Fighter) -> Projectile {
        let thrown = |spell: Spell| if let Effect::Thrown(form) = spell.effect() { Some(form) } else { None };
        match (self.kind, *attacker) {
            (RangedKind::Bow, Fighter::Monster { .. }) => Projectile::Nothing,
            (RangedKind::Bow, Fighter::Champion { index, champion }) => {
                let shot = self.rules.shot(index, &champion).filter(|shot| shot.count > 0);
                shot.map_or(Projectile::Nothing, |shot| Projectile::One(shot.missile))
            }
            (RangedKind::Spell(spell), Fighter::Monster { level, .. }) => {
                let entry = self
                    .rules
                    .tables
                    .monster_spells
                    .into_iter()
                    .find(|entry| Some(form::of_entry(*entry)) == thrown(spell));
                entry.map_or(Projectile::Nothing, |entry| Projectile::One(Missile::of_a_monster(entry, level)))
            }
            (RangedKind::Spell(spell), Fighter::Champion { index, champion }) => {
                let cast = thrown(spell).zip(self.quality(spell, index, champion));
                cast.map_or(Projectile::Nothing, |(form, quality)| Projectile::Rolled {
                    form,
                    quality: quality.total(),
                })
            }
        }
    }

    /// The base of a champion's spell power, before the dice. `None` if the champion cannot pay for the spell.
    pub fn quality(&self, spell: Spell, id: u8, champion: Champion) -> Option<Quality> {
        self.rules.paid_quality(spell, id, self.ready(id, champion), self.practice[usize::from(id)], self.rings)
    }

    /// The attacker's and the defender's ids in a scene. A champion who attacks itself needs a second record.
    pub fn ids(attacker: &Fighter, defender: &Fighter) -> [u8; 2] {
        let index = |fighter: &Fighter| if let Fighter::Champion { index, .. } = fighter { Some(*index) } else { None };
        let ours = index(attacker);
        // The champion four ids later has the same profession.
        let theirs = index(defender).map(|id| if Some(id) == ours { (id + 4) % CHAMPIONS as u8 } else { id });
        [ours.unwrap_or(0), theirs.unwrap_or(0)]
    }

    /// Plays the attack once, from these generator states. An attacking monster has tag 0, and a defending one tag 1.
    pub fn play(&self, mut blows: &Rules, attacker: &Fighter, defender: &Fighter, dice: Dice) -> (Scene, Vec<Event>) {
        let [id, defenders_id] = Self::ids(attacker, defender);
        let mut scene = Scene { dice, rings: self.rings, credit: id, ..Scene::empty(Default::default()) };
        let ahead = neighbour(ATTACKER_CELL, 0).expect("the middle of the floor has neighbours");
        let mut ranged_champion = *attacker;
        if let Fighter::Champion { champion, .. } = &mut ranged_champion {
            *champion = self.ready(id, *champion);
            if let RangedKind::Spell(spell) = self.kind {
                champion.spell_to_cast = spell.0;
                scene.practice[usize::from(id)][usize::from(spell.0)] = self.practice[usize::from(id)];
            }
        }
        self.place(&mut scene, 0, &ranged_champion, id, ATTACKER_CELL);
        self.place(&mut scene, 1, defender, defenders_id, ahead);

        let mut play = Play::new(&self.rules, &mut blows, &mut scene).with_events();
        match (attacker, self.kind, self.projectile(attacker)) {
            (Fighter::Champion { .. }, RangedKind::Bow, _) => play.shoot(0, id),
            (Fighter::Champion { .. }, RangedKind::Spell(_), _) => play.cast(0, id),
            (Fighter::Monster { .. }, _, Projectile::One(missile)) => play.launch_monster_spell(0, missile),
            (Fighter::Monster { .. }, ..) => {}
        }
        let events = play.take_events();
        (scene, events)
    }

    /// Puts a champion in a cell as a player's whole party, or a monster with that number as its tag.
    fn place(&self, scene: &mut Scene, number: usize, fighter: &Fighter, id: u8, position: Position) {
        match *fighter {
            Fighter::Champion { champion, .. } => {
                scene.seat(number, &[(id, champion)]);
                scene.players[number].position = position;
            }
            Fighter::Monster { level, hp } => {
                let monster = self.rules.spawn(position, level, 0);
                scene.monsters.push(Creature { hp: hp.unwrap_or(monster.hp), tag: number as u8, ..monster });
            }
        }
    }

    /// Whether an arrow or a Missile is deflected or ignored before it can strike the defender.
    pub(super) fn is_deflected_or_ignored(&self, attacker: &Fighter, defender: &Fighter) -> bool {
        match (attacker, defender) {
            (Fighter::Champion { .. }, _) => false,
            (Fighter::Monster { .. }, Fighter::Monster { .. }) => true,
            (Fighter::Monster { .. }, Fighter::Champion { champion, .. }) => self.rules.deflects_arrows(champion),
        }
    }

    pub(super) fn spell_counts(&self, projectile: Projectile, defender: &Fighter, depends_on_hp: bool) -> Arc<[u32]> {
        let mut scene = Scene::empty(Default::default());
        self.place(&mut scene, 0, defender, 0, ATTACKER_CELL);
        // Irrelevant inputs are zeroed, so that more bouts share a result.
        let victim = match scene.monsters.first() {
            Some(monster) => Victim::Monster { level: monster.level, hp: if depends_on_hp { monster.hp } else { 0 } },
            None if depends_on_hp => Victim::Party(self.rules.crowd(&scene, 0)),
            None => Victim::Party(PartyDefences { hp: Default::default(), ..self.rules.crowd(&scene, 0) }),
        };
        let model = SpellModel { projectile, victim };
        let remembered = || self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        let known = remembered().get(&model).cloned();
        known.unwrap_or_else(|| {
            let counts: Arc<[u32]> = model.counts(self.rules.edition).into();
            let mut remembered = remembered();
            if remembered.len() >= CACHE_CAPACITY {
                remembered.clear();
            }
            remembered.insert(model, Arc::clone(&counts));
            counts
        })
    }
}

impl Projectile {
    /// The projectile that is launched from this state of the die. May advance the die.
    pub(super) fn missile(self, die: &mut Die, edition: Edition) -> Option<Missile> {
        match self {
            Self::Nothing => None,
            Self::One(missile) => Some(missile),
            Self::Rolled { form, quality } => Some(Missile::of_a_spell(form, Quality::roll(quality, die).1?, edition)),
        }
    }
}

impl SpellModel {
    /// The number of combined generator states that give each damage, indexed by damage.
    fn counts(&self, edition: Edition) -> Vec<u32> {
        let mut counts = vec![0];
        for mut die in (0..Die::STATES).map(Die) {
            let magic = self.projectile.missile(&mut die, edition).map(|missile| Magic::of(missile, edition));
            let Some(magic) = magic.filter(|magic| magic.hurts()) else {
                counts[0] += Generator::CYCLE.len() as u32;
                continue;
            };
            // A retail blast rolls only the die, so one roll is reused for every state of the other generator.
            let mut after = Dice { rng: Generator::START, die };
            let shared_roll = (!edition.has_stronger_spells()).then(|| magic.roll(&mut after));
            for rng in Generator::CYCLE {
                let mut dice = Dice { rng, die: after.die };
                let roll = shared_roll.unwrap_or_else(|| magic.roll(&mut dice));
                let damage = usize::from(self.damage(magic, roll, &mut dice));
                counts.resize(counts.len().max(damage + 1), 0);
                counts[damage] += 1;
            }
        }
        counts
    }

    #[inline]
    fn damage(&self, magic: Magic, roll: u16, dice: &mut Dice) -> u16 {
        match self.victim {
            Victim::Monster { level, hp } => {
                let coming = magic.at_monster(roll, level, hp, false, dice);
                magic.after_monsters_save(level, coming, dice)
            }
            Victim::Party(crowd) => magic.at_party(roll, &crowd, dice)[1][0],
        }
    }
}
