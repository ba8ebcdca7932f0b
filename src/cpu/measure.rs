//! The law `own` for code that was changed by hand: each match-up is run from every state of the generator.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::engine::on_the_core;
use super::machine::{Machine, Registers};
use super::quick::{GaveUp, Quick};
use super::{Attack, Engine, Fault, Outcome};
use crate::classic::{Generator, Stance};
use crate::game::{Fighter, Game, Unavailable};
use crate::law::{Bout, Law, Measured, MeasuredBlow, UnknownCode};

/// More than the largest fight has, so that its match-ups are run only once.
const MOST_REMEMBERED: usize = 1024;

/// What this copy's code does.
pub fn own_law(game: &Game) -> Result<Law, Unavailable> {
    if game.executable().identity().has_known_code() {
        return Law::of_known_code(game);
    }
    let engine = Engine::load(game)?;
    engine.attack_entry()?;
    Ok(Law::of_unknown_code(Measuring { engine, remembered: Mutex::default() }))
}

#[derive(Debug)]
struct Measuring {
    engine: Engine,
    remembered: Mutex<HashMap<(Fighter, Fighter, Stance), Arc<Measured>>>,
}

impl UnknownCode for Measuring {
    fn measure(&self, bout: &Bout<'_>) -> Arc<Measured> {
        let remembered = || self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (*bout.attacker, *bout.defender, bout.stance);
        if let Some(known) = remembered().get(&key) {
            return Arc::clone(known);
        }
        let measured = Arc::new(self.run_every_state(bout));
        let mut remembered = remembered();
        if remembered.len() >= MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.insert(key, Arc::clone(&measured));
        measured
    }
}

impl Measuring {
    fn run_every_state(&self, bout: &Bout<'_>) -> Measured {
        let mut engine = self.engine.clone();
        let mut quick = Quick::default();
        let mut measured = Measured { blows: vec![None; 256], ..Measured::default() };
        let on_the_cycle = Generator::CYCLE.map(Generator::state);
        let others = (0..=u8::MAX).filter(|state| !on_the_cycle.contains(state));
        for rng in on_the_cycle.into_iter().chain(others) {
            let attack = Attack { attacker: *bout.attacker, defender: *bout.defender, stance: bout.stance, rng };
            match run(&attack, &mut engine, &mut quick) {
                Ok(outcome) => {
                    measured.armour = outcome.armour;
                    let damage = outcome.quality.map(|_| outcome.damage);
                    measured.blows[usize::from(rng)] = Some(MeasuredBlow { damage, state_after: outcome.rng_after });
                }
                Err(fault) => {
                    measured.fault = on_the_cycle.contains(&rng).then(|| fault.to_string());
                    break;
                }
            }
        }
        measured
    }
}

/// The core runs whatever the quick interpreter gives up on, so every fault is the core's.
fn run(attack: &Attack, engine: &mut Engine, quick: &mut Quick) -> Result<Outcome, Fault> {
    const HAS_ATTACK: &str = "the law is made only for a copy whose attack can be run";
    let quickly =
        |machine: &mut Machine, entry: u32, registers: &Registers| quick.call(machine, entry, registers, |_, _| ());
    match engine.run_attack(attack, quickly).expect(HAS_ATTACK) {
        Ok(outcome) => Ok(outcome),
        Err(GaveUp) => engine.run_attack(attack, on_the_core(&mut ())).expect(HAS_ATTACK),
    }
}
