//! What makes a monster or a team dangerous to a party.

use crate::campaign::rating::{defences, mean_spell_damage};
use crate::campaign::{Course, Worker};
use crate::classic::harm::Magic;
use crate::fight::{Group, Party, Tally};

#[derive(Clone, Debug)]
pub struct Threat {
    pub group: Group,
    pub tally: Tally,
    /// The mean damage of a member's attack.
    pub dealt: f64,
    /// What a front member loses to one blow, as a mean.
    pub taken: f64,
    /// The names of the group's spells that armour does not stop.
    pub spells: Vec<&'static str>,
    /// Roughly what each member loses to one cast.
    pub spell_damage: f64,
}

impl Threat {
    pub(super) fn of(course: &Course, worker: &mut Worker, party: &Party, group: &Group, tally: Tally) -> Self {
        let (rules, leader) = (&course.rulebook.harm, &group.foes[0].creature);
        let damage = course.damage(party, std::slice::from_ref(group), worker);
        let missiles = rules.monster_missiles(leader).into_iter();
        let harmful =
            missiles.filter(|missile| Magic::of(*missile, rules.edition).hurts() && !missile.strikes_a_blow());
        let mut spells = Vec::from_iter(harmful.map(|missile| missile.name()));
        spells.sort_unstable();
        spells.dedup();
        let by_slot = mean_spell_damage(rules, leader, &defences(rules, party));
        Self {
            group: group.clone(),
            tally,
            dealt: damage.dealt().to_f64(),
            taken: damage.taken().to_f64(),
            spells,
            spell_damage: by_slot[..party.members.len()].iter().sum::<f64>() / party.members.len() as f64,
        }
    }
}
