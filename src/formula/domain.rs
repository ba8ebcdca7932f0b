//! Every input that a formula can get, and its trial on all of them.

use super::expression::{Failure, LARGEST_VALUE};
use super::{Bounds, Formula, Inputs, Variable};
use crate::diagnostic::Code;
use crate::text::{Mistake, quote};

#[derive(Clone, Debug)]
pub struct Domain {
    /// The values of each variable, in ascending order. One that the formula cannot name has none.
    pub values: Inputs<Vec<i32>>,
    /// The largest result that can be used.
    pub largest_result: u16,
    /// Why no larger one can.
    pub reason: &'static str,
}

impl Domain {
    pub fn bounds(&self) -> Inputs<Bounds> {
        let mut bounds = Inputs::default();
        for variable in Variable::ALL {
            if let (Some(least), Some(most)) = (self.values[variable].first(), self.values[variable].last()) {
                bounds[variable] = Bounds::new(*least, *most);
            }
        }
        bounds
    }

    /// Refuses a formula that divides by zero or grows too large for any input, and names that input.
    pub fn admit(&self, formula: &Formula) -> Result<(), Mistake> {
        let mut used = Variable::ALL.to_vec();
        used.retain(|variable| formula.expression.uses(*variable));
        self.search(formula, &used, self.bounds())
    }

    /// Fixes the last of the `free` variables at each of its values. Where bounds show that all is well, that is spared.
    fn search(&self, formula: &Formula, free: &[Variable], mut bounds: Inputs<Bounds>) -> Result<(), Mistake> {
        let result = formula.expression.bounds(&bounds);
        if !result.may_fail && result.most <= self.largest_result.into() {
            return Ok(());
        }
        let mut inputs = Inputs::default();
        for variable in Variable::ALL {
            inputs[variable] = bounds[variable].least as i32;
        }
        match *free {
            [] => self.try_at(formula, &inputs),
            [last] => self.values[last].iter().try_for_each(|value| {
                inputs[last] = *value;
                self.try_at(formula, &inputs)
            }),
            [ref others @ .., last] => self.values[last].iter().try_for_each(|value| {
                bounds[last] = Bounds::new(*value, *value);
                self.search(formula, others, bounds)
            }),
        }
    }

    fn try_at(&self, formula: &Formula, inputs: &Inputs<i32>) -> Result<(), Mistake> {
        let whole = formula.expression();
        let (part, what, help) = match whole.value(inputs) {
            Ok(value) if value <= self.largest_result.into() => return Ok(()),
            Ok(value) => {
                let largest = self.largest_result;
                let help = format!("{}, so the most is {largest}: write min({largest}, …) around it", self.reason);
                (whole, format!("gives {value}, which is too large,"), help)
            }
            Err(Failure::TooLarge(part, value)) => {
                let help = format!("keep every part within ±{LARGEST_VALUE}, for instance by dividing earlier");
                (part, format!("comes to {value}, which is too large,"), help)
            }
            Err(Failure::DivisionByZero(part)) => {
                (part, "divides by zero".to_owned(), "keep the divisor from 0, for instance with max(1, …)".to_owned())
            }
        };
        let used = Variable::ALL.into_iter().filter(|variable| part.uses(*variable));
        let values: Vec<String> = used.map(|variable| format!("{} = {}", variable.name(), inputs[variable])).collect();
        let when = if values.is_empty() { "for any input".to_owned() } else { format!("at {}", values.join(", ")) };
        let cause = format!("{} {what} {when}", quote(&formula.written[part.span.clone()]));
        Err(Mistake::of(Code::OutOfRange, cause, help).at(&part.span))
    }
}
