//! The model of a shot or a spell under a law.

use super::{Bout, Law, Mapping, Model, Projectile, RangedAttack};
use crate::classic::Stance;
use crate::classic::harm::{Die, Missile};
use crate::game::Fighter;

impl Law {
    /// Models a ranged attack. An arrow or a Missile strikes under this law, like a monster of the projectile's level.
    /// Every other spell is the same under all laws.
    pub(super) fn ranged_model(&self, ranged: &RangedAttack, bout: &Bout<'_>, mapping: &Mapping) -> Model<'_> {
        let edition = ranged.rules.edition;
        let projectile = ranged.projectile(bout.attacker);
        let sample_missile = match projectile {
            Projectile::Nothing => return Model::Mixture(vec![(1, None)]),
            Projectile::One(missile) => missile,
            Projectile::Rolled { form, .. } => Missile::of_a_spell(form, 0, edition),
        };
        if !sample_missile.strikes_a_blow() {
            // A special spell's damage starts from the victim's hit points, and a blast's from its dice.
            let depends_on_hp = sample_missile.is_special();
            return Model::Spell(ranged.spell_counts(projectile, bout.defender, depends_on_hp));
        }
        if ranged.is_deflected_or_ignored(bout.attacker, bout.defender) {
            return Model::Mixture(vec![(1, None)]);
        }
        let blow = |level| {
            let attacker = Fighter::monster(level);
            self.model(&Bout { attacker: &attacker, stance: Stance::default(), ranged: None, ..*bout }, mapping)
        };
        if let Projectile::One(missile) = projectile {
            return blow(missile.level);
        }
        let mut levels = std::collections::BTreeMap::<Option<u8>, u32>::new();
        for mut die in (0..Die::STATES).map(Die) {
            *levels.entry(projectile.missile(&mut die, edition).map(|missile| missile.level)).or_default() += 1;
        }
        Model::Mixture(levels.into_iter().map(|(level, states)| (states, level.map(blow))).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classic::harm::{Dice, Event, Spell, Who};
    use crate::classic::{Generator, Rules};
    use crate::game::Game;
    use crate::law::{CLASSIC, RangedKind};

    /// Only a full `Scene` is verified against the game's code, so check the faster model against a scene.
    #[test]
    fn a_spells_counts_are_those_of_playing_every_state() {
        let game = Game::demo();
        let rules = Rules::of(&game).unwrap();
        let cases = [
            ("pellam:level=4", "Fireball", "monster:level=3"),
            ("pellam:level=14", "Disrupt", "monster:level=9"),
            ("pellam:level=14", "Wychwind", "orla"),
            ("monster:level=12", "Disrupt", "orla:worn_spell=antimage-1"),
        ];
        for (attacker, spell, defender) in cases {
            let ranged = RangedAttack::new(&game, RangedKind::Spell(Spell::named(spell).unwrap()), Vec::new()).unwrap();
            let [attacker, defender] = [attacker, defender].map(|text| game.fighter(text).unwrap());
            let bout = Bout::new(&rules, &attacker, &defender, Stance::default()).with_ranged_attack(Some(&ranged));
            let Model::Spell(counts) = CLASSIC.model(&bout, &Mapping::default()) else { panic!("{spell}") };

            let mut played = vec![0; counts.len()];
            for (die, rng) in (0..Die::STATES).flat_map(|die| Generator::CYCLE.map(|rng| (Die(die), rng))) {
                let (_, events) = ranged.play(&rules, &attacker, &defender, Dice { rng, die });
                let wound = events.iter().find_map(|event| match event {
                    Event::Wound { who: Who::Champion(_) | Who::Monster(_), damage, .. } => Some(*damage),
                    _ => None,
                });
                played[usize::from(wound.unwrap_or(0))] += 1;
            }
            assert!(counts.iter().filter(|count| **count > 0).count() > 1, "{spell} has several outcomes");
            assert_eq!(played, &counts[..], "{spell}");
        }
    }
}
