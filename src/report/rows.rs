//! A sweep as tidy rows of CSV or JSON: one for each point and law.
//!
//! A sweep has millions of rows but few distinct figures, so each piece of a row is formatted once and rows are joined
//! from those pieces.

use std::borrow::Cow;

use serde::Deserialize;

use crate::analysis::{Axis, BigUint, Summary};
use crate::law::{DiceKind, Law, Mapping, Scale};

/// The columns that follow those of the axes.
pub const COLUMNS: [&str; 12] = [
    "law",
    "armour",
    "mean",
    "sd",
    "no_damage",
    "min",
    "median",
    "max",
    "mean_numerator",
    "mean_denominator",
    "dice",
    "armour_scale",
];

/// One value of a row.
#[derive(Clone, Debug)]
pub enum Cell {
    /// A law's name.
    Law(Cow<'static, str>),
    Dice(DiceKind),
    Whole(i64),
    /// An integer too large for an `i64`.
    Long(BigUint),
    Real(f64),
    Scale(Scale),
}

/// The values of [`COLUMNS`].
pub type Figures = [Cell; COLUMNS.len()];

pub fn figures(law: &Law, mapping: &Mapping, dice: DiceKind, armour: u32, summary: &Summary) -> Figures {
    let exact = |number: &BigUint| i64::try_from(number).map_or_else(|_| Cell::Long(number.clone()), Cell::Whole);
    [
        Cell::Law(law.name.clone()),
        Cell::Whole(armour.into()),
        Cell::Real(summary.mean),
        Cell::Real(summary.sd),
        Cell::Real(summary.no_damage),
        Cell::Whole(summary.min.into()),
        Cell::Whole(summary.median.into()),
        Cell::Whole(summary.max.into()),
        exact(summary.exact_mean.numerator()),
        exact(summary.exact_mean.denominator()),
        Cell::Dice(dice),
        Cell::Scale(law.armour_scale(mapping)),
    ]
}

/// How a sweep's rows are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RowFormat {
    /// A heading, and a line for each row.
    #[default]
    Csv,
    /// An array, with an object for each row.
    Json,
}

/// The pieces that all rows of one sweep share.
#[derive(Debug)]
pub struct RowText {
    format: RowFormat,
    heading: String,
    /// The axes' cells, indexed by axis and position, each with its trailing comma.
    axis_cells: Vec<Vec<String>>,
    json_keys: [String; COLUMNS.len()],
}

impl RowText {
    pub fn new(axes: &[Axis], format: RowFormat) -> Self {
        let names: Vec<String> = axes.iter().map(Axis::name).chain(COLUMNS.map(str::to_owned)).collect();
        Self {
            format,
            heading: names.join(","),
            axis_cells: axes.iter().map(|axis| axis_cells(axis, format)).collect(),
            json_keys: COLUMNS.map(|name| format!("\"{name}\":")),
        }
    }

    /// The text before the first row.
    pub fn opening(&self) -> &str {
        match self.format {
            RowFormat::Csv => &self.heading,
            RowFormat::Json => "[",
        }
    }

    /// The text after the last row.
    pub fn closing(&self) -> &'static str {
        match self.format {
            RowFormat::Csv => "\n",
            RowFormat::Json => "\n]\n",
        }
    }

    /// The figures, separated by commas. JSON keys are added later, so that JSON needs no more cache than CSV does.
    pub fn figures(&self, figures: Figures) -> String {
        let word = |word: &str| match self.format {
            RowFormat::Csv => word.to_owned(),
            RowFormat::Json => format!("\"{word}\""),
        };
        let text = |cell| match cell {
            Cell::Law(name) => word(&name),
            Cell::Dice(dice) => word(dice.name()),
            Cell::Whole(number) => number.to_string(),
            Cell::Long(number) => number.to_string(),
            Cell::Real(number) => format!("{number:?}"),
            Cell::Scale(scale) => scale.to_string(),
        };
        figures.map(text).join(",")
    }

    /// Appends the row at `position` along the axes, preceded by its separator.
    #[inline]
    pub fn push_row(&self, text: &mut String, is_first: bool, position: &[usize], figures: &str) {
        text.push_str(match self.format {
            RowFormat::Csv => "\n",
            RowFormat::Json if is_first => "\n{",
            RowFormat::Json => ",\n{",
        });
        for (cells, index) in self.axis_cells.iter().zip(position) {
            text.push_str(&cells[*index]);
        }
        match self.format {
            RowFormat::Csv => text.push_str(figures),
            RowFormat::Json => {
                for (key, value) in self.json_keys.iter().zip(figures.split_inclusive(',')) {
                    text.push_str(key);
                    text.push_str(value);
                }
                text.push('}');
            }
        }
    }
}

fn axis_cells(axis: &Axis, format: RowFormat) -> Vec<String> {
    let cell = |(csv_cell, label): (&String, &String)| match format {
        RowFormat::Csv => format!("{csv_cell},"),
        RowFormat::Json if axis.is_numeric() => format!("\"{}\":{label},", axis.name()),
        RowFormat::Json => format!("\"{}\":{},", axis.name(), serde_json::Value::from(label.as_str())),
    };
    axis.cells.iter().zip(axis.labels()).map(cell).collect()
}
