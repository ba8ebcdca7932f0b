//! Detects whether an IPS patch is for a game or for its whole disk, which the format does not record.

use std::collections::HashSet;

use serde::Deserialize;

use super::{PatchError, bps, differing_runs, ips};
use crate::container::{BlockEffect, DiskFile, block_effects, writes_checksums, writes_checksums_separately};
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
struct PatchEvidence {
    /// The patch writes far past the game's end.
    overshoots: bool,
    /// The patch changes only the game's tables and combat code.
    fits_game: bool,
    /// The patch changes only table fields that wych's own edits (`--set`, edit files) can set.
    fits_fields: bool,
    /// The patch writes a checksum for each disk block that it changes.
    writes_checksums: bool,
}

impl PatchEvidence {
    fn of(patch: &[u8], game: &Game) -> Result<Self, PatchError> {
        let places = ips::places(patch)?;
        let patched = ips::apply(patch, game.bytes())?;
        let written: usize = places.iter().map(ExactSizeIterator::len).sum();
        let changes = || differing_runs(game.bytes(), &patched).flatten();
        // A long write to names, portraits or object lists may start at a checksum's offset by chance.
        let allow_long_writes = !writes_checksums_separately(&places);
        Ok(Self {
            overshoots: patched.len() > game.bytes().len() + written + WIDEST_GAP,
            fits_game: changes().all(|offset| is_known(game, offset)),
            fits_fields: changes().all(|offset| is_in_field(game, offset, allow_long_writes)),
            writes_checksums: writes_checksums(&places),
        })
    }

    fn is_for_some_disk(&self) -> bool {
        self.overshoots || (self.writes_checksums && !self.fits_fields)
    }
}

fn is_in_field(game: &Game, offset: usize, allow_long_writes: bool) -> bool {
    let is_edited_by_name = |resource, in_table: usize| match resource {
        Resource::Towers => allow_long_writes && in_table % TOWER_BYTES >= LIST_OFFSET,
        Resource::Portraits | Resource::Words | Resource::OtherWords | Resource::ObjectText => allow_long_writes,
        _ => resource.has_columns(),
    };
    game.layout()
        .tables()
        .any(|(resource, table)| table.contains(&offset) && is_edited_by_name(resource, offset - table.start))
}

fn is_known(game: &Game, offset: usize) -> bool {
    game.known_regions().any(|(_, range)| range.contains(&offset))
}

/// How many bytes of `patched` differ from the game's outside its tables and combat code.
pub(crate) fn unknown_changes(game: &Game, patched: &[u8]) -> usize {
    differing_runs(game.bytes(), patched).flatten().filter(|offset| !is_known(game, *offset)).count()
}

/// Rejects an IPS patch that was clearly made for a disk. Used when the game is not on a disk.
pub(crate) fn require_game_patch(patch: &[u8], game: &Game) -> Result<(), PatchError> {
    if PatchEvidence::of(patch, game)?.is_for_some_disk() { Err(PatchError::ForOtherDisk) } else { Ok(()) }
}

/// Whether the checksums that an IPS patch gives a disk's blocks prove that it was made for that disk.
pub(crate) fn is_proved_for_disk(patch: &[u8], disk: &DiskFile) -> bool {
    let block_effects =
        ips::apply(patch, disk.image()).map(|patched| block_effects(disk, &patched)).unwrap_or_default();
    block_effects.contains(&BlockEffect::ValidChecksum) && !block_effects.contains(&BlockEffect::Broken)
}

/// The layer that an IPS patch is for, and the reason.
pub(crate) fn layer_of_ips(patch: &[u8], game: &Game, disk: &DiskFile) -> Result<(Layer, &'static str), PatchError> {
    let evidence = PatchEvidence::of(patch, game)?;
    let patched = ips::apply(patch, disk.image())?;
    let block_effects = block_effects(disk, &patched);
    let is_only = |effect| block_effects == HashSet::from([effect]);
    let fits_disk = || {
        let mut changes = differing_runs(disk.image(), &patched).flatten();
        changes.all(|offset| disk.offset_in_file(offset).is_some_and(|offset| is_known(game, offset)))
    };

    // A hex-edited disk has bad checksums too, so a patch that fits the tables only at disk offsets is unclear.
    let for_game = |reason| match evidence.fits_game || !fits_disk() {
        true => Ok((Layer::Game, reason)),
        false => Err(PatchError::UnclearLayer),
    };

    match (block_effects.contains(&BlockEffect::ValidChecksum), block_effects.contains(&BlockEffect::Broken)) {
        (true, false) => Ok((Layer::Disk, "it writes correct checksums for the disk's blocks")),
        (true, true) => Err(PatchError::ForOtherDisk),
        (false, true) if evidence.is_for_some_disk() => Err(PatchError::ForOtherDisk),
        (false, true) => for_game("it would break the disk's checksums"),
        _ if block_effects.is_empty() && evidence.is_for_some_disk() => Err(PatchError::AlreadyApplied),
        _ if evidence.overshoots && is_only(BlockEffect::Unchecked) && !evidence.writes_checksums => {
            match fits_disk() {
                true => Ok((Layer::Disk, "its offsets match the game's tables and combat code on the disk")),
                false => Ok((Layer::Disk, "it writes far past the game's end")),
            }
        }
        _ if evidence.is_for_some_disk() => Err(PatchError::ForOtherDisk),
        _ if is_only(BlockEffect::Unused) => for_game("it would change only unused blocks of the disk"),
        _ => match (evidence.fits_game, !block_effects.is_empty() && fits_disk()) {
            (true, false) => Ok((
                Layer::Game,
                "the patch's offsets match the tables and combat code only in that file, and not on the disk",
            )),
            (false, true) => Ok((Layer::Disk, "its offsets match the game's tables and combat code only on the disk")),
            _ => Err(PatchError::UnclearLayer),
        },
    }
}
