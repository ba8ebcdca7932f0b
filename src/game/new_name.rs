//! The names that a champion or an object can be given, and how each is split into the game's words.

use crate::diagnostic::Code;
use crate::text::{Mistake, quote};

/// The longest object name. The game does not clip names, so a longer one would overlap what is beside it.
const WIDEST_OBJECT: usize = 16;

const WIDEST_CHAMPION: usize = 19;

/// The longest first name that fits in the name of the champion's remains.
const WIDEST_FIRST_NAME: usize = 10;

/// Separates a first name of several words from the last name. The game's font lacks this character.
pub const DIVIDER: char = '|';

/// Converts a name to characters that the game's font can print.
pub fn printable_name(written: &str) -> Result<String, Mistake> {
    let name = written.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_uppercase();
    // Word processors, spreadsheets and phones curl the quotes and lengthen the dashes that people type.
    let name = name.replace(['‘', '’', '‚', 'ʼ'], "'").replace(['“', '”', '„'], "\"").replace(['–', '—'], "-");
    // The game prints `@` as a blank.
    if let Some(mark) = name.chars().find(|mark| *mark == '@' || !((' '..='_').contains(mark) || *mark == DIVIDER)) {
        let cause = format!("the game's font has no {}", quote(&mark.to_string()));
        return Err(Mistake::of(Code::OutOfRange, cause, "use the letters A to Z, digits and plain punctuation"));
    }
    if !name.contains(|mark: char| mark != DIVIDER && mark != ' ') {
        return Err(Mistake::of(Code::Missing, "the name is empty", "give one"));
    }
    Ok(name)
}

fn require_width(what: &str, name: &str, widest: usize) -> Result<(), Mistake> {
    if name.len() <= widest {
        return Ok(());
    }
    let cause = format!("{what} {} has {} characters, and the screen has room for {widest}", quote(name), name.len());
    Err(Mistake::of(Code::PastLimit, cause, format!("shorten it by {}", name.len() - widest)))
}

/// Splits a name into first and last: at a divider, else beside an unchanged part, else at the first space.
pub fn champion_words<'a>(present: Option<&[String; 2]>, name: &'a str) -> Result<[&'a str; 2], Mistake> {
    let keeps_a_part = |(space, _): &(usize, &str)| {
        present.is_some_and(|[first, last]| name[..*space] == *first || name[space + 1..] == *last)
    };
    let at_space = name.match_indices(' ').find(keeps_a_part).map(|(space, _)| space).or(name.find(' '));
    let (first, last) = match name.find(DIVIDER).or(at_space) {
        Some(end) => (name[..end].trim(), name[end + 1..].trim()),
        None => (name, ""),
    };
    if first.is_empty() || last.contains(DIVIDER) {
        let help = format!("write it as `Old Tom{DIVIDER}Barley`");
        return Err(Mistake::of(Code::Syntax, format!("{} is not a first and a last name", quote(name)), help));
    }
    require_width("the first name", first, WIDEST_FIRST_NAME)?;
    require_width("the name", format!("{first} {last}").trim_end(), WIDEST_CHAMPION)?;
    // The game would print 65,536 characters for an empty word.
    Ok([first, if last.is_empty() { " " } else { last }])
}

/// Every way to split an object's name into two words, followed by the name as one word.
pub fn object_words(name: &str) -> Result<Vec<Vec<&str>>, Mistake> {
    if name.contains(DIVIDER) {
        return Err(Mistake::of(Code::OutOfRange, format!("the game's font has no `{DIVIDER}`"), "leave it out"));
    }
    require_width("the name", name, WIDEST_OBJECT)?;
    let pairs = name.match_indices(' ').map(|(space, _)| vec![&name[..space], &name[space + 1..]]);
    Ok(pairs.chain([vec![name]]).collect())
}

/// Whether an object could be given this name.
pub fn suits_an_object(name: &str) -> bool {
    printable_name(name).is_ok_and(|printable| printable == name) && object_words(name).is_ok()
}
