//! Conditions that select rows of any table, as `where` and `was` give them.

use std::ops::{Range, RangeInclusive};

use super::column::{Column, ColumnKind};
use super::keys::{INDEX, SLOT};
use super::model::{RowKind, Table};
use super::quest::LEADS_TO;
use super::row::Row;
use crate::diagnostic::Code;
use crate::game::Game;
use crate::text::{Mistake, Mistakes, Placed, fold, number, quote, span_in};

/// Separates values, of which a row needs any one. No name in the game can hold this character.
pub const OR: char = '|';
const RANGE: &str = "..";
/// The word that stands for no condition, and so selects every row.
const ALL: &str = "all";

/// The values that one column must have.
#[derive(Clone, Debug)]
pub struct Condition {
    pub column: &'static Column,
    /// The values as the user wrote them, for messages.
    pub written: String,
    pub span: Range<usize>,
    any_of: Vec<Wanted>,
}

#[derive(Clone, Debug)]
enum Wanted {
    Numbers(RangeInclusive<i64>),
    EmptyCell,
    /// Text, or a name that several numbers share, without its case and punctuation.
    Name(String),
    /// A spell book that has at least these spells.
    Spells(i64),
}

impl Condition {
    /// Reads `key=value,key=value`, or `all`.
    pub fn parse_list(table: &Table, game: &Game, text: &str) -> Result<Vec<Self>, Mistake> {
        let span = |part: &str| span_in(text, part);
        let parts = Vec::from_iter(text.split(',').map(str::trim).filter(|part| !part.is_empty()));
        match parts[..] {
            [] => return Err(bad_shape("`where` has no condition".to_owned()).at(&span(text))),
            [only] if fold(only) == ALL => return Ok(Vec::new()),
            _ => {}
        }
        Mistakes::all(parts.into_iter().map(|part| match part.split_once('=').map(|(a, b)| (a.trim(), b.trim())) {
            Some((key, value)) if key.ends_with(char::is_alphanumeric) && !value.is_empty() => {
                Self::parse(table, game, (key, span(key)), (value, span(value)))
            }
            _ => Err(bad_shape(format!("{} is not a condition", quote(part))).at(&span(part))),
        }))
    }

    /// Reads one condition. The key and the value each come with their span.
    pub fn parse(
        table: &Table,
        game: &Game,
        (key, key_span): (&str, Range<usize>),
        (written, span): (&str, Range<usize>),
    ) -> Result<Self, Mistake> {
        let named = table.column(key, game.edition()).at(&key_span)?;
        if named.is_editable() && !named.is_in_record() {
            let cause = format!("rows cannot be selected by `{}`", named.name);
            return Err(Mistake::of(Code::WrongKind, cause, "use a column that a list shows").at(&key_span));
        }
        let column = column_behind(table, named);
        let each = written.split(OR).map(|value| wanted(table, column, game, value.trim()));
        let any_of = each.collect::<Result<Vec<_>, _>>().at(&span)?.concat();
        Ok(Self { column, written: written.to_owned(), span, any_of })
    }

    /// The one number that the condition accepts, if there is just one.
    pub fn number(&self) -> Option<i64> {
        match &self.any_of[..] {
            [Wanted::Numbers(range)] if range.start() == range.end() => Some(*range.start()),
            _ => None,
        }
    }

    pub fn is_on_the_slot(&self) -> bool {
        self.column.name == SLOT
    }

    /// Whether the value that the row stores meets the condition.
    pub fn holds(&self, row: &Row<'_>) -> bool {
        let (column, stored) = (self.column, self.column.number(row));
        self.any_of.iter().any(|wanted| match wanted {
            Wanted::Numbers(range) => stored.is_some_and(|stored| range.contains(&column.signed(stored))),
            Wanted::EmptyCell => column.cell(row).text().is_none(),
            Wanted::Name(name) => {
                column.has_name(row, name) || column.cell(row).text().is_some_and(|text| fold(&text) == *name)
            }
            Wanted::Spells(spells) => stored.is_some_and(|book| book & spells == *spells),
        })
    }

    /// Whether the value that a list shows meets the condition. A list shows a follower in its team's cell.
    pub fn holds_as_listed(&self, row: &Row<'_>) -> bool {
        let Some(listed) = self.column.listed_number(row) else { return self.holds(row) };
        self.any_of.iter().any(|wanted| matches!(wanted, Wanted::Numbers(range) if range.contains(&listed)))
    }

    /// Some conditions as a user would write them in a phrase.
    pub fn in_words(conditions: &[Self]) -> String {
        quote(&Vec::from_iter(conditions.iter().map(|each| format!("{}={}", each.column.name, each.written))).join(","))
    }
}

fn bad_shape(cause: String) -> Mistake {
    Mistake::of(Code::Syntax, cause, "write conditions as `form=crab,level=1..5`; `level=3..` means 3 or more")
}

/// The column of numbers for which a column of names stands. Comparing numbers allows short and misspelt names.
fn column_behind(table: &Table, column: &'static Column) -> &'static Column {
    let name = match (column.name, &table.rows) {
        ("name", RowKind::Champions) => INDEX,
        ("name", RowKind::Towers) => "id",
        ("name", RowKind::Numbered(_)) => return column,
        ("name", _) => "code",
        ("creature", _) => "form",
        ("carries_name", _) => "carries",
        _ => return column,
    };
    table.all_columns().find(|other| other.name == name).unwrap_or(column)
}

fn exactly(column: &Column, stored: Option<i64>) -> Wanted {
    stored.map_or(Wanted::EmptyCell, |stored| Wanted::Numbers(column.signed(stored)..=column.signed(stored)))
}

fn wanted(table: &Table, column: &Column, game: &Game, text: &str) -> Result<Vec<Wanted>, Mistake> {
    if column.kind == ColumnKind::Text {
        let is_tower = table.is_in_towers() && (table.key_columns()[0] == *column || column.name == LEADS_TO);
        return Ok(vec![match fold(text).as_str() {
            _ if is_tower => Wanted::Name(game.edition().towers()[game.edition().find_tower(text)?].id.to_owned()),
            "" | "none" => Wanted::EmptyCell,
            name => Wanted::Name(name.to_owned()),
        }]);
    }
    let is_object = column.holds_an_object() || matches!(table.rows, RowKind::Objects(_)) && column.name == "code";
    let stored = |text: &str| match number(text).filter(|_| !matches!(column.kind, ColumnKind::Words(_))) {
        Some(number) => Ok(Some(number)),
        None if table.rows == RowKind::Champions && column.name == INDEX => {
            game.names().find_champion(text).map(|index| Some(index as i64))
        }
        None if is_object && !column.holds_an_object() => game.names().find_object(text).map(|code| Some(code.into())),
        None if column.kind == ColumnKind::Number && fold(text) == "none" => Ok(None),
        None => column.parse(game, text, &mut Vec::new()),
    };
    // An object's name may hold dots, and several objects may share one name.
    let namesakes = if is_object && number(text).is_none() { game.names().objects_called(text) } else { Vec::new() };
    if let Some((least, most)) = text.split_once(RANGE).filter(|_| namesakes.is_empty() && !text.ends_with(')')) {
        let end = |text: &str, open: i64| match text.trim_start_matches('=').trim() {
            "" => Ok(open),
            text => stored(text).map(|number| number.unwrap_or(0)),
        };
        let range = end(least, i64::MIN)?..=end(most, i64::MAX)?;
        if range.is_empty() {
            let cause = format!("the range {} is empty", quote(text));
            return Err(Mistake::of(Code::OutOfRange, cause, "put the smaller number first"));
        }
        return Ok(vec![Wanted::Numbers(range)]);
    }
    if namesakes.len() > 1 {
        return Ok(namesakes.into_iter().map(|code| exactly(column, Some(code.into()))).collect());
    }
    let value = stored(text).map_err(|mistake| match mistake.code {
        Code::Syntax => mistake.or_help(|_| "give a number, a range such as `1..5`, or a choice such as `1|3`".into()),
        _ => mistake,
    })?;
    Ok(vec![match (&column.kind, value) {
        _ if number(text).is_some() => exactly(column, value),
        (ColumnKind::Form | ColumnKind::Facing, _) => Wanted::Name(fold(text)),
        (ColumnKind::SpellBook, Some(spells @ 1..)) => Wanted::Spells(spells),
        _ => exactly(column, value),
    }])
}
