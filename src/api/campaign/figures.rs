//! What a campaign gives to programs.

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

/// A campaign that was played.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Campaign {
    /// The copy's own towers.
    #[serde(flatten)]
    pub own: Towers,
    /// Those of the copy that it was held against.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Towers>,
    /// The fights against each group under each law.
    pub runs: u64,
    /// The seed.
    pub seed: u64,
    /// The mapping that the laws were given.
    pub mapping: MappingUsed,
    /// A sentence on where each law parts from the first, and each copy from the other.
    pub findings: Vec<String>,
    /// What the figures rest on.
    pub assumptions: Vec<String>,
}

/// One copy's campaign.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Towers {
    /// The copy's SHA-256.
    pub sha256: String,
    /// For a save, that of its game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_sha256: Option<String>,
    /// In the order of play, from a save's present one.
    pub towers: Vec<TowerFigures>,
}

/// One tower.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TowerFigures {
    /// Its id, such as `serp`.
    pub id: &'static str,
    /// Its name.
    pub name: &'static str,
    /// How many monsters are fought in it.
    pub monsters: usize,
    /// The party that enters it, by slot.
    pub party: Vec<Member>,
    /// Each law's figures, by its name.
    pub laws: IndexMap<String, LawInTower>,
}

/// A member as it enters a tower.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// From 0 to 15.
    pub index: u8,
    /// Its name.
    pub name: String,
    /// Its level.
    pub level: u8,
    /// The level with which it leaves.
    pub level_after: u8,
    /// Its hit points.
    pub hp: u16,
    /// Whether it stands in front.
    pub in_front: bool,
    /// By `left`, `right`, `body`, `shield` and `gloves`: the name of what it has there.
    pub outfit: IndexMap<&'static str, Option<String>>,
    /// The same member, as another request would name it.
    pub fighter: String,
}

/// One tower under one law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawInTower {
    /// The mean damage of a member's blow or shot, over the members who have one and the tower's monsters.
    pub dealt: f64,
    /// The same, exactly.
    pub exact_dealt: Fraction,
    /// What a member loses to a monster's blow, as a mean over the tower's monsters and the members in front, unguarded.
    pub taken: f64,
    /// The same, exactly.
    pub exact_taken: Fraction,
    /// The share of all its fights that the party won; `None` in a tower without monsters.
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
    /// Its members' slots, from the one that holds the position.
    pub slots: Vec<usize>,
    /// Their levels.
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
