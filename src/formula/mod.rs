//! Formulas that users write: `raw * 100 / (100 + 4 * armour)`. `docs/reference/laws.md` gives their grammar.
//!
//! Arithmetic is signed, `/` rounds down, and a result below 0 is 0.

mod bounds;
mod definition;
mod domain;
mod expression;
mod parameters;
mod parse;
mod rounding;
mod scale;

use std::fmt;
use std::sync::Arc;

pub use bounds::Bounds;
pub use definition::{Definition, Definitions, check_name};
pub use domain::Domain;
pub use expression::{Expression, Inputs, Operator, Term, Variable};
pub use parameters::Parameters;
pub use scale::Scale;

use crate::text::Mistake;

/// A parsed formula. It is cheap to clone, and formulas that differ only in spaces or case are equal.
#[derive(Clone, Debug)]
pub struct Formula {
    /// The source text, which the expression's spans index.
    written: Arc<str>,
    expression: Arc<Expression>,
}

impl Formula {
    /// Parses a formula for the damage left after armour, in terms of `raw`, `armour` and `quality`.
    pub fn of_law(text: &str) -> Result<Self, Mistake> {
        Self::of_family(text, &Parameters::default())
    }

    /// Parses a law's formula in which parameters stand for their values.
    fn of_family(text: &str, parameters: &Parameters) -> Result<Self, Mistake> {
        Self::parse(text, &[Variable::Raw, Variable::Armour, Variable::Quality], Some(parameters))
    }

    /// Parses a formula for a monster's armour, in terms of `level`.
    pub fn of_level(text: &str) -> Result<Self, Mistake> {
        Self::parse(text, &[Variable::Level], None)
    }

    fn parse(text: &str, variables: &[Variable], parameters: Option<&Parameters>) -> Result<Self, Mistake> {
        Ok(Self { expression: Arc::new(parse::formula(text, variables, parameters)?), written: text.into() })
    }

    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// Evaluates the formula. The result is meaningful only for inputs in a [`Domain`] that has admitted the formula.
    pub fn result(&self, inputs: Inputs<i32>) -> u16 {
        self.expression.value(&inputs).unwrap_or(0).clamp(0, u16::MAX.into()) as u16
    }

    /// The formula's text, in lower case and without spaces.
    pub fn compact(&self) -> String {
        self.written.to_ascii_lowercase().split_whitespace().collect()
    }
}

/// Writes the formula with a space on each side of an operator, and after a comma.
impl fmt::Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut follows_value = false;
        for mark in self.compact().chars() {
            match mark {
                '+' | '-' | '*' | '/' if follows_value => write!(formatter, " {mark} ")?,
                ',' => write!(formatter, ", ")?,
                _ => write!(formatter, "{mark}")?,
            }
            follows_value = mark.is_alphanumeric() || mark == ')';
        }
        Ok(())
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.compact() == other.compact()
    }
}

impl Eq for Formula {}
