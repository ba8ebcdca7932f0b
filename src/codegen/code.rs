//! A sequence of instructions. Branches come only from structured blocks, so there are no labels to resolve.

use super::{Condition, DataRegister, Instruction};

const BRANCH: u16 = 0x6000;
const DBF: u16 = 0x51C8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    words: Vec<u16>,
}

impl Code {
    pub fn of(instructions: &[Instruction]) -> Self {
        let mut code = Self::default();
        code.add(instructions);
        code
    }

    pub fn add(&mut self, instructions: &[Instruction]) {
        self.words.extend(instructions.iter().flat_map(|instruction| instruction.words()));
    }

    pub fn append(&mut self, other: Self) {
        self.words.extend(other.words);
    }

    /// Adds instructions that are already encoded. They must be position-independent.
    pub fn add_words(&mut self, words: &[u16]) {
        self.words.extend(words);
    }

    /// Runs `block` unless the condition holds.
    pub fn unless(&mut self, condition: Condition, block: Self) {
        self.branch_over(condition, &block);
        self.append(block);
    }

    /// Runs `then` if the condition holds, and `otherwise` if not.
    pub fn choose(&mut self, condition: Condition, then: Self, mut otherwise: Self) {
        otherwise.branch_over(Condition::Always, &then);
        self.unless(condition, otherwise);
        self.append(then);
    }

    fn branch_over(&mut self, condition: Condition, block: &Self) {
        let distance = i8::try_from(2 * block.words.len()).expect("every block is short");
        if distance > 0 {
            self.words.push(BRANCH | (condition as u16) << 8 | distance as u16);
        }
    }

    /// Runs `block` `times` times, using `counter` as the loop counter.
    pub fn repeat(&mut self, times: i8, counter: DataRegister, block: Self) {
        let back = -2 * (block.words.len() as i16 + 1);
        self.add(&[Instruction::Moveq(times - 1, counter)]);
        self.append(block);
        self.words.extend([DBF | counter as u16, back as u16]);
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|word| word.to_be_bytes()).collect()
    }
}
