//! One blow, with each of its steps.

use serde::{Deserialize, Serialize};

use super::answer::Step;
use super::{Answer, EngineKind, GameCopy, Result};
use crate::classic::{Blow, Combatant, Generator, Rules, Stance};
use crate::cpu::{self, Attack, Engine, Fault, Outcome};
use crate::diagnostic::{About, Code, Diagnostic, Term, message};
use crate::report::blow;

/// Which blow to resolve.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The fighter who strikes.
    pub attacker: String,
    /// The fighter who is struck.
    pub defender: String,
    /// The generator's state before the blow. By default it is the one in which the game starts.
    pub rng: u8,
    /// The flags of the blow.
    pub stance: Stance,
    /// What resolves it. By default that is the native rules, or for a trace the copy's code.
    pub engine: Option<EngineKind>,
    /// Whether to give each instruction that the copy's code runs.
    pub trace: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            attacker: String::new(),
            defender: String::new(),
            rng: Generator::START.state(),
            stance: Stance::default(),
            engine: None,
            trace: false,
        }
    }
}

/// A blow that was resolved.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Resolved {
    /// What it leaves in the game's memory; `None` after a fault.
    #[serde(flatten)]
    pub outcome: Option<Outcome>,
    /// Why the copy's code did not return.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
    /// What resolved it.
    pub engine: EngineKind,
    /// How the native rules came to the outcome.
    #[serde(flatten)]
    pub workings: Option<Workings>,
    /// Each instruction that ran, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<cpu::Step>>,
}

/// How the native rules came to an outcome.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Workings {
    /// The rolls, and all that follows from them.
    pub steps: Blow,
    /// The values that the attacker fought with.
    pub attacker: Combatant,
    /// The defender's.
    pub defender: Combatant,
}

impl GameCopy {
    /// Resolves one blow. The answer is no if the copy's code faults.
    pub fn attack(&self, request: &Request) -> Result<Answer<Resolved>> {
        Answer::gather(|warnings| {
            let engine = request.engine.unwrap_or(if request.trace { EngineKind::Cpu } else { EngineKind::Native });
            if engine == EngineKind::Native {
                if request.trace {
                    let cause = "only the copy's code has instructions to trace";
                    return Err(
                        Diagnostic::error(Code::Conflict, cause, message!["give ", Term::CpuEngine]).about(Term::Trace)
                    );
                }
                self.warn_of_other_rules(warnings);
            }
            let attacker = self.fighter(&request.attacker)?;
            let defender = self.fighter(&request.defender)?;
            self.check_stance(request.stance)?;
            let attack = Attack { attacker, defender, stance: request.stance, rng: request.rng };
            match engine {
                EngineKind::Native => self.native_attack(&attack),
                EngineKind::Cpu => self.attack_on_the_cpu(&attack, request.trace),
            }
        })
    }

    fn native_attack(&self, attack: &Attack) -> Step<Answer<Resolved>> {
        let rules = Rules::own(&self.game).about(self.name())?;
        let matchup = rules.matchup(&attack.attacker, &attack.defender, attack.stance);
        let steps = rules.strike(&matchup, &mut Generator::new(attack.rng));
        let result = Resolved {
            outcome: Some(attack.resolve(&rules)),
            fault: None,
            engine: EngineKind::Native,
            workings: Some(Workings { steps, attacker: matchup.attacker, defender: matchup.defender }),
            trace: None,
        };
        Ok(Answer::new(result, blow::native(&self.game, &rules, attack)))
    }

    fn attack_on_the_cpu(&self, attack: &Attack, is_traced: bool) -> Step<Answer<Resolved>> {
        let mut engine = Engine::load(&self.game).about(self.name())?;
        let ran = engine.attack(attack).about(self.name())?;
        let trace = if is_traced { Some(engine.trace(attack).about(self.name())?) } else { None };
        let text = blow::on_the_cpu(&self.game, attack, &ran, trace.as_deref());
        let result = Resolved { outcome: ran.ok(), fault: ran.err(), engine: EngineKind::Cpu, workings: None, trace };
        Ok(Answer::new(result, text).yes_if(ran.is_ok()))
    }
}
