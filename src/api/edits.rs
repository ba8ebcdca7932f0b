//! Edits of every kind, applied in order.

use serde::Deserialize;

use super::answer::{Step, Warnings};
use super::folder::block_named;
use super::{File, Folder};
use crate::diagnostic::{About, Code, Diagnostic, Message, Term, message};
use crate::edit::Workbench;
use crate::game::Game;
use crate::release::{Block, Recognition, identify};
use crate::text::printable;

/// One edit of a copy.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Edit {
    /// Sets fields of a champion or of a table's row: `orla:level=9,body=plate-mail`, `0x30:range=8`.
    Set(String),
    /// TOML, CSV, an IPS or BPS patch, or a raw block under its extracted name.
    File(File),
    /// The raw blocks in a folder.
    Folder(Folder),
}

impl Edit {
    /// What messages call it.
    fn source(&self) -> Message {
        match self {
            Self::Set(phrase) => message![Term::Set, " ", printable(phrase)],
            Self::File(file) => file.shown().into(),
            Self::Folder(folder) => printable(&folder.name).into(),
        }
    }
}

/// With `stack`, a BPS patch goes on a source that is not its own.
pub fn apply(game: &Game, edits: &[Edit], stack: bool, warnings: &mut Warnings) -> Step<Workbench> {
    let mut bench = Workbench::new(game.clone());
    for edit in edits {
        match edit {
            Edit::Set(phrase) => bench.set(phrase).about(edit.source())?,
            Edit::File(file) => apply_file(&mut bench, file, stack)?,
            Edit::Folder(folder) => {
                let blocks = folder.blocks(&blocks_of(&bench), warnings)?;
                bench.apply_blocks(&blocks).about(edit.source())?;
            }
        }
        let warning = |note| Diagnostic::warning(Code::EditNotAsWritten, note).about(edit.source());
        warnings.extend(bench.take_notes().into_iter().map(warning));
    }
    Ok(bench)
}

/// A file that no longer reads as the game has none.
fn blocks_of(bench: &Workbench) -> Vec<Block> {
    bench.game().map(|game| game.layout().blocks()).unwrap_or_default()
}

fn apply_file(bench: &mut Workbench, file: &File, stack: bool) -> Step<()> {
    File::check_size(&file.name, file.bytes.len() as u64)?;
    if Workbench::is_patch(&file.bytes) {
        return bench.apply_patch(&file.bytes, stack).about(file.shown());
    }
    if let Some(block) = block_named(&file.name, &blocks_of(bench)) {
        return bench.apply_blocks(&[(block.clone(), file.bytes.clone())]).about(file.shown());
    }
    if identify(&file.bytes, Recognition::ByContent).is_ok() {
        let help = message![Term::DiffAsEdits, " turns its changes into edits"];
        return Err(
            Diagnostic::error(Code::WrongKind, "this is a copy of the game, not edits", help).about(file.shown())
        );
    }
    file.read_text(|text| bench.apply_text(text))
}
