//! Experience. A champion's progress counts down, and a new level is due once it has passed zero.

use super::{Creature, HarmRules, Scene};
use crate::game::numbers::MONSTER_LEVEL_MASK;
use crate::game::world::SUMMONED;
use crate::game::world::player_record::PLACES;
use crate::game::{Champion, Profession};
use crate::release::CHAMPIONS;

/// Progress at or above this value has wrapped past zero, so a level is due.
const LEVEL_IS_DUE: u16 = 0xEC00;
/// Wounding a monster below this level gives double experience.
const FIRST_STRONG_LEVEL: u8 = 9;
/// Experience for a kill in a one-player game, for each member and each level by which the monster outranks it.
const KILL_UNIT: u16 = 128;
/// A flag in `spells_owed`: this level's spell has already been granted.
pub(super) const IS_GIVEN: u8 = 0x80;

impl HarmRules {
    /// Whether the champion is a recruited monster, which gains neither experience nor levels.
    pub fn is_recruit(&self, champion: &Champion) -> bool {
        self.edition.has_professions_by_form() && usize::from(champion.form) >= CHAMPIONS
    }

    pub(super) fn can_gain_experience(&self, champion: &Champion) -> bool {
        // Original bug (docs/quirks.md#experience-overshoots): a gain that passes zero by too much wraps past this.
        champion.progress() < LEVEL_IS_DUE && !self.is_recruit(champion)
    }

    /// Awards experience: to the credited champion for a wound, and to its party for a kill. Call this before applying
    /// the wound.
    pub fn give_experience(&self, scene: &mut Scene, monster: &Creature, damage: u16) {
        let credit = scene.credit;
        if monster.is_projectile() || monster.form == SUMMONED || usize::from(credit) >= CHAMPIONS {
            return;
        }
        let has_one_player = scene.has_one_player;
        let whole = if damage < monster.hp { damage } else { monster.hp.wrapping_add(1) };
        let gain = if has_one_player { whole.wrapping_add(1) / 2 } else { whole };
        // Original quirk (docs/quirks.md#weak-monsters-teach-twice).
        let is_doubled = monster.level < FIRST_STRONG_LEVEL && gain <= scene.champion(credit).progress();
        self.learn(credit, scene.champion_mut(credit), if is_doubled { gain.wrapping_mul(2) } else { gain });

        let Some((player, _)) = scene.roster_slot_of(credit).filter(|_| damage > monster.hp) else { return };
        let party = scene.players[player];
        for id in (0..PLACES).filter_map(|slot| party.active(slot)) {
            let member = scene.champion_mut(id);
            let rank = (monster.level & MONSTER_LEVEL_MASK).wrapping_sub(member.level).wrapping_add(2);
            if rank < 0x80 {
                self.learn(id, member, u16::from(rank) * if has_one_player { KILL_UNIT } else { 2 * KILL_UNIT });
            }
        }
    }

    fn learn(&self, id: u8, champion: &mut Champion, gain: u16) {
        if !self.can_gain_experience(champion) {
            return;
        }
        champion.set_progress(champion.progress().wrapping_sub(gain));

        let is_halfway = champion.progress() >> 8 <= u16::from(self.tables.need[usize::from(champion.level)] / 2);
        // Here the Extended Levels use the form itself, not their table of professions.
        let profession = Profession::from_code(if self.edition.has_professions_by_form() { champion.form } else { id });
        let skips_this_level =
            matches!(profession, Profession::Warrior | Profession::Cutpurse) && champion.level % 2 == 1;
        if champion.spells_owed < IS_GIVEN && is_halfway && !skips_this_level {
            champion.spells_owed = champion.spells_owed.wrapping_add(IS_GIVEN + 1);
            self.forget_spells_that_cannot_be_bought(champion);
        }
    }

    /// In the Extended Levels, a champion with a full book is owed no spells until level 15 unlocks the added ones.
    pub(super) fn forget_spells_that_cannot_be_bought(&self, champion: &mut Champion) {
        if self.edition.has_stronger_spells() && champion.spell_book == u32::MAX && champion.unknown_0f < 0x80 {
            champion.spells_owed = 0;
        }
    }
}
