//! The facts that identify a copy.

use super::place::place_in;
use super::{Table, tracks};
use crate::container::{FileHashes, Survey};
use crate::diagnostic::Term;
use crate::diff::rules as rule_changes;
use crate::open::GameCopy;
use crate::release::CodeState;

/// The facts that only an archivist or a programmer needs.
pub const TECHNICAL: [&str; 6] = ["size", "sha256", "champions at", "file's sha256", "file's sha1", "file's md5"];

/// The facts as a table.
pub fn table(copy: &GameCopy, hashes: &FileHashes, floppy: Option<&Survey>) -> Table {
    Table::facts(facts(copy, hashes, floppy).into_iter().map(|(name, text)| (format!("  {name}"), text)))
}

/// Each fact with its name. `hashes` are those of the copy's outermost file, and `floppy` is the disk that the copy is on.
pub fn facts(copy: &GameCopy, hashes: &FileHashes, floppy: Option<&Survey>) -> Vec<(&'static str, String)> {
    let (game, wording) = (copy.game(), copy.wording);
    let (inside, wrappings) = (&copy.origin.inside, &copy.origin.wrappings);
    let identity = game.identity();
    let verify = wording.term(&Term::Verify);
    let mut facts = Vec::new();
    if let Some(release) = identity.release {
        facts.push(("release", release.id.to_owned()));
    }
    if !wrappings.is_empty() {
        let kinds: Vec<&str> = wrappings.iter().map(|wrapping| wrapping.name()).collect();
        facts.push(("inside", format!("{inside} ({})", kinds.join(" > ")).trim_start().to_owned()));
    }
    facts.push(("size", format!("{} bytes", game.bytes().len())));
    facts.push(("sha256", identity.sha256.clone()));
    if !game.is_save() || identity.damaged {
        facts.push(("state", identity.state()));
    }
    match identity.code {
        CodeState::Changed => {
            facts.push(("combat code", format!("changed; {verify} says whether the native rules still hold")))
        }
        CodeState::Unknown => {
            facts.push(("combat code", format!("not known; {verify} says whether the native rules hold")))
        }
        CodeState::Stamped => facts.push(("rules", rule_changes::in_words(game).join("\n"))),
        CodeState::Stock | CodeState::Absent => {}
    }
    if game.has_false_stamp() {
        facts.push(("rules", "not known: the copy's stamp does not match its code".to_owned()));
    }
    let [first_record, _pockets] = game.layout().champion(0);
    facts.push(("champions at", place_in(game, first_record.start)));
    if !identity.missing.is_empty() {
        facts.push(("not found", identity.missing.join("\n")));
    }
    facts.extend(floppy.into_iter().flat_map(tracks::facts));
    if !wrappings.is_empty() {
        facts.push(("file's sha256", hashes.file_sha256.clone()));
    }
    facts.extend([("file's sha1", hashes.file_sha1.clone()), ("file's md5", hashes.file_md5.clone())]);
    facts
}
