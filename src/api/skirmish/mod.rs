//! One whole fight on the range track. For many, see [`runs`](super::runs).

mod events;
mod played;
mod prepared;

use std::sync::Arc;

use serde::Deserialize;

use events::play_rounds;
pub use events::{Events, RoundEvent};
pub use played::{GroupState, MemberState, Outcome, Played};
pub(super) use prepared::Prepared;

use super::{Answer, File, Format, GameCopy, MappingRequest, OutputFile, Result};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Message, Term, Warnings, message};
use crate::game::Game;
use crate::law::{Law, Mapping};
use crate::law_choice::{ByDefault, Chosen, Wanted, cannot_fit};
use crate::report::skirmish::{CAVEAT, closing};
use crate::skirmish::{Arena, Fight, Saved, Scenario};

/// The default random seed.
pub const DEFAULT_SEED: u64 = 1;

/// Which fight to play, and how far.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// A TOML file with the party, the monsters and any scripted rounds.
    pub scenario: File,
    /// One law's name. By default: the resumed fight's law, or else the user's law, or else `classic`.
    pub law: Vec<String>,
    /// How the game's numbers are fed to the law.
    pub mapping: MappingRequest,
    /// The seed for every roll; [`DEFAULT_SEED`] by default.
    pub seed: Option<u64>,
    /// Which of the seed's fights to play, counted from 0; the first by default.
    pub run: Option<u64>,
    /// Preview the result of the next round's declarations, without playing the round.
    pub preview: bool,
    /// Stop once this round is played.
    pub stop_after: Option<u16>,
    /// Save the fight's state when it stops, as the answer's only file.
    pub save: bool,
    /// A saved fight to continue, with its own seed, run, law, dice and armour scale.
    pub resume: Option<File>,
}

impl GameCopy {
    /// Plays one fight. `is_yes` is false if a round is refused, or would be.
    ///
    /// The answer's text covers only the ending. The rounds before it come from [`Events::tell`].
    pub fn skirmish(&self, request: &Request) -> Result<Answer<Played>> {
        Answer::gather(|warnings| {
            let scenario = self.scenario(&request.scenario, warnings)?;
            let mut laws = request.law.clone();
            let mut mapping = request.mapping.clone();
            let mut carried = None;
            let mut resumed = None;
            if let Some(file) = &request.resume {
                if request.seed.is_some() || request.run.is_some() {
                    let cause = "a saved fight already has its own seed and run number";
                    return Err(Diagnostic::error(Code::Conflict, cause, "leave out the seed and the run number")
                        .about(Term::Resume));
                }
                let saved = file.parse(Saved::parse)?;
                mapping.dice.get_or_insert(saved.dice);
                mapping.armour_scale.get_or_insert_with(|| saved.armour_scale.clone());
                if laws.is_empty() {
                    laws.push(saved.law.clone());
                }
                carried = saved.formula.as_ref().map(|formula| (file.shown(), format!("{} = {formula}", saved.law)));
                resumed = Some((file, saved));
            }

            let wanted = Wanted { by_default: ByDefault::DefinedOrClassic, carried, ..Wanted::new(&laws, &mapping) };
            let prepared = Arc::new(self.prepare(scenario, wanted, warnings)?);
            let [law] = &prepared.laws[..] else {
                let help = message!["name one, or add ", Term::Runs, " to compare several"];
                return Err(Diagnostic::error(Code::Conflict, "one fight can use only one law", help).about(Term::Law));
            };
            let arena = Arena::new(&self.game, &prepared.scenario, law, &prepared.mapping).about(self.name())?;
            let fight = match resumed {
                Some((file, saved)) => arena.restore(&saved).about(file.shown())?,
                None => arena.fight(request.seed.unwrap_or(DEFAULT_SEED), request.run.unwrap_or(0)),
            };
            Ok(play(request, &self.game, &prepared, fight))
        })
    }

    pub(super) fn scenario(&self, file: &File, warnings: &mut Warnings) -> Fallible<Scenario> {
        self.warn_of_other_rules(warnings);
        // Check the copy's rules first, so that missing rules are not reported as an error in the scenario.
        self.rules()?;
        file.parse(|text| Scenario::parse(text, &self.game))
    }

    pub(super) fn prepare(
        &self,
        scenario: Scenario,
        wanted: Wanted<'_>,
        warnings: &mut Warnings,
    ) -> Fallible<Prepared> {
        let missile = scenario.most_missile_damage();
        let wanted = Wanted { option: Term::Law, most_missile_damage: missile.unwrap_or(0), ..wanted };
        let mut chosen = self.choose_laws(&wanted, warnings, |_| Err(cannot_fit("a fight")))?;
        let obstacle = |own: &Law| match missile {
            Some(_) => Some("it runs this copy's code, which cannot roll a missile's dice".into()),
            None => Arena::new(&self.game, &scenario, own, &Mapping::default()).ok()?.gap().map(Message::from),
        };
        chosen.drop_own_if(obstacle, warnings)?;
        let Chosen { laws, mapping, used, .. } = chosen;
        Ok(Prepared { scenario, laws, mapping, used })
    }
}

fn play(request: &Request, game: &Arc<Game>, prepared: &Arc<Prepared>, mut fight: Fight<'_>) -> Answer<Played> {
    let Prepared { scenario, laws, used, .. } = &**prepared;
    let last_round = request.stop_after.unwrap_or(if request.preview { 0 } else { u16::MAX });
    let start = fight.save();
    let refused = play_rounds(&mut fight, last_round, |_, _| {}).err();
    let events =
        Events { game: Arc::clone(game), prepared: Arc::clone(prepared), start, rounds_at_end: fight.rounds() };
    let can_go_on = refused.is_none() && fight.ending().is_none();
    let preview = (request.preview && can_go_on).then(|| fight.track().preview(&fight.plan().declarations));
    let text = closing(scenario, &fight, refused.as_ref(), preview.as_ref());

    let is_accepted = refused.is_none() && preview.as_ref().is_none_or(|preview| preview.refusals.is_empty());
    let saved = request.save.then(|| OutputFile::new("fight.json", Format::Fight, fight.save().to_json()));
    let (seed, run) = fight.seed_and_run();
    let result = Played {
        seed,
        run,
        law: laws[0].name.to_string(),
        mapping: used.clone(),
        title: scenario.title().map(str::to_owned),
        caveat: CAVEAT,
        events,
        outcome: Outcome::new(scenario, &fight, refused.is_some()),
        refused,
        preview,
    };
    Answer::new(result, text).yes_if(is_accepted).with_files(saved)
}
