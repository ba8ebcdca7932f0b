//! Detects whether an IPS patch is for a game or for its whole disk, which the format does not record.

use std::collections::HashSet;

use serde::Deserialize;

use super::{PatchError, bps, differing_runs, ips};
use crate::container::{BlockEffect, DiskFile, touches, writes_checksums, writes_checksums_separately};
use crate::game::Game;
use crate::release::{LIST_OFFSET, Resource, TOWER_BYTES};

/// A patch may extend a game, but one that leaves a wider gap than this after the game's end is for a larger file.
const WIDEST_GAP: usize = 16 << 10;

/// What a binary patch's offsets count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layer {
    /// The executable or save.
    Game,
    /// The whole disk that holds the executable or save.
    Disk,
}

/// Whether `file` is an IPS or BPS patch.
pub(crate) fn is_patch(file: &[u8]) -> bool {
    // A CSV title may also start with "PATCH", but every real patch has a zero byte in an offset, or its end marker.
    file.starts_with(bps::MAGIC) || file.starts_with(ips::MAGIC) && (file.contains(&0) || file.ends_with(b"EOF"))
}

/// What an IPS patch's records reveal about its target.
struct Shape {
    /// The patch writes far past the game's end.
    overshoots: bool,
    /// The patch changes only the game's tables and combat code.
    fits_game: bool,
    /// The patch changes only bytes that an edit by name could change.
    fits_fields: bool,
    /// The patch writes a checksum for each disk block that it changes.
    is_sealed: bool,
}

impl Shape {
    fn of(patch: &[u8], game: &Game) -> Result<Self, PatchError> {
        let places = ips::places(patch)?;
        let patched = ips::apply(patch, game.bytes())?;
        let written: usize = places.iter().map(ExactSizeIterator::len).sum();
        let changes = || differing_runs(game.bytes(), &patched).flatten();
        // Names, portraits and lists of objects change in long runs, any of which may start where a checksum would be.
        let may_be_runs = !writes_checksums_separately(&places);
        Ok(Self {
            overshoots: patched.len() > game.bytes().len() + written + WIDEST_GAP,
            fits_game: changes().all(|offset| is_known(game, offset)),
            fits_fields: changes().all(|offset| is_in_field(game, offset, may_be_runs)),
            is_sealed: writes_checksums(&places),
        })
    }

    fn is_for_some_disk(&self) -> bool {
        self.overshoots || (self.is_sealed && !self.fits_fields)
    }
}

fn is_in_field(game: &Game, offset: usize, with_runs: bool) -> bool {
    let is_edited_by_name = |resource, in_table: usize| match resource {
        Resource::Towers => with_runs && in_table % TOWER_BYTES >= LIST_OFFSET,
        Resource::Portraits | Resource::Words | Resource::OtherWords | Resource::ObjectText => with_runs,
        _ => resource.has_columns(),
    };
    game.layout()
        .tables()
        .any(|(resource, table)| table.contains(&offset) && is_edited_by_name(resource, offset - table.start))
}

fn is_known(game: &Game, offset: usize) -> bool {
    let tables = game.layout().tables().map(|(_, table)| table);
    let code = game.identity().release.into_iter().flat_map(|release| release.combat_code());
    let spare = game.identity().room().map(|room| room.spare.clone());
    tables.chain(code).chain(spare).any(|range| range.contains(&offset))
}

/// How many bytes of `patched` differ from the game's outside its tables and combat code.
pub(crate) fn unknown_changes(game: &Game, patched: &[u8]) -> usize {
    differing_runs(game.bytes(), patched).flatten().filter(|offset| !is_known(game, *offset)).count()
}

/// Rejects an IPS patch that was clearly made for a disk. Used when the game is not on a disk.
pub(crate) fn require_game_patch(patch: &[u8], game: &Game) -> Result<(), PatchError> {
    if Shape::of(patch, game)?.is_for_some_disk() { Err(PatchError::ForOtherDisk) } else { Ok(()) }
}

/// Whether the checksums that an IPS patch gives a disk's blocks prove that it was made for that disk.
pub(crate) fn is_proved_for_disk(patch: &[u8], disk: &DiskFile) -> bool {
    let touches = ips::apply(patch, disk.image()).map(|patched| touches(disk, &patched)).unwrap_or_default();
    touches.contains(&BlockEffect::Sealed) && !touches.contains(&BlockEffect::Broken)
}

/// The layer that an IPS patch is for, and the evidence for that.
pub(crate) fn layer_of_ips(patch: &[u8], game: &Game, disk: &DiskFile) -> Result<(Layer, &'static str), PatchError> {
    let shape = Shape::of(patch, game)?;
    let patched = ips::apply(patch, disk.image())?;
    let touches = touches(disk, &patched);
    let is_only = |touch| touches == HashSet::from([touch]);
    let fits_disk = || {
        let mut changes = differing_runs(disk.image(), &patched).flatten();
        changes.all(|offset| disk.offset_in_file(offset).is_some_and(|offset| is_known(game, offset)))
    };

    // A hex editor does not update checksums, so a patch that hits the tables on the disk may still be a disk patch.
    let for_game = |evidence| match shape.fits_game || !fits_disk() {
        true => Ok((Layer::Game, evidence)),
        false => Err(PatchError::UnclearLayer),
    };

    match (touches.contains(&BlockEffect::Sealed), touches.contains(&BlockEffect::Broken)) {
        (true, false) => Ok((Layer::Disk, "it writes correct checksums for the disk's blocks")),
        (true, true) => Err(PatchError::ForOtherDisk),
        (false, true) if shape.is_for_some_disk() => Err(PatchError::ForOtherDisk),
        (false, true) => for_game("it would break the disk's checksums"),
        _ if touches.is_empty() && shape.is_for_some_disk() => Err(PatchError::AlreadyApplied),
        _ if shape.overshoots && is_only(BlockEffect::Unchecked) && !shape.is_sealed => match fits_disk() {
            true => Ok((Layer::Disk, "its offsets match the game's tables and combat code on the disk")),
            false => Ok((Layer::Disk, "it writes far past the game's end")),
        },
        _ if shape.is_for_some_disk() => Err(PatchError::ForOtherDisk),
        _ if is_only(BlockEffect::Unused) => for_game("it would change only unused blocks of the disk"),
        _ => match (shape.fits_game, !touches.is_empty() && fits_disk()) {
            (true, false) => Ok((Layer::Game, "only there do its offsets match the game's tables and combat code")),
            (false, true) => Ok((Layer::Disk, "only there do its offsets match the game's tables and combat code")),
            _ => Err(PatchError::UnclearLayer),
        },
    }
}
