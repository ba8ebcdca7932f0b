//! Edits of every kind, applied in order.

use serde::Deserialize;

use super::answer::{Step, Warnings};
use super::binary_patch::Patching;
use super::file::placed;
use super::folder::{block_named, unknown_block};
use super::{File, Folder, GameCopy, RuleEdit};
use crate::container::{DiskFile, Program, ProgramError};
use crate::cpu::first_fault;
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Message, Term, message};
use crate::edit::{Workbench, monster_formula_in, unknown_changes};
use crate::game::Game;
use crate::release::{Block, CodeState, Recognition, Release, identify};
use crate::text::printable;

/// Up to this many bytes can fit another release's tables by chance.
const MOST_STRAY_BYTES: usize = 16;

/// One edit of a copy.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Edit {
    /// Sets fields of a champion or of a table's row: `orla:level=9,body=plate-mail`, `0x30:range=8`. Or gives
    /// monsters their armour: `monster:armour=2 * level`.
    Set(String),
    /// TOML, CSV, an IPS or BPS patch, or a raw block under its extracted name.
    File(File),
    /// The raw blocks in a folder.
    Folder(Folder),
    /// Installs or takes out a law, or fixes.
    Rules(RuleEdit),
}

impl Edit {
    /// What messages call it.
    fn source(&self) -> Message {
        match self {
            Self::Set(phrase) => message![Term::Set, " ", printable(phrase)],
            Self::File(file) => file.shown().into(),
            Self::Folder(folder) => printable(&folder.name).into(),
            Self::Rules(edit) => edit.option().into(),
        }
    }
}

/// A copy, with the edits so far.
pub(super) struct Edited<'a> {
    pub copy: &'a GameCopy,
    pub bench: Workbench,
    /// The game's place on its disk. A patch of that disk replaces it; the bench's edits are not in it.
    pub disk: Option<DiskFile>,
    /// The other release whose tables an IPS patch fitted.
    pub other_release: Option<&'static Release>,
}

impl GameCopy {
    pub(super) fn edited(&self, edits: &[Edit], patching: Patching, warnings: &mut Warnings) -> Step<Edited<'_>> {
        let bench = Workbench::new(self.game().clone());
        let mut edited = Edited { copy: self, bench, disk: self.origin.disk.clone(), other_release: None };
        for edit in edits {
            match edit {
                Edit::Set(phrase) if monster_formula_in(phrase).is_some() => {
                    edited.bench.set(phrase).map_err(|mistake| placed(&mistake, phrase, Term::Set))?;
                }
                Edit::Rules(rules) => edited.apply_rules(rules, warnings)?,
                Edit::Set(phrase) => edited.bench.set(phrase).about(edit.source())?,
                Edit::File(file) => edited.apply_file(file, patching, warnings)?,
                Edit::Folder(folder) => {
                    let blocks = folder.blocks(&edited.blocks(), warnings)?;
                    edited.bench.apply_blocks(&blocks).about(edit.source())?;
                }
            }
            let warning = |note| Diagnostic::warning(Code::EditNotAsWritten, note).about(edit.source());
            warnings.extend(edited.bench.take_notes().into_iter().map(warning));
        }
        edited.warn_of_unused_laws(warnings);
        Ok(edited)
    }
}

impl Edited<'_> {
    /// The disk before and after, if a patch changed it.
    pub fn patched_disk(&self) -> Option<[&DiskFile; 2]> {
        let disks = [self.copy.origin.disk.as_ref()?, self.disk.as_ref()?];
        (disks[0].image() != disks[1].image()).then_some(disks)
    }

    pub fn has_changes(&self) -> bool {
        self.bench.bytes() != self.copy.game.bytes() || self.patched_disk().is_some()
    }

    /// How the edits broke the game, if they did. `game` is the result.
    pub fn breakage(&self, game: &Game) -> Option<String> {
        let before = self.copy.game();
        if game.is_save() || game.bytes() == before.bytes() {
            return None;
        }
        // A patch that ruins a routine ruins its signature too, and the routine is then sought where it was.
        let has_lost_something = game.identity().missing.len() > before.identity().missing.len();
        let as_it_was_laid_out = before.with_same_layout(game.bytes()).filter(|_| has_lost_something);
        let tried = as_it_was_laid_out.as_ref().unwrap_or(game);
        if let Some(fault) = first_fault(tried).filter(|_| first_fault(before).is_none()) {
            return Some(format!("after the edits, a blow no longer runs: {fault}"));
        }
        if let Some(threat) = game.threat_to_rules().filter(|_| before.threat_to_rules().is_none()) {
            return Some(threat);
        }
        let other = self.other_release?;
        let is_recoded = before.identity().has_known_code() && game.identity().code == CodeState::Changed;
        let is_shifted = other.edition == before.edition() && unknown_changes(before, game.bytes()) > MOST_STRAY_BYTES;
        let place = match (is_recoded, is_shifted) {
            (true, _) => "on this release's combat code",
            (_, true) => "beside this release's tables",
            _ => return None,
        };
        Some(format!("a patch for the tables of {} has fallen {place}", other.id))
    }

    /// A file that no longer reads as the game has none.
    fn blocks(&self) -> Vec<Block> {
        self.bench.game().map(|game| game.layout().blocks()).unwrap_or_default()
    }

    fn apply_file(&mut self, file: &File, patching: Patching, warnings: &mut Warnings) -> Step<()> {
        File::check_size(&file.name, &file.bytes, file.bytes.len() as u64)?;
        if Workbench::is_patch(&file.bytes) {
            let before = self.bench.game().ok().cloned();
            self.apply_patch(file, patching, warnings)?;
            return before.map_or(Ok(()), |before| self.require_sound_rules(&before).about(file.shown()));
        }
        let blocks = self.blocks();
        if let Some(block) = block_named(&file.name, &blocks) {
            return self.bench.apply_blocks(&[(block, file.bytes.clone())]).about(file.shown());
        }
        if identify(&file.bytes, Recognition::ByContent).is_ok() {
            let help = message![Term::DiffAsEdits, " turns its changes into edits"];
            let refusal = Diagnostic::error(Code::WrongKind, "this is a copy of the game, not edits", help);
            return Err(refusal.about(file.shown()));
        }
        if !file.is_binary() {
            return file.read_text(|text| self.bench.apply_text(text));
        }
        let refusal = match Program::parse(&file.bytes) {
            Err(named @ ProgramError::Foreign { .. }) => named.diagnostic(),
            _ => unknown_block(&file.name, &blocks).diagnostic(),
        };
        Err(refusal.about(file.shown()))
    }
}
