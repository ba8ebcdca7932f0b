//! New names for champions and objects.

use std::ops::Range;

use crate::diagnostic::{Code, Term, message};
use crate::game::{Game, WordTables, champion_words, object_words};
use crate::text::{Mistake, Placed, plural};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named {
    Champion(usize),
    Object(u8),
}

#[derive(Clone, Debug)]
pub struct Rename {
    pub of: Named,
    /// The new name, in capitals, with single spaces.
    pub name: String,
    pub span: Range<usize>,
}

/// Applies all the renames, champions first. Only the total must fit, so one rename may free space for another.
pub fn apply(game: &Game, renames: &[Rename], bytes: &mut [u8]) -> Result<(), Mistake> {
    let mut renames: Vec<&Rename> = renames.iter().filter(|rename| !rename.is_in_force(game)).collect();
    renames.sort_by_key(|rename| matches!(rename.of, Named::Object(_)));
    let Some(last) = renames.last() else { return Ok(()) };
    let mut tables = WordTables::read(game).ok_or_else(|| no_names(game)).at(&last.span)?;
    let free = tables.free_characters();
    for rename in &renames {
        match rename.of {
            Named::Champion(index) => {
                let [first, last] = champion_words(game.names().first_and_last(index), &rename.name).at(&rename.span)?;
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
            "the new names need {} more than the old ones, but {free} {} free",
            plural((free - left) as usize, "character"),
            if free == 1 { "is" } else { "are" }
        );
        let help = "shorten this name, or another champion's or object's; a first name counts twice if the name of the champion's remains repeats it";
        return Err(Mistake::of(Code::PastLimit, cause, help).at(&last.span));
    }
    tables.write(bytes);
    Ok(())
}

impl Rename {
    /// `number` is a champion's index, or else an object's code.
    pub fn new(is_champion: bool, number: usize, name: &str, span: Range<usize>) -> Self {
        let of = if is_champion { Named::Champion(number) } else { Named::Object(number as u8) };
        Self { of, name: name.to_owned(), span }
    }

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
            "change the name in the game's executable; its saves will then show the new name",
        );
    }
    let cause = "this copy's lists of words are not fully known, or overrun their space";
    Mistake::of(
        Code::NotInCopy,
        cause,
        message!["use an Amiga copy in which ", Term::Identify, " reports nothing missing"],
    )
}
