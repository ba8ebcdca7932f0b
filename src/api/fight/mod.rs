//! The game's own fight: one as a log, or many as rates.

mod figures;

use std::ops::Range;

use serde::Deserialize;

pub use figures::{Fight, FoeAfter, Fought, LawRates, LogLine, MemberAfter, Rates};

pub use super::fighting::MAX_TICKS;
pub use crate::classic::harm::Side;
pub use crate::fight::{DEFAULT_TICKS, Ending, Tally};

use super::answer::{Step, Warnings, require_within, with_warnings};
use super::fighting::{Rulebook, code_failed, unfinished};
use super::laws::{ByDefault, Chosen, Wanted};
use super::mapping::cannot_fit;
use super::runs::MAX_RUNS;
use super::skirmish::DEFAULT_SEED;
use super::{Answer, EngineKind, GameCopy, Job, MappingRequest, Result};
use crate::classic::Generator;
use crate::classic::harm::{Dice, Die, Spell};
use crate::cpu::Stage;
use crate::diagnostic::{About, Code, Diagnostic, Term, message};
use crate::fight::{Group, Party, Referee, Start};
use crate::game::Fighter;
use crate::law::OWN;
use crate::release::CodeState;
use crate::report::own_fight::Cast;
use crate::text::{fold, plural};

const RUNS_IN_A_BATCH: u64 = 1024;
const RUNS_IN_A_BATCH_ON_THE_CORE: u64 = 8;

/// Which fight to play.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Up to four champions, leader first; the first two stand in front. By default, a save's party or the quick start.
    pub party: Vec<String>,
    /// Up to four monsters; several are a team. Each may have a `type`, of which 1, 3 and 4 cast.
    pub foe: Vec<String>,
    /// Whether the one foe, which is a tower's, brings its whole team.
    pub team: bool,
    /// Whether the party defends. Otherwise it attacks.
    pub defend: bool,
    /// The first generator's state; by default, the one in which the game starts.
    pub rng: Option<u8>,
    /// The same for the second.
    pub die: Option<u16>,
    /// After this many ticks, nobody has won; [`DEFAULT_TICKS`] by default.
    pub ticks: Option<u32>,
    /// One law; with `runs`, several or `all`. By default it is the user's, or what the copy's code does.
    pub law: Vec<String>,
    /// How the game's numbers are fed to them.
    pub mapping: MappingRequest,
    /// What runs the ticks.
    pub engine: EngineKind,
    /// Play this many under each law, from sampled states of the generators, and give rates in place of a log.
    pub runs: Option<u64>,
    /// Chooses those states; [`DEFAULT_SEED`] by default.
    pub seed: Option<u64>,
}

/// A fight, or many, in progress. One alone has no batches.
#[derive(Debug)]
pub struct Fighting {
    copy: GameCopy,
    request: Request,
    rulebook: Rulebook,
    party: Party,
    group: Group,
    start: Start,
    chosen: Chosen,
    stage: Option<Stage>,
    /// The number of the batch that is to be added next.
    next: u64,
    /// One for each law.
    tallies: Vec<Tally>,
    fault: Option<String>,
    warnings: Warnings,
}

/// Some fights under one law.
#[derive(Clone, Debug)]
pub struct Batch {
    number: u64,
    played: std::result::Result<Tally, String>,
}

impl Request {
    fn check(&self) -> Step<()> {
        let conflict =
            |cause: &str, option| Err(Diagnostic::error(Code::Conflict, cause, "leave it out").about(option));
        match self.runs {
            Some(_) if self.rng.is_some() => conflict("each run samples its own states of the generators", Term::Rng),
            Some(_) if self.die.is_some() => conflict("each run samples its own states of the generators", Term::Die),
            Some(runs) => require_within(Term::Runs, runs, 1..=MAX_RUNS),
            None if self.seed.is_some() => {
                conflict("one fight goes by the generators' states, and has no seed", Term::Seed)
            }
            None => Ok(()),
        }
    }
}

impl GameCopy {
    /// Prepares a fight, or many.
    pub fn fight(&self, request: &Request) -> Result<Fighting> {
        let (fighting, warnings) = with_warnings(|warnings| {
            request.check()?;
            let rulebook = self.rulebook(request.ticks)?;
            let stage = match request.engine {
                EngineKind::Cpu => Some(Stage::for_fights(&self.game).about(self.name())?),
                EngineKind::Native => {
                    self.warn_of_other_rules(warnings);
                    self.warn_of_other_harm(warnings);
                    None
                }
            };
            let party = Party::named(&self.game, &rulebook.harm, &request.party).about(Term::Party)?;
            self.note_members(&party, &rulebook, warnings);
            let group = self.group(request, &rulebook, warnings)?;
            let chosen = self.laws_of_a_fight(request, warnings)?;
            Ok(Fighting {
                copy: self.clone(),
                request: request.clone(),
                start: Start::new(&self.game, &party, &group, request.defend),
                tallies: vec![Tally::default(); chosen.laws.len()],
                rulebook,
                party,
                group,
                chosen,
                stage,
                next: 0,
                fault: None,
                warnings: Vec::new(),
            })
        })?;
        Ok(Fighting { warnings, ..fighting })
    }

    fn note_members(&self, party: &Party, rulebook: &Rulebook, warnings: &mut Warnings) {
        for &(index, champion) in &party.members {
            if party.is_in_front(index) {
                let note = self.bow_note(&Fighter::Champion { index, champion });
                warnings.extend(note.map(|note| note.with_help("only the third and the fourth member shoot")));
            }
            let spell = Spell(champion.spell_to_cast);
            if spell.0 < 0x80 && (!spell.is_established() || rulebook.harm.is_replaced(spell, &champion)) {
                let name = self.game.names().champion(index.into());
                let cause = format!(
                    "{name} has a spell selected whose rules are not established, so casting it does nothing here"
                );
                warnings.push(Diagnostic::warning(Code::NotEstablished, cause));
            }
        }
    }

    fn group(&self, request: &Request, rulebook: &Rulebook, warnings: &mut Warnings) -> Step<Group> {
        let named = Group::named(&self.game, &rulebook.harm, &request.foe).about(Term::Foe)?;
        let real = match named.foes[..] {
            [only] => {
                only.origin.map(|(tower, slot)| Group::around(&rulebook.harm, &self.game.world().towers[tower], slot))
            }
            _ => None,
        };
        match real {
            Some(real) if request.team && real.foes.iter().any(|foe| foe.creature == named.foes[0].creature) => {
                Ok(real)
            }
            _ if request.team => {
                let help = "give one foe, with no other field, as `monster:tower=serp,slot=3`";
                Err(Diagnostic::error(Code::Conflict, "only a tower's monster, as it is, has a team", help)
                    .about(Term::Team))
            }
            Some(real) if real.foes.len() > 1 => {
                let cause =
                    format!("this monster stands with {}, but fights alone here", plural(real.foes.len() - 1, "other"));
                warnings
                    .push(Diagnostic::note(Code::Partial, cause).with_help(message![Term::Team, " brings its team"]));
                Ok(named)
            }
            _ => Ok(named),
        }
    }

    fn laws_of_a_fight(&self, request: &Request, warnings: &mut Warnings) -> Step<Chosen> {
        let is_on_the_cpu = request.engine == EngineKind::Cpu;
        let has_definitions = !request.mapping.define.is_empty() || request.mapping.rules.is_some();
        if is_on_the_cpu && (has_definitions || request.law.iter().any(|name| fold(name) != OWN)) {
            let help = message!["install the law with ", Term::Patch, ", and give that copy"];
            return Err(
                Diagnostic::error(Code::Conflict, "the copy's code follows only its own law", help).about(Term::Law)
            );
        }
        let is_mod = matches!(self.game.executable().identity().code, CodeState::Stamped | CodeState::Changed);
        let is_own = is_on_the_cpu || is_mod && request.law.is_empty() && request.runs.is_none() && !has_definitions;
        let own = [OWN.to_owned()];
        let wanted = Wanted {
            option: Term::Law,
            by_default: if request.runs.is_some() { ByDefault::ClassicAndOthers } else { ByDefault::DefinedOrClassic },
            ..Wanted::new(if is_own { &own } else { &request.law }, &request.mapping)
        };
        let chosen = self.fighting_laws(&wanted, warnings, |_| Err(cannot_fit("a fight")))?;
        if request.runs.is_none() && chosen.laws.len() > 1 {
            let help = message!["name one, or compare them with ", Term::Runs];
            return Err(Diagnostic::error(Code::Conflict, "one fight is played under one law", help).about(Term::Law));
        }
        Ok(chosen)
    }
}

impl Fighting {
    fn referee(&self, law: usize) -> Referee<'_> {
        let mut referee = self.rulebook.referee(&self.chosen.laws[law], &self.chosen.mapping);
        if let Some(mut stage) = self.stage.clone() {
            referee.core =
                Some(Box::new(move |scene, limit| stage.ticks(scene, limit).map_err(|fault| fault.to_string())));
        }
        referee
    }

    fn runs(&self) -> u64 {
        self.request.runs.unwrap_or(0)
    }

    fn seed(&self) -> u64 {
        self.request.seed.unwrap_or(DEFAULT_SEED)
    }

    fn runs_in_a_batch(&self) -> u64 {
        if self.stage.is_some() { RUNS_IN_A_BATCH_ON_THE_CORE } else { RUNS_IN_A_BATCH }
    }

    /// The number of a batch's law, and those of its runs.
    fn contents(&self, batch: u64) -> (usize, Range<u64>) {
        let for_each_law = self.runs().div_ceil(self.runs_in_a_batch());
        let first = batch % for_each_law * self.runs_in_a_batch();
        ((batch / for_each_law) as usize, first..self.runs().min(first + self.runs_in_a_batch()))
    }

    fn cast(&self) -> Cast<'_> {
        Cast {
            game: self.copy.game(),
            party: &self.party,
            group: &self.group,
            is_defending: self.request.defend,
            is_on_the_cpu: self.stage.is_some(),
            laws: &self.chosen.laws,
            mapping: &self.chosen.mapping,
        }
    }

    fn one(&self) -> Step<Answer<Fought>> {
        let rng = self.request.rng.map_or(Generator::START, Generator::new);
        let dice = Dice { rng, die: self.request.die.map_or(Die::START, Die) };
        let mut referee = Referee { events: Some(Vec::new()), ..self.referee(0) };
        let finished = referee.play(&self.start, dice).map_err(|fault| code_failed(&fault))?;
        let cast = self.cast();
        let log = cast.log(&referee.events.unwrap_or_default());
        let text = cast.one(dice, &log, &finished);
        let fight = Fight::new(&cast, self.chosen.used.clone(), self.request.engine, &finished, log);
        Ok(Answer::new(Fought::One(Box::new(fight)), text))
    }

    fn many(&self) -> Step<Answer<Fought>> {
        if let Some(fault) = &self.fault {
            return Err(code_failed(fault));
        }
        if self.next < self.batches() {
            return Err(unfinished());
        }
        let cast = self.cast();
        let rates = Rates {
            seed: self.seed(),
            runs: self.runs(),
            engine: self.request.engine,
            mapping: self.chosen.used.clone(),
            laws: self
                .chosen
                .laws
                .iter()
                .zip(&self.tallies)
                .map(|(law, tally)| (law.name, LawRates::new(*tally)))
                .collect(),
            caveats: cast.caveats(),
        };
        Ok(Answer::new(Fought::Many(Box::new(rates)), cast.many(self.seed(), &self.tallies)))
    }
}

impl Job for Fighting {
    type Batch = Batch;
    type Output = Fought;

    fn batches(&self) -> u64 {
        self.runs().div_ceil(self.runs_in_a_batch()) * self.tallies.len() as u64
    }

    fn size(&self) -> u64 {
        self.runs() * self.tallies.len() as u64
    }

    fn size_of(&self, batch: u64) -> u64 {
        let (_, runs) = self.contents(batch);
        runs.end - runs.start
    }

    fn run(&self, batch: u64) -> Batch {
        let (law, runs) = self.contents(batch);
        Batch { number: batch, played: Tally::of(&mut self.referee(law), &self.start, [self.seed(), 0], runs) }
    }

    fn add(&mut self, Batch { number, played }: Batch) {
        if number != self.next {
            return;
        }
        self.next += 1;
        let (law, _) = self.contents(number);
        match played {
            Ok(tally) => self.tallies[law] += tally,
            Err(fault) => _ = self.fault.get_or_insert(fault),
        }
    }

    fn is_decided(&self) -> bool {
        self.fault.is_some()
    }

    fn finish(self) -> Result<Answer<Fought>> {
        Answer::gather(|warnings| {
            warnings.clone_from(&self.warnings);
            let mut answer = if self.request.runs.is_some() { self.many() } else { self.one() }?;
            answer.text.add(self.copy.provenance());
            Ok(answer)
        })
    }
}
