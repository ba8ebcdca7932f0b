//! Exact fractions, and probabilities that never round to impossible or certain.

use std::fmt;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

/// A fraction that is not negative. It is reduced only when it is displayed.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Fraction {
    numerator: BigUint,
    denominator: BigUint,
}

impl Fraction {
    pub(super) fn new(numerator: BigUint, denominator: &BigUint) -> Self {
        Self { numerator, denominator: denominator.clone() }
    }

    /// The weighted mean of `(fraction, count)` pairs; 0 if there are none.
    pub(crate) fn mean(parts: &[(Self, u32)]) -> Self {
        let common = parts.iter().fold(BigUint::from(1_u8), |common, (part, _)| common.lcm(&part.denominator));
        let sum = parts.iter().map(|(part, count)| &part.numerator * &common / &part.denominator * count).sum();
        let count: u32 = parts.iter().map(|(_, count)| count).sum();
        Self { numerator: sum, denominator: common * count.max(1) }
    }

    /// The mean of `count` numbers that add up to `sum`; 0 if there are none.
    pub(crate) fn of_sum(sum: u64, count: u64) -> Self {
        Self { numerator: sum.into(), denominator: count.max(1).into() }
    }

    /// The numerator, not reduced: for a chance, the weight.
    pub fn numerator(&self) -> &BigUint {
        &self.numerator
    }

    /// The denominator, not reduced: for a chance, the total weight. Never zero.
    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    /// The value in floating point. The result is 0 or 1 only if the fraction is exactly that.
    pub fn to_f64(&self) -> f64 {
        // Both parts are cut to what an f64 holds, and the powers of two are put back afterwards.
        let cut = |part: &BigUint| {
            let shift = part.bits().saturating_sub(64);
            ((part >> shift).to_f64().unwrap_or(0.0), shift as i32)
        };
        let (numerator, up) = cut(&self.numerator);
        let (denominator, down) = cut(&self.denominator);
        let value = numerator / denominator * 2_f64.powi(up - down);
        if !self.numerator.is_zero() && self.numerator < self.denominator {
            value.clamp(f64::MIN_POSITIVE, 1_f64.next_down())
        } else {
            value
        }
    }
}

/// A probability as a percentage, which is `0%` or `100%` only if it is exactly that.
pub fn percent(probability: f64) -> String {
    match probability {
        ..=0.0 => "0%".to_owned(),
        ..0.001 => "<0.1%".to_owned(),
        ..=0.999 => format!("{:.1}%", probability * 100.0),
        ..1.0 => ">99.9%".to_owned(),
        _ => "100%".to_owned(),
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        &self.numerator * &other.denominator == &other.numerator * &self.denominator
    }
}

impl Eq for Fraction {}

impl fmt::Display for Fraction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let divisor = self.numerator.gcd(&self.denominator);
        write!(formatter, "{}", &self.numerator / &divisor)?;
        if divisor == self.denominator { Ok(()) } else { write!(formatter, "/{}", &self.denominator / &divisor) }
    }
}

/// Serialises as reduced text, such as `2083/217`, in a newtype named `Fraction` for serialisers with such a type.
impl serde::Serialize for Fraction {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct("Fraction", &self.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huge_fractions_stay_strictly_between_zero_and_one() {
        let huge = BigUint::from(3_u8).pow(5000);
        assert!(Fraction::new(1_u8.into(), &huge).to_f64() > 0.0);
        assert!(Fraction::new(&huge - 1_u8, &huge).to_f64() < 1.0);
        assert!((Fraction::new(&huge / 3_u8, &huge).to_f64() - 1.0 / 3.0).abs() < 1e-15);
        assert_eq!(Fraction::new(&huge / 3_u8, &huge).to_string(), "1/3");
    }

    #[test]
    fn a_percentage_is_rounded_for_people() {
        assert_eq!([0.0, 0.0004, 0.25, 0.9996, 1.0].map(percent), ["0%", "<0.1%", "25.0%", ">99.9%", "100%"]);
    }
}
