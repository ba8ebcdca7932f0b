//! The 68000's sums, shifts and conditions, with the flags that they leave.

/// An operand's size in bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Byte = 8,
    Word = 16,
    Long = 32,
}

impl Width {
    #[inline]
    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - self as u32)
    }

    #[inline]
    pub fn sign_extend(self, value: u32) -> u32 {
        let spare_bits = 32 - self as u32;
        ((value << spare_bits) as i32 >> spare_bits) as u32
    }

    #[inline]
    fn sign_bit(self) -> u32 {
        1 << (self as u32 - 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Add,
    Subtract,
    /// Subtracts the other way round.
    SubtractFrom,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shift {
    ArithmeticLeft,
    ArithmeticRight,
    LogicalLeft,
    LogicalRight,
    RotateLeft,
    RotateRight,
    RotateLeftThroughExtend,
    RotateRightThroughExtend,
}

/// The condition codes. Every value that their methods take or give fits its width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub extend: bool,
    pub negative: bool,
    pub zero: bool,
    pub overflow: bool,
    pub carry: bool,
}

impl Flags {
    /// Sets the flags as a move or a logical operation does, and returns `value`.
    #[inline]
    pub fn test(&mut self, value: u32, width: Width) -> u32 {
        self.negative = value & width.sign_bit() != 0;
        self.zero = value == 0;
        self.overflow = false;
        self.carry = false;
        value
    }

    #[inline]
    pub fn combine(&mut self, operation: Operation, to: u32, from: u32, width: Width) -> u32 {
        let sum = match operation {
            Operation::And => return self.test(to & from, width),
            Operation::Or => return self.test(to | from, width),
            Operation::Xor => return self.test(to ^ from, width),
            Operation::Add => self.add(to, from, width),
            Operation::Subtract => self.compare(to, from, width),
            Operation::SubtractFrom => self.compare(from, to, width),
        };
        self.extend = self.carry;
        sum
    }

    #[inline]
    fn add(&mut self, to: u32, from: u32, width: Width) -> u32 {
        let sum = self.test(to.wrapping_add(from) & width.mask(), width);
        self.overflow = (to ^ sum) & (from ^ sum) & width.sign_bit() != 0;
        self.carry = sum < to;
        sum
    }

    /// Returns `to - from`, and leaves the extend flag unchanged.
    #[inline]
    pub fn compare(&mut self, to: u32, from: u32, width: Width) -> u32 {
        let difference = self.test(to.wrapping_sub(from) & width.mask(), width);
        self.overflow = (to ^ from) & (to ^ difference) & width.sign_bit() != 0;
        self.carry = from > to;
        difference
    }

    #[inline]
    pub fn shift(&mut self, shift: Shift, mut value: u32, count: u32, width: Width) -> u32 {
        let sign = width.sign_bit();
        let top_bit = |is_set: bool| if is_set { sign } else { 0 };
        // This is also the carry after a count of 0.
        let mut shifted_out =
            matches!(shift, Shift::RotateLeftThroughExtend | Shift::RotateRightThroughExtend) && self.extend;
        let mut has_changed_sign = false;
        for _ in 0..count {
            let top = value & sign != 0;
            let bottom = value & 1 != 0;
            (value, shifted_out) = match shift {
                Shift::ArithmeticLeft | Shift::LogicalLeft => (value << 1, top),
                Shift::RotateLeft => (value << 1 | u32::from(top), top),
                Shift::RotateLeftThroughExtend => (value << 1 | u32::from(shifted_out), top),
                Shift::ArithmeticRight => (value >> 1 | top_bit(top), bottom),
                Shift::LogicalRight => (value >> 1, bottom),
                Shift::RotateRight => (value >> 1 | top_bit(bottom), bottom),
                Shift::RotateRightThroughExtend => (value >> 1 | top_bit(shifted_out), bottom),
            };
            has_changed_sign |= (value & sign != 0) != top;
        }
        let value = self.test(value & width.mask(), width);
        self.overflow = shift == Shift::ArithmeticLeft && has_changed_sign;
        self.carry = shifted_out;
        if count > 0 && !matches!(shift, Shift::RotateLeft | Shift::RotateRight) {
            self.extend = shifted_out;
        }
        value
    }

    /// Whether a branch's condition holds. Each odd condition is the opposite of the even one before it.
    #[inline]
    pub fn holds(&self, condition: u8) -> bool {
        let is_greater_or_equal = self.negative == self.overflow;
        let even_one = match condition / 2 {
            0 => true,                              // T
            1 => !self.carry && !self.zero,         // HI
            2 => !self.carry,                       // CC
            3 => !self.zero,                        // NE
            4 => !self.overflow,                    // VC
            5 => !self.negative,                    // PL
            6 => is_greater_or_equal,               // GE
            _ => is_greater_or_equal && !self.zero, // GT
        };
        even_one == condition.is_multiple_of(2)
    }
}
