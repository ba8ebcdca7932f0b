//! The law `own` for code that was changed by hand: each match-up is run from every state of the generator.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::machine::{Machine, Registers};
use super::quick::{GaveUp, Quick};
use super::{Attack, Engine, Fault, Outcome};
use crate::classic::{Generator, Stance};
use crate::game::{Fighter, Game, Unavailable};
use crate::law::{Bout, Law, Measured, MeasuredBlow, OwnBlow, UnknownCode};

/// The cache's capacity. It exceeds the match-ups of the largest fight, so that each is run only once.
const CACHE_CAPACITY: usize = 1024;
/// States of the generator that the core runs for every match-up.
const SAMPLED_STATES: [u8; 4] = [1, 77, 130, 254];

/// The law that this copy's code implements.
pub fn own_law(game: &Game) -> Result<Law, Unavailable> {
    if game.executable().identity().has_known_code() {
        return Law::of_known_code(game);
    }
    let engine = Engine::load(game)?;
    engine.attack_entry()?;
    Ok(Law::of_unknown_code(MeasuringEngine { engine, remembered: Mutex::default() }))
}

#[derive(Debug)]
struct MeasuringEngine {
    engine: Engine,
    remembered: Mutex<HashMap<(Fighter, Fighter, Stance), Arc<Measured>>>,
}

impl UnknownCode for MeasuringEngine {
    fn measure(&self, bout: &Bout<'_>) -> Arc<Measured> {
        let remembered = || self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (*bout.attacker, *bout.defender, bout.stance);
        if let Some(known) = remembered().get(&key) {
            return Arc::clone(known);
        }
        let measured = Arc::new(self.run_every_state(bout));
        let mut remembered = remembered();
        if remembered.len() >= CACHE_CAPACITY {
            remembered.clear();
        }
        remembered.insert(key, Arc::clone(&measured));
        measured
    }

    fn striker(&self) -> OwnBlow {
        let mut engine = self.engine.clone();
        let mut quick = Quick::default();
        Box::new(move |bout, rng| {
            let attack = Attack { attacker: *bout.attacker, defender: *bout.defender, stance: bout.stance, rng };
            let outcome = quickly(&attack, &mut engine, &mut quick).or_else(|GaveUp| run_on_core(&attack, &mut engine));
            outcome.map(measured_blow).map_err(|fault| fault.to_string())
        })
    }
}

impl MeasuringEngine {
    /// The quick interpreter takes a tenth of the core's time. Its results are kept only if the core confirms a sample.
    fn run_every_state(&self, bout: &Bout<'_>) -> Measured {
        let mut engine = self.engine.clone();
        let mut quick = Quick::default();
        let attack = |rng| Attack { attacker: *bout.attacker, defender: *bout.defender, stance: bout.stance, rng };
        let measured = by_state(|rng| {
            let attack = attack(rng);
            quickly(&attack, &mut engine, &mut quick).or_else(|GaveUp| run_on_core(&attack, &mut engine))
        });
        let is_confirmed = SAMPLED_STATES.iter().all(|rng| {
            measured
                .blow(*rng)
                .is_none_or(|blow| run_on_core(&attack(*rng), &mut engine).map(measured_blow) == Ok(blow))
        });
        if is_confirmed { measured } else { by_state(|rng| run_on_core(&attack(rng), &mut engine)) }
    }
}

/// Runs the states of the game's cycle and then the others, up to the first fault.
fn by_state(mut run: impl FnMut(u8) -> Result<Outcome, Fault>) -> Measured {
    let mut measured = Measured { blows: vec![None; 256], ..Measured::default() };
    let on_the_cycle = Generator::CYCLE.map(Generator::state);
    let others = (0..=u8::MAX).filter(|state| !on_the_cycle.contains(state));
    for state in on_the_cycle.into_iter().chain(others) {
        match run(state) {
            Ok(outcome) => {
                measured.armour = outcome.armour;
                measured.blows[usize::from(state)] = Some(measured_blow(outcome));
            }
            Err(fault) => {
                measured.fault = on_the_cycle.contains(&state).then(|| fault.to_string());
                break;
            }
        }
    }
    measured
}

fn measured_blow(outcome: Outcome) -> MeasuredBlow {
    MeasuredBlow { damage: outcome.quality.map(|_| outcome.damage), state_after: outcome.rng_after }
}

const HAS_ATTACK: &str = "the law is made only for a copy whose attack can be run";

fn quickly(attack: &Attack, engine: &mut Engine, quick: &mut Quick) -> Result<Outcome, GaveUp> {
    let call =
        |machine: &mut Machine, entry: u32, registers: &Registers| quick.call(machine, entry, registers, |_, _| ());
    engine.run_attack(attack, call).expect(HAS_ATTACK)
}

fn run_on_core(attack: &Attack, engine: &mut Engine) -> Result<Outcome, Fault> {
    engine.attack(attack).expect(HAS_ATTACK)
}
