//! Arrows and spells: launch, impact and deflection.

use super::party::protect_power;
use super::scene::{Occupant, Target, neighbour};
use super::{Creature, Event, Missile, NONE, Play};
use crate::classic::Stance;
use crate::game::spells::DEFLECT;
use crate::game::world::Position;
use crate::game::{Champion, Fighter, worn_power};

const PROJECTILE_KIND: u8 = 3;

impl Play<'_> {
    /// Launches a projectile into the next cell, where it hits any occupant at once. The scene's `credit` owns it.
    pub(super) fn launch(&mut self, missile: Missile, from: Position, direction: u8, facing: u8) {
        let Some(cell) = neighbour(from, direction) else { return self.not_modelled("a projectile at a wall") };
        self.note(Event::Launched { missile });
        let is_blocked = self.scene.occupant(cell).is_some();
        self.scene.monsters.push(Creature {
            position: if is_blocked { from } else { cell },
            facing,
            level: missile.level,
            kind: PROJECTILE_KIND,
            form: missile.form,
            owner: self.scene.credit,
            ..Creature::BLANK
        });
        if is_blocked {
            self.impact(self.scene.monsters.len() - 1, cell);
        }
    }

    /// Removes a projectile from the list, and applies its hit to the occupant of a cell.
    pub fn impact(&mut self, index: usize, cell: Position) {
        let projectile = self.scene.remove(index);
        self.scene.credit = projectile.owner;
        let Some(occupant) = self.scene.occupant(cell) else { return };
        if projectile.missile().strikes_a_blow() {
            self.arrow_hits(&projectile, occupant);
        } else {
            // Original bug (docs/quirks.md#disrupt-tests-the-wrong-record): the game tests the record that moved into
            // the projectile's place in the list.
            let tested_form = self.scene.monsters.get(index).map_or(NONE, |next| next.form);
            self.spell_hits(projectile.missile(), occupant, tested_form);
        }
    }

    fn arrow_hits(&mut self, arrow: &Creature, occupant: Occupant) {
        let struck = match occupant {
            // A monster's arrow or Missile never hurts another monster.
            Occupant::One(Target::Monster(_)) if arrow.owner >= 0x80 => return,
            Occupant::One(monster @ Target::Monster(_)) => return self.arrow_blow(arrow, monster),
            Occupant::One(Target::Champion(id)) => id,
            Occupant::Party(player) => self.pick_without_guard(player, arrow.facing),
        };
        let victim = self.deflector(struck).unwrap_or(struck);
        let is_from_a_party = matches!(self.scene.occupant(arrow.position), Some(Occupant::Party(_)));
        if !self.use_deflect(victim) || is_from_a_party {
            return self.arrow_blow(arrow, Target::Champion(victim));
        }

        self.note(Event::Deflected { champion: victim });
        self.scene.credit = victim;
        let back = (arrow.facing & 3) ^ 2;
        if let Some(from) = neighbour(arrow.position, arrow.facing & 3) {
            self.launch(Missile::new(arrow.form, 2 * u16::from(arrow.missile().power())), from, back, back);
        }
    }

    fn pick_without_guard(&mut self, player: usize, facing: u8) -> u8 {
        let coin = self.scene.dice.byte() & 1;
        let (victim, _) = self.scene.pick(player, facing, coin);
        let party = &mut self.scene.players[player];
        if let Some(slot) = party.slot_of(victim) {
            party.guards &= !(1 << slot);
        }
        victim
    }

    /// The member whose Deflect, or else Protect, covers a champion's party.
    fn deflector(&self, id: u8) -> Option<u8> {
        let (player, _) = self.scene.roster_slot_of(id)?;
        let deflect = self.scene.best_wearer(player, |champion| worn_power(champion.worn_spell, DEFLECT));
        let protect = || self.scene.best_wearer(player, |champion| protect_power(champion, self.rules.edition));
        deflect.or_else(protect).map(|wearer| wearer.id)
    }

    /// Returns whether a champion deflects arrows. Deflect drops to power 0 when used, but keeps working.
    fn use_deflect(&mut self, id: u8) -> bool {
        let champion = self.scene.champion_mut(id);
        if worn_power(champion.worn_spell, DEFLECT).is_some() {
            champion.worn_spell = DEFLECT;
        }
        self.rules.deflects_arrows(champion)
    }

    fn arrow_blow(&mut self, arrow: &Creature, target: Target) {
        self.blow(arrow.who(), &Fighter::monster(arrow.level), target, Stance::default());
    }
}

impl super::HarmRules {
    /// Whether the champion wears Deflect or Protect.
    pub fn deflects_arrows(&self, champion: &Champion) -> bool {
        worn_power(champion.worn_spell, DEFLECT).or(protect_power(champion, self.edition)).is_some()
    }
}
