//! Exact weights, and JSON that keeps them exact.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::analysis::BigUint;

const DIGITS: &str = "digits";
const EXACT_IN_JAVASCRIPT: u64 = 1 << f64::MANTISSA_DIGITS;

/// A whole number of any size.
///
/// serde has no big integers, and JavaScript rounds from 2⁵³ up. So a weight that large serialises as `{"digits":
/// "…"}`, which nothing can round, and [`Answer::to_json`](crate::api::Answer::to_json) writes that as an integer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number | { digits: string }"))]
pub struct Weight(pub BigUint);

impl From<&BigUint> for Weight {
    fn from(number: &BigUint) -> Self {
        Self(number.clone())
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for Weight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Ok(small @ ..EXACT_IN_JAVASCRIPT) = u64::try_from(&self.0) {
            return serializer.serialize_u64(small);
        }
        let mut long = serializer.serialize_struct("Weight", 1)?;
        long.serialize_field(DIGITS, &self.to_string())?;
        long.end()
    }
}

pub fn pretty(result: &impl Serialize) -> String {
    let value = serde_json::to_value(result).expect("a result's keys are all text");
    serde_json::to_string_pretty(&Exact(&value)).expect("a value is valid JSON")
}

/// Serialises as its value does, except that long weights become plain integers.
struct Exact<'a>(&'a Value);

impl Serialize for Exact<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Object(members) if let Some(digits) = long_weight(members) => {
                RawValue::from_string(digits.to_owned()).expect("an integer is valid JSON").serialize(serializer)
            }
            Value::Object(members) => serializer.collect_map(members.iter().map(|(key, member)| (key, Exact(member)))),
            Value::Array(items) => serializer.collect_seq(items.iter().map(Exact)),
            plain => plain.serialize(serializer),
        }
    }
}

/// The digits of a long weight. A user's law may be named `digits` too, but no formula is so large a number.
fn long_weight(members: &Map<String, Value>) -> Option<&str> {
    let digits = members.get(DIGITS)?.as_str()?;
    let number: BigUint = digits.parse().ok()?;
    (number >= EXACT_IN_JAVASCRIPT.into()).then_some(digits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_that_a_double_could_round_is_kept_as_digits() {
        let weights = [9_007_199_254_740_991_u64, 9_007_199_254_740_993].map(|weight| Weight(weight.into()));
        assert_eq!(serde_json::to_string(&weights).unwrap(), r#"[9007199254740991,{"digits":"9007199254740993"}]"#);
        assert_eq!(pretty(&weights), "[\n  9007199254740991,\n  9007199254740993\n]");
    }

    #[test]
    fn the_formula_of_a_law_called_digits_stays_text() {
        for formula in ["raw - 1", "5"] {
            let formulas = serde_json::json!({"digits": formula});
            assert_eq!(pretty(&formulas), format!("{{\n  \"digits\": \"{formula}\"\n}}"));
        }
    }
}
