//! Which files an output may replace without a backup.
//!
//! Any other file may be its owner's only one, so a doubt counts as a no.

use super::{File, Format, GameCopy, OpenRequest, open_all};
use crate::container::{Program, ProgramError, Wrapping};
use crate::cpu::is_own_elf;
use crate::edit::{Diff, bps, ips};
use crate::game::Game;
use crate::release::{Recognition, identify};
use crate::report::{is_own_page, is_own_plot, rows};
use crate::skirmish::Saved;

impl Format {
    /// Whether `existing` is plainly an earlier output of the kind of run that makes `new` in this format.
    ///
    /// A sweep's rows are known by their start, so `existing` may then be cut short, and `new` empty.
    pub fn is_earlier_output(self, existing: &[u8], new: &[u8]) -> bool {
        if existing.is_empty() || existing == new {
            return true;
        }
        let text = || String::from_utf8_lossy(existing);
        match self {
            Self::Executable | Self::Save | Self::Container(_) => is_earlier_copy(existing, new),
            Self::Bps => bps::source_and_target(existing)
                .is_ok_and(|[source, _]| bps::source_and_target(new).is_ok_and(|[same, _]| same == source)),
            Self::Ips => ips::is_as_created(existing),
            Self::Csv | Self::Json => rows::is_own(&text()),
            Self::Elf => is_own_elf(existing),
            Self::Html => is_own_page(&text()),
            Self::Svg => is_own_plot(&text()),
            Self::Edits => Diff::is_own_toml(&text()),
            Self::Fight => Saved::parse(&text()).is_ok(),
            // An extraction's manifest tells that.
            Self::Extracted => false,
        }
    }

    /// What to call a file that an output takes the place of.
    pub fn name_of(bytes: &[u8]) -> &'static str {
        match (identify(bytes, Recognition::ByContent), Wrapping::of(bytes), Program::parse(bytes)) {
            (Ok(identity), _, _) => Self::from(identity.kind).name(),
            (_, Some(wrapping), _) => wrapping.name(),
            (_, _, Ok(_) | Err(ProgramError::Truncated { .. })) => "executable",
            _ => "file",
        }
    }
}

/// Whether `existing` is `new` with other edits to a game's tables, and on the same disk if it is on one.
fn is_earlier_copy(existing: &[u8], new: &[u8]) -> bool {
    let is_edited_otherwise = |(old_copy, new_copy): (GameCopy, GameCopy)| {
        let is_same_disk = match &old_copy.origin.disk {
            Some(disk) => disk.replace(new_copy.game.bytes()).is_ok_and(|image| image == new),
            None => old_copy.origin.wrappings.is_empty(),
        };
        is_same_disk && !is_stock(&old_copy.game) && differ_only_in_tables(&old_copy.game, &new_copy.game)
    };
    existing.len() == new.len() && copies_in(existing).into_iter().zip(copies_in(new)).any(is_edited_otherwise)
}

fn copies_in(bytes: &[u8]) -> Vec<GameCopy> {
    let request = OpenRequest { file: File::new("", bytes), ..OpenRequest::default() };
    open_all(request).map(|answer| answer.result).unwrap_or_default()
}

fn is_stock(game: &Game) -> bool {
    !game.is_save() && !game.identity().modified
}

fn differ_only_in_tables(old: &Game, new: &Game) -> bool {
    let without_tables = |game: &Game| {
        let mut bytes = game.bytes().to_vec();
        for (_, table) in game.layout().tables() {
            bytes[table].fill(0);
        }
        bytes
    };
    without_tables(old) == without_tables(new)
}
