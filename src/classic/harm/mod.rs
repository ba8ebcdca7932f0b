//! The rest of combat, bit for bit: time, victims, wounds, experience, arrows, spells and levels.
//!
//! `docs/harm.md` states the rules. A [`Scene`] holds the state that they read and write, and a [`Play`] applies them
//! to a scene.

mod call;
mod casting;
mod dice;
mod event;
mod experience;
mod levels;
mod magic;
mod melee;
mod party;
mod player;
mod preparing;
mod projectile;
mod quality;
mod scene;
mod shooting;
mod spell;
mod time;
#[cfg(test)]
#[path = "../../../tests/unit/harm_vectors.rs"]
mod vectors;
mod wounds;

pub use call::{Call, Returned};
pub use dice::{Dice, Die};
pub use event::{Casting, Dropped, Event, Idle, Shot, Who};
pub use magic::{Magic, PartyDefences};
pub use melee::FRONT_PLACES;
pub use player::{ASLEEP, ATTACK, DEFEND, NONE, Player};
pub use quality::Quality;
pub use scene::{Creature, SIDE, Scene, Side, Target, neighbour};
pub use spell::{Effect, Missile, Spell, form};
pub use time::{next_action, ticks_between_actions};

use super::{Generator, Rules, Stance};
use crate::game::{Champion, Fighter, Game, HarmTables, Profession, Unavailable};
use crate::release::Edition;

/// The data that these rules read from a copy.
#[derive(Clone, Debug)]
pub struct HarmRules {
    pub edition: Edition,
    pub tables: HarmTables,
    pub form_professions: Option<[Profession; 256]>,
}

impl HarmRules {
    pub fn of(game: &Game) -> Result<Self, Unavailable> {
        if !game.edition().has_known_attack() {
            return Err(Unavailable::EarlierAttack);
        }
        Ok(Self { edition: game.edition(), tables: game.harm_tables()?, form_professions: game.form_professions()? })
    }

    pub fn profession(&self, id: u8, champion: &Champion) -> Profession {
        Profession::of(id, champion, self.form_professions.as_ref())
    }

    /// A champion's level in a skill: the full level if the profession is `master`, half for an Adventurer, otherwise a
    /// quarter.
    fn skill_level(&self, id: u8, champion: &Champion, master: Profession) -> u8 {
        match self.profession(id, champion) {
            profession if profession == master => champion.level,
            Profession::Adventurer => champion.level / 2,
            _ => champion.level / 4,
        }
    }
}

/// Resolves the blows of a scene. Another law can be substituted through this trait.
pub trait Blows {
    /// The damage of one blow; `None` for a miss.
    fn strike(&mut self, attacker: &Fighter, defender: &Fighter, stance: Stance, rng: &mut Generator) -> Option<u16>;

    /// Whether a party member takes a blow's full damage, rather than only its low byte.
    fn takes_full_damage(&self) -> bool;
}

impl Blows for &Rules {
    fn strike(&mut self, attacker: &Fighter, defender: &Fighter, stance: Stance, rng: &mut Generator) -> Option<u16> {
        let blow = Rules::strike(self, &self.matchup(attacker, defender, stance), rng);
        blow.hit.map(|_| blow.damage)
    }

    fn takes_full_damage(&self) -> bool {
        Rules::takes_full_damage(self)
    }
}

/// Applies the rules to a scene.
pub struct Play<'a> {
    pub rules: &'a HarmRules,
    pub blows: &'a mut dyn Blows,
    pub scene: &'a mut Scene,
    /// The event log; `None` if events are not being recorded.
    pub events: Option<Vec<Event>>,
    /// Whether the game would have done something that wych does not model. Such an action has no effect here.
    pub hit_unmodelled_rule: bool,
}

impl<'a> Play<'a> {
    pub fn new(rules: &'a HarmRules, blows: &'a mut dyn Blows, scene: &'a mut Scene) -> Self {
        Self { rules, blows, scene, events: None, hit_unmodelled_rule: false }
    }

    /// Turns on the event log.
    pub fn with_events(self) -> Self {
        Self { events: Some(Vec::new()), ..self }
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    #[inline]
    fn note(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.push(event);
        }
    }

    fn not_modelled(&mut self, what: &'static str) {
        self.hit_unmodelled_rule = true;
        self.note(Event::NotEstablished { what });
    }
}
