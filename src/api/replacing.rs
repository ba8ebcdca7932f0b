//! Which files an output may replace without a backup.
//!
//! Any other file may be its owner's only one, so a doubt counts as a no.

use std::ops::Range;

use super::{Format, OutputFile};
use crate::container::{BLOCK, DiskFile};
use crate::cpu::is_own_elf;
use crate::edit::{Diff, bps, differing_runs, ips};
use crate::game::Game;
use crate::release::{Recognition, identify};
use crate::report::{is_own_page, is_own_plot, rows};
use crate::skirmish::Saved;

/// A file that differs from the new one in more bytes than this is some other mod, and not an earlier try at this one.
const MOST_REVISED_BYTES: usize = 64;

/// What a patched copy, or a patch, was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Basis {
    source: Vec<u8>,
    tables: Vec<Range<usize>>,
    /// The game's place, if the output is a disk.
    disk: Option<DiskFile>,
}

impl OutputFile {
    /// Notes what it was made from. A save gets no basis: nothing tells an edited one from a player's own.
    pub(super) fn based_on(self, game: &Game, disk: Option<&DiskFile>) -> Self {
        let tables = game.layout().tables().map(|(_, table)| table).collect();
        let basis = Basis { source: game.bytes().to_vec(), tables, disk: disk.cloned() };
        Self { basis: (!game.is_save()).then_some(basis), ..self }
    }

    /// Whether `existing` is plainly an earlier output of the kind of run that made this file.
    pub fn may_replace(&self, existing: &[u8]) -> bool {
        let is_earlier_try = |basis: &Basis| {
            basis.games(self.format, existing, &self.bytes).is_some_and(|[old, new]| basis.is_revision(&old, &new))
        };
        existing == self.bytes || self.format.is_own(existing) || self.basis.as_ref().is_some_and(is_earlier_try)
    }
}

impl Basis {
    /// The games that two files in this format stand for, unless `existing` holds something more.
    fn games(&self, format: Format, existing: &[u8], new: &[u8]) -> Option<[Vec<u8>; 2]> {
        let source = &self.source;
        let both = [existing, new];
        match (format, &self.disk) {
            (Format::Ips, _) => {
                let [old, new] = both.map(|patch| ips::apply(patch, source).ok());
                Some([old.filter(|old| ips::create(source, old).is_ok_and(|own| own == existing))?, new?])
            }
            (Format::Bps, _) => {
                let [old, new] = both.map(|patch| bps::apply(patch, source, false).ok());
                Some([old.filter(|old| bps::create(source, old) == existing)?, new?])
            }
            _ if existing.len() != new.len() => None,
            (_, Some(disk)) => {
                let is_in_game = |offset: usize| disk.block_offsets().any(|block| block == offset / BLOCK * BLOCK);
                let is_same_disk = differing_runs(existing, new).flatten().all(is_in_game);
                is_same_disk.then(|| both.map(|image| disk.contents_on(image)))
            }
            (_, None) => Some(both.map(<[u8]>::to_vec)),
        }
    }

    /// Whether `old` is a mod that differs from `new` only in a few bytes of the tables, and in rules with one law.
    fn is_revision(&self, old: &[u8], new: &[u8]) -> bool {
        let is_mod = identify(old, Recognition::ByContent).is_ok_and(|identity| identity.modified);
        let bare = without_rules(old, new);
        let [old, new] = bare.as_ref().map_or([old, new], |[old, new]| [old, new]);
        let changes = || differing_runs(old, new).flatten();
        is_mod
            && old.len() == new.len()
            && changes().count() <= MOST_REVISED_BYTES
            && changes().all(|offset| self.tables.iter().any(|table| table.contains(&offset)))
    }
}

/// `None` unless both are stamped, with laws of the same name. A file may be the only record of its formula.
fn without_rules(old: &[u8], new: &[u8]) -> Option<[Vec<u8>; 2]> {
    let stamped =
        |file: &[u8]| Game::read(file.to_vec(), Recognition::ByContent).ok().filter(|game| !game.rule_mod().is_stock());
    let games = [stamped(old)?, stamped(new)?];
    let [old_law, new_law] = games.each_ref().map(|game| game.rule_mod().law.as_ref().map(|law| &law.definition.name));
    (old_law == new_law).then(|| games.each_ref().map(|game| game.installed().taken_out_of(game.bytes())))
}

impl Format {
    /// Whether `existing` is empty, or shows by its form alone that wych wrote it. A sweep's rows may be cut short.
    pub(crate) fn is_own(self, existing: &[u8]) -> bool {
        let text = || String::from_utf8_lossy(existing);
        match self {
            _ if existing.is_empty() => true,
            Self::Csv | Self::Json => rows::is_own(&text()),
            Self::Elf => is_own_elf(existing),
            Self::Html => is_own_page(&text()),
            Self::Svg => is_own_plot(&text()),
            Self::Edits => Diff::is_own_toml(&text()),
            Self::Fight => Saved::parse(&text()).is_ok(),
            // Copies, patches and pictures bear no mark, and an extraction's files go by its manifest.
            Self::Executable
            | Self::Save
            | Self::Container(_)
            | Self::Bps
            | Self::Ips
            | Self::Png
            | Self::Extracted => false,
        }
    }
}
