//! How a law looks in plots.

/// A law's colour and mark. The built-in laws take their colours from Okabe and Ito's palette for colour-blind readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// The shape of its points, which tells it apart in print.
    pub mark: Mark,
}

/// The shape of a point in a plot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are the whole meaning")]
pub enum Mark {
    Circle,
    Square,
    Triangle,
    Cross,
}
