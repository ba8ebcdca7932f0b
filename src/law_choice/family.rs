//! A family of laws: a formula with parameters, and the values at which it comes closest to `classic`.

use serde::Serialize;

use crate::analysis::{Fitting, MEASURE};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, message};
use crate::formula::Parameters;
use crate::law::{Law, Scale};
use crate::text::{Mistake, numbers_in, plural, printable};

/// The most combinations of values that one fit tries.
const MOST_POINTS: usize = 2500;

/// A parameter, with the values to try.
#[derive(Clone, Debug)]
pub(crate) struct ParameterValues {
    pub name: String,
    pub values: Vec<i32>,
}

/// The parameters at which a formula comes closest to `classic`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ParameterFit {
    /// The name of the law that was fitted.
    pub law: String,
    /// The best values. Of several that do equally well, these were tried first.
    pub best: Parameters,
    /// The measure at `best`, in points of damage.
    pub error: f64,
    /// A description of the error measure that was minimised.
    pub measure: &'static str,
    /// The number of match-ups in the fit.
    pub matchups: u64,
    /// Every combination of values that was tried. The last parameter changes fastest.
    pub points: Vec<FitPoint>,
}

/// One combination of values, with its error.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FitPoint {
    /// The values.
    pub parameters: Parameters,
    /// The measure at these values.
    pub error: f64,
}

impl ParameterValues {
    /// Reads `k=1..30`, with at most `most` values.
    pub fn parse(text: &str, most: usize) -> Result<Self, Mistake> {
        let (name, list) = Parameters::split(text, "k=1..30")?;
        let values = numbers_in(list, Parameters::VALUES, most)?;
        Ok(Self { name, values: values.into_iter().map(|value| value as i32).collect() })
    }

    /// Reads the parameters that a request asks to fit.
    pub fn to_fit(texts: &[String]) -> Fallible<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for text in texts {
            let source = || message![Term::Fit, " ", printable(text)];
            let parameter = Self::parse(text, MOST_POINTS).about(source())?;
            if all.iter().any(|earlier| earlier.name == parameter.name) {
                return Err(Mistake::given_twice(&format!("the parameter `{}`", parameter.name))).about(source());
            }
            all.push(parameter);
            if all.iter().map(|parameter| parameter.values.len()).product::<usize>() > MOST_POINTS {
                let cause = format!("a fit tries at most {MOST_POINTS} combinations of values");
                let help =
                    message!["give shorter ranges", Term::WhatToType(", or a step, as in k=0..100:5".to_owned())];
                return Err(Diagnostic::error(Code::PastLimit, cause, help).about(Term::Fit));
            }
        }
        Ok(all)
    }
}

impl ParameterFit {
    /// Tries every combination of the values. `law_with` gives the law for one of them.
    pub(super) fn of(
        fitting: &Fitting,
        scale: Scale,
        ranges: &[ParameterValues],
        law_with: impl Fn(&Parameters) -> Fallible<Law>,
    ) -> Fallible<Self> {
        let mut combinations = vec![Parameters::default()];
        for ParameterValues { name, values } in ranges {
            let with = |earlier: &Parameters, value: i32| {
                let mut parameters = earlier.clone();
                parameters.set(name, value);
                parameters
            };
            combinations =
                combinations.iter().flat_map(|earlier| values.iter().map(|value| with(earlier, *value))).collect();
        }
        let point = |parameters| Ok(FitPoint { error: fitting.error(&law_with(&parameters)?, scale), parameters });
        let points = combinations.into_iter().map(point).collect::<Fallible<Vec<_>>>()?;
        let best =
            points.iter().min_by(|first, second| first.error.total_cmp(&second.error)).expect("a list has a value");
        Ok(Self {
            law: law_with(&best.parameters)?.name.into_owned(),
            best: best.parameters.clone(),
            error: best.error,
            measure: MEASURE,
            matchups: fitting.count(),
            points,
        })
    }

    /// The least error at each value of one parameter, in ascending order of the values.
    pub(crate) fn curve(&self, name: &str) -> Vec<(i32, f64)> {
        let mut curve =
            Vec::from_iter(self.points.iter().filter_map(|point| Some((point.parameters.get(name)?, point.error))));
        curve.sort_by(|first, second| first.0.cmp(&second.0).then(first.1.total_cmp(&second.1)));
        curve.dedup_by_key(|(value, _)| *value);
        curve
    }

    /// A warning for each parameter whose best value is the least or the greatest that was tried.
    pub(super) fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        self.best.iter().filter_map(|(name, best)| {
            let curve = self.curve(name);
            let is_at_an_end = curve.len() > 1 && [curve[0].0, curve[curve.len() - 1].0].contains(&best);
            let cause = format!("{name} = {best} is at the end of its range, so a value outside it may do better");
            (is_at_an_end && self.error > 0.0).then(|| Diagnostic::warning(Code::Partial, cause).about(Term::Fit))
        })
    }
}

impl std::fmt::Display for ParameterFit {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { law, best, error, measure, matchups, points } = self;
        let ties = points.iter().filter(|point| point.error == *error).count() - 1;
        let ties =
            if ties > 0 { format!(", and equally close at {}", plural(ties, "other point")) } else { String::new() };
        let matchups = plural(*matchups as usize, "match-up");
        write!(
            formatter,
            "{law} comes closest to classic at {best}{ties}. Over {matchups}, the {measure} is then {error:.3}."
        )
    }
}
