//! Parses and formats a column's values for edits, for CSV and for people.

use super::column::{Column, ColumnKind};
use super::row::Row;
use crate::diagnostic::{Code, Term};
use crate::game::world::{CORNERS, Creature, Direction};
use crate::game::{Game, objects, spells};
use crate::release::TEAM_PLACES;
use crate::text::{Mistake, choose, fold, is_plain_words, list_with, number, number_in, quote};

/// The byte that stands for no spell, and for no team.
const NO_VALUE: i64 = 0xFF;
const NONE: &str = "none";

impl Column {
    /// A stored number as text that [`parse`](Self::parse) reads back.
    pub fn format(&self, game: &Game, stored: impl Into<Option<i64>>) -> String {
        let Some(stored) = stored.into() else { return NONE.to_owned() };
        match self.kind {
            ColumnKind::Unknown => format!("0x{stored:0width$X}", width = 2 * self.place(game.edition()).len()),
            ColumnKind::Object(_) | ColumnKind::PlacedObject { .. } => game.names().object_label(stored as u8),
            ColumnKind::WornSpell | ColumnKind::SpellBook if stored == 0 => NONE.to_owned(),
            ColumnKind::WornSpell if stored == NO_VALUE => "0xFF".to_owned(),
            ColumnKind::WornSpell => format!("{} {}", spells::WORN[stored as usize & 7], stored >> 3),
            ColumnKind::Spell if stored == NO_VALUE => NONE.to_owned(),
            ColumnKind::Spell if let Some(name) = spells::BOOK.get(stored as usize) => (*name).to_owned(),
            ColumnKind::SpellBook => spells::in_book(stored).join(" + "),
            ColumnKind::Words(words) if let Some(word) = words.get(stored as usize) => (*word).to_owned(),
            ColumnKind::Action(control) => {
                control.action(stored as u8, game.edition()).map_or(format!("{stored:#04X}"), |(_, name)| name.into())
            }
            ColumnKind::Key if stored == 0 => NONE.to_owned(),
            ColumnKind::Key | ColumnKind::SocketObject => game.names().quest_label(stored as u8),
            _ => self.signed(stored).to_string(),
        }
    }

    /// A stored number in words, for people: for example, a form is shown with its creature's name.
    pub fn in_words(&self, game: &Game, stored: Option<i64>) -> String {
        let Some(number) = stored else { return NONE.to_owned() };
        let name = |names: &[&str]| names.get(number as usize).map_or(number.to_string(), |name| (*name).to_owned());
        match self.kind {
            ColumnKind::Facing if let Some(direction) = Direction::NAMES.get(number as usize) => {
                (*direction).to_owned()
            }
            _ if let Some(name) = self.shared_name(game, number) => format!("{name} ({number})"),
            ColumnKind::Named(names) => name(names),
            ColumnKind::Tower => name(&Vec::from_iter(game.edition().towers().iter().map(|tower| tower.title))),
            ColumnKind::Corner => name(&CORNERS),
            ColumnKind::Team if number == NO_VALUE => NONE.to_owned(),
            ColumnKind::Team => match (number as usize / TEAM_PLACES, number as usize % TEAM_PLACES) {
                (team, 0) => format!("leader of team {team}"),
                (team, place) => format!("follower {place} of team {team}"),
            },
            _ => self.format(game, number),
        }
    }

    /// Whether `written` is the name of a row's value. A name may cover many numbers, as `skeleton` covers six forms.
    pub fn has_name(&self, row: &Row<'_>, written: &str) -> bool {
        let name = self.number(row).and_then(|stored| self.shared_name(row.game, stored));
        name.is_some_and(|name| fold(name) == fold(written))
    }

    /// The name that a stored number shares with other numbers, if the column has such names.
    fn shared_name(&self, game: &Game, stored: i64) -> Option<&'static str> {
        match self.kind {
            ColumnKind::Form => Some(Creature::of(stored as u8, game.edition())?.name),
            ColumnKind::Facing => Some(Direction::from_code(stored as u8).name()),
            _ => None,
        }
    }

    /// A stored number for a CSV file, in a form that needs no quotes and that no spreadsheet takes for a formula.
    pub fn format_for_sheet(&self, game: &Game, stored: i64) -> String {
        match self.kind {
            ColumnKind::Signed if self.signed(stored) < 0 => format!("{stored:#04X}"),
            ColumnKind::Object(_) if stored == 0 => NONE.to_owned(),
            _ if self.holds_an_object() => game.names().object_cell(stored as u8),
            _ => self.format(game, stored),
        }
    }

    /// A row's cell for a CSV file. A name that a spreadsheet might change is left out.
    pub fn sheet_cell(&self, row: &Row<'_>) -> String {
        if self.is_in_record() {
            return self.number(row).map(|stored| self.format_for_sheet(row.game, stored)).unwrap_or_default();
        }
        self.cell(row).text().filter(|text| self.kind != ColumnKind::Name || is_plain_words(text)).unwrap_or_default()
    }

    /// Reads a number, or a name that suits the column, as the number to store. `None` empties the cell.
    ///
    /// Any warnings for the user are appended to `warnings`.
    pub fn parse(&self, game: &Game, written: &str, warnings: &mut Vec<String>) -> Result<Option<i64>, Mistake> {
        let is_none = fold(written) == NONE;
        let range = self.range(game.edition());
        let mut object = || {
            let choice = game.names().choose_object(written)?;
            warnings.extend(choice.note);
            Ok::<_, Mistake>(choice.code)
        };
        let stored = match self.kind {
            ColumnKind::PlacedObject { is_optional } => return placed_object(object()?, is_optional),
            ColumnKind::Teammate if is_none => return Ok(None),
            ColumnKind::Teammate => number_in(written, range, "slot")?,
            ColumnKind::Key if is_none || number(written) == Some(0) => 0,
            ColumnKind::Key => game.names().find_quest_object(written, &objects::KEYS, "a coloured key")?.into(),
            ColumnKind::SocketObject => {
                game.names().find_quest_object(written, &objects::SOCKET_OBJECTS, "a crystal or a gem")?.into()
            }
            // A word's number is wych's own, and might be taken for the game's.
            ColumnKind::Words(["no", "yes"]) if let Some(truth) = truth(written) => truth.into(),
            ColumnKind::Words(words) => self.position_among(words, written)?,
            _ if number(written).is_some() => match number_in(written, range, Term::Field(self.name))? {
                negative @ ..0 => (negative as u8).into(),
                stored => stored,
            },
            ColumnKind::Object(_) => object()?.into(),
            ColumnKind::WornSpell | ColumnKind::SpellBook if is_none => 0,
            ColumnKind::Spell | ColumnKind::Team if is_none => NO_VALUE,
            ColumnKind::WornSpell => worn_spell(written)?,
            ColumnKind::Spell => spell(written)? as i64,
            ColumnKind::SpellBook => {
                let mut names = written.split(['+', ',']);
                names.try_fold(0, |book, name| spell(name).map(|spell| book | spells::book_bit(spell)))?
            }
            ColumnKind::Form => {
                let creatures = Creature::all(game.edition()).map(|creature| (creature.name, creature.first_form()));
                choose("creature", written, creatures)?.into()
            }
            ColumnKind::Named(names) => self.position_among(names, written)?,
            ColumnKind::Action(control) => {
                let (codes, names): (Vec<u8>, Vec<&str>) = control.actions(game.edition()).unzip();
                codes[self.position_among(&names, written)? as usize].into()
            }
            ColumnKind::Facing => self.position_among(&Direction::NAMES, written)?,
            ColumnKind::Tower => game.edition().find_tower(written)? as i64,
            ColumnKind::Corner => corner(written)?,
            _ => number_in(written, range, Term::Field(self.name))?,
        };
        Ok(Some(stored))
    }

    /// An error lists all the names, since they are few, and the nearest spelling may have another meaning.
    fn position_among(&self, names: &[&str], written: &str) -> Result<i64, Mistake> {
        choose(self.name, written, names.iter().copied().zip(0..)).map_err(|mistake| {
            let names = Vec::from_iter(names.iter().map(|name| quote(name)));
            Mistake::of(mistake.code, mistake.cause, format!("choose {}", list_with("or", &names)))
        })
    }

    /// Reads the value of a champion's field in a fighter.
    pub fn parse_field(&self, game: &Game, written: &str) -> Result<i64, Mistake> {
        self.parse(game, written, &mut Vec::new()).map(Option::unwrap_or_default)
    }
}

fn truth(written: &str) -> Option<bool> {
    match fold(written).as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

fn placed_object(code: u8, is_optional: bool) -> Result<Option<i64>, Mistake> {
    match code {
        0 if is_optional => Ok(None),
        1.. if objects::ALL.contains(&code) => Ok(Some(code.into())),
        _ => {
            let help = format!("give a name, or a code from 0x01 to {:#04X}", objects::ALL.end());
            Err(Mistake::of(Code::OutOfRange, format!("{code:#04X} is not an object"), help))
        }
    }
}

fn corner(written: &str) -> Result<i64, Mistake> {
    if fold(written).ends_with("shelf") {
        let help = "leave `corner` out for the upper board, or give the number that a list of items shows";
        return Err(Mistake::of(
            Code::Syntax,
            "a shelf is not a valid `corner`; each board's corner depends on which way the shelf faces",
            help,
        ));
    }
    choose("corner", written, CORNERS.into_iter().zip(0..).chain(["nw", "ne", "sw", "se"].into_iter().zip(0..)))
}

fn spell(written: &str) -> Result<usize, Mistake> {
    choose("spell", written, spells::BOOK.into_iter().zip(0..))
}

/// Reads `Armour 12`, `armour-12` or `armour12`.
fn worn_spell(written: &str) -> Result<i64, Mistake> {
    let power_start = written.find(|mark: char| mark.is_ascii_digit() || mark == '$').unwrap_or(written.len());
    let (name, power) = written.split_at(power_start);
    let spell_type: i64 = choose("worn spell", name, spells::WORN.into_iter().zip(0..))?;
    if power.is_empty() {
        let help = format!("add one from 0 to 31, as in `{} 12`", spells::WORN[spell_type as usize]);
        return Err(Mistake::of(Code::Missing, "a worn spell needs a power", help));
    }
    Ok(number_in(power, 0..=31, "the spell's power")? << 3 | spell_type)
}

/// A field's key in ordinary words: `max hit points` for `max_hp`.
pub fn field_in_words(key: &str) -> String {
    match key {
        "hp" => "hit points",
        "max_hp" => "max hit points",
        "left" => "left hand",
        "right" => "right hand",
        "rename" => "name",
        "form" => "creature",
        "type" => "behaviour",
        _ => return key.replace('_', " "),
    }
    .to_owned()
}
