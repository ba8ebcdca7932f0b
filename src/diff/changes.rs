//! What a comparison finds.

use serde::Serialize;

use super::builds::BuildDiff;
use super::rules::RuleChange;
use crate::game::Game;
use crate::game::field_in_words;

/// How a second copy differs from a first.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// Whether the two files are the same, byte for byte.
    pub identical: bool,
    /// Whether every byte was compared. Where the layouts differ, only the tables are.
    pub whole: bool,
    /// The fields that differ.
    pub changes: Vec<Change>,
    /// The installed rules that differ. Their code is not among the other bytes.
    pub rules: Vec<RuleChange>,
    /// The other bytes that differ.
    pub other: Vec<Stretch>,
    /// For two releases or builds: which tables and routines differ, and every differing range. Only the job `diff`
    /// gives this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub builds: Option<BuildDiff>,
    /// What could not be compared, and codes that name different objects.
    pub notes: Vec<String>,
}

/// One field that differs. A name, a portrait, and a monster or an item that only one copy has, count as fields.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The champion, object, monster or cell.
    pub subject: String,
    /// The champion's index.
    pub index: Option<usize>,
    /// The field.
    pub field: &'static str,
    /// The first copy's value, in that copy's own names.
    pub from: String,
    /// The second copy's value.
    pub to: String,
    /// Both values as numbers; 0 for a name, a portrait, and what a copy does not have.
    pub values: [i64; 2],
    /// The field's file offset in the second copy.
    pub offset: usize,
    /// The field's run-time address in the second copy.
    pub address: Option<u32>,
    /// `None` for a change that another one covers, as a move covers x and y.
    #[serde(skip)]
    pub(crate) described: Option<Described>,
    /// Whether the change is of something in a tower, of which a mod may change thousands.
    #[serde(skip)]
    pub(crate) is_in_a_tower: bool,
}

/// A change in words, for people to read.
#[derive(Clone, Debug)]
pub(crate) struct Described {
    pub subject: String,
    pub field: String,
    pub from: String,
    pub to: String,
    /// `None` where a team has only been given another number.
    pub sentence: Option<String>,
}

impl Described {
    pub(super) fn new(subject: &str, field: &str, [from, to]: [String; 2]) -> Self {
        let sentence = Some(format!("{subject}: {} from {from} to {to}", field_in_words(field)));
        Self { subject: subject.to_owned(), field: field.to_owned(), from, to, sentence }
    }

    /// The subject is the new name, as in the row's other changes.
    pub(super) fn renaming(old: &str, new: &str, names: [String; 2]) -> Self {
        Self { subject: new.to_owned(), ..Self::new(old, "name", names) }
    }

    pub(super) fn saying(self, what_happened: &str) -> Self {
        Self { sentence: Some(format!("{}: {what_happened}", self.subject)), ..self }
    }
}

impl Change {
    pub(super) fn of(subject: String, field: &'static str, [from, to]: [String; 2], offset: usize, new: &Game) -> Self {
        let address = new.layout().address(offset);
        let described = Some(Described::new(&subject, field, [from.clone(), to.clone()]));
        Self { subject, index: None, field, from, to, values: [0; 2], offset, address, described, is_in_a_tower: false }
    }
}

/// Differing bytes that belong to no field.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stretch {
    /// The table or region that the bytes are in.
    pub region: &'static str,
    /// The first byte's file offset, in the second copy.
    pub offset: usize,
    /// The first byte's run-time address.
    pub address: Option<u32>,
    /// The number of bytes from the first that differs to the last.
    pub length: usize,
    /// How many bytes of the stretch differ.
    pub differing: usize,
    /// For a short stretch: the first copy's bytes and the second's, in hexadecimal.
    pub bytes: Option<[String; 2]>,
    /// Both copies' bytes as text, where both are text.
    pub text: Option<[String; 2]>,
}
