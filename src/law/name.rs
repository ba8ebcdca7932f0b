//! The names of laws that are made at run time.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::LAWS;
use crate::diagnostic::Code;
use crate::text::{Mistake, fold, quote};

const LONGEST: usize = 32;

/// Checks a name, and gives it the lifetime that [`Law::name`](super::Law::name) promises.
///
/// Each different name is kept until the program ends, and only once.
pub fn keep(name: &str) -> Result<&'static str, Mistake> {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    check(name)?;
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let name = kept.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    kept.insert(name);
    Ok(name)
}

/// A law's name goes into CSV and JSON without quoting or escapes.
fn check(name: &str) -> Result<(), Mistake> {
    let starts_with_letter = name.starts_with(|first: char| first.is_ascii_alphabetic());
    let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if !starts_with_letter || !is_word || name.len() > LONGEST {
        let help = format!("start with a letter, and use at most {LONGEST} letters, digits, `-` and `_`");
        return Err(Mistake::of(Code::Syntax, format!("{} cannot be a law's name", quote(name)), help));
    }
    if LAWS.iter().any(|law| fold(law.name) == fold(name)) {
        return Err(Mistake::of(Code::Duplicate, format!("{} is a built-in law", quote(name)), "choose another name"));
    }
    Ok(())
}
