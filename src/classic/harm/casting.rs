//! Spell casting by champions, from cost to effect, and by monsters.

use super::spell::{IS_SPECIAL, form, hue};
use super::{Casting, Die, Effect, Event, HarmRules, Missile, NONE, Play, Quality, Spell};
use crate::game::numbers::MONSTER_LEVEL_MASK;
use crate::game::spells::{ARMOUR_SPELL, TYPE_BITS};
use crate::game::{Champion, Profession, objects};
use crate::release::Edition;

const VITALITY_COST: u8 = 4;
const CASTING_POSE: u8 = 15;
const MONSTER_CASTING_POSE: u8 = 31;
/// The game lowers the boost until a spell costs less than this.
const COST_LIMIT: i16 = 100;
const LONGEST_COOLDOWN: u8 = 100;
/// The facing of each of Wychwind's eight projectiles, relative to the party's facing.
const WYCHWIND_TURNS: [u8; 8] = [0, 1, 2, 3, 0, 2, 2, 0];

/// The power with which a spell of this type is worn, after a cast of this power.
fn power_when_worn(spell_type: u8, power: u8) -> u8 {
    (if spell_type == ARMOUR_SPELL { power + 2 } else { power }).min(63) / 2
}

impl HarmRules {
    /// Whether the champion would cast one of the Extended Levels' added spells instead of `spell`.
    pub fn is_replaced(&self, spell: Spell, champion: &Champion) -> bool {
        self.edition.has_stronger_spells() && champion.unknown_0f == hue(spell.0)
    }

    /// A spell's cost in spell points. Computing the cost can change the champion's boost.
    pub fn cost(&self, spell: Spell, champion: &mut Champion, rings: [u8; 4]) -> u8 {
        let hue = hue(spell.0);
        if champion.wields(objects::FIRST_RING + hue) && rings[usize::from(hue)] < 0x80 {
            champion.cast_power = 0;
            return 0;
        }
        let plain = 2 * (i16::from(self.tables.base_costs[usize::from(spell.0)]) + 1);
        for _ in 0..=u8::MAX {
            let boost = champion.cast_power;
            let extra =
                self.tables.boost_costs.get(usize::from(boost)).map_or((boost as i8).into(), |cost| i16::from(*cost));
            match plain + extra {
                0 => {
                    champion.cast_power = boost.wrapping_add(1);
                    return 1;
                }
                cost @ 1..COST_LIMIT => return cost as u8,
                _ => champion.cast_power = boost.wrapping_sub(1),
            }
        }
        // If no boost gives a valid cost with this table, the game loops for ever.
        u8::MAX
    }

    pub fn quality(&self, spell: Spell, id: u8, champion: &Champion, practice: u8) -> Quality {
        let colour = hue(spell.0);
        let is_own = hue(if self.edition.has_professions_by_form() { champion.form } else { id }) == colour;
        let has_wand = champion.wields(objects::FIRST_WAND + colour);
        let own_affinity = if is_own { self.tables.affinities[self.profession(id, champion) as usize] } else { 0 };
        let affinity = if own_affinity == 0 && has_wand { 3 } else { own_affinity };

        // Each five points need twice the practice of the previous five. Without affinity, start at the second step.
        let mut step = u32::from(affinity == 0);
        let mut rest = u32::from(practice);
        let mut points = 0;
        while rest >= 5 << step {
            rest -= 5 << step;
            points += 5;
            step += 1;
        }
        Quality {
            affinity,
            practice: points + (rest >> step) as u8,
            wizard_level: self.skill_level(id, champion, Profession::Wizard),
            boost: champion.cast_power as i8,
            staff: if champion.wields(objects::POWER_STAFF) { 5 } else { 0 },
            cooldown: champion.spell_cooldown >> u8::from(is_own && has_wand),
            difficulty: self.tables.difficulties[usize::from(spell.0)],
        }
    }

    /// The [quality](Self::quality) of a spell once its cost is worked out. `None` if it cannot be paid for.
    pub fn paid_quality(
        &self,
        spell: Spell,
        id: u8,
        mut champion: Champion,
        practice: u8,
        rings: [u8; 4],
    ) -> Option<Quality> {
        let is_paid = self.cost(spell, &mut champion, rings) <= champion.spell_points;
        is_paid.then(|| self.quality(spell, id, &champion, practice))
    }

    /// The champion's `worn_spell` after casting a spell that is worn: the mean power, rounded, of the casts that
    /// succeed from each state of the die. The champion is rested, and adds no power. `None` if no cast succeeds.
    pub fn mean_worn_spell(&self, spell: Spell, id: u8, champion: &Champion, practice: u8) -> Option<u8> {
        let Effect::Worn(spell_type) = spell.effect() else { return None };
        let rested =
            Champion { spell_points: champion.max_spell_points, cast_power: 0, spell_cooldown: 0, ..*champion };
        let quality = self.paid_quality(spell, id, rested, practice, [NONE; 4])?.total();
        let powers = (0..Die::STATES).filter_map(|state| Quality::roll(quality, &mut Die(state)).1);
        let (sum, count) =
            powers.fold((0, 0), |(sum, count), power| (sum + u32::from(power_when_worn(spell_type, power)), count + 1));
        Some(((sum + count / 2).checked_div(count)? as u8) << TYPE_BITS | spell_type)
    }

    /// The entries of the monster spell list from which a monster of this spell level chooses, with equal chances.
    pub fn monster_repertoire(&self, spell_level: u8) -> &[u8] {
        let known = match spell_level & MONSTER_LEVEL_MASK {
            8.. => 16,
            5.. => 8,
            4 => 4,
            _ => 2,
        };
        &self.tables.monster_spells[..known]
    }
}

impl Missile {
    /// The projectile launched by a member's spell of this form and power.
    pub fn of_a_spell(form: u8, power: u8, edition: Edition) -> Self {
        const SPECIAL: u16 = 0x100;
        let power = u16::from(power);
        let strength = match form {
            form::MISSILE => power / 2,
            form::WYCHWIND if edition.has_stronger_spells() => (2 * (power + 10)).min(127),
            form::WYCHWIND => 2 * (power + 10),
            form::BLAZE => (power + 10) / 2,
            form::FIREPATH => (power + 2) | SPECIAL,
            // Original bug (docs/quirks.md#disrupt-wraps): from 59, the doubled power runs into the special bit.
            form::DISRUPT => (2 * (power + 5)) | SPECIAL,
            _ => 3 * power / 2,
        };
        Self::of_a_member(form, strength, edition)
    }

    /// The projectile that a monster launches for an entry of the monster spell list.
    pub fn of_a_monster(entry: u8, spell_level: u8) -> Self {
        let form = form::of_entry(entry);
        let tripled = (spell_level & MONSTER_LEVEL_MASK).wrapping_mul(3);
        let power = if matches!(form, form::WYCHWIND | form::SPELLTAP) { tripled } else { tripled / 2 };
        Self { form, level: power | entry & IS_SPECIAL }
    }
}

impl Play<'_> {
    pub(super) fn cast_in_a_fight(&mut self, player: usize, id: u8) {
        self.cast(player, id);
        let champion = self.scene.champion_mut(id);
        if champion.spell_to_cast != NONE {
            // Original bug (docs/quirks.md#any-cast-ends-the-worn-spell): the refund can exceed the vitality taken.
            champion.vitality += VITALITY_COST;
        }
    }

    /// Makes a member cast its selected spell. The spell stays selected only if the member could not pay for it.
    pub fn cast(&mut self, player: usize, id: u8) {
        let rings = self.scene.rings;
        let champion = self.scene.champion_mut(id);
        let spell = Spell(champion.spell_to_cast);
        if !Spell::all().any(|known| known == spell) || self.rules.is_replaced(spell, champion) {
            champion.spell_to_cast = NONE;
            return self.not_modelled("a spell that is not in the spell book");
        }
        champion.vitality = champion.vitality.saturating_sub(VITALITY_COST);
        champion.attack_cooldown = CASTING_POSE;
        // Original bug (docs/quirks.md#any-cast-ends-the-worn-spell): the worn spell ends before the cost is known.
        champion.worn_spell = 0;
        champion.spell_boost = 0;
        let cost = self.rules.cost(spell, champion, rings);
        let mut casting = Casting { spell, cost, spell_points: champion.spell_points, rolled: None, power: None };
        if cost <= champion.spell_points {
            self.pay_and_roll(id, &mut casting);
        }
        self.note(Event::Cast { champion: id, casting });
        if let Some(power) = casting.power {
            self.take_effect(player, id, spell, power);
            let practice = &mut self.scene.practice[usize::from(id)][usize::from(spell.0)];
            *practice = practice.saturating_add(1);
        }
    }

    fn pay_and_roll(&mut self, id: u8, casting: &mut Casting) {
        let Casting { spell, cost, .. } = *casting;
        if cost == 0 {
            let charges = &mut self.scene.rings[usize::from(hue(spell.0))];
            *charges = charges.wrapping_sub(1);
        }
        let practice = self.scene.practice[usize::from(id)][usize::from(spell.0)];
        let champion = self.scene.champion_mut(id);
        champion.spell_points -= cost;
        champion.spell_to_cast = NONE;
        let quality = self.rules.quality(spell, id, champion, practice);
        let delay = self.rules.tables.base_costs[usize::from(spell.0)].wrapping_add(5);
        champion.spell_cooldown = champion.spell_cooldown.wrapping_add(delay).min(LONGEST_COOLDOWN);
        let (dice, power) = Quality::roll(quality.total(), &mut self.scene.dice.die);
        casting.rolled = Some((quality, dice));
        casting.power = power.filter(|_| !self.scene.forbids_magic);
    }

    fn take_effect(&mut self, player: usize, id: u8, spell: Spell, power: u8) {
        let party = self.scene.players[player];
        let edition = self.rules.edition;
        match spell.effect() {
            Effect::Worn(spell_type) => {
                let power = power_when_worn(spell_type, power);
                self.scene.champion_mut(id).worn_spell = power << TYPE_BITS | spell_type;
                self.note(Event::Worn { champion: id, power });
            }
            Effect::Thrown(form::WYCHWIND) => {
                for (direction, turn) in (0..8_u8).zip(WYCHWIND_TURNS).rev() {
                    let direction = direction & 4 | direction.wrapping_add(party.facing) & 3;
                    let facing = party.facing.wrapping_add(turn) & 3;
                    self.launch(Missile::of_a_spell(form::WYCHWIND, power, edition), party.position, direction, facing);
                }
            }
            Effect::Thrown(form) => {
                self.launch(Missile::of_a_spell(form, power, edition), party.position, party.facing & 3, party.facing);
            }
            Effect::NotModelled => self.not_modelled(spell.name()),
        }
    }

    /// Makes a monster choose a spell by its spell level, and launch it at the cell ahead.
    pub fn monster_cast(&mut self, index: usize) {
        let spell_level = self.scene.monsters[index].spell_level;
        let repertoire = self.rules.monster_repertoire(spell_level);
        let choice = usize::from(self.scene.dice.byte() & 15) * repertoire.len() / 16;
        self.launch_monster_spell(index, Missile::of_a_monster(repertoire[choice], spell_level));
    }

    pub fn launch_monster_spell(&mut self, index: usize, missile: Missile) {
        let monster = &mut self.scene.monsters[index];
        monster.pose = MONSTER_CASTING_POSE;
        let monster = *monster;
        self.note(Event::MonsterCast { monster: monster.who(), missile });
        self.scene.credit = NONE;
        self.launch(missile, monster.position, monster.facing & 3, monster.facing & 3);
    }
}
