//! A sweep's rows as typed columns, for a data frame.

use indexmap::IndexSet;

use crate::analysis::{Axis, BigUint};
use crate::law::{DiceKind, Law};
use crate::report::rows::{COLUMNS, Cell, Figures};

/// Some of a sweep's rows. The columns are those of its CSV, in the same order.
#[derive(Clone, Debug)]
pub struct Columns {
    columns: Vec<Column>,
    /// By axis and position, the entry of that axis's column.
    of_axes: Vec<Vec<Entry>>,
}

/// One column.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Column {
    /// Its heading.
    pub name: String,
    /// One for each row.
    pub values: Values,
}

/// The values of a column. A front end must be able to take every kind, so none can be added unnoticed.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Whole numbers.
    Whole(Vec<i64>),
    /// The parts of exact means, if one of them is too long for an `i64`.
    Long(Vec<BigUint>),
    /// Floating-point numbers.
    Real(Vec<f64>),
    /// Names, such as those of the laws.
    Named {
        /// Each name that the column can have, once.
        names: Vec<String>,
        /// For each row, the index of its name.
        codes: Vec<u16>,
    },
}

/// One value, as its column stores it.
#[derive(Clone, Debug)]
pub(super) enum Entry {
    Whole(i64),
    Long(Box<BigUint>),
    Real(f64),
    Code(u16),
}

/// The entries of the columns that follow those of the axes.
pub(super) type Entries = [Entry; COLUMNS.len()];

impl Columns {
    pub(super) fn new(axes: &[Axis], laws: &[Law]) -> Self {
        let (mut columns, of_axes): (Vec<Column>, Vec<Vec<Entry>>) = axes.iter().map(of_axis).unzip();
        let empty = |name| match name {
            "law" => Values::named(laws.iter().map(|law| law.name)),
            "dice" => Values::named([DiceKind::Lfsr, DiceKind::Ideal].map(DiceKind::name)),
            "mean" | "sd" | "no_damage" | "armour_scale" => Values::Real(Vec::new()),
            _ => Values::Whole(Vec::new()),
        };
        columns.extend(COLUMNS.map(|name| Column { name: name.to_owned(), values: empty(name) }));
        Self { columns, of_axes }
    }

    /// Adds the rows of another stretch. It panics if that is of another sweep, with other columns.
    pub fn append(&mut self, other: &Self) {
        for (column, more) in self.columns.iter_mut().zip(&other.columns) {
            match (&mut column.values, &more.values) {
                (Values::Whole(values), Values::Whole(more)) => values.extend(more),
                (Values::Real(values), Values::Real(more)) => values.extend(more),
                (Values::Named { codes, .. }, Values::Named { codes: more, .. }) => codes.extend(more),
                (values, Values::Long(more)) => values.lengthened().extend_from_slice(more),
                (values, Values::Whole(more)) => values.lengthened().extend(more.iter().map(long)),
                _ => panic!("the column {} is of another sweep", more.name),
            }
        }
    }

    /// The columns.
    pub fn into_vec(self) -> Vec<Column> {
        self.columns
    }

    pub(super) fn clear(&mut self) {
        for column in &mut self.columns {
            match &mut column.values {
                Values::Whole(values) => values.clear(),
                // Only a stretch with a long number of its own is to have such a column.
                Values::Long(_) => column.values = Values::Whole(Vec::new()),
                Values::Real(values) => values.clear(),
                Values::Named { codes, .. } => codes.clear(),
            }
        }
    }

    pub(super) fn entries(&self, figures: Figures) -> Entries {
        let mut columns = self.columns[self.of_axes.len()..].iter();
        figures.map(|cell| {
            let column = columns.next().expect("each figure has a column");
            match cell {
                Cell::Word(word) => Entry::Code(column.values.code_of(word)),
                Cell::Whole(number) => Entry::Whole(number),
                Cell::Long(number) => Entry::Long(Box::new(number)),
                Cell::Real(number) => Entry::Real(number),
                Cell::Scale(scale) => Entry::Real(scale.to_f64()),
            }
        })
    }

    /// Adds the row at `position` along the axes.
    #[inline]
    pub(super) fn push(&mut self, position: &[usize], figures: &Entries) {
        let of_axes = self.of_axes.iter().zip(position).map(|(entries, index)| &entries[*index]);
        for (column, entry) in self.columns.iter_mut().zip(of_axes.chain(figures)) {
            match (&mut column.values, entry) {
                (Values::Whole(values), Entry::Whole(number)) => values.push(*number),
                (Values::Real(values), Entry::Real(number)) => values.push(*number),
                (Values::Named { codes, .. }, Entry::Code(code)) => codes.push(*code),
                (values, Entry::Long(number)) => values.lengthened().push(BigUint::clone(number)),
                (values, Entry::Whole(number)) => values.lengthened().push(long(number)),
                _ => unreachable!("each figure is of its column's kind"),
            }
        }
    }
}

fn of_axis(axis: &Axis) -> (Column, Vec<Entry>) {
    if let Some(numbers) = axis.numbers() {
        let column = Column { name: axis.name(), values: Values::Whole(Vec::new()) };
        return (column, numbers.iter().copied().map(Entry::Whole).collect());
    }
    let mut names = IndexSet::new();
    // An axis has at most 65,536 values.
    let entries = axis.labels().iter().map(|label| Entry::Code(names.insert_full(label.as_str()).0 as u16)).collect();
    (Column { name: axis.name(), values: Values::named(names) }, entries)
}

/// The parts of an exact mean are never negative.
fn long(number: &i64) -> BigUint {
    number.unsigned_abs().into()
}

impl Values {
    fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self::Named { names: names.into_iter().map(str::to_owned).collect(), codes: Vec::new() }
    }

    fn code_of(&self, word: &str) -> u16 {
        let Self::Named { names, .. } = self else { unreachable!("a word is in a column of names") };
        names.iter().position(|name| name == word).expect("a column has every name that it can take") as u16
    }

    /// Makes a column of whole numbers take any length.
    fn lengthened(&mut self) -> &mut Vec<BigUint> {
        if let Self::Whole(values) = self {
            *self = Self::Long(values.iter().map(long).collect());
        }
        let Self::Long(values) = self else { panic!("only whole numbers can be long") };
        values
    }
}
