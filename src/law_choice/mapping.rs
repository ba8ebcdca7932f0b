//! How a request feeds the game's numbers to the laws, and the laws that it defines.

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};

use crate::analysis::Fit;
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, message};
use crate::formula::{Definitions, Domain, Parameters};
use crate::law::{DiceKind, DoorRules, Scale};
use crate::open::{File, GameCopy};
use crate::text::{Mistake, Mistakes, parse_toml, printable};

/// The attacker to use if none is named: strong enough to wound through stock armour.
pub const DEFAULT_ATTACKER: &str = "monster:level=5";

/// How the game's numbers are to be fed to the laws.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct MappingRequest {
    /// The dice for the game's rolls; by default, the game's own generator.
    pub dice: Option<DiceKind>,
    /// Modern armour points per classic point: an exact decimal, or `fit` to come closest to `classic`.
    pub armour_scale: Option<String>,
    /// A TOML file that defines laws, or overrides the law `door`.
    pub rules: Option<File>,
    /// Laws of the user's own, each as `NAME = FORMULA`.
    pub define: Vec<String>,
    /// The values of the formulas' parameters, each as `NAME=NUMBER`.
    pub param: Vec<String>,
}

/// The mapping that a result came from.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MappingUsed {
    /// The dice.
    pub dice: DiceKind,
    /// The armour scale.
    pub armour_scale: Scale,
    /// The name of the rules file.
    pub rules: Option<String>,
    /// How the scale was fitted, if it was.
    pub fit: Option<Fit>,
    /// The formula of each of the user's laws, keyed by law name.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub formulas: IndexMap<String, String>,
    /// The values of the formulas' parameters. In `formulas`, the values stand in place of the names.
    #[serde(skip_serializing_if = "Parameters::is_empty")]
    pub parameters: Parameters,
}

impl MappingRequest {
    /// Each parameter that the request's formulas use, with its value, or with `default` if it has none.
    pub(crate) fn used_parameters(&self, default: i32) -> Fallible<Vec<(String, i32)>> {
        let given = read_parameters(&self.param)?;
        let root = self.rules.as_ref().and_then(|file| file.parse(parse_toml).ok());
        let nodes = root.iter().flat_map(|root| root.entries("laws")).flatten();
        let in_file = Vec::from_iter(nodes.filter_map(|node| node.parse_within(|text| Ok(text.to_owned())).ok()));
        let formulas = self.define.iter().filter_map(|text| Some(text.split_once('=')?.1));
        let names = formulas.chain(in_file.iter().map(String::as_str)).flat_map(|formula| given.names_in(formula));
        let with_value = |name: String| {
            let value = given.get(&name).unwrap_or(default);
            (name, value)
        };
        Ok(IndexSet::<_>::from_iter(names).into_iter().map(with_value).collect())
    }

    /// The armour scale; `None` if it is to be fitted.
    pub(crate) fn scale(&self) -> Fallible<Option<Scale>> {
        match self.armour_scale.as_deref() {
            None => Ok(Some(Scale::default())),
            Some(text) if asks_for_fit(text) => Ok(None),
            Some(text) => text.parse().map(Some).about(Term::ArmourScale),
        }
    }
}

/// Reads parameters that are each given as `NAME=NUMBER`.
pub(crate) fn read_parameters<'a>(texts: impl IntoIterator<Item = &'a String>) -> Fallible<Parameters> {
    let mut parameters = Parameters::default();
    for text in texts {
        parameters.read(text).about(message![Term::Param, " ", printable(text)])?;
    }
    Ok(parameters)
}

pub(crate) fn unused_parameter_warning(name: &str) -> Diagnostic {
    Diagnostic::warning(Code::Conflict, format!("no formula uses the parameter `{name}`")).about(Term::Param)
}

pub(crate) fn asks_for_fit(armour_scale: &str) -> bool {
    armour_scale.eq_ignore_ascii_case("fit")
}

/// The error for a job, such as `a fight`, that has no match-ups to fit a scale over.
pub(crate) fn cannot_fit(job: &str) -> Mistake {
    let help = message!["fit one with ", Term::Compare, ", and give it here"];
    Mistake::of(Code::Conflict, format!("cannot fit an armour scale to {job}"), help)
}

impl GameCopy {
    /// Adds the laws of a rules file and of `define` to `definitions`. Returns the file's overrides for `door`.
    pub(crate) fn read_laws(
        &self,
        rules: Option<&File>,
        define: &[String],
        domain: Option<&Domain>,
        definitions: &mut Definitions,
    ) -> Fallible<DoorRules> {
        let read_file = |text: &str| {
            let root = parse_toml(text)?;
            if let Some(node) = root.get("rules") {
                let help = message![
                    "give it to ",
                    Term::Patch,
                    " among the edits; the law `own` then follows the patched copy"
                ];
                let mistake = Mistake::of(Code::WrongKind, "this is a file of edits, and not a rules file", help);
                return Err(mistake.at(&node.key_span));
            }
            let mut mistakes = Mistakes::default();
            mistakes.keep(definitions.read_table(&root, domain));
            let door = mistakes.keep(DoorRules::read(&root, &["laws"], text, &self.game));
            mistakes.finish().map(|()| door.unwrap_or_default())
        };
        let door = rules.map(|file| file.parse(read_file)).transpose()?;
        for text in define {
            definitions.read(text, domain).map_err(|mistake| mistake.in_text(text, Term::Define))?;
        }
        Ok(door.unwrap_or_default())
    }
}
