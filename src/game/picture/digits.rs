//! A portrait as text: one line for each row, and one hexadecimal digit for each pixel's ink.

use super::{PORTRAIT, Picture};
use crate::diagnostic::Code;
use crate::text::{Mistake, plural, quote, span_in};

impl Picture {
    pub fn to_digits(&self) -> Vec<String> {
        self.inks.chunks(self.width).map(|row| row.iter().map(|ink| format!("{ink:X}")).collect()).collect()
    }

    /// Whether an edit's value is a portrait in digits. The name of a file has only one line.
    pub fn is_in_digits(text: &str) -> bool {
        text.contains('\n')
    }

    pub fn portrait_from_digits(text: &str) -> Result<Self, Mistake> {
        let (width, height) = (PORTRAIT.width, PORTRAIT.height);
        let wrong = |cause: String| {
            Mistake::of(
                Code::Syntax,
                cause,
                format!("give {height} rows of {width} colours, each from 0 to 9 or A to F"),
            )
        };
        let rows = Vec::from_iter(text.lines().map(str::trim).filter(|row| !row.is_empty()));
        let mut inks = Vec::new();
        for row in &rows {
            let span = span_in(text, row);
            for digit in row.chars() {
                let no_colour = || wrong(format!("{} is not a colour", quote(&digit.to_string()))).at(&span);
                inks.push(digit.to_digit(16).ok_or_else(no_colour)? as u8);
            }
            if row.len() != width {
                return Err(wrong(format!("this row of the portrait has {}", plural(row.len(), "pixel"))).at(&span));
            }
        }
        if rows.len() != height {
            return Err(wrong(format!("the portrait has {}", plural(rows.len(), "row"))));
        }
        Ok(Self { width, height, inks })
    }
}
