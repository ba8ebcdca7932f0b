//! A copy with the edits so far.

use std::sync::{Arc, OnceLock};

use super::changes::Mod;
use super::overrides::LastWriters;
use super::row_ids::{Reordering, RowIds, State};
use crate::check::Problem;
use crate::container::DiskFile;
use crate::diagnostic::{Code, Diagnostic};
use crate::diff::Diff;
use crate::game::Game;
use crate::open::GameCopy;
use crate::release::IdentifyError;
use crate::route::{KnownRoutes, Routed};
use crate::text::Mistake;

/// A copy with the edits so far. Editing returns a new draft and leaves this one unchanged. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Draft {
    original: GameCopy,
    /// The last state that could be decoded as the game.
    current: GameCopy,
    /// Later bytes that cannot be decoded as the game, with the error.
    unreadable: Option<Arc<(Vec<u8>, IdentifyError)>>,
    /// The game's disk and its location there. Only whole-disk patches update this; other edits are not included.
    disk: Option<Arc<DiskFile>>,
    row_ids: RowIds,
    pub(super) writers: Arc<LastWriters>,
    /// The `[mod]` of each file so far.
    pub(crate) mods: Vec<Mod>,
    /// Edits that exceeded a list's capacity, and blocks from a folder that could not be applied.
    pub(crate) left_out: Vec<Problem>,
    pub(super) problems: Arc<OnceLock<Vec<Problem>>>,
    routes: Arc<KnownRoutes>,
    original_routes: Arc<KnownRoutes>,
}

impl GameCopy {
    /// A draft of this copy, with no edit yet.
    pub fn draft(&self) -> Draft {
        let original_routes = Arc::default();
        Draft {
            original: self.clone(),
            current: self.clone(),
            unreadable: None,
            disk: self.origin.disk.clone().map(Arc::new),
            row_ids: RowIds::default(),
            writers: Arc::new(LastWriters::new(self.wording)),
            mods: Vec::new(),
            left_out: Vec::new(),
            problems: Arc::default(),
            routes: Arc::clone(&original_routes),
            original_routes,
        }
    }
}

impl Draft {
    /// The copy as it was opened.
    pub fn original(&self) -> &GameCopy {
        &self.original
    }

    /// The edited copy, usable in any job. Once changed, it is the bare executable or save, without its container.
    pub fn copy(&self) -> &GameCopy {
        &self.current
    }

    /// The current bytes of the executable or save, even if they can no longer be decoded.
    pub(crate) fn bytes(&self) -> &[u8] {
        self.unreadable.as_ref().map_or(self.current.game().bytes(), |unreadable| &unreadable.0)
    }

    /// The edited game, or why the file can no longer be decoded.
    pub(crate) fn game(&self) -> Result<&Game, IdentifyError> {
        self.unreadable.as_ref().map_or(Ok(self.current.game()), |unreadable| Err(unreadable.1.clone()))
    }

    /// The edited game, for an edit that needs to read it.
    pub(super) fn editable_game(&self) -> Result<Arc<Game>, Mistake> {
        let cause = "after an earlier edit, the file is no longer recognised as the game";
        self.game().map_err(|_| Mistake::of(Code::Conflict, cause, "leave that edit out"))?;
        Ok(Arc::clone(&self.current.game))
    }

    /// The last state that could be decoded as the game.
    pub(super) fn state(&self) -> State<'_> {
        State { game: self.current.game(), ids: &self.row_ids }
    }

    pub(crate) fn routed(&self) -> Routed<'_> {
        Routed { game: self.current.game(), known: &self.routes }
    }

    pub(crate) fn original_routed(&self) -> Routed<'_> {
        Routed { game: self.original().game(), known: &self.original_routes }
    }

    pub(crate) fn disk(&self) -> Option<&DiskFile> {
        self.disk.as_deref()
    }

    /// The disk before and after, if a patch changed it.
    pub(crate) fn patched_disk(&self) -> Option<[&DiskFile; 2]> {
        let disks = [self.original.origin.disk.as_ref()?, self.disk()?];
        (disks[0].image() != disks[1].image()).then_some(disks)
    }

    pub(crate) fn has_changes(&self) -> bool {
        self.bytes() != self.original.game().bytes() || self.patched_disk().is_some()
    }

    /// The warning for an output that holds only the game, if a patch also changed other parts of the disk.
    pub(crate) fn omitted_disk_changes_warning(&self) -> Option<Diagnostic> {
        let [with_own, with_patched] = self.patched_disk()?.map(|disk| disk.replace(self.bytes()).ok());
        let cause =
            format!("this file covers only the {}, so it omits the other changes to the disk", self.original.kind());
        (with_own != with_patched).then(|| Diagnostic::warning(Code::Partial, cause))
    }

    /// The changes from an `other` state of this draft. Monsters and items are matched by identity, not by slot.
    pub(crate) fn changes_from(&self, other: &Self) -> Diff {
        Diff::with_pairing(other.current.game(), self.current.game(), &|table, tower, rows| {
            self.row_ids.pairing_with(&other.row_ids, table, tower, rows.map(<[_]>::len))
        })
    }

    pub(super) fn replace_disk(&mut self, disk: Option<DiskFile>) {
        self.disk = disk.map(Arc::new);
    }

    /// Replaces the game's bytes. `reorderings` says where rows moved, as far as that is known.
    pub(super) fn replace(&mut self, bytes: Vec<u8>, reorderings: &[Reordering]) {
        self.problems = Arc::default();
        self.routes = Arc::default();
        match self.current.game().reread(bytes.clone()) {
            Ok(game) => {
                self.row_ids.follow(self.current.game(), &game, reorderings);
                self.unreadable = None;
                self.current = self.original.edited_as(game);
                if !self.has_changes() {
                    self.current = self.original.clone();
                }
            }
            Err(error) => self.unreadable = Some(Arc::new((bytes, error))),
        }
    }
}
