//! The damage of blasts and Disrupt. Only the victim's level and Antimage reduce it.

use super::party::protect_power;
use super::scene::{Occupant, Target};
use super::spell::form;
use super::{Dice, Event, HarmRules, Missile, NONE, Play, Who};
use crate::game::numbers::MONSTER_LEVEL_MASK;
use crate::game::spells::ANTIMAGE;
use crate::game::world::player_record::PLACES;
use crate::game::{Champion, worn_power};
use crate::release::{Edition, TEAM_PLACES};

/// In retail, monsters of this level or higher are immune to Disrupt.
const FIRST_UNDISRUPTED_LEVEL: u8 = 21;
/// The monster form that the Extended Levels intend to be immune to Disrupt.
const BOSS: u8 = 0x6C;
/// Against this power, every save succeeds.
const HARMLESS: i16 = -128;
/// Extra damage in the Extended Levels for a special spell other than Disrupt: to a lone victim, then to each member of
/// a party.
const STRONGER_ALONE: u16 = 500;
const STRONGER_IN_A_PARTY: u16 = 200;

/// What a spell does where it hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Blast,
    Disrupt,
    /// Original bug (docs/quirks.md#firepath-outdoes-disrupt).
    StrongerDisrupt,
    Nothing,
    NotModelled,
}

/// A spell that hits, with the rolls that it makes.
#[derive(Clone, Copy, Debug)]
pub struct Magic {
    edition: Edition,
    kind: Kind,
    power: u8,
}

/// The values of a party that determine a spell's damage to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PartyDefences {
    /// Each slot's level. An empty slot also rolls a save, as champion 15.
    pub levels: [u8; PLACES],
    /// Each slot's hit points; `None` for a slot that is not active.
    pub hp: [Option<u16>; PLACES],
    pub antimage: Option<u8>,
}

/// The highest random byte with which a saving throw succeeds.
#[inline]
fn threshold(level: u8, power: i16) -> i16 {
    // Original bug (docs/quirks.md#a-hopeless-save-is-not-the-worst): only a threshold below 0 becomes 10.
    Some(8 * i16::from(level) + 100 - 2 * power).filter(|threshold| *threshold >= 0).unwrap_or(10)
}

/// Halves `damage` if the save succeeds.
#[inline]
fn save(level: u8, power: i16, damage: u16, dice: &mut Dice) -> u16 {
    if i16::from(dice.byte()) <= threshold(level, power) { damage / 2 } else { damage }
}

impl Magic {
    pub fn of(missile: Missile, edition: Edition) -> Self {
        /// A second Spelltap, which only the Extended Levels have.
        const ADDED_SPELLTAP: u8 = 0x96;
        // By this point the game has dropped the form's two high bits.
        let kind = match missile.form & 0x3F | 0x80 {
            _ if !missile.is_special() => Kind::Blast,
            form::DISRUPT => Kind::Disrupt,
            form::CONFUSE | form::PARALYZE | form::SPELLTAP | form::TERROR => Kind::NotModelled,
            _ if !edition.has_stronger_spells() => Kind::Nothing,
            ADDED_SPELLTAP => Kind::NotModelled,
            _ => Kind::StrongerDisrupt,
        };
        Self { edition, kind, power: missile.power() }
    }

    /// Whether the spell deals damage.
    pub fn hurts(self) -> bool {
        !matches!(self.kind, Kind::Nothing | Kind::NotModelled)
    }

    /// Whether a monster of this level is immune to the spell.
    pub fn is_immune_at(self, level: u8) -> bool {
        self.kind == Kind::Disrupt && !self.edition.has_stronger_spells() && level >= FIRST_UNDISRUPTED_LEVEL
    }

    /// The highest random byte with which a victim of this level saves, without Antimage.
    pub fn threshold(self, level: u8) -> i16 {
        threshold(level, self.power.into())
    }

    /// Rolls a blast's damage, which comes before any other roll. Other spells roll nothing and return 0.
    #[inline]
    pub fn roll(self, dice: &mut Dice) -> u16 {
        if self.kind != Kind::Blast {
            return 0;
        }
        let has_eight_sides = self.edition.has_stronger_spells();
        (0..=self.power).map(|_| u16::from(if has_eight_sides { dice.roll_eight() } else { dice.die.roll() })).sum()
    }

    #[inline]
    pub fn after_monsters_save(self, level: u8, damage: u16, dice: &mut Dice) -> u16 {
        self.after_save(level & MONSTER_LEVEL_MASK, damage, dice)
    }

    #[inline]
    fn after_save(self, level: u8, damage: u16, dice: &mut Dice) -> u16 {
        save(level, self.power.into(), damage, dice)
    }

    /// The damage to a monster, and to each member of its team, before the final save.
    #[inline]
    pub fn at_monster(self, roll: u16, level: u8, hp: u16, is_spared: bool, dice: &mut Dice) -> u16 {
        if self.kind == Kind::Blast {
            return roll;
        }
        let (is_spared, saves) = if self.edition.has_stronger_spells() {
            (is_spared, 1)
        } else {
            (self.is_immune_at(level), (level / 4).min(3))
        };
        let mut damage = if is_spared { 0 } else { hp.wrapping_add(1) };
        for _ in 0..saves {
            damage = self.after_monsters_save(level, damage, dice);
        }
        self.strengthened(damage, STRONGER_ALONE)
    }

    fn at_champion_alone(self, roll: u16, champion: &Champion, dice: &mut Dice) -> u16 {
        if self.kind == Kind::Blast {
            return roll;
        }
        // Original bug (docs/quirks.md#disrupt-spares-255): only the low byte is incremented.
        let one_more = champion.hp & 0xFF00 | champion.hp.wrapping_add(1) & 0xFF;
        self.strengthened(self.after_save(champion.level, one_more, dice), STRONGER_ALONE)
    }

    fn strengthened(self, damage: u16, by: u16) -> u16 {
        if self.kind == Kind::StrongerDisrupt { damage.wrapping_add(by) } else { damage }
    }

    /// The damage to each slot of a party, before and after the saves.
    #[inline]
    pub fn at_party(self, roll: u16, crowd: &PartyDefences, dice: &mut Dice) -> [[u16; PLACES]; 2] {
        let has_words = self.edition.has_word_hit_points();
        let whole = if self.kind == Kind::Blast {
            let (too_much, instead) = if has_words { (1000, 997) } else { (256, 253) };
            [if roll < too_much { roll } else { instead }; PLACES]
        } else {
            let mask = if has_words { u16::MAX } else { 0xFF };
            crowd.hp.map(|hp| hp.map_or(0, |hp| hp.wrapping_add(1) & mask))
        };
        let mut left = whole;
        if self.kind != Kind::Blast {
            self.party_saves(crowd, &mut left, dice);
            self.party_saves(crowd, &mut left, dice);
            left = left.map(|damage| self.strengthened(damage, STRONGER_IN_A_PARTY));
        }
        self.party_saves(crowd, &mut left, dice);
        [whole, left]
    }

    #[inline]
    fn party_saves(self, crowd: &PartyDefences, damage: &mut [u16; PLACES], dice: &mut Dice) {
        let mut round = |power: i16| {
            for slot in (0..PLACES).rev() {
                damage[slot] = save(crowd.levels[slot], power, damage[slot], dice);
            }
        };
        let Some(antimage) = crowd.antimage else { return round(self.power.into()) };
        round(HARMLESS);
        for _ in 0..antimage / 4 + 2 {
            round(-8 * (i16::from(antimage) + 2));
        }
    }
}

impl HarmRules {
    /// The power of a champion's Antimage. Protect counts as Antimage of twice its power.
    pub fn antimage_of(&self, champion: &Champion) -> Option<u8> {
        worn_power(champion.worn_spell, ANTIMAGE).or(protect_power(champion, self.edition).map(|power| 2 * power))
    }

    /// Collects the values of a party that a spell's damage depends on.
    pub fn crowd(&self, scene: &super::Scene, player: usize) -> PartyDefences {
        let party = &scene.players[player];
        let antimage = scene.best_wearer(player, |champion| worn_power(champion.worn_spell, ANTIMAGE));
        let protect = || scene.best_wearer(player, |champion| self.antimage_of(champion));
        PartyDefences {
            levels: party.roster.map(|byte| scene.champion(byte).level),
            hp: std::array::from_fn(|slot| party.active(slot).map(|id| scene.champion(id).hp)),
            antimage: antimage.or_else(protect).map(|wearer| wearer.power),
        }
    }
}

impl Play<'_> {
    /// Applies a spell's hit. `tested_form` is the form that the Extended Levels mistake for the victim's.
    pub(super) fn spell_hits(&mut self, missile: Missile, occupant: Occupant, tested_form: u8) {
        let magic = Magic::of(missile, self.rules.edition);
        let roll = magic.roll(&mut self.scene.dice);
        if magic.kind == Kind::Blast {
            self.note(Event::Blast { dice: magic.power + 1, total: roll });
        }
        match (magic.kind, occupant) {
            (Kind::Nothing, _) => {}
            (Kind::NotModelled, _) => self.not_modelled(missile.name()),
            (_, Occupant::Party(player)) => self.spell_hits_party(magic, roll, player),
            // Original bug (docs/quirks.md#antimage-needs-a-party): Antimage is not checked here.
            (_, Occupant::One(Target::Champion(id))) => {
                let champion = *self.scene.champion(id);
                let before = magic.at_champion_alone(roll, &champion, &mut self.scene.dice);
                let after = magic.after_save(champion.level, before, &mut self.scene.dice);
                self.note(Event::Saves { who: Who::Champion(id), before, after });
                self.wound_alone(id, after);
            }
            (_, Occupant::One(Target::Monster(index))) => {
                self.spell_hits_monsters(magic, roll, index, tested_form == BOSS)
            }
        }
    }

    /// Every member takes the whole roll.
    fn spell_hits_party(&mut self, magic: Magic, roll: u16, player: usize) {
        let crowd = self.rules.crowd(self.scene, player);
        let [whole, left] = magic.at_party(roll, &crowd, &mut self.scene.dice);
        for slot in 0..PLACES {
            if let Some(id) = self.scene.players[player].active(slot) {
                self.note(Event::Saves { who: Who::Champion(id), before: whole[slot], after: left[slot] });
            }
        }
        self.wound_party(player, left);
    }

    fn spell_hits_monsters(&mut self, magic: Magic, roll: u16, index: usize, is_spared: bool) {
        let team_leader = self.scene.monsters[index];
        let damage = magic.at_monster(roll, team_leader.level, team_leader.hp, is_spared, &mut self.scene.dice);
        if team_leader.team == NONE {
            return self.monster_saves(magic, index, damage);
        }
        for place in (0..TEAM_PLACES).rev() {
            if let Some(member) = self.scene.team_member(place) {
                self.monster_saves(magic, member, damage);
            }
        }
    }

    fn monster_saves(&mut self, magic: Magic, index: usize, before: u16) {
        let monster = self.scene.monsters[index];
        let after = magic.after_monsters_save(monster.level, before, &mut self.scene.dice);
        self.note(Event::Saves { who: monster.who(), before, after });
        self.wound_monster(index, after);
    }
}
