//! A formula as a tree, and its value.

use std::ops::{Index, IndexMut, Range};

/// The largest magnitude of any value within a formula. The 68000's registers have 32 bits.
pub const LARGEST_VALUE: i64 = i32::MAX as i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Raw,
    Armour,
    Quality,
    Level,
}

/// One `T` for each variable.
#[derive(Clone, Copy, Debug, Default)]
pub struct Inputs<T> {
    pub raw: T,
    pub armour: T,
    pub quality: T,
    pub level: T,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub term: Term,
    /// The expression's byte range in the formula's text.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Term {
    Number(i32),
    Variable(Variable),
    Operation(Operator, Box<[Expression; 2]>),
}

/// Why evaluation failed, with the subexpression that caused it.
#[derive(Debug)]
pub enum Failure<'a> {
    DivisionByZero(&'a Expression),
    TooLarge(&'a Expression, i64),
}

impl Variable {
    pub const ALL: [Self; 4] = [Self::Raw, Self::Armour, Self::Quality, Self::Level];

    pub fn name(self) -> &'static str {
        match self {
            Self::Raw => "raw",
            Self::Armour => "armour",
            Self::Quality => "quality",
            Self::Level => "level",
        }
    }
}

impl<T> Index<Variable> for Inputs<T> {
    type Output = T;

    fn index(&self, variable: Variable) -> &T {
        [&self.raw, &self.armour, &self.quality, &self.level][variable as usize]
    }
}

impl<T> IndexMut<Variable> for Inputs<T> {
    fn index_mut(&mut self, variable: Variable) -> &mut T {
        match variable {
            Variable::Raw => &mut self.raw,
            Variable::Armour => &mut self.armour,
            Variable::Quality => &mut self.quality,
            Variable::Level => &mut self.level,
        }
    }
}

impl Operator {
    /// `None` for a division by zero. Both values are within [`LARGEST_VALUE`], so nothing overflows.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        Some(match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0 => return None,
            Self::Divide => num_integer::div_floor(left, right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        })
    }
}

impl Expression {
    /// Builds an operation whose span runs from its first operand to its second.
    pub fn operation(operator: Operator, left: Self, right: Self) -> Self {
        Self { span: left.span.start..right.span.end, term: Term::Operation(operator, Box::new([left, right])) }
    }

    pub fn value(&self, inputs: &Inputs<i32>) -> Result<i64, Failure<'_>> {
        match &self.term {
            Term::Number(number) => Ok((*number).into()),
            Term::Variable(variable) => Ok(inputs[*variable].into()),
            Term::Operation(operator, operands) => {
                let left = operands[0].value(inputs)?;
                let right = operands[1].value(inputs)?;
                match operator.apply(left, right) {
                    None => Err(Failure::DivisionByZero(self)),
                    Some(value) if value.abs() > LARGEST_VALUE => Err(Failure::TooLarge(self, value)),
                    Some(value) => Ok(value),
                }
            }
        }
    }

    pub fn uses(&self, variable: Variable) -> bool {
        match &self.term {
            Term::Number(_) => false,
            Term::Variable(own) => *own == variable,
            Term::Operation(_, operands) => operands.iter().any(|operand| operand.uses(variable)),
        }
    }
}

/// Builds an expression with an empty span, for a term that no user wrote.
impl From<Term> for Expression {
    fn from(term: Term) -> Self {
        Self { term, span: 0..0 }
    }
}
