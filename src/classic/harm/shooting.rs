//! Bows and arrows.

use super::spell::{Missile, form};
use super::{Event, HarmRules, Idle, Play, Shot};
use crate::game::{Champion, Profession, objects};

impl HarmRules {
    /// The champion's shot; `None` unless one hand holds a bow and the other holds arrows.
    pub fn shot(&self, id: u8, champion: &Champion) -> Option<Shot> {
        let hands = [champion.pockets.left, champion.pockets.right];
        let bow = hands.into_iter().find(|code| objects::BOWS.contains(code))?;
        let arrows = hands.into_iter().find(|code| [objects::ARROWS, objects::ELF_ARROWS].contains(code))?;
        let elf = u8::from(arrows == objects::ELF_ARROWS);
        let skill = self.skill_level(id, champion, Profession::Cutpurse);
        let shift = self.tables.bow_shifts[usize::from(bow - objects::BOWS.start())];
        let bonus = self.tables.bow_bonuses[usize::from(bow - objects::BOWS.start())];
        // Original quirk (docs/quirks.md#bows-out-of-order): the shift can drop what an elf arrow adds.
        let shifted = skill.wrapping_add(elf).checked_shr(u32::from(shift) % 64).unwrap_or(0);
        let missile = Missile::of_a_member(form::ARROW + elf, 2 * u16::from(shifted.wrapping_add(bonus)), self.edition);
        Some(Shot {
            bow,
            arrows,
            count: champion.pockets.counts[objects::count_index(arrows)],
            skill,
            shift,
            bonus,
            missile,
        })
    }
}

impl Play<'_> {
    /// Makes a member shoot, if able. Shooting costs no vitality.
    pub fn shoot(&mut self, player: usize, id: u8) {
        let champion = self.scene.champion_mut(id);
        let Some(shot) = self.rules.shot(id, champion) else { return };
        let pockets = &mut champion.pockets;
        if shot.count == 0 {
            let hand = if pockets.left == shot.arrows { &mut pockets.left } else { &mut pockets.right };
            *hand = 0;
            return self.note(Event::Idle { champion: id, why: Idle::OutOfArrows });
        }
        pockets.counts[objects::count_index(shot.arrows)] -= 1;
        self.note(Event::Shot { champion: id, shot });
        let party = self.scene.players[player];
        self.launch(shot.missile, party.position, party.facing & 3, party.facing);
    }
}
