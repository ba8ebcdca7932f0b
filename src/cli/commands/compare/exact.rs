//! Exact figures as JSON. Weights are JSON integers of any length.

use serde_json::{Map, Value, json};
use wych::analysis::{BigUint, Comparison, Fraction};
use wych::law::Mapping;

fn integer(number: &BigUint) -> Value {
    Value::Number(number.to_string().parse().expect("digits are a JSON number"))
}

pub fn fraction(fraction: &Fraction) -> Value {
    json!({"weight": integer(fraction.numerator()), "total": integer(fraction.denominator()), "chance": fraction.to_f64()})
}

pub fn laws(comparison: &Comparison, mapping: &Mapping) -> Value {
    let laws = comparison.findings.iter().map(|finding| {
        let (distribution, summary) = (&finding.distribution, &finding.summary);
        let weights = distribution.weights().iter().map(|(damage, weight)| json!([damage, integer(weight)]));
        let quantiles = Comparison::QUANTILES.map(|share| (format!("p{share}"), distribution.quantile(share).into()));
        let mut entry = json!({
            "total": integer(distribution.total()),
            "weights": weights.collect::<Value>(),
            "mean": summary.mean,
            "exact_mean": summary.exact_mean.to_string(),
            "sd": summary.sd,
            "no_damage": summary.no_damage,
            "min": summary.min,
            "max": summary.max,
            "quantiles": Map::from_iter(quantiles),
            "armour": finding.armour,
            "description": finding.law.describe(mapping),
        });
        if let Some(auto_resolve) = &finding.auto_resolve {
            entry["auto_resolve"] = json!(auto_resolve);
        }
        (finding.law.name.to_owned(), entry)
    });
    Value::Object(laws.collect())
}
