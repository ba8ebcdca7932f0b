//! Effective armour, term by term.

use serde::{Deserialize, Serialize};

use super::{Answer, EngineKind, GameCopy, Result};
use crate::classic::{Armour, ArmourRules};
use crate::cpu::{Engine, Fault};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, message};
use crate::game::Fighter;
use crate::report::armour;

/// Which fighters' armour to compute.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Champions or monsters, with any field overrides. Empty means all sixteen champions.
    pub fighters: Vec<String>,
    /// The engine that computes the armour.
    pub engine: EngineKind,
}

/// One fighter's armour.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FighterArmour {
    /// A champion's index; `None` for a monster.
    pub index: Option<u8>,
    /// The fighter's name.
    pub name: String,
    /// The effective armour; `None` after a fault.
    pub armour: Option<u8>,
    /// The armour as the inventory screen shows it.
    pub displayed: Option<i8>,
    /// The terms of a champion's armour, under the native rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terms: Option<Armour>,
    /// `Some` if the copy's code was run. The inner value is the fault, if the code did not return.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Option<Fault>>,
}

impl GameCopy {
    /// Computes each fighter's armour. `is_yes` is false if the copy's code faults.
    pub fn armour(&self, request: &Request) -> Result<Answer<Vec<FighterArmour>>> {
        Answer::gather(|warnings| {
            if request.engine == EngineKind::Native {
                self.warn_of_other_rules(warnings);
            }
            let fighters = if request.fighters.is_empty() {
                self.game.fighters()
            } else {
                request.fighters.iter().map(|text| self.fighter(text)).collect::<Fallible<_>>()?
            };
            match request.engine {
                EngineKind::Native => self.native_armour(&fighters),
                EngineKind::Cpu => self.armour_on_the_cpu(&fighters),
            }
        })
    }

    fn native_armour(&self, fighters: &[Fighter]) -> Fallible<Answer<Vec<FighterArmour>>> {
        let rules = ArmourRules::of_own_code(&self.game).about(self.name())?;
        let entry = |fighter: &Fighter| {
            let mut entry = self.armour_entry(fighter, Some(rules.total(fighter)));
            if let Fighter::Champion { champion, .. } = fighter {
                entry.terms = Some(rules.terms(champion));
            }
            entry
        };
        Ok(Answer::new(fighters.iter().map(entry).collect(), armour::native(&self.game, &rules, fighters)))
    }

    fn armour_on_the_cpu(&self, fighters: &[Fighter]) -> Fallible<Answer<Vec<FighterArmour>>> {
        let mut engine = Engine::load(&self.game).about(self.name())?;
        let mut entries = Vec::new();
        let mut results = Vec::new();
        for fighter in fighters {
            let Fighter::Champion { index, champion } = fighter else {
                let help = message!["to see a monster's armour, use ", Term::CpuAttack];
                return Err(Diagnostic::error(Code::Conflict, "cannot run the armour routine on a monster", help)
                    .about(self.name()));
            };
            let result = engine.armour(*index, champion).about(self.name())?;
            entries.push(FighterArmour { fault: Some(result.err()), ..self.armour_entry(fighter, result.ok()) });
            results.push((*index, result));
        }
        let has_returned = results.iter().all(|(_, result)| result.is_ok());
        Ok(Answer::new(entries, armour::on_the_cpu(&self.game, &results)).yes_if(has_returned))
    }

    fn armour_entry(&self, fighter: &Fighter, armour: Option<u8>) -> FighterArmour {
        FighterArmour {
            index: match fighter {
                Fighter::Champion { index, .. } => Some(*index),
                Fighter::Monster { .. } => None,
            },
            name: self.game.fighter_name(fighter),
            armour,
            displayed: armour.map(Armour::displayed),
            terms: None,
            fault: None,
        }
    }
}
