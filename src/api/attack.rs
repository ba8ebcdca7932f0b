//! One blow, with each of its steps.

use serde::{Deserialize, Serialize};

pub use super::ranged_attack::{Thrown, WithoutBlow};

use super::{Answer, EngineKind, GameCopy, Result, ThrowRequest};
use crate::classic::harm::{Dice, Die};
use crate::classic::{Blow, Combatant, Generator, Rules, Stance};
use crate::cpu::{self, Attack, Engine, Fault, Outcome};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, message};
use crate::report::blow;

/// Which blow to resolve.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AttackRequest", optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// The fighter who strikes.
    pub attacker: String,
    /// The fighter who is struck.
    pub defender: String,
    /// The random number generator's state before the blow; by default, its state when the game starts.
    pub rng: u8,
    /// The second generator's state, used only for spells and for choosing a victim.
    pub die: u16,
    /// The backstab, guard and double-damage flags.
    pub stance: Stance,
    /// A shot or spell to use instead of a melee blow.
    pub throw: ThrowRequest,
    /// The engine that resolves the blow; by default the native rules, or the copy's code if `trace` is set.
    pub engine: Option<EngineKind>,
    /// Whether to record each instruction that the copy's code runs.
    pub trace: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            attacker: String::new(),
            defender: String::new(),
            rng: Generator::START.state(),
            die: Die::START.0,
            stance: Stance::default(),
            throw: ThrowRequest::default(),
            engine: None,
            trace: false,
        }
    }
}

/// A blow that was resolved.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Resolved {
    /// What the blow leaves in the game's memory; `None` after a fault.
    #[serde(flatten)]
    pub outcome: Option<Outcome>,
    /// Replaces `outcome` when a shot or spell strikes no blow at the defender.
    #[serde(flatten)]
    pub without_blow: Option<WithoutBlow>,
    /// What else a shot or a spell did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thrown: Option<Thrown>,
    /// Why the copy's code did not return.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
    /// The engine that resolved the blow.
    pub engine: EngineKind,
    /// How the native rules reached the outcome.
    #[serde(flatten)]
    pub workings: Option<Workings>,
    /// Each instruction that ran, if a trace was requested.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<cpu::Step>>,
}

/// How the native rules reached an outcome.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Workings {
    /// The rolls, and every value computed from them.
    pub steps: Blow,
    /// The attacker's combat values.
    pub attacker: Combatant,
    /// The defender's combat values.
    pub defender: Combatant,
}

impl Resolved {
    /// A blow under the native rules.
    pub(super) fn native(rules: &Rules, attack: &Attack) -> Self {
        let matchup = rules.matchup(&attack.attacker, &attack.defender, attack.stance);
        let steps = rules.strike(&matchup, &mut Generator::new(attack.rng));
        let workings = Workings { steps, attacker: matchup.attacker, defender: matchup.defender };
        Self { outcome: Some(attack.resolve(rules)), workings: Some(workings), ..Self::default() }
    }

    /// The generator's state for the next blow; `None` after a fault.
    pub fn rng_after(&self) -> Option<u8> {
        let after_a_blow = self.outcome.map(|outcome| outcome.rng_after);
        after_a_blow.or(self.without_blow.as_ref().map(|without| without.rng_after))
    }
}

impl GameCopy {
    /// Resolves one blow, shot or spell. The answer's `is_yes` is false if the copy's code faults.
    pub fn attack(&self, request: &Request) -> Result<Answer<Resolved>> {
        Answer::gather(|warnings| {
            let engine = request.engine.unwrap_or(if request.trace { EngineKind::Cpu } else { EngineKind::Native });
            if engine == EngineKind::Native {
                if request.trace {
                    let cause = "cannot trace the native rules: only the copy's code has instructions";
                    return Err(
                        Diagnostic::error(Code::Conflict, cause, message!["give ", Term::CpuEngine]).about(Term::Trace)
                    );
                }
                self.warn_of_other_rules(warnings);
            }
            let attacker = self.attacker(&request.attacker, &request.throw)?;
            let defender = self.fighter(&request.defender)?;
            self.check_stance(request.stance)?;
            let given = self.game.fields_named_in(&request.attacker);
            if let Some(ranged) = self.ranged_attack(&request.throw, request.stance, given, warnings)? {
                if engine == EngineKind::Cpu {
                    let cause =
                        "cannot run a single shot or spell on the copy's code; only a melee blow can be run there";
                    let help = message![Term::Verify, " compares shots and spells with that code"];
                    return Err(Diagnostic::error(Code::Conflict, cause, help));
                }
                self.check_ranged_attacker(&ranged, &attacker, warnings)?;
                let dice = Dice { rng: Generator::new(request.rng), die: Die(request.die) };
                return self.resolve_ranged_attack(&ranged, [attacker, defender], dice);
            }
            self.note_bows([&attacker, &defender], warnings);
            let attack = Attack { attacker, defender, stance: request.stance, rng: request.rng };
            match engine {
                EngineKind::Native => self.native_attack(&attack),
                EngineKind::Cpu => self.attack_on_the_cpu(&attack, request.trace),
            }
        })
    }

    fn native_attack(&self, attack: &Attack) -> Fallible<Answer<Resolved>> {
        let rules = Rules::of_own_code(&self.game).about(self.name())?;
        Ok(Answer::new(Resolved::native(&rules, attack), blow::native(&self.game, &rules, attack)))
    }

    fn attack_on_the_cpu(&self, attack: &Attack, is_traced: bool) -> Fallible<Answer<Resolved>> {
        let mut engine = Engine::load(&self.game).about(self.name())?;
        let ran = engine.attack(attack).about(self.name())?;
        let trace = if is_traced { Some(engine.trace(attack).about(self.name())?) } else { None };
        let text = blow::on_the_cpu(&self.game, attack, &ran, trace.as_deref());
        let result =
            Resolved { outcome: ran.ok(), fault: ran.err(), engine: EngineKind::Cpu, trace, ..Resolved::default() };
        Ok(Answer::new(result, text).yes_if(ran.is_ok()))
    }
}
