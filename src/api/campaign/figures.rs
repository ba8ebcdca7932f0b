//! The result types of a campaign.

use indexmap::IndexMap;
use serde::Serialize;

use crate::analysis::Fraction;
use crate::api::MappingUsed;
use crate::api::fight::LawRates;
use crate::campaign::{Outcome, Played, Visit};
use crate::fight::{Group, Tally};
use crate::game::{Champion, Fighter, Game, objects};
use crate::law::Law;
use crate::report::campaign::Results;

/// The results of a campaign.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Campaign {
    /// The results for this copy.
    #[serde(flatten)]
    pub own: Towers,
    /// The results for the copy that it was compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Towers>,
    /// The number of fights against each group under each law.
    pub runs: u64,
    /// The random seed.
    pub seed: u64,
    /// The settings that the laws ran with, such as the dice and the armour scale.
    pub mapping: MappingUsed,
    /// Sentences on where each law differs from the first law, and where the two copies differ.
    pub findings: Vec<String>,
    /// The assumptions behind the figures.
    pub assumptions: Vec<String>,
}

/// One copy's campaign.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Towers {
    /// The copy's SHA-256.
    pub sha256: String,
    /// For a save, the SHA-256 of its game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_sha256: Option<String>,
    /// The towers in order of play. A save starts from its current tower.
    pub towers: Vec<TowerFigures>,
}

/// One tower's party and results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TowerFigures {
    /// The tower's id, such as `serp`.
    pub id: &'static str,
    /// The tower's name.
    pub name: &'static str,
    /// How many monsters the party fights in the tower.
    pub monsters: usize,
    /// The party on entering the tower, in slot order.
    pub party: Vec<Member>,
    /// Each law's figures, keyed by law name.
    pub laws: IndexMap<String, LawInTower>,
}

/// A party member on entering a tower.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// The champion's index, from 0 to 15.
    pub index: u8,
    /// The champion's name.
    pub name: String,
    /// The level on entering the tower.
    pub level: u8,
    /// The level on leaving the tower.
    pub level_after: u8,
    /// Hit points on entering the tower.
    pub hp: u16,
    /// Whether the member stands in the front row.
    pub in_front: bool,
    /// The name of the object in each slot, keyed by `left`, `right`, `body`, `shield` and `gloves`.
    pub outfit: IndexMap<&'static str, Option<String>>,
    /// This member as a fighter string, for use in another request.
    pub fighter: String,
}

/// One tower under one law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawInTower {
    /// Mean damage of a blow or shot, averaged over the tower's monsters and over the members who can strike or shoot.
    pub dealt: f64,
    /// `dealt` as an exact fraction.
    pub exact_dealt: Fraction,
    /// Mean damage of a monster's blow to a member who is not guarding, averaged over the tower's monsters and the
    /// front row.
    pub taken: f64,
    /// `taken` as an exact fraction.
    pub exact_taken: Fraction,
    /// The share of the tower's fights that the party won; `None` in a tower without monsters.
    pub win_rate: Option<f64>,
    /// The slots of the monsters that no member's blow or shot can wound.
    pub cannot_hurt: Vec<usize>,
    /// The fights against each monster or team.
    pub groups: Vec<GroupFigures>,
}

/// The fights against one monster or team.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GroupFigures {
    /// The monsters' slots, team leader first.
    pub slots: Vec<usize>,
    /// The monsters' levels.
    pub levels: Vec<u8>,
    /// The sampled figures.
    #[serde(flatten)]
    pub rates: LawRates,
}

impl Campaign {
    pub(super) fn new(results: &Results<'_>, mapping: MappingUsed) -> Self {
        let towers = |played: &Played<'_>| Towers::new(played, results.laws);
        Self {
            own: towers(&results.played[0]),
            against: results.played.get(1).map(towers),
            runs: results.runs,
            seed: results.seed,
            mapping,
            findings: results.findings(),
            assumptions: results.assumptions(),
        }
    }
}

impl Towers {
    fn new(Played { game, visits, outcomes, .. }: &Played<'_>, laws: &[Law]) -> Self {
        let tower = |(visit, outcomes): (&Visit, &Vec<Outcome>)| {
            let members = visit.party.members.iter().zip(&visit.levels_after);
            TowerFigures {
                id: visit.name.id,
                name: visit.name.title,
                monsters: visit.monsters().count(),
                party: members.map(|(member, level_after)| Member::new(game, visit, *member, *level_after)).collect(),
                laws: laws
                    .iter()
                    .zip(outcomes)
                    .map(|(law, outcome)| (law.name.to_string(), LawInTower::new(visit, outcome)))
                    .collect(),
            }
        };
        Self {
            sha256: game.identity().sha256.clone(),
            game_sha256: game.is_save().then(|| game.executable().identity().sha256.clone()),
            towers: visits.iter().zip(outcomes).map(tower).collect(),
        }
    }
}

impl Member {
    fn new(game: &Game, visit: &Visit, (index, champion): (u8, Champion), level_after: u8) -> Self {
        let pockets = &champion.pockets;
        let slots = [
            ("left", pockets.left),
            ("right", pockets.right),
            ("body", pockets.body),
            ("shield", pockets.shield),
            ("gloves", champion.gloves),
        ];
        let name = |code: u8| (code != *objects::ALL.start()).then(|| game.names().object_label(code));
        Self {
            index,
            name: game.names().champion(index.into()),
            level: champion.level,
            level_after,
            hp: champion.hp,
            in_front: visit.party.is_in_front(index),
            outfit: slots.into_iter().map(|(slot, code)| (slot, name(code))).collect(),
            fighter: game.fighter_phrase(&Fighter::Champion { index, champion }),
        }
    }
}

impl LawInTower {
    fn new(visit: &Visit, outcome: &Outcome) -> Self {
        let group = |(group, tally): (&Group, &Tally)| GroupFigures {
            slots: group.slots(),
            levels: group.foes.iter().map(|foe| foe.creature.level).collect(),
            rates: LawRates::new(*tally),
        };
        Self {
            dealt: outcome.damage.dealt.to_f64(),
            exact_dealt: outcome.damage.dealt.clone(),
            taken: outcome.damage.taken.to_f64(),
            exact_taken: outcome.damage.taken.clone(),
            win_rate: outcome.win_rate(),
            cannot_hurt: outcome.immune_slots(visit),
            groups: visit.groups.iter().zip(&outcome.tallies).map(group).collect(),
        }
    }
}
