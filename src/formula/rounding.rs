//! Detects the commonest mistake in integer arithmetic: `raw * (3 / 4)` is always 0.

use super::{Bounds, Definition, Domain, Expression, Inputs, Operator, Term};
use crate::diagnostic::{Code, Diagnostic};
use crate::text::quote;

impl Definition {
    /// A warning if the formula multiplies a quotient that rounds to almost nothing.
    pub fn rounding_warning(&self, domain: &Domain) -> Option<Diagnostic> {
        let part = coarse_division(&self.formula.expression, false, &domain.bounds())?;
        let part = quote(&self.formula.written[part.span.clone()]);
        let cause =
            format!("in the law {}, {part} is rounded down to a whole number before it is multiplied", self.name);
        Some(
            Diagnostic::warning(Code::Irregular, cause)
                .with_help("to take a fraction of a value, multiply first and divide last"),
        )
    }
}

fn coarse_division<'a>(part: &'a Expression, is_multiplied: bool, inputs: &Inputs<Bounds>) -> Option<&'a Expression> {
    let Term::Operation(operator, operands) = &part.term else { return None };
    if is_multiplied && *operator == Operator::Divide && part.bounds(inputs).are_within(-2, 2) {
        return Some(part);
    }
    let is_multiplied = is_multiplied || *operator == Operator::Multiply;
    operands.iter().find_map(|operand| coarse_division(operand, is_multiplied, inputs))
}
