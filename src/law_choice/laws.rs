//! The laws that a request names: the built-in ones, the copy's own, and those that it defines.

use super::{MappingRequest, MappingUsed};
use crate::analysis::Fitting;
use crate::cpu::own_law;
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::formula::{Definitions, Domain};
use crate::game::numbers::most_raw_damage;
use crate::game::rule_mod::law_domain;
use crate::law::{CLASSIC, DOOR, DiceKind, LAWS, Law, Mapping, OWN};
use crate::open::GameCopy;
use crate::text::{Mistake, choose, fold};

const ALL: &str = "all";

/// Which laws a job is asked for.
pub(crate) struct Wanted<'a> {
    pub names: &'a [String],
    /// The option that gave the names, for error messages.
    pub option: Term,
    pub by_default: ByDefault,
    pub mapping: &'a MappingRequest,
    /// The maximum damage of a missile's dice, which may exceed that of any blow in the game.
    pub most_missile_damage: u16,
    /// The name of a saved fight, and the `NAME = FORMULA` that it carries.
    pub carried: Option<(String, String)>,
}

/// Which laws to use if a request names none.
#[derive(Clone, Copy)]
pub(crate) enum ByDefault {
    All,
    /// `classic`, `own` if it differs from `classic`, and the user's laws.
    ClassicAndOthers,
    /// The user's laws, or `classic` if there are none.
    DefinedOrClassic,
}

/// A job's laws, and their mapping.
#[derive(Clone, Debug)]
pub(crate) struct Chosen {
    pub laws: Vec<Law>,
    pub mapping: Mapping,
    pub used: MappingUsed,
    /// Whether the request named `own`. If not, `own` may be dropped without an error.
    pub is_own_named: bool,
}

impl<'a> Wanted<'a> {
    pub fn new(names: &'a [String], mapping: &'a MappingRequest) -> Self {
        Self { names, option: Term::Laws, by_default: ByDefault::All, mapping, most_missile_damage: 0, carried: None }
    }
}

impl GameCopy {
    /// Resolves a request's laws and mapping. `add_matchups` supplies the match-ups if the scale is to be fitted.
    pub(crate) fn choose_laws(
        &self,
        wanted: &Wanted<'_>,
        warnings: &mut Warnings,
        add_matchups: impl FnOnce(&mut Fitting) -> Result<(), Mistake>,
    ) -> Fallible<Chosen> {
        let request = wanted.mapping;
        let mut used = request.dice_and_scale(add_matchups)?;
        let most_raw = most_raw_damage(self.game.edition());
        let domain = law_domain(most_raw.max(wanted.most_missile_damage), used.armour_scale);
        let mut definitions = Definitions::default();
        if let Some((file, definition)) = &wanted.carried {
            definitions.read(definition, &domain).map_err(Mistake::without_place).about(file.as_str())?;
        }
        let door = self.read_laws(request.rules.as_ref(), &request.define, &domain, &mut definitions)?;
        let defined: Vec<Law> = definitions.iter().enumerate().map(|(number, law)| Law::defined(law, number)).collect();

        let laws = self.laws_named(wanted, &defined, warnings)?;
        used.formulas
            .extend(laws.iter().filter_map(|law| Some((law.name.to_string(), law.definition()?.formula.to_string()))));
        let is_own_named = wanted.names.iter().any(|name| fold(name) == OWN);
        let mapping = Mapping { dice: used.dice, armour_scale: used.armour_scale, door };
        let mut chosen = Chosen { laws, mapping, used, is_own_named };
        chosen.drop_own_if_dice_differ(&self.game, wanted.most_missile_damage, warnings)?;
        // If every law rolls ideal dice, the result must say so, whichever dice were requested.
        if chosen.laws.iter().all(|law| law.dice(&chosen.mapping) == DiceKind::Ideal) {
            chosen.mapping.dice = DiceKind::Ideal;
            chosen.used.dice = DiceKind::Ideal;
        }
        self.warn_of_law_conflicts(&chosen, request, &defined, warnings);
        chosen.warn_of_formulas(&domain, warnings);
        Ok(chosen)
    }

    fn laws_named(&self, wanted: &Wanted<'_>, defined: &[Law], warnings: &mut Warnings) -> Fallible<Vec<Law>> {
        let all = |warnings: &mut Warnings| {
            let built_in = Law::all(self.game.edition()).into_iter().cloned();
            Vec::from_iter(built_in.chain(self.own_if_it_differs(warnings)).chain(defined.to_vec()))
        };
        let mut laws = match wanted.by_default {
            _ if !wanted.names.is_empty() => Vec::new(),
            ByDefault::All => all(warnings),
            ByDefault::ClassicAndOthers => {
                [CLASSIC.clone()].into_iter().chain(self.own_if_it_differs(warnings)).chain(defined.to_vec()).collect()
            }
            ByDefault::DefinedOrClassic if defined.is_empty() => vec![CLASSIC.clone()],
            ByDefault::DefinedOrClassic => defined.to_vec(),
        };
        for name in wanted.names {
            let named =
                if fold(name) == ALL { all(warnings) } else { vec![self.law(name, defined, &wanted.option)?] };
            for law in named {
                if !laws.contains(&law) {
                    laws.push(law);
                }
            }
        }
        Ok(laws)
    }

    fn law(&self, name: &str, defined: &[Law], option: &Term) -> Fallible<Law> {
        let names = LAWS.iter().map(|law| &*law.name).chain([OWN]).chain(defined.iter().map(|law| &*law.name));
        let name = choose("law", name, names.map(|name| (name, name))).map_err(|unknown| {
            let installed = self.game.rule_mod().law.as_ref().filter(|law| fold(&law.definition.name) == fold(name));
            let as_own = |_| {
                Mistake::of(
                    Code::UnknownName,
                    "that law is installed in this copy, but cannot be chosen by its name",
                    "name it as `own`",
                )
            };
            installed.map_or(unknown, as_own)
        });
        let name = name.about(option.clone())?;
        match defined.iter().find(|law| law.name == name) {
            Some(law) => Ok(law.clone()),
            None if name == OWN => own_law(&self.game).about(self.name()),
            None => Law::named(name, self.game.edition()).cloned().about(option.clone()),
        }
    }

    fn warn_of_law_conflicts(
        &self,
        chosen: &Chosen,
        request: &MappingRequest,
        defined: &[Law],
        warnings: &mut Warnings,
    ) {
        // The rules file defined no laws if they all came from `define`.
        let is_only_for_door = defined.len() <= request.define.len();
        if request.rules.is_some() && is_only_for_door && !chosen.laws.contains(&DOOR) {
            let cause = "the rules file changes only the law `door`, which is not among the chosen laws";
            warnings.push(Diagnostic::warning(Code::Conflict, cause).about(Term::Rules));
        }
        if !defined.is_empty() && chosen.used.formulas.is_empty() {
            let cause = format!("the law {} is defined, but is not among the chosen laws", defined[0].name);
            warnings.push(Diagnostic::warning(Code::Conflict, cause));
        }
        if self.game.rule_mod().has_armour_values() {
            let cause = "every law, including `classic`, uses this copy's changed armour values";
            warnings.push(Diagnostic::note(Code::ChangedCode, cause).about(self.name()));
        }
        if !self.game.rule_mod().is_classic() && chosen.laws.iter().all(|law| law.name != OWN) {
            let cause = "this copy has a law or a fix installed, which only the law `own` follows";
            warnings.push(Diagnostic::note(Code::ChangedCode, cause).about(self.name()));
        }
    }
}

impl Chosen {
    fn warn_of_formulas(&self, domain: &Domain, warnings: &mut Warnings) {
        for definition in self.laws.iter().filter_map(Law::definition) {
            warnings.extend(definition.rounding_warning(domain));
            if self.used.fit.is_some() {
                let cause = format!("the scale is fitted for hybrid, and may not suit the law {}", definition.name);
                warnings.push(Diagnostic::warning(Code::FittedScale, cause).about(Term::ArmourScale));
            }
        }
    }
}

impl GameCopy {
    /// Chooses laws for the game's own fights. A law that replaces the game's blow is dropped, or refused if named.
    pub(crate) fn fighting_laws(
        &self,
        wanted: &Wanted<'_>,
        warnings: &mut Warnings,
        add_matchups: impl FnOnce(&mut Fitting) -> Result<(), Mistake>,
    ) -> Fallible<Chosen> {
        if wanted.mapping.dice == Some(DiceKind::Ideal) {
            let cause = "cannot use ideal dice here: the game's own fights always use the game's generators";
            return Err(Diagnostic::error(Code::Conflict, cause, message!["leave out ", Term::IdealDice]));
        }
        let mut chosen = self.choose_laws(wanted, warnings, add_matchups)?;
        let is_named = |law: &&Law| wanted.names.iter().any(|name| fold(name) == law.name);
        if let Some(law) = chosen.laws.iter().filter(is_named).find(|law| !law.uses_classic_rolls()) {
            let cause = format!(
                "the law {} replaces the game's whole blow, so it cannot be used in the game's fights",
                law.name
            );
            return Err(Diagnostic::error(Code::Conflict, cause, "choose another law").about(wanted.option.clone()));
        }
        chosen.laws.retain(Law::uses_classic_rolls);
        if wanted.mapping.armour_scale.is_some() && !chosen.laws.iter().any(Law::is_scaled) {
            let help = message!["name hybrid, or a law of your own, with ", wanted.option.clone()];
            let warning =
                Diagnostic::warning(Code::Conflict, "none of the chosen laws uses an armour scale").with_help(help);
            warnings.push(warning.about(Term::ArmourScale));
        }
        Ok(chosen)
    }
}
