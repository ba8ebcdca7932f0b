//! The least and the greatest value that an expression can have, by interval arithmetic.
//!
//! The bounds may be wider than the true range, since each use of a variable is treated as independent.

use super::expression::LARGEST_VALUE;
use super::{Expression, Inputs, Operator, Term};

/// Bounds on an expression's value. They hold for every input on which the expression has a value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub least: i64,
    pub most: i64,
    /// Whether some part may divide by zero or be too large.
    pub may_fail: bool,
}

impl Bounds {
    pub fn new(least: i32, most: i32) -> Self {
        Self { least: least.into(), most: most.into(), may_fail: false }
    }

    /// The single value within the bounds, if there is only one.
    pub fn constant(self) -> Option<i32> {
        (self.least == self.most).then_some(self.least as i32)
    }

    pub fn are_within(self, least: impl Into<i64>, most: impl Into<i64>) -> bool {
        least.into() <= self.least && self.most <= most.into()
    }

    /// An operation's extremes occur at its operands' extremes, and a quotient's also where the divisor is 1 or -1.
    fn of_operation(operator: Operator, left: Self, right: Self) -> Self {
        let nearest_to = |value: i64| value.clamp(right.least, right.most);
        let mut least = LARGEST_VALUE;
        let mut most = -LARGEST_VALUE;
        for first in [left.least, left.most] {
            for second in [right.least, nearest_to(-1), nearest_to(1), right.most] {
                let value = operator.apply(first, second);
                least = least.min(value.unwrap_or(least));
                most = most.max(value.unwrap_or(most));
            }
        }
        let may_divide_by_zero = operator == Operator::Divide && nearest_to(0) == 0;
        let may_be_too_large = least < -LARGEST_VALUE || most > LARGEST_VALUE;
        let least = least.max(-LARGEST_VALUE);
        Self {
            least,
            most: most.clamp(least, LARGEST_VALUE),
            may_fail: left.may_fail || right.may_fail || may_divide_by_zero || may_be_too_large,
        }
    }
}

impl Expression {
    pub fn bounds(&self, inputs: &Inputs<Bounds>) -> Bounds {
        match &self.term {
            Term::Number(number) => Bounds::new(*number, *number),
            Term::Variable(variable) => inputs[*variable],
            Term::Operation(operator, operands) => {
                Bounds::of_operation(*operator, operands[0].bounds(inputs), operands[1].bounds(inputs))
            }
        }
    }
}
