//! An IPS or BPS patch, applied to the layer that it was made for: the game, its disk, or an archive.

use std::sync::Arc;

use super::run_state::{Run, RunOptions};
use crate::binary_patch::{
    Layer, MadeFor, PatchError, bps, ips, ips_release, is_proved_for_disk, layer_of_ips, require_game_patch,
    unknown_changes,
};
use crate::container::{DiskFile, search_by_path};
use crate::diagnostic::{About, Code, Diagnose, Diagnostic, Fallible, Term, message};
use crate::open::{File, GameCopy, is_copy};
use crate::release::{Recognition, demo, identify};
use crate::text::{plural, printable};

enum Target {
    Game,
    Disk(DiskFile),
    Archive(Arc<Vec<u8>>),
}

impl Run<'_> {
    pub(super) fn apply_patch(&mut self, file: &File) -> Fallible<()> {
        let patch = &file.bytes;
        let mut notes = Vec::new();
        let mut note = |cause: String| notes.push(Diagnostic::note(Code::Layer, cause).about(file.shown()));
        let kind = self.draft.original().kind();
        let target = match self.options.layer {
            Some(Layer::Game) => Target::Game,
            Some(Layer::Disk) => Target::Disk(self.current_disk()?),
            None if patch.starts_with(bps::MAGIC) => self.target_of_bps(patch, &mut note).about(file.shown())?,
            None => self.target_of_ips(patch, self.options.made_for, kind, &mut note).about(file.shown())?,
        };
        if !patch.starts_with(bps::MAGIC) && ips::has_trailer(patch) {
            note("the bytes after the patch's end marker are ignored".to_owned());
        }
        self.warnings.extend(notes);
        match target {
            Target::Game => self.patch_game(file),
            Target::Disk(disk) => self.patch_disk(&disk, file),
            Target::Archive(archive) => self.patch_container(&archive, file, self.options.force),
        }
    }

    fn patch_disk(&mut self, disk: &DiskFile, file: &File) -> Fallible<()> {
        let before = self.draft.game().ok().cloned();
        // A matching size proves nothing: all disks are the same size, but may hold the game in different blocks. So
        // `force` counts only if the user also chose the layer.
        self.patch_container(disk.image(), file, self.options.force && self.options.layer.is_some())?;
        self.draft.replace_disk(self.draft.disk().map(|patched| patched.clone().on_the_tracks_of(disk)));
        let is_proved = file.bytes.starts_with(bps::MAGIC) || is_proved_for_disk(&file.bytes, disk);
        let Some(before) = before.filter(|_| !is_proved) else { return Ok(()) };
        // No checksum ties the patch to this disk, so check the changes to the game as if they were an IPS patch.
        let applied = ips::create(before.bytes(), self.draft.bytes())
            .and_then(|changes| ips_release::apply(&changes, &before, self.options.made_for, self.options.force));
        match applied.about(file.shown())?.moved_from {
            Some(from) => {
                Err(PatchError::CannotMove { from: from.id, part: "a whole disk".to_owned() }).about(file.shown())
            }
            None => Ok(()),
        }
    }

    fn patch_game(&mut self, file: &File) -> Fallible<()> {
        let before = self.draft.game().ok().cloned();
        self.patch_game_bytes(&file.bytes).map_err(|error| error.naming(before.as_ref())).about(file.shown())?;
        let is_ips = !file.bytes.starts_with(bps::MAGIC);
        let Some(before) = before.filter(|_| is_ips) else { return Ok(()) };
        let unknown = unknown_changes(&before, self.draft.bytes());
        if unknown > 0 {
            let count = plural(unknown, "byte");
            let cause =
                format!("the patch changes {count} outside the tables and the combat code, which cannot be checked");
            self.warnings.push(Diagnostic::warning(Code::WrongSource, cause).about(file.shown()));
        }
        Ok(())
    }

    /// An IPS patch is refused unless its offsets fit this copy better than any other release or save.
    fn patch_game_bytes(&mut self, patch: &[u8]) -> Result<(), PatchError> {
        let RunOptions { made_for, force, .. } = self.options;
        // A file that can no longer be decoded has no layout to compare the patch with.
        let bytes = match self.draft.game() {
            Ok(game) if !patch.starts_with(bps::MAGIC) => {
                let applied = ips_release::apply(patch, game, made_for, force)?;
                let moved = applied
                    .moved_from
                    .map(|from| format!("the patch's offsets are converted from {} to this copy", from.id));
                self.notes.outcomes.extend(moved);
                let doubt = applied
                    .fits_better
                    .map(|other| format!("the patch is applied as you asked, but it fits {other} better"));
                self.notes.warnings.extend(doubt);
                applied.bytes
            }
            _ => {
                let source = self.draft.bytes().to_vec();
                self.patched(&source, patch, force)?
            }
        };
        self.replace(bytes);
        Ok(())
    }

    /// Applies a patch to `source`, which may be a container that holds the copy.
    fn patched(&mut self, source: &[u8], patch: &[u8], allow_other_source: bool) -> Result<Vec<u8>, PatchError> {
        if !patch.starts_with(bps::MAGIC) {
            return ips::apply(patch, source);
        }
        let [(source_crc32, source_size), _] = bps::source_and_target(patch)?;
        let is_its_source = |earlier: &Vec<u8>| {
            earlier.len() == source_size && (source.len() != source_size || crc32fast::hash(earlier) == source_crc32)
        };
        if let Some(earlier) = demo::earlier_versions(source).find(is_its_source) {
            return self.patched(&earlier, patch, allow_other_source).map(demo::upgrade_to_current);
        }
        match bps::apply(patch, source, false) {
            Err(PatchError::WrongSource { .. } | PatchError::AlreadyApplied) if allow_other_source => {
                let bytes = bps::apply(patch, source, true)?;
                self.notes
                    .warnings
                    .push("the patch was made for another source, so its result cannot be checked".to_owned());
                Ok(bytes)
            }
            exact => exact,
        }
    }

    fn patch_container(&mut self, container: &[u8], file: &File, allow_other_source: bool) -> Fallible<()> {
        let patched = self.patched(container, &file.bytes, allow_other_source).map_err(|error| match error {
            PatchError::WrongSource { .. } => error.diagnostic().with_help("give the disk that it was made for"),
            _ => error.diagnostic(),
        });
        let damage = self.take_game_from(patched.about(file.shown())?).about(file.shown())?;
        let warning = |remark| Diagnostic::warning(Code::Damaged, format!("after patching, {remark}"));
        self.warnings.extend(damage.into_iter().map(|remark| warning(remark).about(file.shown())));
        Ok(())
    }

    /// The disk with the edits so far.
    fn current_disk(&self) -> Fallible<DiskFile> {
        let disk = self.draft.disk().ok_or_else(|| self.draft.original().not_on_a_disk_error())?;
        disk.with_contents(self.draft.bytes()).about(self.draft.original().name())
    }

    fn target_of_ips(
        &self,
        patch: &[u8],
        made_for: MadeFor,
        kind: &str,
        note: &mut impl FnMut(String),
    ) -> Fallible<Target> {
        // A file that can no longer be decoded, or no longer fits on its disk, gives no evidence.
        let Ok(game) = self.draft.game() else { return Ok(Target::Game) };
        // A patch for another release must be for the game, since disk offsets cannot be converted. Detecting the
        // layer would go by this copy's offsets, so skip that step.
        if ips_release::is_another_release(made_for, game) {
            return Ok(Target::Game);
        }
        let refusal = |error| match (&error, made_for) {
            (PatchError::ForOtherDisk, MadeFor::Unspecified) => {
                ips_release::refusal_as_another_release(patch, game).unwrap_or(error).diagnostic()
            }
            _ => error.diagnostic(),
        };
        let Ok(disk) = self.current_disk() else {
            return require_game_patch(patch, game).map(|()| Target::Game).map_err(refusal);
        };
        let (layer, evidence) = layer_of_ips(patch, game, &disk).map_err(refusal)?;
        let (target, name) =
            if layer == Layer::Disk { (Target::Disk(disk), "whole disk") } else { (Target::Game, kind) };
        note(format!("the patch is applied to the {name}, since {evidence}"));
        Ok(target)
    }

    /// Finds the game again in a patched disk or archive: at its own path, or else as the only file of its kind.
    ///
    /// Returns any damage found during the search.
    fn take_game_from(&mut self, container: Vec<u8>) -> Fallible<Vec<Diagnostic>> {
        let kind = self.draft.original().game.identity().kind;
        let is_of_its_kind =
            |bytes: &[u8]| identify(bytes, Recognition::ByContent).is_ok_and(|other| other.kind == kind);
        let search = search_by_path(container, is_copy, |_, bytes| is_of_its_kind(&bytes).then_some(bytes));
        let (mut found, remarks) = search.map(|search| (search.found, search.remarks)).unwrap_or_default();
        if found.len() > 1 {
            let inside = format!("/{}", self.draft.original().origin.inside);
            found.retain(|found| inside.ends_with(&format!("/{}", found.path)));
        }
        let Ok([found]) = <[_; 1]>::try_from(found) else {
            let cause = "the game cannot be found in the patched file";
            return Err(Diagnostic::error(
                Code::WrongSource,
                cause,
                "check that the patch was made for exactly this file",
            ));
        };
        self.draft.replace_disk(found.disk);
        self.replace(found.item);
        let remarks = remarks.into_iter().map(|remark| remark.diagnostic);
        Ok(remarks.filter(|remark| remark.code == Code::Damaged).collect())
    }

    /// The layer that matches a BPS patch's checksums.
    ///
    /// Without a match, returns the disk if its size is that of the patch's source, and otherwise the game. Applying
    /// the patch then reports the mismatch.
    fn target_of_bps(&self, patch: &[u8], note: &mut impl FnMut(String)) -> Fallible<Target> {
        let [source, result] = bps::source_and_target(patch).map_err(|error| error.diagnostic())?;
        let matches_checksum = |bytes: &[u8]| {
            [source, result].iter().any(|file| file.1 == bytes.len() && file.0 == crc32fast::hash(bytes))
        };
        if matches_checksum(self.draft.bytes()) {
            return Ok(Target::Game);
        }
        if let Ok(disk) = self.current_disk()
            && (matches_checksum(disk.image()) || disk.image().len() == source.1)
        {
            note("this patch is for the whole disk".to_owned());
            return Ok(Target::Disk(disk));
        }
        let origin = &self.draft.original().origin;
        let mut archives = origin.containers.iter().zip(&origin.wrappings);
        let Some((archive, wrapping)) = archives.find(|(bytes, _)| matches_checksum(bytes)) else {
            return Ok(Target::Game);
        };
        if self.draft.has_changes() {
            let cause =
                format!("this patch is for the whole {}, which would undo the edits before it", wrapping.name());
            return Err(Diagnostic::error(Code::Conflict, cause, "give it first"));
        }
        note(format!("this patch is for the whole {}", wrapping.name()));
        Ok(Target::Archive(Arc::clone(archive)))
    }
}

impl GameCopy {
    /// Returns a note if a new IPS patch's offsets do not identify this copy's release.
    pub(crate) fn note_on_sharing(&self, patch: &[u8], name: &str) -> Option<Diagnostic> {
        let id = ips_release::id_needed(patch, &self.game)?;
        let cause = message![
            "the patch's offsets do not identify its release, so whoever applies it needs ",
            Term::MadeForRelease(id)
        ];
        let help = "say so when you share it, or share a BPS patch, which names its source";
        Some(Diagnostic::note(Code::WrongSource, cause).with_help(help).about(printable(name)))
    }

    pub(crate) fn not_on_a_disk_error(&self) -> Diagnostic {
        let help = message!["give the disk, or leave out ", Term::Layer];
        Diagnostic::error(Code::Conflict, "this copy is not on a disk", help).about(self.name())
    }
}
