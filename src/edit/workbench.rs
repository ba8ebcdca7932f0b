//! A copy that edits are applied to, one after another.

use super::edits::{Edits, PORTRAIT, Pictures};
use super::ips_release::MadeFor;
use super::world::{repair, revive};
use super::{Change, Diff, PatchError, RowEdit, bps, ips, ips_release, read_csv, read_toml, sheet};
use crate::diagnostic::{Code, Term, message};
use crate::formula::Definitions;
use crate::game::rule_mod::RuleMod;
use crate::game::{Game, Phrase, follow_object_text};
use crate::release::{Block, IdentifyError, demo};
use crate::text::{Mistake, fold, plural};

/// A copy under edit. An edit that fails changes nothing.
#[derive(Clone, Debug)]
pub struct Workbench {
    original: Game,
    /// The last state that read as a copy.
    game: Game,
    /// Later bytes that do not, and why.
    unreadable: Option<(Vec<u8>, IdentifyError)>,
    notes: Vec<String>,
    /// What the edits did, where the differences alone do not tell.
    pub(crate) remarks: Vec<String>,
    pub(crate) pictures: Pictures,
    /// The laws that the edits so far have defined.
    pub(crate) definitions: Definitions,
}

impl Workbench {
    /// Starts from a copy.
    pub fn new(game: Game) -> Self {
        Self {
            original: game.clone(),
            game,
            unreadable: None,
            notes: Vec::new(),
            remarks: Vec::new(),
            pictures: Pictures::new(),
            definitions: Definitions::default(),
        }
    }

    /// The file as it now stands.
    pub fn bytes(&self) -> &[u8] {
        self.unreadable.as_ref().map_or(self.game.bytes(), |(bytes, _)| bytes)
    }

    /// The copy as it now stands, or why it no longer reads as one.
    pub fn game(&self) -> Result<&Game, IdentifyError> {
        self.unreadable.as_ref().map_or(Ok(&self.game), |(_, error)| Err(error.clone()))
    }

    /// What the user should know of the edits since this was last called.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Applies `CHAMPION:field=value,…`, `OBJECT:column=value,…` for the tables, `monsters:…`, `items:…`, or
    /// `monster:armour=FORMULA`.
    pub fn set(&mut self, phrase: &str) -> Result<(), Mistake> {
        self.edit(|edits| edits.phrase(phrase))
    }

    /// Applies one row's fields. To set one back is plainly meant, so that gets no note.
    pub(crate) fn edit_row(&mut self, row: &RowEdit) -> Result<(), Mistake> {
        let bytes = self.edited(|edits| read_toml::read(edits, &row.to_toml())).map_err(Mistake::without_place)?;
        self.read(bytes);
        Ok(())
    }

    /// The picture files that a phrase names.
    pub(crate) fn pictures_in_phrase(phrase: &str) -> Vec<String> {
        let assignments = Phrase::parse(phrase).map(|phrase| phrase.assignments).unwrap_or_default();
        assignments.into_iter().filter(|(key, _)| fold(key) == PORTRAIT).map(|(_, name)| name.to_owned()).collect()
    }

    /// Those that a file of edits names.
    pub(crate) fn pictures_in_text(text: &str) -> Vec<String> {
        if text.to_lowercase().contains(PORTRAIT) { read_toml::picture_names(text) } else { Vec::new() }
    }

    pub(crate) fn set_portrait(&mut self, champion: usize, picture: &[u8]) -> Result<(), Mistake> {
        self.edit(|edits| edits.import_portrait(champion, picture))
    }

    /// Raises a save's dead champion, who is given by name or index.
    pub(crate) fn revive(&mut self, champion: &str) -> Result<(), Mistake> {
        let game = self.editable_game()?;
        let (bytes, remark) = revive::revive(game, game.names().find_champion(champion)?)?;
        self.remarks.push(remark);
        self.replace(bytes);
        Ok(())
    }

    /// Shortens a save's overfull object lists, and restores what they have overwritten.
    pub(crate) fn repair(&mut self) -> Result<(), Mistake> {
        let (bytes, remarks) = repair::repair(self.editable_game()?)?;
        self.remarks.extend(remarks);
        self.replace(bytes);
        Ok(())
    }

    /// Applies TOML or CSV, whichever `text` is. It should come from [`decode`](crate::text::decode).
    pub fn apply_text(&mut self, text: &str) -> Result<(), Mistake> {
        self.edit_from_file(|edits| match sheet::sniff(text) {
            Some(shape) => read_csv::read(edits, text, shape),
            None if text.trim().is_empty() => {
                Err(Mistake::of(Code::Missing, "the file is empty", "write some edits in it"))
            }
            None if text.trim_start().starts_with('{') => Err(Mistake::of(
                Code::WrongKind,
                "JSON is written for other programs, and is not read as edits",
                "edit champions.toml, champions.csv or tables.toml",
            )),
            None if text.contains(['=', '[']) => read_toml::read(edits, text),
            None => Err(Mistake::of(
                Code::Syntax,
                "this is neither TOML nor a sheet whose heading names any fields",
                message!["start from the champions.toml or champions.csv that ", Term::Extract, " writes"],
            )),
        })
    }

    /// Applies raw blocks of this copy's [`Layout::blocks`](crate::release::Layout::blocks).
    pub fn apply_blocks(&mut self, blocks: &[(Block, Vec<u8>)]) -> Result<(), Mistake> {
        let before = self.game.clone();
        self.edit_from_file(|edits| {
            for (block, bytes) in blocks {
                let size = block.offsets().take_while(|offset| *offset < edits.game.bytes().len()).count();
                if bytes.len() != size {
                    let cause =
                        format!("{} has {}, but this copy's has {size}", block.name, plural(bytes.len(), "byte"));
                    return Err(Mistake::of(
                        Code::WrongSource,
                        cause,
                        "extract it from a copy of the same game, and keep its size",
                    ));
                }
                // The Extended Levels' pockets lie inside their records, so an untouched block must not undo the other.
                let changed = block.offsets().zip(bytes.iter().copied());
                edits.bytes.extend(changed.filter(|(offset, byte)| edits.game.bytes()[*offset] != *byte));
            }
            Ok(())
        })?;
        self.settle_blocks(&before);
        Ok(())
    }

    /// Sets what follows from raw blocks, but is in none of them.
    fn settle_blocks(&mut self, before: &Game) {
        let Some(game) = self.game().ok().filter(|game| game.bytes() != before.bytes()) else { return };
        let mut bytes = game.bytes().to_vec();
        follow_object_text(before, &mut bytes);
        let mut notes = Vec::new();
        for (tower, earlier) in game.world().towers.iter().zip(&before.world().towers).filter(|_| game.is_save()) {
            let id = tower.name.id;
            if tower != earlier {
                notes.push(format!(
                    "raw blocks replace what play has made of {id}, such as open doors and dead monsters"
                ));
                // Blocks from an executable have none of the cell bits that a save needs.
                game.world().mark_cells(tower.number, game, &mut bytes);
            }
        }
        if bytes != game.bytes() {
            self.replace(bytes);
        }
        self.notes.extend(notes);
    }

    /// Whether `file` is an IPS or BPS patch.
    pub fn is_patch(file: &[u8]) -> bool {
        // A sheet's title may start with the same word, but no patch is without an offset's low bytes.
        file.starts_with(bps::MAGIC) || file.starts_with(ips::MAGIC) && (file.contains(&0) || file.ends_with(b"EOF"))
    }

    /// Applies an IPS or BPS patch. With `stack`, a BPS patch goes on a source that is not its own.
    ///
    /// An IPS patch is refused unless its offsets fit this copy better than any other release or save.
    pub fn apply_patch(&mut self, patch: &[u8], stack: bool) -> Result<(), PatchError> {
        self.apply_patch_made_for(patch, MadeFor::Unsaid, stack)
    }

    /// The same, with the user's word on which release an IPS patch was made for.
    pub(crate) fn apply_patch_made_for(
        &mut self,
        patch: &[u8],
        made_for: MadeFor,
        force: bool,
    ) -> Result<(), PatchError> {
        // A file that no longer reads as the game has no layout to hold the patch against.
        let bytes = if patch.starts_with(bps::MAGIC) || self.unreadable.is_some() {
            let source = self.bytes().to_vec();
            self.patched(&source, patch, force)?
        } else {
            let applied = ips_release::apply(patch, &self.game, made_for, force)?;
            self.remarks.extend(
                applied.moved_from.map(|from| format!("it is moved from the offsets of {} to this copy's", from.id)),
            );
            self.notes.extend(
                applied.fits_better.map(|other| format!("it is applied as you say, but it fits {other} better")),
            );
            applied.bytes
        };
        self.replace(bytes);
        Ok(())
    }

    /// What a patch makes of `source`, which may be a file around the copy.
    pub(crate) fn patched(&mut self, source: &[u8], patch: &[u8], stack: bool) -> Result<Vec<u8>, PatchError> {
        if !patch.starts_with(bps::MAGIC) {
            return ips::apply(patch, source);
        }
        let [(_, source_size), _] = bps::source_and_target(patch)?;
        if let Some(earlier) = demo::earlier_forms(source).find(|earlier| earlier.len() == source_size) {
            return self.patched(&earlier, patch, stack).map(demo::present_form);
        }
        match bps::apply(patch, source, false) {
            Err(PatchError::WrongSource { .. } | PatchError::AlreadyApplied) if stack => {
                let bytes = bps::apply(patch, source, true)?;
                self.notes.push("the patch was made for another source, so its result cannot be checked".to_owned());
                Ok(bytes)
            }
            exact => exact,
        }
    }

    /// Puts these rules in the place of any that the copy has.
    pub(crate) fn install(&mut self, rules: RuleMod) -> Result<(), Mistake> {
        self.edit(|edits| {
            edits.rules = rules;
            Ok(())
        })
    }

    /// The copy as it now stands, for an edit that needs to read it.
    pub(crate) fn editable_game(&self) -> Result<&Game, Mistake> {
        let cause = "an earlier edit left a file that does not read as the game";
        self.game().map_err(|_| Mistake::of(Code::Conflict, cause, "leave that one out"))
    }

    /// As [`edit`](Self::edit), for a file that may have been exported from an executable.
    fn edit_from_file(&mut self, gather: impl FnOnce(&mut Edits<'_>) -> Result<(), Mistake>) -> Result<(), Mistake> {
        self.edit(|edits| gather(edits).map(|()| edits.keep_play_state()))
    }

    fn edit(&mut self, gather: impl FnOnce(&mut Edits<'_>) -> Result<(), Mistake>) -> Result<(), Mistake> {
        let bytes = self.edited(gather)?;
        self.replace(bytes);
        Ok(())
    }

    /// The file with the edits that `gather` gives.
    fn edited(&mut self, gather: impl FnOnce(&mut Edits<'_>) -> Result<(), Mistake>) -> Result<Vec<u8>, Mistake> {
        let game = self.editable_game()?;
        let mut edits = Edits::new(game, self.definitions.clone(), &self.pictures);
        gather(&mut edits)?;
        let mut bytes = edits.finish()?;
        let Edits { rules, rules_span, definitions, notes, remarks, .. } = edits;
        if rules != game.installed().rules {
            bytes = game.with_rules(&bytes, rules).map_err(|mut mistake| {
                mistake.span = rules_span;
                mistake
            })?;
        }
        self.definitions = definitions;
        self.notes.extend(notes);
        self.remarks.extend(remarks);
        Ok(bytes)
    }

    pub(crate) fn replace(&mut self, bytes: Vec<u8>) {
        if let Some(previous) = self.read(bytes) {
            self.notes.extend(self.undone_since(&previous));
        }
    }

    /// Takes these bytes. If they read as a copy, it gives the one that they replace.
    fn read(&mut self, bytes: Vec<u8>) -> Option<Game> {
        match self.game.reread(bytes.clone()) {
            Ok(game) => {
                self.unreadable = None;
                Some(std::mem::replace(&mut self.game, game))
            }
            Err(error) => {
                self.unreadable = Some((bytes, error));
                None
            }
        }
    }

    /// A whole exported file sets every field, and so quietly takes back the edits before it.
    fn undone_since(&self, previous: &Game) -> Option<String> {
        if previous.bytes() == self.original.bytes() {
            return None;
        }
        let earlier = Diff::between(&self.original, previous).changes;
        let changes = Diff::between(previous, &self.game).changes;
        let undoes = |change: &&Change| {
            earlier.iter().any(|done| {
                (&done.subject, done.field, &done.from, &done.to)
                    == (&change.subject, change.field, &change.to, &change.from)
            })
        };
        let mut undone = changes.iter().filter(undoes);
        let first = undone.next()?;
        let others = undone.count();
        let more = if others == 0 { String::new() } else { format!(", and {}", plural(others, "other field")) };
        Some(format!("it undoes an earlier edit: {} of {} is {} again{more}", first.field, first.subject, first.to))
    }
}
