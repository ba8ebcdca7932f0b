//! Which fight to play.

use serde::Deserialize;

use crate::api::runs::MAX_RUNS;
use crate::api::{EngineKind, MappingRequest};
use crate::classic::harm::Dice;
use crate::diagnostic::{Code, Diagnostic, Fallible, Term};
use crate::seed::SplitMix;
use crate::text::require_within;

/// Which fight to play.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FightRequest", optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Up to four champions, leader first; the first two stand in front. By default, a save's party or the quick start.
    pub party: Vec<String>,
    /// Up to four monsters; several form a team. Each may have a `type`; types 1, 3 and 4 cast spells.
    pub foe: Vec<String>,
    /// Whether to fight the foe's whole team too, except traders. Needs a single foe, taken from a tower.
    pub team: bool,
    /// Whether the party defends. Otherwise it attacks.
    pub defend: bool,
    /// The first generator's state; by default, its state when the game starts.
    pub rng: Option<u8>,
    /// The second generator's state; by default, its state when the game starts.
    pub die: Option<u16>,
    /// The tick limit, after which nobody wins; [`DEFAULT_TICKS`](super::DEFAULT_TICKS) by default.
    pub ticks: Option<u32>,
    /// One law; with `runs`, several or `all`. By default, the user's law, or else whatever the copy's code does.
    pub law: Vec<String>,
    /// How the game's numbers are fed to the laws.
    pub mapping: MappingRequest,
    /// The engine that runs the ticks.
    pub engine: EngineKind,
    /// Play this many fights under each law, from sampled generator states, and give rates instead of a log.
    pub runs: Option<u64>,
    /// Seeds the sampled states; [`DEFAULT_SEED`](crate::api::skirmish::DEFAULT_SEED) by default.
    pub seed: Option<u64>,
}

impl Request {
    /// Starts a single fight from the states of the generators that `seed` picks, among those that play can reach.
    pub fn sample_dice(&mut self, seed: u64) {
        let dice = Dice::sampled(&mut SplitMix::derive(&[seed]));
        (self.rng, self.die) = (Some(dice.rng.state()), Some(dice.die.0));
    }

    pub(super) fn check(&self) -> Fallible<()> {
        let conflict =
            |cause: &str, option| Err(Diagnostic::error(Code::Conflict, cause, "leave it out").about(option));
        match self.runs {
            Some(_) if self.rng.is_some() => conflict("repeated runs cannot use a fixed generator state", Term::Rng),
            Some(_) if self.die.is_some() => {
                conflict("repeated runs cannot start the die from a fixed state", Term::Die)
            }
            Some(runs) => require_within(Term::Runs, runs, 1..=MAX_RUNS),
            None if self.seed.is_some() => {
                conflict("a seed is only for repeated runs; one fight starts from fixed generator states", Term::Seed)
            }
            None => Ok(()),
        }
    }
}
