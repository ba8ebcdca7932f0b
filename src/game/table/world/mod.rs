//! The tables whose rows are in the towers. Rows come and go, so a row is a record and not a place in the file.

mod list;

pub(crate) use list::{ITEMS, MONSTERS, TOWERS};

use super::{Heading, TableRow, TableValue, View};
use crate::diagnostic::Code;
use crate::game::world::{CORNERS, Creature, Tower, World};
use crate::game::{Game, Unavailable, objects};
use crate::release::Resource;
use crate::text::{Mistake, choose, fold, not_a_number, number, number_in};

/// All that wych knows of a table whose rows are records of type `R`.
pub(crate) struct WorldTable<R: 'static> {
    /// The name of the whole list: `monsters`.
    pub name: &'static str,
    /// The name of one row, and its heading in TOML: `monster`.
    pub row_name: &'static str,
    /// A file has the table if it holds this.
    pub resource: Resource,
    pub rows: fn(&Tower) -> &[R],
    pub columns: &'static [WorldColumn<R>],
}

/// A record, with all that its cells are worked out from.
pub(crate) struct WorldRow<'a, R> {
    pub game: &'a Game,
    pub tower: &'a Tower,
    /// Its place among the tower's rows, from 0.
    pub slot: usize,
    pub record: &'a R,
}

pub(crate) struct WorldColumn<R> {
    pub name: &'static str,
    views: &'static [View],
    pub cell: fn(&WorldRow<'_, R>) -> TableValue,
    is_text: bool,
    /// `None` for a column that is only worked out.
    edit: Option<ColumnEdit<R>>,
}

/// It is given `None` only for a [`ValueKind::OptionalObject`].
type Setter<R> = fn(&mut R, Option<i64>);
/// Why a column is worked out in this tower, if it is.
type WhyFixed = fn(&Game, &Tower) -> Option<&'static str>;

struct ColumnEdit<R> {
    kind: ValueKind,
    set: Setter<R>,
    why_fixed: WhyFixed,
}

/// How a value is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ValueKind {
    /// From the first to the second.
    Number(i64, i64),
    Object,
    OptionalObject,
    /// A byte, or the name of a creature.
    Form,
    /// A byte, or `none`.
    Team,
    Corner,
}

/// Which rows of a table to list. The default is all of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Narrowing {
    pub tower: Option<usize>,
    pub floor: Option<u8>,
    pub objects: Option<Vec<u8>>,
}

impl Narrowing {
    pub fn towers<'a>(&self, world: &'a World) -> impl Iterator<Item = &'a Tower> {
        world.towers.iter().filter(|tower| self.tower.is_none_or(|number| number == tower.number))
    }
}

impl<R> WorldColumn<R> {
    const fn derived(name: &'static str, views: &'static [View], cell: fn(&WorldRow<'_, R>) -> TableValue) -> Self {
        Self { name, views, cell, is_text: false, edit: None }
    }

    const fn of_text(name: &'static str, views: &'static [View], cell: fn(&WorldRow<'_, R>) -> TableValue) -> Self {
        Self { is_text: true, ..Self::derived(name, views, cell) }
    }

    const fn editable(self, kind: ValueKind, set: Setter<R>) -> Self {
        self.editable_unless(|_, _| None, kind, set)
    }

    const fn editable_unless(self, why_fixed: WhyFixed, kind: ValueKind, set: Setter<R>) -> Self {
        Self { edit: Some(ColumnEdit { kind, set, why_fixed }), ..self }
    }

    pub fn is_ever_editable(&self) -> bool {
        self.edit.is_some()
    }

    /// How an edit gives its value; `None` if none does.
    pub fn kind(&self) -> Option<ValueKind> {
        self.edit.as_ref().map(|edit| edit.kind)
    }

    /// What sets it in this tower, or why nothing does.
    pub fn setter(&self, game: &Game, tower: &Tower) -> Result<Setter<R>, &'static str> {
        let edit = self.edit.as_ref().ok_or("it is worked out from the other fields")?;
        (edit.why_fixed)(game, tower).map_or(Ok(edit.set), Err)
    }

    fn is_in(&self, view: View) -> bool {
        self.views.contains(&view)
    }

    fn holds_an_object(&self) -> bool {
        self.edit.as_ref().is_some_and(|edit| matches!(edit.kind, ValueKind::Object | ValueKind::OptionalObject))
    }

    /// Refuses `+=` and `-=` unless it holds a number.
    pub fn require_number(&self) -> Result<(), Mistake> {
        match self.kind() {
            Some(ValueKind::Object | ValueKind::OptionalObject) => Err(not_a_number(self.name, "an object")),
            Some(ValueKind::Number(..) | ValueKind::Form | ValueKind::Team | ValueKind::Corner) | None => Ok(()),
        }
    }

    /// `notes` gains anything that the user should know.
    pub fn parse(
        &self,
        name: &str,
        written: &str,
        game: &Game,
        notes: &mut Vec<String>,
    ) -> Result<Option<i64>, Mistake> {
        let Some(ColumnEdit { kind, .. }) = self.edit else { return Ok(None) };
        let is_word = number(written).is_none();
        let byte = || number_in(written, 0..=u8::MAX.into(), name);
        Ok(Some(match kind {
            ValueKind::Number(least, most) => number_in(written, least..=most, name)?,
            ValueKind::Object | ValueKind::OptionalObject => {
                let object = game.names().choose_object(written)?;
                notes.extend(object.note);
                match object.code {
                    0 if kind == ValueKind::OptionalObject => return Ok(None),
                    code if code != 0 && objects::ALL.contains(&code) => code.into(),
                    code => {
                        let help = format!("give a name, or a code from 0x01 to {:#04X}", objects::ALL.end());
                        return Err(Mistake::of(Code::OutOfRange, format!("{code:#04X} is no object"), help));
                    }
                }
            }
            ValueKind::Form if is_word => {
                let creatures = Creature::all(game.edition()).map(|creature| (creature.name, creature.first_form()));
                choose("creature", written, creatures)?.into()
            }
            ValueKind::Team if fold(written) == "none" => u8::MAX.into(),
            ValueKind::Form | ValueKind::Team => byte()?,
            ValueKind::Corner if fold(written).ends_with("shelf") => {
                let help = "leave it out for the upper board, or give the number that a list of items shows";
                return Err(Mistake::of(Code::Syntax, "a board is a corner, by the side that its shelf is on", help));
            }
            ValueKind::Corner if is_word => choose(
                "corner",
                written,
                CORNERS.into_iter().zip(0..).chain(["nw", "ne", "sw", "se"].into_iter().zip(0..)),
            )?,
            ValueKind::Corner => number_in(written, 0..=3, name)?,
        }))
    }
}

impl<R> WorldTable<R> {
    pub fn headings(&self, view: View) -> Vec<&'static str> {
        self.columns.iter().filter(|column| column.is_in(view)).map(|column| column.name).collect()
    }

    /// Those of the columns that programs get.
    pub fn typed_headings(&self) -> Vec<Heading> {
        let columns = self.columns.iter().filter(|column| column.is_in(View::Programs));
        columns.map(|column| Heading { name: column.name, is_text: column.is_text }).collect()
    }

    /// The column that an edit names. Of two with one name, it is the one that can be edited.
    pub fn column(&self, written: &str) -> Result<&'static WorldColumn<R>, Mistake> {
        let editable = self.columns.iter().filter(|column| column.edit.is_some());
        let derived = self.columns.iter().filter(|column| column.edit.is_none());
        let by_name = |column: &'static WorldColumn<R>| (column.name, column);
        match derived.clone().find(|column| fold(column.name) == fold(written)) {
            Some(column) if editable.clone().all(|other| other.name != column.name) => Ok(column),
            _ => choose(&format!("{} field", self.row_name), written, editable.map(by_name)),
        }
    }

    /// The rows of this file itself.
    pub fn list(&self, game: &Game, view: View, narrowing: &Narrowing) -> Result<Vec<TableRow>, Unavailable> {
        let world = game.world_holding(self.resource)?;
        let rows = narrowing.towers(world).flat_map(|tower| {
            (self.rows)(tower).iter().enumerate().map(move |(slot, record)| WorldRow { game, tower, slot, record })
        });
        let columns: Vec<_> = self.columns.iter().filter(|column| column.is_in(view)).collect();
        let cells = |row: WorldRow<'_, R>| columns.iter().map(|column| (column.name, (column.cell)(&row))).collect();
        Ok(rows.filter(|row| self.is_kept(row, narrowing)).map(cells).collect())
    }

    fn is_kept(&self, row: &WorldRow<'_, R>, narrowing: &Narrowing) -> bool {
        let number = |column: Option<&WorldColumn<R>>| (column?.cell)(row).number().map(|number| number as u8);
        let floor = || number(self.columns.iter().find(|column| column.name == "floor"));
        let object = || number(self.columns.iter().find(|column| column.holds_an_object()));
        narrowing.floor.is_none_or(|wanted| floor() == Some(wanted))
            && narrowing.objects.as_ref().is_none_or(|wanted| object().is_some_and(|code| wanted.contains(&code)))
    }
}
