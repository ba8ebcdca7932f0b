//! The laws that a request names: the built-in ones, the copy's own, and those that it defines.

use indexmap::IndexMap;

use super::{MappingRequest, MappingUsed, ParameterFit, ParameterValues, read_parameters, unused_parameter_warning};
use crate::analysis::Fitting;
use crate::cpu::own_law;
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, message};
use crate::formula::{Definitions, Domain, Parameters};
use crate::game::numbers::most_raw_damage;
use crate::game::rule_mod::law_domain;
use crate::law::{CLASSIC, DOOR, DiceKind, DoorRules, HYBRID, LAWS, Law, Mapping, OWN, Scale};
use crate::open::{File, GameCopy};
use crate::text::{Mistake, choose, fold, list_with, quote};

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
    /// The parameters to fit.
    pub fit: &'a [ParameterValues],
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
    pub parameter_fit: Option<ParameterFit>,
    /// All the user's laws, chosen or not.
    pub definitions: Definitions,
    /// Whether the request named `own`. If not, `own` may be dropped without an error.
    pub is_own_named: bool,
}

impl<'a> Wanted<'a> {
    pub fn new(names: &'a [String], mapping: &'a MappingRequest) -> Self {
        Self {
            names,
            option: Term::Laws,
            by_default: ByDefault::All,
            mapping,
            most_missile_damage: 0,
            carried: None,
            fit: &[],
        }
    }

    /// Whether the request asks for this law by its name.
    pub fn names_the_law(&self, law: &Law) -> bool {
        self.names.iter().any(|name| fold(name) == fold(&law.name))
    }
}

fn defined_laws(definitions: &Definitions) -> Vec<Law> {
    definitions.iter().enumerate().map(|(number, law)| Law::defined(law, number)).collect()
}

impl GameCopy {
    /// Resolves a request's laws and mapping. `add_matchups` supplies the match-ups if anything is to be fitted.
    pub(crate) fn choose_laws(
        &self,
        wanted: &Wanted<'_>,
        warnings: &mut Warnings,
        add_matchups: impl FnOnce(&mut Fitting) -> Result<(), Mistake>,
    ) -> Fallible<Chosen> {
        let request = wanted.mapping;
        let (mut used, parameter_fit) = self.fitted_mapping(wanted, add_matchups)?;
        let domain = self.law_domain(wanted, used.armour_scale);
        let (definitions, door) = self.definitions(wanted, &used.parameters, Some(&domain))?;
        let defined = defined_laws(&definitions);

        let laws = self.laws_named(wanted, &defined, warnings)?;
        used.formulas
            .extend(laws.iter().filter_map(|law| Some((law.name.to_string(), law.definition()?.formula.to_string()))));
        let is_own_named = wanted.names.iter().any(|name| fold(name) == OWN);
        let mapping = Mapping { dice: used.dice, armour_scale: used.armour_scale, door };
        warnings.extend(definitions.unused_parameters().map(unused_parameter_warning));
        warnings.extend(parameter_fit.iter().flat_map(ParameterFit::warnings));
        let mut chosen = Chosen { laws, mapping, used, parameter_fit, definitions, is_own_named };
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

    /// The request's mapping, with the scale or the parameters that it asks to fit.
    fn fitted_mapping(
        &self,
        wanted: &Wanted<'_>,
        add_matchups: impl FnOnce(&mut Fitting) -> Result<(), Mistake>,
    ) -> Fallible<(MappingUsed, Option<ParameterFit>)> {
        let request = wanted.mapping;
        let scale = request.scale()?;
        let mut used = MappingUsed {
            dice: request.dice.unwrap_or_default(),
            armour_scale: scale.unwrap_or_default(),
            rules: request.rules.as_ref().map(File::shown),
            fit: None,
            formulas: IndexMap::new(),
            parameters: read_parameters(&request.param)?,
        };
        if scale.is_some() && wanted.fit.is_empty() {
            return Ok((used, None));
        }
        if scale.is_none() && !wanted.fit.is_empty() {
            let help = "give the scale as a number, or make it a parameter of the formula";
            let conflict =
                Diagnostic::error(Code::Conflict, "cannot fit the armour scale and parameters at once", help);
            return Err(conflict.about(Term::Fit));
        }
        for ParameterValues { name, values } in wanted.fit {
            if used.parameters.get(name).is_some() {
                let cause = format!("the parameter `{name}` is to be fitted, but is also given a value");
                return Err(Diagnostic::error(Code::Conflict, cause, "keep one of them").about(Term::Fit));
            }
            used.parameters.set(name, values[0]);
        }
        let mut fitting = Fitting::new(used.dice);
        add_matchups(&mut fitting).about(if scale.is_none() { Term::ArmourScale } else { Term::Fit })?;
        let law = self.law_to_fit(wanted, &used.parameters)?;
        let Some(scale) = scale else {
            used.armour_scale = used.fit.insert(fitting.best_scale(&law)).scale;
            return Ok((used, None));
        };
        let with = |values: &Parameters| {
            let mut parameters = used.parameters.clone();
            values.iter().for_each(|(name, value)| parameters.set(name, value));
            parameters
        };
        let law_with = |values: &Parameters| Ok(law.redefined(&self.formulas_with(wanted, &with(values), scale)?));
        let fit = ParameterFit::of(&fitting, scale, wanted.fit, law_with)?;
        used.parameters = with(&fit.best);
        Ok((used, Some(fit)))
    }

    /// The first law that is named and can be fitted. If none is named, the user's first law, or else `hybrid`.
    fn law_to_fit(&self, wanted: &Wanted<'_>, parameters: &Parameters) -> Fallible<Law> {
        let (definitions, _) = self.definitions(wanted, parameters, None)?;
        let mut laws = self.laws_named(wanted, &defined_laws(&definitions), &mut Warnings::new())?;
        laws.sort_by_key(|law| !wanted.names_the_law(law) && law.definition().is_none());
        let has_the_parameters = |law: &Law| wanted.fit.iter().all(|fitted| definitions.uses(&law.name, &fitted.name));
        let law = laws.into_iter().find(|law| law.can_be_fitted() && has_the_parameters(law));
        law.or(wanted.fit.is_empty().then(|| HYBRID.clone())).ok_or_else(|| {
            let names = list_with("and", &Vec::from_iter(wanted.fit.iter().map(|fitted| quote(&fitted.name))));
            let help = message!["write a law that does with ", Term::Define, ", and choose it among the laws"];
            Diagnostic::error(Code::Missing, format!("no chosen law has a formula that uses {names}"), help)
                .about(Term::Fit)
        })
    }

    fn law_domain(&self, wanted: &Wanted<'_>, scale: Scale) -> Domain {
        law_domain(most_raw_damage(self.game.edition()).max(wanted.most_missile_damage), scale)
    }

    /// The user's laws with these values of their parameters, checked for all their inputs at this scale.
    pub(crate) fn formulas_with(
        &self,
        wanted: &Wanted<'_>,
        parameters: &Parameters,
        scale: Scale,
    ) -> Fallible<Definitions> {
        Ok(self.definitions(wanted, parameters, Some(&self.law_domain(wanted, scale)))?.0)
    }

    fn definitions(
        &self,
        wanted: &Wanted<'_>,
        parameters: &Parameters,
        domain: Option<&Domain>,
    ) -> Fallible<(Definitions, DoorRules)> {
        let mut definitions = Definitions::new(parameters.clone());
        if let Some((file, definition)) = &wanted.carried {
            definitions.read(definition, domain).map_err(Mistake::without_place).about(file.as_str())?;
        }
        let door = self.read_laws(wanted.mapping.rules.as_ref(), &wanted.mapping.define, domain, &mut definitions)?;
        Ok((definitions, door))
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
            let or_define = |help| message![help, ", or define it with ", Term::Define];
            installed.map_or(unknown.or_help(or_define), as_own)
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
            let cause =
                "every law, including `classic`, uses this copy's changed armour values for objects or monsters";
            warnings.push(Diagnostic::note(Code::ChangedCode, cause).about(self.name()));
        }
        if !self.game.rule_mod().is_classic() && chosen.laws.iter().all(|law| law.name != OWN) {
            let cause = "this copy has a law or a fix installed, which only the law `own` follows";
            warnings.push(Diagnostic::note(Code::ChangedCode, cause).about(self.name()));
        }
    }
}

impl Chosen {
    /// A sentence for each fit that was made.
    pub fn fits_in_words(&self) -> Vec<String> {
        let of_scale = self.used.fit.iter().map(ToString::to_string);
        of_scale.chain(self.parameter_fit.iter().map(ToString::to_string)).collect()
    }

    fn warn_of_formulas(&self, domain: &Domain, warnings: &mut Warnings) {
        for definition in self.laws.iter().filter_map(Law::definition) {
            warnings.extend(definition.rounding_warning(domain));
        }
        let Some(fit) = &self.used.fit else { return };
        let mut warn =
            |cause: String| warnings.push(Diagnostic::warning(Code::FittedScale, cause).about(Term::ArmourScale));
        for other in self.laws.iter().filter(|law| law.can_be_fitted() && law.name != fit.law) {
            warn(format!("the scale is fitted for {}, and may not suit the law {}", fit.law, other.name));
        }
        if fit.is_at_the_limit() {
            warn(format!("no scale above {} was tried, though one may do better", fit.equally_good[1]));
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
        if let Some(law) = chosen.laws.iter().find(|law| wanted.names_the_law(law) && !law.uses_classic_rolls()) {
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
