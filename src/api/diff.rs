//! How two copies or saves differ, field by field.

use serde::{Deserialize, Serialize};

use super::{Answer, Format, GameCopy, OutputFile};
use crate::diagnostic::{Code, Diagnostic, Term};
use crate::edit::Diff;
use crate::report::edits;

/// What to give beside the differences.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// Also give the changed fields as edits, in the result and as the answer's one file.
    pub toml: bool,
}

/// How a second copy differs from a first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Differences {
    /// The fields and the other bytes that differ.
    #[serde(flatten)]
    pub diff: Diff,
    /// The changed fields as edits, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toml: Option<String>,
}

impl GameCopy {
    /// Says how `new` differs from this copy. The answer is no if it does. A save borrows the game on the other side.
    pub fn diff(&self, new: &Self, request: &Request) -> Answer<Differences> {
        let both = [self.clone(), new.clone()];
        let [old, new] = both.each_ref().map(|copy| copy.with_game_among(&both));
        let diff = Diff::between(old.game(), new.game());
        let toml = request.toml.then(|| diff.to_toml(new.game()));

        let text = edits::diff(&diff, self.wording);
        let file = toml.clone().map(|toml| OutputFile::new("edits.toml", Format::Toml, toml));
        let mut warnings = Vec::new();
        if request.toml && !diff.other.is_empty() {
            let cause = format!("{} outside any field are not in the edits", edits::other_bytes(&diff));
            warnings.push(
                Diagnostic::warning(Code::Partial, cause)
                    .with_help("an IPS or BPS patch carries those")
                    .about(Term::Toml),
            );
        }
        let is_identical = diff.identical;
        let answer = Answer::new(Differences { diff, toml }, text).yes_if(is_identical).with_files(file);
        Answer { warnings, ..answer }
    }
}
