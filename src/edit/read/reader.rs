//! What every source of edits is split into, and the state of reading one.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::edit::changes::{Assignment, Changes, Source, Was};
use crate::formula::Definitions;
use crate::game::{Condition, Game};
use crate::text::{Mistake, fold, quote};

/// The key that removes the rows that an entry is for.
pub const REMOVE: &str = "remove";

/// Picture files, by the names that edits give them.
pub type Pictures = BTreeMap<String, Vec<u8>>;

/// A piece of the user's text, with its span.
#[derive(Clone, Debug)]
pub struct Written<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

/// The keys and values that a source has for one row, or for many.
#[derive(Debug)]
pub struct Entry<'a> {
    pub source: Source,
    pub span: Range<usize>,
    pub pairs: Vec<(Written<'a>, Written<'a>)>,
    /// The values that are more than a line of text, which the source has read itself.
    pub assignments: Vec<Assignment>,
    /// The entry's `where`.
    pub conditions: Option<Vec<Condition>>,
    pub was: Option<Was>,
}

/// Reads one source of edits for a copy.
pub struct Reader<'a> {
    pub(super) game: &'a Game,
    /// The copy as it was opened, whose names still select rows after an earlier edit has renamed them.
    pub(super) opened: &'a Game,
    pub(super) pictures: &'a Pictures,
    /// The `format` that a TOML file states.
    pub(super) format: Option<u32>,
    /// The laws defined by this source and by earlier ones.
    pub(super) definitions: &'a mut Definitions,
    pub(super) changes: Changes,
}

impl<'a> Entry<'a> {
    pub fn new(source: Source, span: Range<usize>, pairs: Vec<(Written<'a>, Written<'a>)>) -> Self {
        Self { source, span, pairs, assignments: Vec::new(), conditions: None, was: None }
    }

    pub fn get(&self, key: &str) -> Option<&Written<'a>> {
        self.pairs.iter().find(|(written, _)| fold(written.text) == key).map(|(_, value)| value)
    }

    /// Removes a key that selects rows, and returns its value.
    pub fn take(&mut self, key: &str) -> Result<Option<Written<'a>>, Mistake> {
        let Some(place) = self.pairs.iter().position(|(written, _)| fold(written.text) == key) else { return Ok(None) };
        let (_, value) = self.pairs.remove(place);
        self.get(key).map_or(Ok(Some(value)), |again| Err(Mistake::given_twice(&quote(key)).at(&again.span)))
    }
}

impl<'a> Reader<'a> {
    pub fn new([opened, game]: [&'a Game; 2], pictures: &'a Pictures, definitions: &'a mut Definitions) -> Self {
        Self { game, opened, pictures, format: None, definitions, changes: Changes::default() }
    }

    /// The changes, with the mistake that ended the reading, if one did.
    pub(super) fn finish(mut self, outcome: Result<(), Mistake>) -> Changes {
        self.changes.mistakes.keep(outcome);
        self.changes
    }
}
