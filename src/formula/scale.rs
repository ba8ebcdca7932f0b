//! The armour scale, as an exact decimal.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::Code;
use crate::text::{Mistake, quote};

const DECIMALS: usize = 15;
const ONE: u64 = 10_u64.pow(DECIMALS as u32);
const LARGEST: u64 = 1000 * ONE;

/// An exact decimal from 0 to 1000; 1 by default.
///
/// ```
/// let scale: wych::law::Scale = "0.29".parse()?;
/// assert_eq!(scale.apply(100), 29); // 100.0 * 0.29 is 28.999… in floating point
/// # Ok::<(), wych::text::Mistake>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number"))]
pub struct Scale(u64);

impl Scale {
    pub(crate) fn thousandths(count: u16) -> Self {
        Self(u64::from(count) * (ONE / 1000))
    }

    /// This scale, and each one `step` further that is at most `last`. The step must not be 0.
    pub(crate) fn up_to(self, last: Self, step: Self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self.0), move |units| Some(units + step.0))
            .map(Self)
            .take_while(move |scale| *scale <= last)
    }

    /// The nearest floating-point number.
    pub(crate) fn to_f64(self) -> f64 {
        self.to_string().parse().expect("it displays as a decimal")
    }

    /// `armour` times the scale, rounded down.
    pub fn apply(self, armour: u8) -> u32 {
        let armour = u64::from(armour);
        (armour * (self.0 / ONE) + armour * (self.0 % ONE) / ONE) as u32
    }

    /// A fraction, with a denominator below 256, that scales every byte exactly as this scale does.
    ///
    /// The largest ratio `apply(armour) / armour` works: it reaches every result, and never exceeds the scale.
    pub(crate) fn as_fraction(self) -> (u32, u32) {
        let mut best = (self.apply(1), 1);
        for armour in 2..=u8::MAX {
            let (numerator, denominator) = best;
            if self.apply(armour) * denominator > numerator * u32::from(armour) {
                best = (self.apply(armour), armour.into());
            }
        }
        best
    }
}

impl Default for Scale {
    fn default() -> Self {
        Self(ONE)
    }
}

impl FromStr for Scale {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        let has_digits = !whole.is_empty() || !fraction.is_empty();
        let fraction = fraction.trim_end_matches('0');
        let digits = format!("{whole}{fraction:0<DECIMALS$}");
        let is_decimal = has_digits && fraction.len() <= DECIMALS && digits.bytes().all(|digit| digit.is_ascii_digit());
        digits.parse().ok().filter(|units| is_decimal && *units <= LARGEST).map(Self).ok_or_else(|| {
            let help = format!("give a decimal from 0 to 1000 with at most {DECIMALS} places, such as 0.5");
            Mistake::of(Code::OutOfRange, format!("{} is not a valid armour scale", quote(text)), help)
        })
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}.{:0DECIMALS$}", self.0 / ONE, self.0 % ONE);
        formatter.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl serde::Serialize for Scale {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}
