//! Compiles a formula to instructions. Every value is a signed long, and its bounds select the cheapest exact code.
//!
//! The result goes to d0, and d1, d4 and d7 are clobbered. Signs are handled with masks, not branches, since bounds
//! cannot tell whether such a branch would ever be taken, and a proof should take every branch both ways.

use super::Code;
use super::Condition::{CarrySet, Greater, Less, Minus, Plus};
use super::DataRegister::{self, D0, D1, D2, D4, D5, D6, D7};
use super::Instruction::*;
use super::Operand::{Data, Number, Pop, Push};
use super::Size::{Long, Word};
use crate::formula::{Bounds, Expression, Inputs, Operator, Term, Variable};

impl DataRegister {
    /// The registers that a formula clobbers, and those for its inputs that the game does not already provide.
    pub const USED_BY_FORMULAS: [Self; 6] = [D0, D1, D4, D5, D6, D7];

    /// The register in which a formula expects an input, as a long.
    pub fn of(variable: Variable) -> Self {
        match variable {
            Variable::Raw | Variable::Level => D5,
            Variable::Armour => D6,
            Variable::Quality => D2,
        }
    }
}

impl Code {
    /// Leaves a formula's result in d0.w: its value, or 0 if that is negative.
    pub fn result(&mut self, expression: &Expression, inputs: &Inputs<Bounds>) {
        self.value(expression, inputs);
        if expression.bounds(inputs).least < 0 {
            self.add(&[Tst(Long, D0), Set(Plus, Data(D4)), ExtWord(D4), And(Word, Data(D4), D0)]);
        }
    }

    /// Leaves an expression's value in d0.l. The expression must have a value for every input that the code can get.
    pub fn value(&mut self, expression: &Expression, inputs: &Inputs<Bounds>) {
        let (operator, [left, right]) = match Form::of(expression, inputs) {
            Form::Simple(simple) => return self.load(simple, D0),
            Form::Operation(operator, operands) => (operator, operands),
        };
        let operands = [left.bounds(inputs), right.bounds(inputs)];
        if let (Operator::Divide, Some(divisor @ 2..=256)) = (operator, operands[1].constant())
            && divisor.count_ones() == 1
        {
            self.value(left, inputs);
            return self.add(&[Asr(Long, divisor.ilog2() as u8, D0)]);
        }
        let other = self.operands(left, right, inputs);
        match operator {
            Operator::Add => self.add(&[Add(Long, Data(other), D0)]),
            Operator::Subtract => self.add(&[Sub(Long, Data(other), D0)]),
            Operator::Multiply => self.multiply(other, operands),
            Operator::Divide => self.divide(other, operands),
            Operator::Min | Operator::Max => {
                let take_other = Self::of(&[Move(Long, Data(other), Data(D0))]);
                self.add(&[Cmp(Long, Data(other), D0)]);
                self.unless(if operator == Operator::Min { Less } else { Greater }, take_other);
            }
        }
    }

    /// Leaves `left` in d0, and returns the register that holds `right`.
    fn operands(&mut self, left: &Expression, right: &Expression, inputs: &Inputs<Bounds>) -> DataRegister {
        match (Form::of(left, inputs), Form::of(right, inputs)) {
            (_, Form::Simple(Simple::Input(register))) => {
                self.value(left, inputs);
                return register;
            }
            (_, Form::Simple(right)) => {
                self.value(left, inputs);
                self.load(right, D1);
            }
            (Form::Simple(left), _) => {
                self.value(right, inputs);
                self.add(&[Move(Long, Data(D0), Data(D1))]);
                self.load(left, D0);
            }
            _ => {
                self.value(right, inputs);
                self.add(&[Move(Long, Data(D0), Push)]);
                self.value(left, inputs);
                self.add(&[Move(Long, Pop, Data(D1))]);
            }
        }
        D1
    }

    fn load(&mut self, simple: Simple, to: DataRegister) {
        self.add(&[match simple {
            Simple::Input(register) => Move(Long, Data(register), Data(to)),
            Simple::Constant(number) => match i8::try_from(number) {
                Ok(small) => Moveq(small, to),
                Err(_) => Move(Long, Number(number), Data(to)),
            },
        }]);
    }

    fn multiply(&mut self, other: DataRegister, operands: [Bounds; 2]) {
        if operands.iter().all(|bounds| bounds.are_within(0, u16::MAX)) {
            return self.add(&[Mulu(other, D0)]);
        }
        if operands.iter().all(|bounds| bounds.are_within(i16::MIN, i16::MAX)) {
            return self.add(&[Muls(other, D0)]);
        }
        // The 68000 multiplies only words. Add each high word times the other's low word to the result's high word.
        self.add(&[Move(Long, Data(D0), Data(D4)), Swap(D4), Mulu(other, D4)]);
        self.add(&[Move(Long, Data(other), Data(D7)), Swap(D7), Mulu(D0, D7)]);
        self.add(&[Add(Word, Data(D7), D4), Swap(D4), Clr(Word, D4)]);
        self.add(&[Mulu(other, D0), Add(Long, Data(D4), D0)]);
    }

    /// Divides, rounding down. The 68000's own signed division rounds towards 0, and so is not used.
    fn divide(&mut self, mut divisor: DataRegister, [top, bottom]: [Bounds; 2]) {
        if bottom.least < 0 {
            // If the divisor is negative, both are negated.
            self.add(&[Move(Long, Data(divisor), Data(D1))]);
            divisor = D1;
            self.sign_mask(D1);
            self.add(&[Eor(Long, D4, D0), Sub(Long, Data(D4), D0), Eor(Long, D4, D1), Sub(Long, Data(D4), D1)]);
        }
        // For a negative n, the rounded-down n / d is the complement of (the complement of n) / d.
        let is_signed = top.least < 0 || bottom.least < 0;
        if is_signed {
            self.sign_mask(D0);
            self.add(&[Eor(Long, D4, D0), Move(Long, Data(D4), Push)]);
        }

        let word = i64::from(u16::MAX);
        let smallest_divisor = bottom.least.max(-bottom.most).max(1);
        let largest_quotient = top.most.max(-top.least) / smallest_divisor;
        if bottom.are_within(-word, word) && largest_quotient <= word {
            self.add(&[Divu(divisor, D0), And(Long, Number(u16::MAX.into()), D0)]);
        } else {
            self.divide_bit_by_bit(divisor);
        }

        if is_signed {
            self.add(&[Move(Long, Pop, Data(D4)), Eor(Long, D4, D0)]);
        }
    }

    /// Long division. The dividend shifts out of d0 into the remainder in d4, while the quotient shifts in from below.
    fn divide_bit_by_bit(&mut self, divisor: DataRegister) {
        let mut turn = Self::of(&[Add(Long, Data(D0), D0), Roxl(Long, 1, D4), Cmp(Long, Data(divisor), D4)]);
        turn.unless(CarrySet, Self::of(&[Sub(Long, Data(divisor), D4), Addq(Long, 1, D0)]));
        self.add(&[Moveq(0, D4)]);
        self.repeat(32, D7, turn);
    }

    /// Fills d4 with a register's sign bit.
    fn sign_mask(&mut self, register: DataRegister) {
        self.add(&[Tst(Long, register), Set(Minus, Data(D4)), ExtWord(D4), ExtLong(D4)]);
    }
}

/// An expression, simplified by dropping the operations that its bounds show to have no effect.
enum Form<'a> {
    Simple(Simple),
    Operation(Operator, &'a [Expression; 2]),
}

/// A value that one instruction loads.
#[derive(Clone, Copy)]
enum Simple {
    Constant(i32),
    Input(DataRegister),
}

impl<'a> Form<'a> {
    fn of(expression: &'a Expression, inputs: &Inputs<Bounds>) -> Self {
        let (operator, operands) = match (&expression.term, expression.bounds(inputs).constant()) {
            (&Term::Number(number), _) | (_, Some(number)) => return Self::Simple(Simple::Constant(number)),
            (Term::Variable(variable), _) => return Self::Simple(Simple::Input(DataRegister::of(*variable))),
            (Term::Operation(operator, operands), _) => (*operator, &**operands),
        };
        let [left, right] = operands;
        let [first, second] = [left.bounds(inputs), right.bounds(inputs)];
        let deciding_operand = match operator {
            Operator::Multiply | Operator::Divide if second.constant() == Some(1) => left,
            Operator::Min if first.most <= second.least => left,
            Operator::Min if second.most <= first.least => right,
            Operator::Max if first.least >= second.most => left,
            Operator::Max if second.least >= first.most => right,
            _ => return Self::Operation(operator, operands),
        };
        Self::of(deciding_operand, inputs)
    }
}
