//! The grammar that fighters and `set` share: `SUBJECT[:KEY=VALUE,…]`.

use std::ops::Range;

use nom::Parser;
use nom::bytes::complete::take_till;
use nom::character::complete::char;
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::preceded;

use crate::diagnostic::Code;
use crate::text::{Mistake, fold, quote, span_in};

/// `SUBJECT[:KEY=VALUE,…]`, split but not yet looked up.
#[derive(Debug)]
pub(crate) struct Phrase<'a> {
    text: &'a str,
    pub subject: &'a str,
    pub assignments: Vec<(&'a str, &'a str)>,
}

impl<'a> Phrase<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Mistake> {
        let until = |stops: &'static str| take_till::<_, _, ()>(move |c| stops.contains(c)).map(str::trim);
        let assignment = (until("=,"), opt(preceded(char('='), until(","))));
        let has_conditions = text.split(':').next().and_then(split_where).is_some();
        let mut grammar = (
            until(if has_conditions { ":" } else { ":=" }),
            opt(preceded(char(':'), separated_list1(char(','), assignment))),
        );
        let shape = |cause: String| Mistake::of(Code::Syntax, cause, "write NAME or NAME:field=value,field=value");
        let Ok(("", (subject, list))) = grammar.parse(text) else {
            return Err(shape(format!("{} has no `:` before its fields", quote(text))).at(&(0..text.len())));
        };
        let mut phrase = Self { text, subject, assignments: Vec::new() };
        for (key, value) in list.unwrap_or_default() {
            match value {
                None if key.is_empty() => {}
                None if phrase.assignments.last().is_some_and(|(key, _)| fold(key) == "rename") => {
                    let help = "a comma separates fields, so give such a name in a TOML file";
                    return Err(Mistake::of(Code::Syntax, "the name has a comma", help).at(&phrase.span(key)));
                }
                None | Some("") => return Err(shape(format!("{} has no value", quote(key))).at(&phrase.span(key))),
                // The sign of `level+=2` goes with the value.
                Some(value) if key.ends_with(['+', '-']) => {
                    let sign = phrase.span(key).end - 1;
                    phrase.assignments.push((key[..key.len() - 1].trim_end(), &text[sign..phrase.span(value).end]));
                }
                // Keys are matched without their punctuation, so `level*=2` would set the level to 2.
                Some(_) if let Some(mark) = key.chars().last().filter(|mark| !mark.is_alphanumeric()) => {
                    let cause = format!("unknown operator {}", quote(&format!("{mark}=")));
                    return Err(Mistake::of(Code::Syntax, cause, "use `=`, `+=` or `-=`").at(&phrase.span(key)));
                }
                Some(value) => phrase.assignments.push((key, value)),
            }
        }
        Ok(phrase)
    }

    /// Removes the assignment with this key, and returns its value.
    pub fn take(&mut self, key: &str) -> Option<&'a str> {
        let place = self.assignments.iter().position(|(written, _)| fold(written) == key)?;
        Some(self.assignments.remove(place).1)
    }

    /// The span of `part`, which is a slice of the phrase's text.
    pub fn span(&self, part: &str) -> Range<usize> {
        span_in(self.text, part)
    }
}

/// Splits a subject such as `monsters where form=crab` into the table's name and the conditions.
pub(crate) fn split_where(subject: &str) -> Option<(&str, &str)> {
    let (table, rest) = subject.trim().split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    let (word, conditions) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
    word.eq_ignore_ascii_case("where").then_some((table, conditions))
}
