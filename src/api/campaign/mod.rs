//! The whole game, tower by tower, under each law.

mod figures;

use std::ops::Range;

use serde::Deserialize;

pub use figures::{Campaign, GroupFigures, LawInTower, Member, TowerFigures, Towers};

use super::answer::{Step, Warnings, require_within, with_warnings};
use super::fighting::{Rulebook, code_failed, unfinished};
use super::laws::{Chosen, Wanted};
use super::runs::MAX_RUNS;
use super::skirmish::DEFAULT_SEED;
use super::{Answer, Format, GameCopy, Job, MappingRequest, OutputFile, Result};
use crate::campaign::{self, Leg, Outcome, Played};
use crate::classic::Stance;
use crate::cpu::own_law;
use crate::diagnostic::{About, Code, Diagnostic, Term, message};
use crate::fight::{Party, Start, Tally};
use crate::game::Phrase;
use crate::law::{Bout, DiceKind, Law, OWN};
use crate::report::campaign::Account;
use crate::text::plural;

/// How many fights each group gets under each law, by default.
pub const DEFAULT_RUNS: u64 = 100;
const RUNS_IN_A_BATCH: u64 = 25;

/// Which campaign to play.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Up to four champions as they set out, leader first. By default, a save's party or the game's quick start.
    pub party: Vec<String>,
    /// The party's level in each tower, or one for all. By default, experience decides.
    pub levels: Vec<u8>,
    /// The laws' names. None, or `all`, means every law that keeps the game's blow.
    pub laws: Vec<String>,
    /// How the game's numbers are fed to them.
    pub mapping: MappingRequest,
    /// The fights against each group under each law; [`DEFAULT_RUNS`] by default.
    pub runs: Option<u64>,
    /// Chooses the generators' states; [`DEFAULT_SEED`] by default.
    pub seed: Option<u64>,
    /// Whether the text lists each group too. The result always does.
    pub groups: bool,
    /// Also draw it, as the answer's one file.
    pub plot: bool,
}

/// A campaign in progress.
#[derive(Debug)]
pub struct Campaigning {
    request: Request,
    /// The copy's own, and then that of the copy that it is held against.
    courses: Vec<Course>,
    chosen: Chosen,
    /// Each has as many batches as another.
    parts: Vec<Part>,
    /// The number of the batch that is to be added next.
    next: u64,
    fault: Option<String>,
    warnings: Warnings,
}

/// One copy's towers.
#[derive(Debug)]
struct Course {
    copy: GameCopy,
    rulebook: Rulebook,
    legs: Vec<Leg>,
    /// `own` is each copy's own.
    laws: Vec<Law>,
}

/// One tower of one copy, under one law.
#[derive(Debug)]
struct Part {
    course: usize,
    leg: usize,
    law: usize,
    /// One for each group.
    tallies: Vec<Tally>,
}

/// Some fights against each group of one tower, under one law.
#[derive(Clone, Debug)]
pub struct Batch {
    number: u64,
    played: std::result::Result<Vec<Tally>, String>,
}

impl GameCopy {
    /// Prepares a campaign. With `against`, such as a mod's stock game, that copy's is played beside it.
    pub fn campaign(&self, against: Option<&Self>, request: &Request) -> Result<Campaigning> {
        let (campaigning, warnings) = with_warnings(|warnings| {
            require_within(Term::Runs, request.runs.unwrap_or(DEFAULT_RUNS), 1..=MAX_RUNS)?;
            self.warn_of_other_rules(warnings);
            let course = self.course(&request.party, &request.levels, warnings)?;
            let chosen = self.fighting_laws(&Wanted::new(&request.laws, &request.mapping), warnings, |fitting| {
                let Rulebook { blows, harm, .. } = &course.rulebook;
                course.legs.iter().try_for_each(|leg| leg.add_matchups(fitting, blows, harm))
            })?;
            let mut courses = vec![course];
            if let Some(other) = against {
                courses.push(self.course_beside(other, request, warnings)?);
            }
            Campaigning::new(request, courses, chosen, warnings)
        })?;
        Ok(Campaigning { warnings, ..campaigning })
    }

    /// The default campaign, under those of these laws that it can have, and with the game's own dice.
    pub(super) fn campaign_under(&self, chosen: &Chosen, warnings: &mut Warnings) -> Step<Campaigning> {
        let mut chosen = chosen.clone();
        chosen.mapping.dice = DiceKind::Lfsr;
        chosen.laws.retain(Law::keeps_the_blow);
        Campaigning::new(&Request::default(), vec![self.course(&[], &[], warnings)?], chosen, warnings)
    }

    fn course(&self, party: &[String], levels: &[u8], warnings: &mut Warnings) -> Step<Course> {
        let rulebook = self.rulebook(None)?;
        self.warn_of_other_harm(warnings);
        let party = Party::named(&self.game, &rulebook.harm, party).about(Term::Party)?;
        let levels = self.levels_by_tower(levels, &party, &rulebook)?;
        let legs = campaign::legs(&self.game, &rulebook.harm, &party, &levels).about(self.name())?;
        if !self.game.is_save() && !self.game.edition().has_level_limits() && levels.is_empty() {
            let cause =
                "the Extended Levels are meant for a party that has finished the first game, and this one is new";
            let help = message!["start from a save, or give ", Term::Levels];
            warnings.push(Diagnostic::note(Code::Partial, cause).with_help(help).about(self.name()));
        }
        Ok(Course { copy: self.clone(), rulebook, legs, laws: Vec::new() })
    }

    fn levels_by_tower(&self, levels: &[u8], party: &Party, rulebook: &Rulebook) -> Step<Vec<u8>> {
        let highest =
            party.members.iter().map(|(_, champion)| rulebook.harm.highest_level(champion)).max().unwrap_or(1);
        for level in levels {
            require_within(Term::Levels, (*level).into(), 1..=highest.into())?;
        }
        let towers = self.game.edition().towers().len().saturating_sub(campaign::first_tower(&self.game));
        match *levels {
            [level] => Ok(vec![level; towers]),
            _ if levels.is_empty() || levels.len() == towers => Ok(levels.to_vec()),
            _ => {
                let cause = format!(
                    "this campaign has {}, and {} are given",
                    plural(towers, "tower"),
                    plural(levels.len(), "level")
                );
                Err(Diagnostic::error(Code::Conflict, cause, "give one for each tower, or one for all")
                    .about(Term::Levels))
            }
        }
    }

    fn course_beside(&self, other: &Self, request: &Request, warnings: &mut Warnings) -> Step<Course> {
        if other.game.edition() != self.game.edition() {
            let cause = format!(
                "it is of {}, and the copy is of {}",
                other.game.edition().title(),
                self.game.edition().title()
            );
            return Err(Diagnostic::error(Code::Conflict, cause, "give a copy of the same game").about(Term::Against));
        }
        other.warn_of_other_rules(warnings);
        // A mod may have renamed its champions, so the other copy is given their numbers.
        let by_number = |text: &String| {
            let index = Phrase::parse(text).and_then(|phrase| self.game.names().find_champion(phrase.subject));
            let fields = text.split_once(':').map_or("", |(_, fields)| fields);
            index.map_or_else(|_| text.clone(), |index| format!("{index}:{fields}"))
        };
        other.course(&Vec::from_iter(request.party.iter().map(by_number)), &request.levels, warnings)
    }
}

impl Course {
    /// Why a copy's code gives no result for one of its match-ups, if it does not.
    fn fault(&self, own: &Law) -> Option<String> {
        let Rulebook { blows, harm, .. } = &self.rulebook;
        let mut matchups = self.legs.iter().flat_map(|leg| leg.matchups(harm));
        matchups
            .find_map(|([attacker, defender], _)| own.fault(&Bout::new(blows, &attacker, &defender, Stance::default())))
    }
}

impl Campaigning {
    fn new(request: &Request, mut courses: Vec<Course>, mut chosen: Chosen, warnings: &mut Warnings) -> Step<Self> {
        chosen.drop_own_if(|own| courses[0].fault(own).map(Into::into), warnings)?;
        let mut parts = Vec::new();
        for (number, course) in courses.iter_mut().enumerate() {
            course.laws.clone_from(&chosen.laws);
            if let Some(own) = course.laws.iter_mut().find(|law| law.name == OWN && number > 0) {
                *own = own_law(course.copy.game()).about(course.copy.name())?;
            }
            for (leg, Leg { groups, .. }) in course.legs.iter().enumerate() {
                let part = |law| Part { course: number, leg, law, tallies: vec![Tally::default(); groups.len()] };
                parts.extend((0..chosen.laws.len()).map(part));
            }
        }
        Ok(Self { request: request.clone(), courses, chosen, parts, next: 0, fault: None, warnings: Vec::new() })
    }

    fn runs(&self) -> u64 {
        self.request.runs.unwrap_or(DEFAULT_RUNS)
    }

    fn seed(&self) -> u64 {
        self.request.seed.unwrap_or(DEFAULT_SEED)
    }

    /// The number of a batch's part, and those of its runs.
    fn contents(&self, batch: u64) -> (usize, Range<u64>) {
        let for_each_part = self.runs().div_ceil(RUNS_IN_A_BATCH);
        let first = batch % for_each_part * RUNS_IN_A_BATCH;
        ((batch / for_each_part) as usize, first..self.runs().min(first + RUNS_IN_A_BATCH))
    }

    /// All that the text, the plot and the figures are made from.
    pub(super) fn account(&self) -> Step<Account<'_>> {
        if let Some(fault) = &self.fault {
            return Err(code_failed(fault));
        }
        if self.next < self.batches() {
            return Err(unfinished());
        }
        let mut played: Vec<Played<'_>> = Vec::new();
        for Course { copy, legs, .. } in &self.courses {
            played.push(Played { name: copy.name(), game: copy.game(), legs, outcomes: vec![Vec::new(); legs.len()] });
        }
        for part in &self.parts {
            let Course { rulebook, legs, laws, .. } = &self.courses[part.course];
            let damage = legs[part.leg].damage(&rulebook.blows, &rulebook.harm, &laws[part.law], &self.chosen.mapping);
            played[part.course].outcomes[part.leg].push(Outcome { damage, tallies: part.tallies.clone() });
        }
        Ok(Account {
            played,
            laws: &self.chosen.laws,
            mapping: &self.chosen.mapping,
            fit: self.chosen.used.fit,
            runs: self.runs(),
            seed: self.seed(),
            has_set_levels: !self.request.levels.is_empty(),
            has_named_party: !self.request.party.is_empty(),
        })
    }
}

impl Job for Campaigning {
    type Batch = Batch;
    type Output = Campaign;

    fn batches(&self) -> u64 {
        self.runs().div_ceil(RUNS_IN_A_BATCH) * self.parts.len() as u64
    }

    fn size(&self) -> u64 {
        self.runs() * self.parts.iter().map(|part| part.tallies.len() as u64).sum::<u64>()
    }

    fn size_of(&self, batch: u64) -> u64 {
        let (part, runs) = self.contents(batch);
        (runs.end - runs.start) * self.parts[part].tallies.len() as u64
    }

    fn run(&self, batch: u64) -> Batch {
        let (part, runs) = self.contents(batch);
        let part = &self.parts[part];
        let Course { copy, rulebook, legs, laws } = &self.courses[part.course];
        let Leg { party, groups, .. } = &legs[part.leg];
        let mut referee = rulebook.referee(&laws[part.law], &self.chosen.mapping);
        let tallies = groups.iter().map(|group| {
            let start = Start::new(copy.game(), party, group, false);
            Tally::of(&mut referee, &start, [self.seed(), group.key()], runs.clone())
        });
        Batch { number: batch, played: tallies.collect() }
    }

    fn add(&mut self, Batch { number, played }: Batch) {
        if number != self.next {
            return;
        }
        self.next += 1;
        let (part, _) = self.contents(number);
        match played {
            Ok(tallies) => {
                for (sum, tally) in self.parts[part].tallies.iter_mut().zip(tallies) {
                    *sum += tally;
                }
            }
            Err(fault) => _ = self.fault.get_or_insert(fault),
        }
    }

    fn is_decided(&self) -> bool {
        self.fault.is_some()
    }

    fn finish(self) -> Result<Answer<Campaign>> {
        Answer::gather(|warnings| {
            warnings.clone_from(&self.warnings);
            let account = self.account()?;
            let mut text = account.document(self.request.groups);
            text.add(self.courses[0].copy.provenance());
            let plot = self.request.plot.then(|| OutputFile::new("campaign.svg", Format::Svg, account.plot()));
            Ok(Answer::new(Campaign::new(&account, self.chosen.used.clone()), text).with_files(plot))
        })
    }
}
