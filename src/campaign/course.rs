//! Takes a party through one copy's itinerary, under one law.

use std::ops::Range;

use super::career::{Career, starting_champion};
use super::growth::Growth;
use super::inventory::Inventory;
use super::outfit::{Outfitter, Wardrobe};
use super::parties::as_far_as;
use super::rating::Rater;
use super::{Damage, Itinerary, PartyChoice, Setting, Stage, Worker, first_tower};
use crate::fight::{Group, Party, Start, Tally};
use crate::game::{Game, Unavailable};
use crate::law::CLASSIC;
use crate::law_choice::rulebook::Rulebook;
use crate::open::GameCopy;
use crate::release::CHAMPIONS;

/// One copy's campaign, ready to be played by any party under any law.
#[derive(Debug)]
pub struct Course {
    pub name: String,
    pub copy: GameCopy,
    pub rulebook: Rulebook,
    pub itinerary: Itinerary,
    /// The campaign's own party, as it sets out.
    pub party: Party,
    /// The level in each tower from the first one on. If it is empty, experience decides.
    levels: Vec<u8>,
    wardrobe: Wardrobe,
    /// The careers of the campaign's own members.
    own_careers: Vec<Career>,
    /// The career of each champion in another party.
    careers: Vec<Career>,
}

/// A party in one stage.
#[derive(Clone, Debug, PartialEq)]
pub struct PartyState {
    pub party: Party,
    /// The [measure](super::rating) by which the outfits were chosen.
    pub rating: f64,
    /// The members' levels after the stage's fights, in slot order.
    pub levels_after: Vec<u8>,
}

impl Course {
    pub fn new(copy: &GameCopy, rulebook: Rulebook, party: Party, levels: Vec<u8>) -> Result<Self, Unavailable> {
        let (game, rules) = (copy.game(), &rulebook.harm);
        Ok(Self {
            name: copy.name().to_owned(),
            copy: copy.clone(),
            itinerary: Itinerary::of(game, rules)?,
            wardrobe: Wardrobe::of(&rulebook.blow_rules),
            own_careers: party.members.iter().map(|(id, champion)| Career::new(*id, *champion)).collect(),
            careers: (0..CHAMPIONS as u8).map(|id| Career::new(id, starting_champion(game, rules, id))).collect(),
            party,
            levels,
            rulebook,
        })
    }

    pub fn game(&self) -> &Game {
        self.copy.game()
    }

    /// The campaign's own party as it sets out, rested and in its own outfit.
    pub(super) fn rested_party(&self) -> Party {
        let rested = |career: &Career| (career.id, career.at(&self.rulebook.harm, career.start.level));
        Party { members: self.own_careers.iter().map(rested).collect(), ..self.party }
    }

    /// The party in each stage, with its levels and its best outfit under the worker's law.
    pub fn states(&self, choice: PartyChoice<'_>, setting: &Setting, worker: &mut Worker) -> Vec<PartyState> {
        let (game, rules) = (self.game(), &self.rulebook.harm);
        let careers: Vec<&Career> = match choice {
            PartyChoice::Own => self.own_careers.iter().collect(),
            PartyChoice::Other(ids) => ids.iter().map(|id| &self.careers[usize::from(*id)]).collect(),
        };
        let start = match choice {
            PartyChoice::Own => self.party.clone(),
            PartyChoice::Other(_) => as_far_as(&self.party, &careers, game, rules),
        };
        let owned = Inventory::of(if game.is_save() { &self.party } else { &start });
        let mut growth = Growth::new(rules, &start);
        let mut grown: Option<(Vec<u8>, Party)> = None;
        let state = |stage: &Stage| {
            let set_level = stage.tower.checked_sub(first_tower(game)).and_then(|tower| self.levels.get(tower));
            set_level.inspect(|level| growth.set_level(**level));
            let levels = growth.levels(setting.level);
            grown = grown.take().filter(|(earlier, _)| *earlier == levels);
            let (_, party) = grown.get_or_insert_with(|| {
                let members = careers.iter().zip(&levels).map(|(career, level)| (career.id, career.at(rules, *level)));
                let mut party = Party { members: members.collect(), places: start.places };
                setting.spell.cast(&mut party, game, rules);
                (levels, party)
            });
            let mut party = party.clone();
            let rating = self.dress(&mut party, &owned.with(&stage.found), &stage.groups, worker);
            if self.levels.is_empty() {
                growth.kill(&stage.groups);
            }
            PartyState { party, rating, levels_after: growth.levels(setting.level) }
        };
        self.itinerary.stages.iter().map(state).collect()
    }

    /// Gives a party its best outfit against these groups, and returns the outfit's rating.
    pub(super) fn dress(&self, party: &mut Party, inventory: &Inventory, groups: &[Group], worker: &mut Worker) -> f64 {
        let outfitter =
            Outfitter { game: self.game(), rules: &self.rulebook.blow_rules, wardrobe: &self.wardrobe, inventory };
        self.with_rater(&party.clone(), groups, worker, |rater| outfitter.dress(party, rater))
    }

    pub(super) fn with_rater<T>(
        &self,
        party: &Party,
        groups: &[Group],
        worker: &mut Worker,
        work: impl FnOnce(&mut Rater<'_>) -> T,
    ) -> T {
        // To run a copy's code for every outfit would take hours.
        let law = if worker.law.runs_code() { &CLASSIC } else { &worker.law };
        let blows = law.blows(&self.rulebook.blow_rules, &worker.mapping);
        work(&mut Rater::new(&self.rulebook.harm, &blows, &mut worker.means, party, groups))
    }

    pub fn damage(&self, party: &Party, groups: &[Group], worker: &mut Worker) -> Damage {
        Damage::of(party, groups, &self.rulebook, &mut worker.sums)
    }

    /// Plays these runs against each group. An error describes how the copy's code failed to return.
    pub fn fight<'a>(
        &self,
        fights: impl Iterator<Item = (&'a Party, &'a [Group])>,
        seed: u64,
        runs: Range<u64>,
        worker: &mut Worker,
    ) -> Result<Vec<Vec<Tally>>, String> {
        let mut referee = self.rulebook.referee(&worker.law, &worker.mapping);
        referee.tables = std::mem::take(&mut worker.tables);
        let mut play = |party: &Party, group: &Group| {
            Tally::of(&mut referee, &Start::new(self.game(), party, group, false), [seed, group.key()], runs.clone())
        };
        let tallies = fights.map(|(party, groups)| groups.iter().map(|group| play(party, group)).collect()).collect();
        worker.tables = std::mem::take(&mut referee.tables);
        tallies
    }
}
