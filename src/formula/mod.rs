//! Formulas that users write: `raw * 100 / (100 + 4 * armour)`. `docs/formulas.md` gives their grammar.
//!
//! Arithmetic is signed, `/` rounds down, and a result below 0 is 0.

mod bounds;
mod definition;
mod domain;
mod expression;
mod parse;
mod rounding;
mod scale;

use std::fmt;
use std::sync::Arc;

pub use bounds::Bounds;
pub use definition::{Definition, Definitions, check_name};
pub use domain::Domain;
pub use expression::{Expression, Inputs, Operator, Term, Variable};
pub use scale::Scale;

use crate::text::Mistake;

/// A formula that has been read. It is cheap to clone, and two that differ only in spaces or case are equal.
#[derive(Clone, Debug)]
pub struct Formula {
    /// The expression's spans are places in this.
    written: Arc<str>,
    expression: Arc<Expression>,
}

impl Formula {
    /// What armour leaves of a blow, from `raw`, `armour` and `quality`.
    pub fn of_law(text: &str) -> Result<Self, Mistake> {
        Self::parse(text, &[Variable::Raw, Variable::Armour, Variable::Quality])
    }

    /// A monster's armour, from `level`.
    pub fn of_level(text: &str) -> Result<Self, Mistake> {
        Self::parse(text, &[Variable::Level])
    }

    fn parse(text: &str, variables: &[Variable]) -> Result<Self, Mistake> {
        Ok(Self { expression: Arc::new(parse::formula(text, variables)?), written: text.into() })
    }

    pub fn expression(&self) -> &Expression {
        &self.expression
    }

    /// Its result. That means something only for the inputs of a [`Domain`] that it was tried on.
    pub fn result(&self, inputs: Inputs<i32>) -> u16 {
        self.expression.value(&inputs).unwrap_or(0).clamp(0, u16::MAX.into()) as u16
    }

    /// Its text, in lower case and with no space.
    pub fn compact(&self) -> String {
        self.written.to_ascii_lowercase().split_whitespace().collect()
    }
}

/// With a space on each side of an operator, and after a comma.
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
