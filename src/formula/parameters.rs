//! A formula's parameters: names that stand for whole numbers, such as `k` in `raw - armour / k`.

use std::fmt;
use std::ops::RangeInclusive;

use indexmap::IndexMap;
use serde::Serialize;

use super::expression::LARGEST_VALUE;
use crate::diagnostic::Code;
use crate::text::{Mistake, nearest, number_in, quote};

/// The names that a formula, or a campaign's grid and its columns, already use.
#[rustfmt::skip]
const RESERVED: [&str; 10] = ["raw", "armour", "armor", "quality", "level", "min", "max", "party", "spell", "armour_scale"];
const LONGEST_NAME: usize = 32;

/// Parameters with their values, by their names in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Parameters(IndexMap<String, i32>);

impl Parameters {
    /// The values that a parameter can have.
    pub(crate) const VALUES: RangeInclusive<i64> = -LARGEST_VALUE..=LARGEST_VALUE;

    /// Reads `NAME=NUMBER`, and adds that parameter.
    pub(crate) fn read(&mut self, text: &str) -> Result<(), Mistake> {
        let (name, value) = Self::split(text, "k=10")?;
        let value = number_in(value, Self::VALUES, format!("the value of `{name}`,"))? as i32;
        match self.0.insert(name.clone(), value) {
            Some(earlier) if earlier != value => Err(Mistake::given_twice(&format!("the parameter `{name}`"))),
            _ => Ok(()),
        }
    }

    /// Splits `NAME=…` into a parameter's name and the rest. `example` shows the right form in a mistake.
    pub(crate) fn split<'a>(text: &'a str, example: &str) -> Result<(String, &'a str), Mistake> {
        let Some((name, rest)) = text.split_once('=') else {
            return Err(Mistake::of(
                Code::Syntax,
                format!("{} has no `=`", quote(text)),
                format!("write it as {example}"),
            ));
        };
        let name = name.trim().to_ascii_lowercase();
        let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || !is_word || name.len() > LONGEST_NAME {
            let help = format!("start with a letter, and use at most {LONGEST_NAME} letters, digits and `_`");
            return Err(Mistake::of(
                Code::Syntax,
                format!("{} is not a valid name for a parameter", quote(&name)),
                help,
            ));
        }
        if RESERVED.contains(&name.as_str()) {
            let cause = format!("`{name}` already has a meaning, so it cannot be a parameter");
            return Err(Mistake::of(Code::Duplicate, cause, "choose another name"));
        }
        Ok((name, rest))
    }

    /// The names in a formula that can be parameters. A near miss of a variable stays an error, unless it has a value here.
    pub(crate) fn names_in(&self, formula: &str) -> impl Iterator<Item = String> {
        let is_a_near_miss = |name: &String| name.len() > 2 && nearest(name, &["raw", "armour", "quality"]).is_some();
        let names = formula
            .split(|letter| !is_in_word(letter))
            .filter_map(|word| Some(Self::split(&format!("{word}="), "").ok()?.0));
        names.filter(move |name| self.get(name).is_some() || !is_a_near_miss(name))
    }

    /// A parameter's value. Letter case does not count.
    pub fn get(&self, name: &str) -> Option<i32> {
        self.0.get(&name.to_ascii_lowercase()).copied()
    }

    pub(crate) fn set(&mut self, name: &str, value: i32) {
        self.0.insert(name.to_owned(), value);
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, i32)> {
        self.0.iter().map(|(name, value)| (name.as_str(), *value))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A formula's text with the values in place of the parameters, and the parameters that it uses.
    pub(super) fn put_into(&self, text: &str) -> (String, Self) {
        let (mut result, mut used) = (String::new(), Self::default());
        for piece in text.split_inclusive(|letter| !is_in_word(letter)) {
            let word = piece.trim_end_matches(|letter| !is_in_word(letter));
            let Some(value) = self.get(word) else {
                result += piece;
                continue;
            };
            used.set(&word.to_ascii_lowercase(), value);
            result += &if value < 0 { format!("({value})") } else { value.to_string() };
            result += &piece[word.len()..];
        }
        (result, used)
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_$.".contains(letter)
}

/// Writes `k = 4, n = 2`.
impl fmt::Display for Parameters {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&Vec::from_iter(self.iter().map(|(name, value)| format!("{name} = {value}"))).join(", "))
    }
}
