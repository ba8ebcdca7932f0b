//! Fighters, and the grammar that names them: `orla`, `0:level=9,body=plate-mail`, `monster:level=5`.

use std::ops::Range;

use nom::bytes::complete::take_till;
use nom::character::complete::char;
use nom::combinator::opt;
use nom::multi::separated_list1;
use nom::sequence::preceded;
use nom::{Offset, Parser};

use super::{Champion, Field, Game};
use crate::diagnostic::Code;
use crate::text::{Mistake, Placed, choose, fold, number_in, quote, unknown};

/// One side of a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fighter {
    /// A champion, perhaps with changed fields.
    Champion {
        /// From 0 to 15; in retail games it decides the profession.
        index: u8,
        /// The record to fight with.
        champion: Champion,
    },
    /// A monster, all of whose values come from its level.
    Monster {
        /// Its level byte.
        level: u8,
        /// Hit points to use in place of its level's.
        hp: Option<u16>,
    },
}

impl Fighter {
    /// A monster with its level's hit points.
    pub fn monster(level: u8) -> Self {
        Self::Monster { level, hp: None }
    }
}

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
        let mut grammar = (until(":="), opt(preceded(char(':'), separated_list1(char(','), assignment))));
        let shape = |cause: String| Mistake::of(Code::Syntax, cause, "write NAME or NAME:field=value,field=value");
        let Ok(("", (subject, list))) = grammar.parse(text) else {
            return Err(shape(format!("{} has no `:` before its fields", quote(text))).at(&(0..text.len())));
        };
        let mut phrase = Self { text, subject, assignments: Vec::new() };
        for (key, value) in list.unwrap_or_default() {
            match value {
                None if key.is_empty() => {}
                None | Some("") => return Err(shape(format!("{} has no value", quote(key))).at(&phrase.span(key))),
                Some(value) => phrase.assignments.push((key, value)),
            }
        }
        Ok(phrase)
    }

    /// Where one of its parts stands in the text.
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = self.text.offset(part);
        start..start + part.len()
    }
}

/// A field that a fighter has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FighterField {
    Champion(&'static Field),
    MonsterLevel,
    MonsterHp,
}

impl FighterField {
    pub fn named(name: &str, fighter: &Fighter, game: &Game) -> Result<Self, Mistake> {
        match fighter {
            Fighter::Champion { .. } => Field::named(name, game.edition()).map(Self::Champion),
            Fighter::Monster { .. } => {
                choose("monster field", name, [Self::MonsterLevel, Self::MonsterHp].map(|field| (field.name(), field)))
            }
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Champion(field) => field.name,
            Self::MonsterLevel => "level",
            Self::MonsterHp => "hp",
        }
    }

    pub fn parse(self, written: &str, game: &Game) -> Result<i64, Mistake> {
        match self {
            Self::Champion(field) => game.parse_value(field, written),
            Self::MonsterLevel => number_in(written, 0..=u8::MAX.into(), "level"),
            Self::MonsterHp => number_in(written, 0..=u16::MAX.into(), "hp"),
        }
    }

    pub fn set(self, fighter: &mut Fighter, value: i64) {
        match (self, fighter) {
            (Self::Champion(field), Fighter::Champion { champion, .. }) => field.set(champion, value),
            (Self::MonsterLevel, Fighter::Monster { level, .. }) => *level = value as u8,
            (Self::MonsterHp, Fighter::Monster { hp, .. }) => *hp = Some(value as u16),
            _ => {}
        }
    }
}

impl Game {
    /// Reads a `FIGHTER`. A bare `monster` has level 1.
    pub fn fighter(&self, text: &str) -> Result<Fighter, Mistake> {
        let phrase = Phrase::parse(text)?;
        let mut fighter = if fold(phrase.subject) == "monster" {
            Fighter::monster(1)
        } else {
            let index = self.names().find_champion(phrase.subject).map_err(|as_champion| {
                let as_monster = unknown("fighter", phrase.subject, &["monster"]);
                Mistake::best_guess(&[&as_champion, &as_monster], &as_champion)
            });
            self.stock_fighter(index.at(&phrase.span(phrase.subject))?)
        };
        for (key, value) in &phrase.assignments {
            let field = FighterField::named(key, &fighter, self).at(&phrase.span(key))?;
            field.set(&mut fighter, field.parse(value, self).at(&phrase.span(value))?);
        }
        Ok(fighter)
    }

    /// All sixteen champions, as the copy holds them.
    pub fn fighters(&self) -> Vec<Fighter> {
        (0..self.champions().len()).map(|index| self.stock_fighter(index)).collect()
    }

    pub(crate) fn stock_fighter(&self, index: usize) -> Fighter {
        Fighter::Champion { index: index as u8, champion: self.champions()[index] }
    }

    /// A fighter's name, for people.
    pub fn fighter_name(&self, fighter: &Fighter) -> String {
        match fighter {
            Fighter::Champion { index, .. } => self.names().champion(usize::from(*index)),
            Fighter::Monster { level, .. } => format!("level {level} monster"),
        }
    }

    /// The `FIGHTER` that [`fighter`](Self::fighter) reads as this one. It needs no quoting in a shell.
    pub fn fighter_phrase(&self, fighter: &Fighter) -> String {
        match fighter {
            Fighter::Monster { level, hp: None } => format!("monster:level={level}"),
            Fighter::Monster { level, hp: Some(hp) } => format!("monster:level={level},hp={hp}"),
            Fighter::Champion { index, champion } => {
                let stock = &self.champions()[usize::from(*index & 15)];
                let changed = Field::all(self.edition()).filter(|field| field.get(champion) != field.get(stock));
                let fields: Vec<String> =
                    changed.map(|field| format!("{}={}", field.name, field.get(champion))).collect();
                if fields.is_empty() { index.to_string() } else { format!("{index}:{}", fields.join(",")) }
            }
        }
    }
}
