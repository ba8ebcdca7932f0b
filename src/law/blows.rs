//! Lets a law resolve the blows in one of the game's own fights.

use super::{BlowRule, Bout, Law, Mapping, Model, Opposed, OwnBlow};
use crate::classic::harm::Blows;
use crate::classic::{Generator, Rules, Stance};
use crate::game::Fighter;

pub struct LawBlows<'a> {
    law: &'a Law,
    rules: &'a Rules,
    mapping: &'a Mapping,
    /// Runs the copy's code, for a law that has no native model.
    code: Option<OwnBlow>,
    /// The first reason why that code gave no result. A blow without a result counts as a miss.
    pub fault: Option<String>,
}

impl Law {
    /// Whether the law changes at most the armour step of the game's blow, and so can be used in the game's own fights.
    pub(crate) fn uses_classic_rolls(&self) -> bool {
        !matches!(self.blow, BlowRule::Door)
    }

    /// The law as a resolver of blows. The law must [keep the blow](Self::uses_classic_rolls).
    pub(crate) fn blows<'a>(&'a self, rules: &'a Rules, mapping: &'a Mapping) -> LawBlows<'a> {
        let code = if let BlowRule::UnknownCode(code) = &self.blow { Some(code.striker()) } else { None };
        LawBlows { law: self, rules, mapping, code, fault: None }
    }
}

impl<'a> LawBlows<'a> {
    /// Whether the blows come from running a copy's code, and so have no [model](Self::opposed).
    pub fn runs_code(&self) -> bool {
        self.code.is_some()
    }

    #[inline]
    pub fn opposed(&self, attacker: &Fighter, defender: &Fighter, stance: Stance) -> Opposed<'a> {
        match self.law.model(&Bout::new(self.rules, attacker, defender, stance), self.mapping) {
            Model::Opposed(opposed) => opposed,
            _ => unreachable!("only a law that keeps the game's blow is given a fight"),
        }
    }
}

impl Blows for LawBlows<'_> {
    fn strike(&mut self, attacker: &Fighter, defender: &Fighter, stance: Stance, rng: &mut Generator) -> Option<u16> {
        if let Some(code) = &mut self.code {
            let bout = Bout::new(self.rules, attacker, defender, stance);
            let blow = code(&bout, rng.state()).map_err(|fault| self.fault.get_or_insert(fault)).ok()?;
            *rng = Generator::new(blow.state_after);
            return blow.damage;
        }
        self.opposed(attacker, defender, stance).strike(rng)
    }

    fn takes_full_damage(&self) -> bool {
        self.law.takes_full_damage(self.rules.armour().edition())
    }
}
