//! What makes a monster or a team dangerous to a party.

use std::cmp::Ordering;

use crate::campaign::rating::{defences, mean_spell_damage};
use crate::campaign::{Course, Worker};
use crate::classic::harm::Magic;
use crate::fight::{Foe, Group, Party, Tally};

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
    /// Roughly what each member loses to one cast of the group's worst caster. A team's follower casts once it leads.
    pub spell_damage: f64,
}

impl Threat {
    pub(super) fn of(course: &Course, worker: &mut Worker, party: &Party, group: &Group, tally: Tally) -> Self {
        let rules = &course.rulebook.harm;
        let damage = course.damage(party, std::slice::from_ref(group), worker);
        let missiles = group.foes.iter().flat_map(|foe| rules.monster_missiles(&foe.creature));
        let harmful =
            missiles.filter(|missile| Magic::of(*missile, rules.edition).hurts() && !missile.strikes_a_blow());
        let mut spells = Vec::from_iter(harmful.map(|missile| missile.name()));
        spells.sort_unstable();
        spells.dedup();
        let per_member = |foe: &Foe| {
            let by_slot = mean_spell_damage(rules, &foe.creature, &defences(rules, party));
            by_slot[..party.members.len()].iter().sum::<f64>() / party.members.len() as f64
        };
        Self {
            group: group.clone(),
            tally,
            dealt: damage.dealt().to_f64(),
            taken: damage.taken().to_f64(),
            spells,
            spell_damage: group.foes.iter().map(per_member).fold(0.0, f64::max),
        }
    }

    pub fn hit_points(&self) -> u32 {
        self.group.foes.iter().map(|foe| u32::from(foe.creature.hp)).sum()
    }

    /// Orders the most dangerous first: the group that is beaten least often, then the one that the party gets least
    /// far with before it falls, then the one that wounds fastest.
    pub(super) fn by_danger(&self, other: &Self) -> Ordering {
        let key = |threat: &Self| {
            let (ticks, wounds) = (threat.tally.total_ticks as f64, threat.tally.total_wounds as f64);
            [
                threat.tally.share_won(),
                ticks * threat.dealt / f64::from(threat.hit_points() + 1),
                ticks / (wounds + 1.0),
            ]
        };
        key(self).partial_cmp(&key(other)).unwrap_or(Ordering::Equal)
    }
}
