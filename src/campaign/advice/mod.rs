//! Advice for a save: the best outfit and formation from what the party owns, its spells, and its worst foes.

mod swaps;
mod threats;

pub use swaps::Swap;
pub use threats::Threat;

use std::ops::Range;

use swaps::{Swapping, WantedSwap};

use super::inventory::Inventory;
use super::protection::worn_spells;
use super::{Course, Worker};
use crate::classic::harm::{FRONT_PLACES, Spell};
use crate::fight::{Group, Party, Tally};
use crate::game::spells::TYPE_BITS;
use crate::game::world::Player;
use crate::game::{Champion, Game};

/// About how many fights each way to stand and dress is tried in.
const FIGHTS_TO_CHOOSE: u64 = 8_000;
/// About how many other fights give each win rate that is reported.
const FIGHTS_TO_REPORT: u64 = 24_000;
/// A tower with fewer groups than this plays fewer fights, as if it had this many.
const FEWEST_GROUPS: usize = 12;
/// A copy's own code is slow, so it plays this many times fewer.
const FEWER_ON_CODE: u64 = 10;
/// To lose all hit points counts as much as this share of a win, so that a party that always wins is still advised.
const WEIGHT_OF_WOUNDS: f64 = 0.1;
/// Swaps that together gain less than this share of the fights are not worth a player's time.
const NEGLIGIBLE: f64 = 0.003;
/// The worn spells that change a fight.
const PROTECTIVE_SPELLS: [&str; 4] = ["Armour", "Antimage", "Warpower", "Deflect"];
const MOST_ROUNDS: usize = 4;
const MOST_THREATS: usize = 5;

/// A party, with its fights against each group.
#[derive(Clone, Debug)]
pub struct Trial {
    pub party: Party,
    pub tallies: Vec<Tally>,
}

/// A spell that a member knows, worn by the advised party.
#[derive(Clone, Debug)]
pub struct SpellTrial {
    pub spell: Spell,
    pub caster: u8,
    pub power: u8,
    pub tally: Tally,
}

#[derive(Clone, Debug)]
pub struct Advice {
    pub tower: usize,
    pub groups: Vec<Group>,
    pub now: Trial,
    pub advised: Trial,
    /// What leads from `now` to `advised`, in order.
    pub swaps: Vec<Swap>,
    /// Whether a swap could not be tried, because the pockets are full.
    pub lacks_room: bool,
    /// The most helpful first.
    pub spells: Vec<SpellTrial>,
    /// The most dangerous first.
    pub threats: Vec<Threat>,
    /// The pieces within reach that the party should pick up, and how it would then fare. `None` if they gain little.
    pub nearby: Option<(Vec<u8>, Tally)>,
}

/// Tries parties against the monsters of one tower. An error describes how a copy's code failed to return.
pub struct Adviser<'a> {
    course: &'a Course,
    worker: Worker,
    seed: u64,
    tower: usize,
    groups: Vec<Group>,
}

impl Trial {
    pub fn total(&self) -> Tally {
        self.tallies.iter().copied().sum()
    }

    /// The win rate, less a little for wounds.
    fn score(&self) -> f64 {
        let (total, hp) =
            (self.total(), self.party.members.iter().map(|(_, champion)| f64::from(champion.hp)).sum::<f64>());
        total.share_won() - WEIGHT_OF_WOUNDS * total.per_run(total.total_wounds) / hp.max(1.0)
    }
}

impl Advice {
    /// The bytes of the save, with the swaps made.
    pub fn applied_to(&self, save: &Game) -> Vec<u8> {
        let mut bytes = save.bytes().to_vec();
        for (id, Champion { pockets, gloves, .. }) in &self.advised.party.members {
            let stored = save.champions()[usize::from(*id)];
            save.write_champion((*id).into(), &Champion { pockets: *pockets, gloves: *gloves, ..stored }, &mut bytes);
        }
        let formation = save.world().party.iter().flat_map(|party| party.players.first()).map(Player::formation);
        for (formation, swap) in
            formation.flat_map(|formation| self.swaps.iter().map(move |swap| (formation.start, swap)))
        {
            if let Swap::Trade { places: [first, second], .. } = swap {
                bytes.swap(formation + first, formation + second);
            }
        }
        bytes
    }
}

impl<'a> Adviser<'a> {
    /// `groups` must not be empty.
    pub fn new(course: &'a Course, worker: Worker, seed: u64, tower: usize, groups: Vec<Group>) -> Self {
        Self { course, worker, seed, tower, groups }
    }

    pub fn advise(mut self) -> Result<Advice, String> {
        let party = self.course.rested_party();
        let (mut better, mut swaps, mut lacks_room) = (party.clone(), Vec::new(), false);
        // Swaps can make room for those that were left out.
        for _ in 0..MOST_ROUNDS {
            let (swapped, more, was_blocked) = self.choose(&better)?;
            (better, lacks_room) = (swapped, was_blocked);
            swaps.extend(&more);
            if more.is_empty() || !was_blocked {
                break;
            }
        }
        // The best of many tries is flattered by its luck, so other fights decide whether it is better.
        let (now, mut advised) = (self.report(party)?, self.report(better)?);
        if advised.total().victories < now.total().victories || advised.score() <= now.score() {
            (advised, swaps) = (now.clone(), Vec::new());
        }
        Ok(Advice {
            tower: self.tower,
            spells: self.spells(&advised.party)?,
            threats: self.threats(&advised),
            nearby: self.nearby(&advised)?,
            groups: self.groups,
            now,
            advised,
            swaps,
            lacks_room,
        })
    }

    fn runs(&self, fights: u64) -> u64 {
        (fights / if self.worker.law.runs_code() { FEWER_ON_CODE } else { 1 })
            .div_ceil(self.groups.len().max(FEWEST_GROUPS) as u64)
    }

    fn play(&mut self, party: Party, runs: Range<u64>) -> Result<Trial, String> {
        let fights = [(&party, &self.groups[..])].into_iter();
        Ok(Trial { tallies: self.course.fight(fights, self.seed, runs, &mut self.worker)?.concat(), party })
    }

    fn report(&mut self, party: Party) -> Result<Trial, String> {
        let first = self.runs(FIGHTS_TO_CHOOSE);
        self.play(party, first..first + self.runs(FIGHTS_TO_REPORT))
    }

    /// Plays each formation in its best outfit, and then leaves out each swap of the winner that gains next to nothing.
    ///
    /// Returns the party, its swaps, and whether any swap that was tried lacked room.
    fn choose(&mut self, party: &Party) -> Result<(Party, Vec<Swap>, bool), String> {
        let (game, runs) = (self.course.game(), 0..self.runs(FIGHTS_TO_CHOOSE));
        let applied = |wanted_swaps: &[WantedSwap], wanted: &Party| {
            let mut swapping = Swapping { game, party: party.clone(), wanted, swaps: Vec::new(), was_blocked: false };
            wanted_swaps.iter().for_each(|wanted_swap| swapping.apply(*wanted_swap));
            (swapping.party, swapping.swaps, swapping.was_blocked)
        };
        let mut best = (self.play(party.clone(), runs.clone())?.score(), Vec::new(), party.clone());
        let mut lacks_room = false;
        for front in front_rows(party) {
            let mut wanted_swaps = swaps::trades(party.places, &front);
            let (mut wanted, ..) = applied(&wanted_swaps, party);
            self.course.dress(&mut wanted, &Inventory::of(party), &self.groups, &mut self.worker);
            wanted_swaps.extend(swaps::outfits(&wanted));
            let (swapped, _, was_blocked) = applied(&wanted_swaps, &wanted);
            lacks_room |= was_blocked;
            let score = self.play(swapped, runs.clone())?.score();
            // The present formation comes first, and another has to be clearly better.
            if score > best.0 + NEGLIGIBLE {
                best = (score, wanted_swaps, wanted);
            }
        }
        let (score, mut wanted_swaps, wanted) = best;
        for number in (0..wanted_swaps.len()).rev() {
            let others = [&wanted_swaps[..number], &wanted_swaps[number + 1..]].concat();
            let (without, ..) = applied(&others, &wanted);
            if without == applied(&wanted_swaps, &wanted).0
                || self.play(without, runs.clone())?.score() >= score - NEGLIGIBLE
            {
                wanted_swaps = others;
            }
        }
        let (swapped, swaps, _) = applied(&wanted_swaps, &wanted);
        Ok((swapped, swaps, lacks_room))
    }

    fn spells(&mut self, party: &Party) -> Result<Vec<SpellTrial>, String> {
        let course = self.course;
        let mut trials = Vec::new();
        for name in PROTECTIVE_SPELLS {
            for (slot, spell, worn) in worn_spells(name, party, course.game(), &course.rulebook.harm) {
                let (caster, champion) = party.members[slot];
                if !spell.is_in(champion.spell_book) || course.rulebook.harm.is_replaced(spell, &champion) {
                    continue;
                }
                let mut wearing = party.clone();
                wearing.members[slot].1.worn_spell = worn;
                trials.push(SpellTrial {
                    spell,
                    caster,
                    power: worn >> TYPE_BITS,
                    tally: self.report(wearing)?.total(),
                });
            }
        }
        trials.sort_by_key(|trial| (trial.tally.runs - trial.tally.victories, trial.tally.total_wounds));
        Ok(trials)
    }

    fn threats(&mut self, trial: &Trial) -> Vec<Threat> {
        let threat =
            |(group, tally): (&Group, &Tally)| Threat::of(self.course, &mut self.worker, &trial.party, group, *tally);
        let mut threats = Vec::from_iter(self.groups.iter().zip(&trial.tallies).map(threat));
        threats.sort_by(Threat::by_danger);
        threats.truncate(MOST_THREATS);
        threats
    }

    /// What the party would gain from the equipment that it can reach without opening a coloured door.
    fn nearby(&mut self, advised: &Trial) -> Result<Option<(Vec<u8>, Tally)>, String> {
        const WORTH_SAYING: f64 = 0.02;
        let mut owned = Inventory::of(&advised.party);
        let mut party = advised.party.clone();
        self.course.dress(&mut party, &owned.with(&self.course.itinerary.within_reach), &self.groups, &mut self.worker);
        let mut pieces = Vec::new();
        for wanted_swap in swaps::outfits(&party) {
            let WantedSwap::Use { code, .. } = wanted_swap else { continue };
            pieces.extend((owned.count(code) == 0).then_some(code));
            owned.take(code);
        }
        if pieces.is_empty() {
            return Ok(None);
        }
        let tally = self.report(party)?.total();
        Ok((tally.win_rate() > advised.total().win_rate().map(|rate| rate + WORTH_SAYING)).then_some((pieces, tally)))
    }
}

/// Each choice of the members who stand in front, starting with the present one.
fn front_rows(party: &Party) -> Vec<Vec<u8>> {
    let ids = Vec::from_iter(party.members.iter().map(|(id, _)| *id).filter(|id| party.places.contains(id)));
    let row = |set: u8| Vec::from_iter((0..ids.len()).filter(|slot| set >> slot & 1 == 1).map(|slot| ids[slot]));
    let fits = |row: &Vec<u8>| row.len() <= FRONT_PLACES && ids.len() - row.len() <= party.places.len() - FRONT_PLACES;
    let mut rows = Vec::from_iter((1..1 << ids.len()).map(row).filter(fits));
    rows.sort_by_key(|row| swaps::trades(party.places, row).len());
    rows
}
