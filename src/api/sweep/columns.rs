//! A sweep's rows as typed columns, for a data frame.
//!
//! A sweep has millions of rows but few distinct figures. So each set of figures is packed into 64-bit words once, and
//! each row copies those words. A column's words are converted to its type a whole stretch at a time.

use indexmap::IndexSet;

use crate::analysis::{Axis, BigUint};
use crate::law::{DiceKind, Law};
use crate::report::rows::{COLUMNS, Cell, Figures};

const DICE: [DiceKind; 2] = [DiceKind::Lfsr, DiceKind::Ideal];

/// One column of a sweep's CSV, with its values.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// The column's heading.
    pub name: String,
    /// The column's value in each row.
    pub values: Values,
    /// The column's index.
    index: usize,
}

/// The values of a column. Exhaustive on purpose: a front end must handle every kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// Whole numbers.
    Whole(Vec<i64>),
    /// The numerators or denominators of exact means, once one of them is too long for an `i64`.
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

/// A range of a sweep's rows, for its columns to [take](Column::append).
#[derive(Clone, Debug)]
pub struct Stretch {
    /// The packed value of each axis's column, indexed by axis and then by position along the axis.
    of_axes: Vec<Vec<u64>>,
    columns: Vec<Words>,
}

/// One column of a stretch.
#[derive(Clone, Debug, Default)]
struct Words {
    /// For each row: a whole number, the bits of a real one, or the index of a name.
    words: Vec<u64>,
    /// The numbers too large for a word, each with its row.
    long: Vec<(usize, BigUint)>,
}

/// A row's figures, as a [`Stretch`] holds them.
#[derive(Debug)]
pub(super) struct Packed {
    words: [u64; COLUMNS.len()],
    long: Vec<(usize, BigUint)>,
}

/// The columns of a sweep, with no rows yet.
pub(super) fn empty(axes: &[Axis], laws: &[Law]) -> Vec<Column> {
    let named =
        |names: Vec<&str>| Values::Named { names: names.into_iter().map(str::to_owned).collect(), codes: Vec::new() };
    let of_axis = |axis: &Axis| {
        let values = if axis.is_numeric() { Values::Whole(Vec::new()) } else { named(Vec::from_iter(names_of(axis))) };
        (axis.name(), values)
    };
    let of_figure = |name: &str| {
        let values = match name {
            "law" => named(laws.iter().map(|law| &*law.name).collect()),
            "dice" => named(DICE.map(DiceKind::name).into()),
            "mean" | "sd" | "no_damage" | "armour_scale" => Values::Real(Vec::new()),
            _ => Values::Whole(Vec::new()),
        };
        (name.to_owned(), values)
    };
    let columns = axes.iter().map(of_axis).chain(COLUMNS.map(of_figure));
    columns.enumerate().map(|(index, (name, values))| Column { name, values, index }).collect()
}

/// The distinct names on an axis, which may list a name twice.
fn names_of(axis: &Axis) -> IndexSet<&str> {
    axis.labels().iter().map(String::as_str).collect()
}

impl Packed {
    pub fn new(figures: Figures, laws: &[Law]) -> Self {
        let mut packed = Self { words: [0; COLUMNS.len()], long: Vec::new() };
        for (index, cell) in figures.into_iter().enumerate() {
            packed.words[index] = match cell {
                Cell::Law(name) => laws.iter().position(|law| law.name == name).expect("it is of this sweep") as u64,
                Cell::Dice(dice) => DICE.iter().position(|kind| *kind == dice).expect("those are all") as u64,
                Cell::Whole(number) => number.cast_unsigned(),
                Cell::Real(number) => number.to_bits(),
                Cell::Scale(scale) => scale.to_f64().to_bits(),
                Cell::Long(number) => {
                    packed.long.push((index, number));
                    0
                }
            };
        }
        packed
    }
}

impl Stretch {
    pub(super) fn new(axes: &[Axis]) -> Self {
        let words = |axis: &Axis| match &axis.numbers {
            Some(numbers) => numbers.iter().map(|number| number.cast_unsigned()).collect(),
            None => {
                let names = names_of(axis);
                let code = |label: &String| names.get_index_of(label.as_str()).expect("each label is a name") as u64;
                axis.labels().iter().map(code).collect()
            }
        };
        Self { of_axes: axes.iter().map(words).collect(), columns: vec![Words::default(); axes.len() + COLUMNS.len()] }
    }

    pub(super) fn clear(&mut self) {
        for column in &mut self.columns {
            column.words.clear();
            column.long.clear();
        }
    }

    /// Adds the row at `position` along the axes.
    #[inline]
    pub(super) fn push(&mut self, position: &[usize], figures: &Packed) {
        let (of_axes, of_figures) = self.columns.split_at_mut(self.of_axes.len());
        for ((column, words), index) in of_axes.iter_mut().zip(&self.of_axes).zip(position) {
            column.words.push(words[*index]);
        }
        for (index, number) in &figures.long {
            let column = &mut of_figures[*index];
            column.long.push((column.words.len(), number.clone()));
        }
        for (column, word) in of_figures.iter_mut().zip(&figures.words) {
            column.words.push(*word);
        }
    }
}

impl Column {
    /// Appends this column's values from a stretch of the same sweep.
    pub fn append(&mut self, stretch: &Stretch) {
        let Words { words, long } = &stretch.columns[self.index];
        let words = words.iter().copied();
        if let Values::Whole(numbers) = &self.values
            && !long.is_empty()
        {
            // The numerator and denominator of an exact mean are never negative.
            self.values = Values::Long(numbers.iter().map(|number| number.unsigned_abs().into()).collect());
        }
        match &mut self.values {
            Values::Whole(numbers) => numbers.extend(words.map(u64::cast_signed)),
            Values::Real(numbers) => numbers.extend(words.map(f64::from_bits)),
            // An axis has at most 65,536 values.
            Values::Named { codes, .. } => codes.extend(words.map(|code| code as u16)),
            Values::Long(numbers) => {
                let first_row = numbers.len();
                numbers.extend(words.map(BigUint::from));
                for (row, number) in long {
                    numbers[first_row + row] = number.clone();
                }
            }
        }
    }
}
