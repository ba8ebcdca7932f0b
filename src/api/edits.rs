//! Edits of every kind, applied in order.

use serde::Deserialize;

use super::answer::{Step, Warnings};
use super::binary_patch::Patching;
use super::block_names::{block_named, file_name, unknown_block, why_without_effect};
use super::file::placed;
use super::folder::Sorted;
use super::{File, Folder, GameCopy, RuleEdit};
use crate::container::{DiskFile, Program, ProgramError};
use crate::cpu::first_fault;
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Message, Term, message};
use crate::edit::{Problem, RowEdit, Workbench, monster_formula_in, portrait_in};
use crate::game::{Game, is_picture};
use crate::release::{Block, Recognition, identify};
use crate::text::{decode, printable};

/// One edit of a copy.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Edit {
    /// Sets fields of a champion or of a table's rows: `orla:level=9,body=plate-mail`, `0x30:range=8`,
    /// `monsters:tower=serp,level+=2`. Or gives monsters their armour: `monster:armour=2 * level`.
    Set(String),
    /// TOML, CSV, an IPS or BPS patch, or a raw block or a portrait under its extracted name.
    File(File),
    /// A PNG or an IFF ILBM for the edits after it, under the [name](Self::picture_names) that they give it. Alone it changes nothing.
    Picture(File),
    /// Raises a save's dead champion, who is given by name or index.
    Revive(String),
    /// Shortens a save's overfull object lists, and restores from its game what they have overwritten.
    Repair,
    /// The raw blocks in a folder.
    Folder(Folder),
    /// Installs or takes out a law, or fixes.
    Rules(RuleEdit),
    /// Sets fields of one row, as a form gives them. No value needs quoting.
    Row(RowEdit),
    /// Files that came together, each as an [`Edit::File`]. A picture that one of them names is kept for that one.
    Files(Vec<File>),
}

impl Edit {
    /// The files that it takes portraits from. A front end gives each as an [`Edit::Picture`] before it.
    pub fn picture_names(&self) -> Vec<String> {
        match self {
            Self::Set(phrase) => Workbench::pictures_in_phrase(phrase),
            Self::File(file) => decode(&file.bytes).map(|text| Workbench::pictures_in_text(&text)).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    fn of_files(files: &[File]) -> Vec<Self> {
        let edits: Vec<Self> = files.iter().cloned().map(Self::File).collect();
        let named: Vec<String> = edits.iter().flat_map(Self::picture_names).collect();
        let picture = |name: &String| {
            let file = files.iter().find(|file| file.name == file_name(name))?;
            Some(Self::Picture(File::new(name, file.bytes.clone())))
        };
        let is_named =
            |edit: &Self| matches!(edit, Self::File(file) if named.iter().any(|name| file_name(name) == file.name));
        named.iter().filter_map(picture).chain(edits.into_iter().filter(|edit| !is_named(edit))).collect()
    }

    /// What messages call it.
    fn source(&self) -> Message {
        match self {
            Self::Set(phrase) => message![Term::Set, " ", printable(phrase)],
            Self::File(file) | Self::Picture(file) => file.shown().into(),
            Self::Revive(champion) => message![Term::Revive, " ", printable(champion)],
            Self::Repair => Term::Repair.into(),
            Self::Folder(folder) => printable(&folder.name).into(),
            Self::Rules(edit) => edit.option().into(),
            Self::Row(row) => printable(&row.table).into(),
            Self::Files(files) => files.iter().map(File::shown).collect::<Vec<_>>().join(", ").into(),
        }
    }
}

/// A copy, with the edits so far.
#[derive(Clone, Debug)]
pub(super) struct Edited {
    pub copy: GameCopy,
    pub bench: Workbench,
    /// The game's place on its disk. A patch of that disk replaces it; the bench's edits are not in it.
    pub disk: Option<DiskFile>,
    /// The edits that a list has no room for, and the blocks of a folder that could not be applied.
    pub left_out: Vec<Problem>,
}

impl GameCopy {
    pub(super) fn edited(&self, edits: &[Edit], patching: Patching, warnings: &mut Warnings) -> Step<Edited> {
        let mut edited = Edited::new(self);
        for edit in edits {
            match edited.apply_and_tell(edit, patching, warnings) {
                Err(refusal) if refusal.code == Code::NoRoom => {
                    edited.left_out.push(Problem::left_out(Problem::NO_ROOM, "room", &refusal.worded(self.wording)));
                }
                outcome => outcome?,
            }
        }
        edited.warn_of_unused_laws(warnings);
        Ok(edited)
    }
}

impl Edited {
    pub fn new(copy: &GameCopy) -> Self {
        Self {
            copy: copy.clone(),
            bench: Workbench::new(copy.game().clone()),
            disk: copy.origin.disk.clone(),
            left_out: Vec::new(),
        }
    }

    /// Applies one edit, and adds to `warnings` what the user should know of it.
    pub fn apply_and_tell(&mut self, edit: &Edit, patching: Patching, warnings: &mut Warnings) -> Step<()> {
        self.apply(edit, patching, warnings)?;
        let about_the_edit = |diagnostic| Diagnostic { source: Some(edit.source()), ..diagnostic };
        let remarks = self.bench.remarks.drain(..).map(|remark| Diagnostic::note(Code::EditOutcome, remark));
        warnings.extend(remarks.map(about_the_edit));
        let notes = self.bench.take_notes().into_iter().map(|note| Diagnostic::warning(Code::EditNotAsWritten, note));
        warnings.extend(notes.map(about_the_edit));
        Ok(())
    }

    fn apply(&mut self, edit: &Edit, patching: Patching, warnings: &mut Warnings) -> Step<()> {
        match edit {
            Edit::Set(phrase) if monster_formula_in(phrase).is_some() => {
                self.bench.set(phrase).map_err(|mistake| placed(&mistake, phrase, Term::Set))
            }
            Edit::Set(phrase) => self.bench.set(phrase).about(edit.source()),
            Edit::Row(row) => self.bench.edit_row(row).about(edit.source()),
            Edit::Files(files) => {
                Edit::of_files(files).iter().try_for_each(|edit| self.apply_and_tell(edit, patching, warnings))
            }
            Edit::Rules(rules) => self.apply_rules(rules, warnings),
            Edit::File(file) => self.apply_file(file, patching, warnings),
            Edit::Folder(folder) => {
                let game = self.bench.editable_game().about(edit.source())?;
                let Sorted { blocks, not_applied } = folder.sort(game, warnings)?;
                not_applied.iter().for_each(|why| self.leave_block_out(why));
                self.apply_blocks(&blocks, edit.source())
            }
            Edit::Picture(file) => {
                self.bench.pictures.insert(file.name.clone(), file.bytes.clone());
                Ok(())
            }
            Edit::Revive(champion) => self.bench.revive(champion).about(edit.source()),
            Edit::Repair => self.bench.repair().about(edit.source()),
        }
    }

    fn apply_blocks(&mut self, blocks: &[(Block, Vec<u8>)], source: Message) -> Step<()> {
        let before = self.bench.editable_game().about(source.clone())?.clone();
        self.bench.apply_blocks(blocks).about(source.clone())?;
        if let Some(why) = why_without_effect(&before, self.bench.bytes()) {
            self.leave_block_out(&why.about(source));
        }
        Ok(())
    }

    fn leave_block_out(&mut self, why: &Diagnostic) {
        self.left_out.push(Problem::left_out("block_not_applied", "block", &why.worded(self.copy.wording)));
    }

    /// The disk before and after, if a patch changed it.
    pub fn patched_disk(&self) -> Option<[&DiskFile; 2]> {
        let disks = [self.copy.origin.disk.as_ref()?, self.disk.as_ref()?];
        (disks[0].image() != disks[1].image()).then_some(disks)
    }

    /// The warning for a file that is made of the game alone, if more of its disk has changed than the game.
    pub fn left_out_of_game_alone(&self) -> Option<Diagnostic> {
        let [with_own, with_patched] = self.patched_disk()?.map(|disk| disk.replace(self.bench.bytes()).ok());
        let kind = self.copy.format().name();
        let cause = format!("it is of the {kind} alone, and so leaves out the other changes to the disk");
        (with_own != with_patched).then(|| Diagnostic::warning(Code::Partial, cause))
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
        game.threat_to_rules().filter(|_| before.threat_to_rules().is_none())
    }

    fn apply_file(&mut self, file: &File, patching: Patching, warnings: &mut Warnings) -> Step<()> {
        File::check_size(&file.name, &file.bytes, file.bytes.len() as u64)?;
        if Workbench::is_patch(&file.bytes) {
            let before = self.bench.game().ok().cloned();
            self.apply_patch(file, patching, warnings)?;
            return before.map_or(Ok(()), |before| self.require_sound_rules(&before).about(file.shown()));
        }
        // A file that no longer reads as the game has no blocks.
        let game = self.bench.game().ok();
        if let Some(block) = game.and_then(|game| block_named(&file.name, game)) {
            return self.apply_blocks(&[(block, file.bytes.clone())], file.shown().into());
        }
        if let Some(champion) = portrait_in(file_name(&file.name)) {
            return self.bench.set_portrait(champion, &file.bytes).about(file.shown());
        }
        if file.name.to_lowercase().ends_with(".png") || is_picture(&file.bytes) {
            let help = message!["only portraits can be replaced; say whose it is, as in ", Term::SetPortrait];
            return Err(
                Diagnostic::error(Code::WrongKind, "this picture is no edit by itself", help).about(file.shown())
            );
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
            _ => unknown_block(file, game.unwrap_or(&self.copy.game)),
        };
        Err(refusal.about(file.shown()))
    }
}
