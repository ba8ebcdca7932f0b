//! The set of inputs that a formula can get, and the check that the formula is valid for all of them.

use super::expression::{Failure, LARGEST_VALUE};
use super::{Bounds, Formula, Inputs, Variable};
use crate::diagnostic::Code;
use crate::text::{Mistake, quote};

/// A region with at most this many inputs is evaluated in full instead of being split.
const SMALL_REGION: usize = 32;
/// The most regions to examine: enough for every raw damage with every armour. A stamp's formula must pass this limit
/// too, so it may grow but never shrink.
const MOST_REGIONS: usize = 200_000;

#[derive(Clone, Debug)]
pub struct Domain {
    /// The values of each variable, in ascending order. Empty for a variable that the formula cannot use.
    pub values: Inputs<Vec<i32>>,
    /// The largest result that can be used.
    pub largest_result: u16,
    /// Why a larger result cannot be used.
    pub reason: &'static str,
}

/// A box of inputs, as the values of each variable.
type Region<'a> = Inputs<&'a [i32]>;

impl Domain {
    pub fn bounds(&self) -> Inputs<Bounds> {
        bounds_of(&self.whole())
    }

    fn whole(&self) -> Region<'_> {
        let Inputs { raw, armour, quality, level } = &self.values;
        Inputs { raw, armour, quality, level }
    }

    /// Refuses a formula that divides by zero or grows too large for any input, and names that input.
    ///
    /// Interval bounds can accept a whole region at once. Any other region is halved until small enough to evaluate.
    pub fn validate(&self, formula: &Formula) -> Result<(), Mistake> {
        let mut whole = self.whole();
        for variable in Variable::ALL.into_iter().filter(|variable| !formula.expression.uses(*variable)) {
            whole[variable] = &[0];
        }
        let mut pending = vec![whole];
        let mut regions = 0;
        while let Some(region) = pending.pop() {
            regions += 1;
            if regions > MOST_REGIONS {
                let cause = "this formula takes too long to check on all its inputs";
                let help = "wrap each divisor in max(1, …), and anything that may grow too large in min(…)";
                return Err(Mistake::of(Code::PastLimit, cause, help).at(&formula.expression.span));
            }
            let result = formula.expression.bounds(&bounds_of(&region));
            if !result.may_fail && result.most <= self.largest_result.into() {
                continue;
            }
            match halves(region) {
                Some([lower, upper]) => pending.extend([upper, lower]),
                None => self.try_each(formula, &region)?,
            }
        }
        Ok(())
    }

    fn try_each(&self, formula: &Formula, region: &Region<'_>) -> Result<(), Mistake> {
        for &quality in region.quality {
            for &armour in region.armour {
                for &level in region.level {
                    for &raw in region.raw {
                        self.try_at(formula, &Inputs { raw, armour, quality, level })?;
                    }
                }
            }
        }
        Ok(())
    }

    fn try_at(&self, formula: &Formula, inputs: &Inputs<i32>) -> Result<(), Mistake> {
        let whole = formula.expression();
        let (part, what, help) = match whole.value(inputs) {
            Ok(value) if value <= self.largest_result.into() => return Ok(()),
            Ok(value) => {
                let largest = self.largest_result;
                let help =
                    format!("{}, so the maximum is {largest}: wrap the formula in min({largest}, …)", self.reason);
                (whole, format!("gives {value}, which is too large,"), help)
            }
            Err(Failure::TooLarge(part, value)) => {
                let help = format!("keep every part within ±{LARGEST_VALUE}, for instance by dividing earlier");
                (part, format!("evaluates to {value}, which is too large,"), help)
            }
            Err(Failure::DivisionByZero(part)) => (
                part,
                "divides by zero".to_owned(),
                "make sure the divisor is never 0, for instance with max(1, …)".to_owned(),
            ),
        };
        let used = Variable::ALL.into_iter().filter(|variable| part.uses(*variable));
        let values: Vec<String> = used.map(|variable| format!("{} = {}", variable.name(), inputs[variable])).collect();
        let when = if values.is_empty() { "for any input".to_owned() } else { format!("at {}", values.join(", ")) };
        let cause = format!("{} {what} {when}", quote(&formula.written[part.span.clone()]));
        Err(Mistake::of(Code::OutOfRange, cause, help).at(&part.span))
    }
}

fn bounds_of(region: &Region<'_>) -> Inputs<Bounds> {
    let mut bounds = Inputs::default();
    for variable in Variable::ALL {
        if let (Some(least), Some(most)) = (region[variable].first(), region[variable].last()) {
            bounds[variable] = Bounds::new(*least, *most);
        }
    }
    bounds
}

/// Splits a region along its longest side; `None` if it is small.
fn halves(region: Region<'_>) -> Option<[Region<'_>; 2]> {
    let size: usize = Variable::ALL.iter().map(|variable| region[*variable].len()).product();
    let longest =
        Variable::ALL.into_iter().max_by_key(|variable| region[*variable].len()).filter(|_| size > SMALL_REGION)?;
    let mut lower = region;
    let mut upper = region;
    (lower[longest], upper[longest]) = region[longest].split_at(region[longest].len() / 2);
    Some([lower, upper])
}
