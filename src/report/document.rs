//! A human-readable result, in a form that a terminal or a web page can lay out.

use serde::Serialize;

use super::Table;

/// A list of paragraphs, each made of one or more blocks with no space between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Document {
    paragraphs: Vec<Vec<Block>>,
}

/// One part of a paragraph. The enum is exhaustive on purpose: a front end must be able to show every kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Block {
    /// Lines that must stay as they are.
    Lines(String),
    /// Lines that may be broken further, to suit the reader's width.
    Prose(String),
    /// A table.
    Table(Table),
    /// Bytes, each to be shown in the colour of its field.
    Hex(Vec<HexRow>),
    /// Which field each colour stands for.
    Legend(Vec<LegendLine>),
}

impl Document {
    /// The paragraphs, in order. None is empty.
    pub fn paragraphs(&self) -> &[Vec<Block>] {
        &self.paragraphs
    }

    /// Starts a new paragraph. Empty text is left out.
    pub fn add(&mut self, block: impl Into<Block>) -> &mut Self {
        let block = block.into();
        if !matches!(&block, Block::Lines(text) | Block::Prose(text) if text.is_empty()) {
            self.paragraphs.push(vec![block]);
        }
        self
    }

    /// Appends the paragraphs of another document.
    pub fn append(&mut self, other: Self) {
        self.paragraphs.extend(other.paragraphs);
    }

    /// Adds a block to the last paragraph.
    pub(crate) fn add_below(&mut self, block: impl Into<Block>) -> &mut Self {
        match self.paragraphs.last_mut() {
            Some(paragraph) => paragraph.push(block.into()),
            None => self.paragraphs.push(vec![block.into()]),
        }
        self
    }
}

impl<B: Into<Block>> From<B> for Document {
    fn from(block: B) -> Self {
        let mut document = Self::default();
        document.add(block);
        document
    }
}

impl From<String> for Block {
    fn from(lines: String) -> Self {
        Self::Lines(lines)
    }
}

impl From<&str> for Block {
    fn from(lines: &str) -> Self {
        Self::Lines(lines.to_owned())
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

/// One row of a hex view.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct HexRow {
    /// The offset and address of the row's first byte.
    pub place: String,
    /// How many bytes a full row has.
    pub width: usize,
    /// The row's bytes.
    pub bytes: Vec<u8>,
    /// The number of each byte's field.
    pub fields: Vec<usize>,
}

/// One line of a hex view's legend.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LegendLine {
    /// The number of the line's field; `None` for the heading.
    pub field: Option<usize>,
    /// The part in the field's colour, padded to the same width on every line.
    pub label: String,
    /// The rest of the line.
    pub detail: String,
}
