//! Cuts a build into tokens: its known tables, and instructions everywhere else.
//!
//! Data that wych does not know is read as instructions too. That is harmless, since equal data gives equal tokens.

use std::collections::BTreeSet;
use std::ops::Range;

use super::known::{Known, known_code};
use crate::game::Game;
use crate::release::meaning::{Place, Shape, read};

/// What two tokens must share to be aligned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key {
    Table(&'static str),
    Instruction(Shape),
    /// A long that may be an address in the file.
    Pointer,
    /// A byte that cannot start an instruction here.
    Byte(u8),
}

pub struct Token {
    pub place: Range<usize>,
    pub key: Key,
    /// The run-time addresses that the key leaves out.
    pub targets: [Option<u32>; 2],
    /// A number that the key leaves out, since it may be an address.
    pub number: Option<u32>,
    /// Whether the targets may be mere constants.
    pub is_literal: bool,
    /// Whether the token is certainly an instruction, since a known routine reaches it.
    pub is_code: bool,
}

impl Token {
    /// Everything in the token that is an address, or may be one.
    pub fn addresses(&self) -> [Option<u32>; 3] {
        [self.targets[0], self.targets[1], self.number]
    }
}

pub struct Build<'a> {
    pub game: &'a Game,
    /// The whole file, in order.
    pub tokens: Vec<Token>,
}

impl<'a> Build<'a> {
    pub fn new(game: &'a Game, known: &[Known]) -> Self {
        let file = game.bytes();
        let code = known_code(game);
        let mut tables = Vec::from_iter(known.iter().filter(|part| part.is_data));
        tables.sort_by_key(|table| table.start);
        // No guessed instruction may run over the start of a table or of a certain instruction.
        let starts = tables.iter().map(|table| table.start).chain(code.keys().copied()).chain([file.len()]);
        let starts = BTreeSet::from_iter(starts);
        let address_of = |place| match place {
            Place::Address(address) => Some(address),
            Place::Offset(offset) => game.layout().address(offset),
        };

        let mut tables = tables.into_iter().peekable();
        let mut tokens = Vec::new();
        let mut offset = 0;
        while offset < file.len() {
            let plain = |end, key| Token {
                place: offset..end,
                key,
                targets: [None; 2],
                number: None,
                is_literal: false,
                is_code: false,
            };
            let token = if let Some(table) = tables.next_if(|table| table.start <= offset) {
                plain(table.places[0].end.max(offset), Key::Table(table.name))
            } else {
                let instruction = read(file, offset);
                let is_code = code.contains_key(&offset) && instruction.next <= file.len();
                let fits = |end: usize| offset % 2 == 0 && starts.range(offset + 1..end).next().is_none();
                let long = file[offset..].first_chunk().copied().map(u32::from_be_bytes).filter(|_| !is_code);
                if fits(offset + 4) && long.is_some_and(|long| game.layout().offset(long).is_some()) {
                    Token { number: long, ..plain(offset + 4, Key::Pointer) }
                // A word of zeros would take the next word as its operand, although that may start a pointer.
                } else if is_code || fits(instruction.next) && long != Some(0) {
                    let (shape, number) = instruction.shape();
                    let targets = instruction.places().map(|place| place.and_then(address_of));
                    Token {
                        targets,
                        number,
                        is_literal: instruction.is_literal,
                        is_code,
                        ..plain(instruction.next, Key::Instruction(shape))
                    }
                } else {
                    plain(offset + 1, Key::Byte(file[offset]))
                }
            };
            offset = token.place.end;
            tokens.push(token);
        }
        Self { game, tokens }
    }

    /// The index of the token that holds a file offset.
    pub fn token_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.place.end <= offset)
    }

    /// The file offsets of a run of tokens, which may be empty.
    pub fn place_of(&self, tokens: Range<usize>) -> Range<usize> {
        let start = |index: usize| self.tokens.get(index).map_or(self.game.bytes().len(), |token| token.place.start);
        start(tokens.start)..start(tokens.end)
    }
}
