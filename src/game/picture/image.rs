//! A decoded picture from the user, independent of its file format.

use crate::diagnostic::{Code, Term, message};
use crate::text::Mistake;

/// Red, green, blue and opacity.
pub type Pixel = [u8; 4];

/// A picture's pixels, row by row.
pub struct Image {
    pub pixels: Vec<Pixel>,
    /// The palette, and each pixel's index into it. Both are empty for a picture without a palette.
    pub palette: Vec<[u8; 3]>,
    pub indexes: Vec<u8>,
}

impl Image {
    pub(super) fn of_colours(pixels: Vec<Pixel>) -> Self {
        Self { pixels, palette: Vec::new(), indexes: Vec::new() }
    }

    /// Builds an image from palette indexes. `opacity` receives a pixel's position in the list and its palette index.
    pub(super) fn indexed(
        palette: Vec<[u8; 3]>,
        indexes: Vec<u8>,
        width: usize,
        opacity: impl Fn(usize, u8) -> u8,
    ) -> Result<Self, Mistake> {
        let pixel = |(number, index): (usize, &u8)| {
            let [red, green, blue] = *palette.get(usize::from(*index)).ok_or_else(|| {
                let (x, y, count) = (number % width, number / width, palette.len());
                let cause =
                    format!("the pixel at ({x}, {y}) has index {index}, which is past the palette's {count} colours");
                Mistake::of(Code::Damaged, cause, "save the picture again, with its whole palette")
            })?;
            Ok([red, green, blue, opacity(number, *index)])
        };
        let pixels = indexes.iter().enumerate().map(pixel).collect::<Result<_, Mistake>>()?;
        Ok(Self { pixels, palette, indexes })
    }
}

pub(super) fn require_size(found: [usize; 2], wanted: [usize; 2]) -> Result<(), Mistake> {
    if found == wanted {
        return Ok(());
    }
    let [found, wanted] = [found, wanted].map(|[width, height]| format!("{width} × {height}"));
    let help = message![format!("scale it to {wanted}, or start from one that "), Term::Extract, " writes"];
    Err(Mistake::of(Code::OutOfRange, format!("the picture is {found} pixels, and a portrait is {wanted}"), help))
}
