//! The result types of a campaign.

use indexmap::IndexMap;
use serde::Serialize;

use crate::analysis::Fraction;
use crate::api::fight::LawRates;
use crate::api::{MappingUsed, ParameterFit};
use crate::campaign::{Course, Outcome, Played, Point, Setting, Spread, Stage, StageOutcome, TowerSummary};
use crate::fight::{Group, Party, Tally};
use crate::game::{Champion, Fighter, Game, objects};
use crate::release::TowerName;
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
    /// The number of parties that each `spread` is over.
    pub parties: usize,
    /// The random seed.
    pub seed: u64,
    /// The settings that the laws ran with, such as the dice and the armour scale.
    pub mapping: MappingUsed,
    /// The spell, level offset, scale and parameters of every figure outside `grid`.
    pub setting: Setting,
    /// The fit of a formula's parameters, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fit: Option<ParameterFit>,
    /// The main findings, in at most three sentences.
    pub summary: Vec<String>,
    /// The names of the laws that the text and the plot show.
    #[serde(skip)]
    pub shown_laws: Vec<String>,
    /// Sentences on how the party fares, where each law differs from `classic` across the parties, and where the two
    /// copies differ.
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
    /// Whether the stages are those of a route. If not, each is a floor.
    pub follows_route: bool,
    /// Each stage that has a fight, in order of play.
    pub stages: Vec<StageFigures>,
    /// Each point of the grid apart from the party, if anything is varied.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub grid: Vec<GridPoint>,
}

/// One stage's party and results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StageFigures {
    /// The stage's index in the route.
    pub stage: usize,
    /// The id of the stage's tower.
    pub tower: &'static str,
    /// How many monsters the party fights in the stage.
    pub monsters: usize,
    /// The party in slot order, with the outfits that it has under `classic`.
    pub party: Vec<Member>,
    /// Each law's figures, keyed by law name.
    pub laws: IndexMap<String, LawInStage>,
}

/// One stage under one law.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawInStage {
    /// The damage and the fights. A stage has no `spread` and no `difference`.
    #[serde(flatten)]
    pub figures: LawInTower,
    /// The measure by which the outfits were chosen, from 0 to 1.
    pub rating: f64,
    /// Each member as a fighter string, with the outfit that it has under this law.
    pub fighters: Vec<String>,
}

/// One setting of the grid.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GridPoint {
    /// The values of the axes.
    #[serde(flatten)]
    pub setting: Setting,
    /// The win rates in each tower.
    pub towers: Vec<TowerAtPoint>,
}

/// One tower at one setting of the grid.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TowerAtPoint {
    /// The tower's id.
    pub id: &'static str,
    /// Each law's figures, keyed by law name.
    pub laws: IndexMap<String, LawAtPoint>,
}

/// One tower under one law, at one setting of the grid.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawAtPoint {
    /// The campaign's own party's win rate or, if the party is varied, the mean over the parties.
    pub win_rate: Option<f64>,
    /// As in [`LawInTower`]; `None` unless the party is varied.
    pub spread: Option<Spread>,
    /// As in [`LawInTower`]; `None` unless the party is varied.
    pub difference: Option<Spread>,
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
    /// The party at its first fight in the tower, in slot order, with the outfits that it has under `classic`.
    pub party: Vec<Member>,
    /// Each law's figures, keyed by law name.
    pub laws: IndexMap<String, LawInTower>,
}

/// A party member on entering a tower or a stage.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// The champion's index, from 0 to 15.
    pub index: u8,
    /// The champion's name.
    pub name: String,
    /// The level on entering.
    pub level: u8,
    /// The level on leaving.
    pub level_after: u8,
    /// Hit points on entering.
    pub hp: u16,
    /// Whether the member stands in the front row.
    pub in_front: bool,
    /// The effective armour under `classic`.
    pub armour: u8,
    /// The name of the object in each slot, keyed by `left`, `right`, `body`, `shield` and `gloves`.
    pub outfit: IndexMap<&'static str, Option<String>>,
    /// This member as a fighter string, for use in another request.
    pub fighter: String,
}

/// One tower under one law. The figures sum up the tower's stages.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LawInTower {
    /// Mean damage of a blow or shot, averaged over the monsters and over the members who can strike or shoot.
    pub dealt: f64,
    /// `dealt` as an exact fraction.
    pub exact_dealt: Fraction,
    /// Mean damage of a monster's blow to a member who is not guarding, averaged over the monsters and the front row.
    pub taken: f64,
    /// `taken` as an exact fraction.
    pub exact_taken: Fraction,
    /// The share of the fights that the party won; `None` in a tower without monsters.
    pub win_rate: Option<f64>,
    /// The slots of the monsters that no member's blow or shot can wound.
    pub cannot_hurt: Vec<usize>,
    /// The fights against each monster or team, in the order in which they are met.
    pub groups: Vec<GroupFigures>,
    /// The win rates of other parties; `None` in a tower without monsters.
    pub spread: Option<Spread>,
    /// Each of those parties' win rate less its own under `classic`, or under the first law if `classic` is not played.
    /// `None` for that law itself.
    pub difference: Option<Spread>,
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
    pub(super) fn new(results: &Results<'_>) -> Self {
        let towers = |played: &Played<'_>| Towers::new(played, results);
        Self {
            own: towers(&results.played[0]),
            against: results.played.get(1).map(towers),
            runs: results.runs,
            parties: results.parties(),
            seed: results.seed,
            mapping: results.chosen.used.clone(),
            setting: results.setting.clone(),
            fit: results.chosen.parameter_fit.clone(),
            summary: results.summary(),
            shown_laws: results.shown.iter().map(|law| results.chosen.laws[*law].name.to_string()).collect(),
            findings: results.findings(),
            assumptions: results.assumptions(),
        }
    }
}

/// A value for each law, keyed by the law's name. `value` gets the law's index.
fn by_law<T>(results: &Results<'_>, value: impl Fn(usize) -> T) -> IndexMap<String, T> {
    results.chosen.laws.iter().enumerate().map(|(index, law)| (law.name.to_string(), value(index))).collect()
}

impl Towers {
    fn new(played: &Played<'_>, results: &Results<'_>) -> Self {
        let (course, itinerary) = (played.course, played.itinerary());
        let with_fights = itinerary.stages.iter().enumerate().filter(|(_, stage)| !stage.groups.is_empty());
        Self {
            sha256: course.game().identity().sha256.clone(),
            game_sha256: course.copy.game_sha256(),
            towers: played.towers().map(|(tower, name)| TowerFigures::new(played, results, tower, name)).collect(),
            follows_route: itinerary.why_by_floor.is_none(),
            stages: with_fights.map(|(stage, _)| StageFigures::new(played, results, stage)).collect(),
            grid: played.grid.iter().map(|point| GridPoint::new(played, results, point)).collect(),
        }
    }
}

impl TowerFigures {
    fn new(played: &Played<'_>, results: &Results<'_>, tower: usize, name: &'static TowerName) -> Self {
        let stages = played.itinerary().stages_in(tower).map(|(_, stage)| stage);
        let states = Vec::from_iter(played.states_in(tower));
        let law = |law: usize| {
            let TowerSummary { spread, difference, .. } =
                TowerSummary::of(played.parties, [law, results.baseline], tower);
            LawInTower {
                spread,
                difference,
                ..LawInTower::new(stages.clone().flat_map(|stage| &stage.groups), &played.in_tower(tower, law))
            }
        };
        Self {
            id: name.id,
            name: name.title,
            monsters: stages.clone().flat_map(Stage::monsters).count(),
            party: Member::all(played.course, &states[0].party, &states[states.len() - 1].levels_after),
            laws: by_law(results, law),
        }
    }
}

impl StageFigures {
    fn new(played: &Played<'_>, results: &Results<'_>, number: usize) -> Self {
        let (game, stage, state) = (played.course.game(), &played.itinerary().stages[number], &played.states[number]);
        let law = |law: usize| {
            let StageOutcome { state, outcome } = &played.outcomes[law][number];
            LawInStage {
                figures: LawInTower::new(stage.groups.iter(), outcome),
                rating: state.rating,
                fighters: state.party.members.iter().map(|member| phrase(game, *member)).collect(),
            }
        };
        Self {
            stage: stage.number,
            tower: game.edition().towers()[stage.tower].id,
            monsters: stage.monsters().count(),
            party: Member::all(played.course, &state.party, &state.levels_after),
            laws: by_law(results, law),
        }
    }
}

impl GridPoint {
    fn new(played: &Played<'_>, results: &Results<'_>, point: &Point) -> Self {
        let of_parties = |spread: Option<Spread>| spread.filter(|_| results.grid.parties.is_some());
        let tower = |(tower, name): (usize, &TowerName)| {
            let law = |law: usize| {
                let TowerSummary { mean, spread, difference } = point.laws[law][tower];
                LawAtPoint { win_rate: mean, spread: of_parties(spread), difference: of_parties(difference) }
            };
            TowerAtPoint { id: name.id, laws: by_law(results, law) }
        };
        Self { setting: point.setting.clone(), towers: played.towers().map(tower).collect() }
    }
}

fn phrase(game: &Game, (index, champion): (u8, Champion)) -> String {
    game.fighter_phrase(&Fighter::Champion { index, champion })
}

impl Member {
    pub(in crate::api) fn all(course: &Course, party: &Party, levels_after: &[u8]) -> Vec<Self> {
        let game = course.game();
        let member = |(&(index, champion), level_after): (&(u8, Champion), &u8)| {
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
                level_after: *level_after,
                hp: champion.hp,
                in_front: party.is_in_front(index),
                armour: course.rulebook.blow_rules.armour().terms(&champion).total(),
                outfit: slots.into_iter().map(|(slot, code)| (slot, name(code))).collect(),
                fighter: phrase(game, (index, champion)),
            }
        };
        party.members.iter().zip(levels_after).map(member).collect()
    }
}

impl LawInTower {
    fn new<'a>(groups: impl Iterator<Item = &'a Group>, outcome: &Outcome) -> Self {
        let group = |(group, tally): (&Group, &Tally)| GroupFigures {
            slots: group.slots(),
            levels: group.foes.iter().map(|foe| foe.creature.level).collect(),
            rates: LawRates::new(*tally),
        };
        let (dealt, taken) = (outcome.damage.dealt(), outcome.damage.taken());
        Self {
            dealt: dealt.to_f64(),
            exact_dealt: dealt,
            taken: taken.to_f64(),
            exact_taken: taken,
            win_rate: outcome.total().win_rate(),
            cannot_hurt: outcome.damage.immune.iter().map(|(slot, _)| *slot).collect(),
            groups: groups.zip(&outcome.tallies).map(group).collect(),
            spread: None,
            difference: None,
        }
    }
}
