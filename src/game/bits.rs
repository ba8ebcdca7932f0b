//! A number that is kept in part of a byte.

/// The bits of `mask`, once `bias` has been taken from the byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bits {
    pub mask: u8,
    pub bias: u8,
}

impl Bits {
    pub const WHOLE: Self = Self { mask: 0xFF, bias: 0 };

    pub fn most(self) -> u8 {
        self.mask >> self.mask.trailing_zeros()
    }

    pub fn get(self, byte: u8) -> u8 {
        (byte.wrapping_sub(self.bias) & self.mask) >> self.mask.trailing_zeros()
    }

    /// `byte`, with `value` in these bits.
    pub fn set(self, byte: u8, value: u8) -> u8 {
        let other_bits = byte.wrapping_sub(self.bias) & !self.mask;
        (other_bits | value << self.mask.trailing_zeros()).wrapping_add(self.bias)
    }
}
