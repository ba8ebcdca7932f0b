//! New names for champions and objects.

use std::ops::Range;

use crate::diagnostic::{Code, Term, message};
use crate::game::{Game, WordTables};
use crate::text::{Mistake, Placed, plural, quote};

/// Nothing clips a name, so a longer one would run over what is beside it.
const WIDEST_OBJECT: usize = 16;
const WIDEST_CHAMPION: usize = 19;
/// So that it fits on the champion's remains.
const WIDEST_FIRST_NAME: usize = 10;
/// Parts a first name of several words from the last name. The game's font does not have it.
pub const DIVIDER: char = '|';

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Champion(usize),
    Object(u8),
}

#[derive(Clone, Debug)]
pub struct Rename {
    pub of: Named,
    /// In capitals, with single spaces.
    pub name: String,
    pub span: Range<usize>,
}

/// A name as the game's font can print it.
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

/// A champion's name, as a rename would give it. `None` if the copy has no names.
pub fn written_name(game: &Game, champion: usize) -> Option<String> {
    let [first, last] = game.names().both(champion)?;
    Some(if first.contains(' ') { format!("{first}{DIVIDER}{last}") } else { game.names().whole(champion) })
}

/// Applies them all to `game`, the champions first. They must fit together, so one may make room for another.
pub fn apply(game: &Game, renames: &[Rename], bytes: &mut [u8]) -> Result<(), Mistake> {
    let mut renames: Vec<&Rename> = renames.iter().filter(|rename| !rename.is_in_force(game)).collect();
    renames.sort_by_key(|rename| matches!(rename.of, Named::Object(_)));
    let Some(last) = renames.last() else { return Ok(()) };
    let mut tables = WordTables::read(game).ok_or_else(|| no_names(game)).at(&last.span)?;
    let free = tables.free_characters();
    for rename in &renames {
        match rename.of {
            Named::Champion(index) => {
                let [first, last] = champion_words(game, index, &rename.name).at(&rename.span)?;
                tables.rename_champion(index, first, last).at(&rename.span)?;
            }
            Named::Object(code) => tables.release(code),
        }
    }
    for rename in &renames {
        if let Named::Object(code) = rename.of {
            object_words(&rename.name).and_then(|ways| tables.rename_object(code, &ways)).at(&rename.span)?;
        }
    }
    if let Some((free, left)) = free.into_iter().zip(tables.free_characters()).find(|(_, left)| *left < 0) {
        let cause = format!(
            "the names need {} more than they had, and {free} {} free",
            plural((free - left) as usize, "character"),
            if free == 1 { "is" } else { "are" }
        );
        let help = "shorten this name, or another champion's or object's; a first name counts twice where the remains repeat it";
        return Err(Mistake::of(Code::PastLimit, cause, help).at(&last.span));
    }
    tables.write(bytes);
    Ok(())
}

impl Rename {
    fn is_in_force(&self, game: &Game) -> bool {
        let names = game.names();
        match self.of {
            Named::Champion(index) => names.first(index).is_some() && names.whole(index) == self.name,
            Named::Object(code) => names.object(code) == Some(&self.name),
        }
    }
}

fn no_names(game: &Game) -> Mistake {
    if game.is_save() {
        return Mistake::of(
            Code::NotInCopy,
            "a save holds no names",
            "rename in the game's executable, which its saves then show",
        );
    }
    let cause = "this copy's lists of words are not known in full, or do not fit in their room";
    Mistake::of(Code::NotInCopy, cause, message!["use an Amiga copy in which ", Term::Identify, " misses nothing"])
}

fn require_width(what: &str, name: &str, widest: usize) -> Result<(), Mistake> {
    if name.len() <= widest {
        return Ok(());
    }
    let cause = format!("{what} {} has {} characters, and the screen has room for {widest}", quote(name), name.len());
    Err(Mistake::of(Code::PastLimit, cause, format!("shorten it by {}", name.len() - widest)))
}

/// The first name ends at a divider, or where a part that stays says, or else at the first space.
fn champion_words<'a>(game: &Game, index: usize, name: &'a str) -> Result<[&'a str; 2], Mistake> {
    let keeps_a_part = |(space, _): &(usize, &str)| {
        game.names().both(index).is_some_and(|[first, last]| name[..*space] == *first || name[space + 1..] == *last)
    };
    let at_space = name.match_indices(' ').find(keeps_a_part).map(|(space, _)| space).or(name.find(' '));
    let (first, last) = match name.find(DIVIDER).or(at_space) {
        Some(end) => (name[..end].trim(), name[end + 1..].trim()),
        None => (name, ""),
    };
    if first.is_empty() || last.contains(DIVIDER) {
        let help = format!("write it as `Old Tom{DIVIDER}Barley`");
        return Err(Mistake::of(Code::Syntax, format!("{} is not a first name and a last", quote(name)), help));
    }
    require_width("the first name", first, WIDEST_FIRST_NAME)?;
    require_width("the name", format!("{first} {last}").trim_end(), WIDEST_CHAMPION)?;
    // The game would print 65,536 characters for an empty word.
    Ok([first, if last.is_empty() { " " } else { last }])
}

/// Every way to store it as two words, and then as one.
fn object_words(name: &str) -> Result<Vec<Vec<&str>>, Mistake> {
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
