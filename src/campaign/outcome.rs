//! The results of a campaign: each stage and each tower under each law, and each point of the grid.

use super::{Course, Damage, Itinerary, PartyRates, PartyState, Setting, Spread};
use crate::fight::Tally;
use crate::release::TowerName;

/// One stage or one tower, under one law.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub damage: Damage,
    /// One tally for each group.
    pub tallies: Vec<Tally>,
}

/// One stage under one law, with the outfits that were chosen under that law.
#[derive(Clone, Debug)]
pub struct StageOutcome {
    pub state: PartyState,
    pub outcome: Outcome,
}

/// One copy's campaign, played.
#[derive(Clone, Copy, Debug)]
pub struct Played<'a> {
    pub course: &'a Course,
    /// The campaign's own party in each stage, with the outfits of `classic`.
    pub states: &'a [PartyState],
    /// The own party's results, by law and then by stage.
    pub outcomes: &'a [Vec<StageOutcome>],
    /// The other parties' win rates, by law.
    pub parties: &'a [PartyRates],
    pub grid: &'a [Point],
}

/// One setting of the grid, in one copy.
#[derive(Clone, Debug)]
pub struct Point {
    pub setting: Setting,
    /// The results by law, and then by tower number.
    pub laws: Vec<Vec<TowerSummary>>,
}

/// The win rates of some parties in one tower under one law. Each is `None` for a tower without fights.
#[derive(Clone, Copy, Debug, Default)]
pub struct TowerSummary {
    pub mean: Option<f64>,
    pub spread: Option<Spread>,
    /// The paired difference from the law that the others are compared with. `None` for that law itself.
    pub difference: Option<Spread>,
}

impl Outcome {
    /// All the fights, in which each group counts the same.
    pub fn total(&self) -> Tally {
        self.tallies.iter().copied().sum()
    }

    /// Sums up the stages of one tower.
    pub fn of_tower(itinerary: &Itinerary, outcomes: &[StageOutcome], tower: usize) -> Self {
        let mut all = Self::default();
        for (stage, _) in itinerary.stages_in(tower) {
            all.damage += &outcomes[stage].outcome.damage;
            all.tallies.extend(&outcomes[stage].outcome.tallies);
        }
        all
    }
}

impl TowerSummary {
    /// `parties` has the rates under each law, of which `baseline` is the one that the others are compared with.
    pub fn of(parties: &[PartyRates], [law, baseline]: [usize; 2], tower: usize) -> Self {
        let rates = &parties[law];
        let difference = rates.difference(&parties[baseline], tower).filter(|_| law != baseline);
        Self { mean: rates.mean(tower), spread: rates.spread(tower), difference }
    }
}

impl Played<'_> {
    pub fn itinerary(&self) -> &Itinerary {
        &self.course.itinerary
    }

    /// The towers that are reported, each with its number.
    pub fn towers(&self) -> impl Iterator<Item = (usize, &'static TowerName)> + Clone {
        let names = self.course.game().edition().towers();
        self.itinerary().towers.iter().map(move |tower| (*tower, &names[*tower]))
    }

    pub fn in_tower(&self, tower: usize, law: usize) -> Outcome {
        Outcome::of_tower(self.itinerary(), &self.outcomes[law], tower)
    }

    /// The own party in each of a tower's stages.
    pub fn states_in(&self, tower: usize) -> impl Iterator<Item = &PartyState> + Clone {
        self.itinerary().stages_in(tower).map(|(stage, _)| &self.states[stage])
    }
}
