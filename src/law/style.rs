//! How a law looks in plots.

/// A law's colour and mark. The built-in laws take their colours from Okabe and Ito's palette for colour-blind readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Style {
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// The shape of the law's points, which distinguishes it in print.
    pub mark: Mark,
}

/// The shape of a point in a plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the whole meaning")]
pub enum Mark {
    Circle,
    Square,
    Triangle,
    Cross,
    Diamond,
    Plus,
}

impl Style {
    /// The style of a user-defined law. It cycles through the marks and the colours that no built-in law uses, so the
    /// first twenty styles all differ.
    pub(super) fn of_defined(number: usize) -> Self {
        const COLOURS: [[u8; 3]; 5] = [[0, 158, 115], [230, 159, 0], [119, 119, 119], [93, 42, 158], [122, 74, 18]];
        const MARKS: [Mark; 4] = [Mark::Plus, Mark::Square, Mark::Diamond, Mark::Circle];
        Self { colour: COLOURS[number % COLOURS.len()], mark: MARKS[number % MARKS.len()] }
    }
}
