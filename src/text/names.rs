//! Loose matching of names, and "did you mean".

use indexmap::IndexSet;

use super::{Mistake, quote};
use crate::diagnostic::Code;

/// The minimum similarity for a suggestion, on a scale from 0 (nothing in common) to 1 (equal names).
const LEAST_LIKENESS: f64 = 0.55;
/// The minimum score of a substring, which is many edits from a long name but still worth a suggestion.
const LIKENESS_OF_A_PART: f64 = 0.6;

/// A name without its case, spaces and punctuation.
/// A character that could not be decoded is kept, since it may have been a letter.
pub(crate) fn fold(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric() || *c == char::REPLACEMENT_CHARACTER)
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether `written` is `name` with undecoded characters only where `name` has punctuation or a space. A spreadsheet
/// causes that when it saves the curly apostrophe of `D’Arcy` in a Windows code page.
pub(crate) fn has_undecoded_punctuation(written: &str, name: &str) -> bool {
    let Some((start, rest)) = written.split_once(char::REPLACEMENT_CHARACTER) else { return false };
    let mut marks = name.match_indices(|c: char| !c.is_alphanumeric());
    let Some((at, mark)) = marks.find(|(at, _)| fold(&name[..*at]) == fold(start)) else { return false };
    let after = &name[at + mark.len()..];
    fold(after) == fold(rest) || has_undecoded_punctuation(rest, after)
}

/// The item whose name is `written`, in any case and with any punctuation; `what` is the noun for the mistake.
pub(crate) fn choose<T, N: AsRef<str>>(
    what: &str,
    written: &str,
    choices: impl IntoIterator<Item = (N, T)>,
) -> Result<T, Mistake> {
    let wanted = fold(written);
    // The punctuation of a number counts: `-2` is not `2`, and `0.1` is not `01`.
    let is_numeral = !wanted.contains(char::is_alphabetic);
    let is_match = |name: &str| if is_numeral { name == written.trim() } else { fold(name) == wanted };
    let mut names = Vec::new();
    for (name, item) in choices {
        if !wanted.is_empty() && is_match(name.as_ref()) {
            return Ok(item);
        }
        names.push(name);
    }
    Err(unknown(what, written, &names))
}

/// The mistake for a name that is none of `names`.
pub(crate) fn unknown(what: &str, written: &str, names: &[impl AsRef<str>]) -> Mistake {
    let names = Vec::from_iter(IndexSet::<&str>::from_iter(names.iter().map(AsRef::as_ref)));
    let cause = format!("unknown {what} {}", quote(written));
    match nearest(written, &names) {
        Some(name) => Mistake::suggesting(cause, name),
        None => Mistake::of(Code::UnknownName, cause, format!("choose one of {}", names.join(", "))),
    }
}

pub(crate) fn nearest<'a>(written: &str, names: &[&'a str]) -> Option<&'a str> {
    // The distance is quadratic in the length, and no name is this long.
    let wanted: String = fold(written).chars().take(64).collect();
    // A number is never a misspelling of another number.
    if !wanted.contains(char::is_alphabetic) {
        return None;
    }
    let likeness = |name: &str| {
        let name = fold(name);
        let edits = strsim::normalized_damerau_levenshtein(&wanted, &name);
        let is_part = wanted.len() >= 3 && name.contains(&wanted);
        if is_part { edits.max(LIKENESS_OF_A_PART) } else { edits }
    };
    // Reversed, since `max_by` takes the last of equal scores.
    let scored = names.iter().rev().map(|name| (likeness(name), *name));
    let close_enough = scored.filter(|(score, _)| *score >= LEAST_LIKENESS);
    close_enough.max_by(|(first, _), (second, _)| first.total_cmp(second)).map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    const CHOICES: [(&str, u8); 2] = [("PLATE MAIL", 1), ("max_hp", 2)];

    #[test]
    fn case_and_punctuation_do_not_count() {
        assert_eq!(choose("thing", "plate-mail", CHOICES), Ok(1));
        assert_eq!(choose("thing", "Max HP", CHOICES), Ok(2));
    }

    #[test]
    fn a_near_miss_is_suggested_and_a_far_one_lists_the_choices() {
        let help = |written| choose("thing", written, CHOICES).unwrap_err().help.to_string();
        assert_eq!(help("plate mial"), "did you mean `PLATE MAIL`?");
        assert_eq!(help("zzz"), "choose one of PLATE MAIL, max_hp");
    }
}
