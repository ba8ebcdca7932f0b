//! An opened copy.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::answer::{Step, Warnings};
use super::{Format, Result};
use crate::classic::{Rules, Stance};
use crate::command_line;
use crate::container::{DiskFile, Wrapping};
use crate::diagnostic::{About, Code, Diagnostic, Term, Wording, message};
use crate::game::{Fighter, Game};
use crate::release::{CodeState, sha256};

/// A game or a save, and where it came from. Its methods are the jobs. It is cheap to clone and to share.
#[derive(Clone, Debug)]
pub struct GameCopy {
    pub(super) game: Arc<Game>,
    pub(super) origin: Arc<Origin>,
    pub(super) wording: Wording,
}

#[derive(Clone, Debug)]
pub(super) struct Origin {
    /// What messages call the copy.
    pub name: String,
    /// The name of the outermost file.
    pub file: String,
    pub can_be_replaced: bool,
    /// Its path inside that file.
    pub inside: String,
    /// The containers around it, outermost first.
    pub wrappings: Vec<Wrapping>,
    /// The bytes of each of those.
    pub containers: Vec<Arc<Vec<u8>>>,
    pub disk: Option<DiskFile>,
}

impl Origin {
    /// That of a copy in no container.
    pub fn bare(name: String, file: String) -> Self {
        Self {
            name,
            file,
            can_be_replaced: false,
            inside: String::new(),
            wrappings: Vec::new(),
            containers: Vec::new(),
            disk: None,
        }
    }
}

/// What resolves a blow or an armour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EngineKind {
    /// wych's own rules, with the copy's tables.
    #[default]
    Native,
    /// The copy's own 68000 code.
    Cpu,
}

impl GameCopy {
    /// Its bytes and records, for the rest of the library.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.origin.name
    }

    /// Its path inside the file that it came in, if it has one.
    pub fn inside(&self) -> Option<&str> {
        Some(self.origin.inside.as_str()).filter(|inside| !inside.is_empty())
    }

    /// Whether it is a save that has not been lent its game.
    pub fn needs_game(&self) -> bool {
        self.game.executable().is_save()
    }

    /// What a patch makes of it: its disk if it is on one, or else the executable or the save.
    pub fn patched_format(&self) -> Format {
        self.origin.disk.as_ref().map_or(self.format(), |disk| Format::Container(disk.wrapping()))
    }

    /// The outermost file that it came in.
    pub fn file_bytes(&self) -> &[u8] {
        self.origin.containers.first().map_or(self.game.bytes(), |file| file)
    }

    /// The SHA-256 of that file.
    pub(crate) fn file_sha256(&self) -> String {
        match self.origin.containers.first() {
            Some(file) => sha256(file),
            None => self.game.identity().sha256.clone(),
        }
    }

    /// The same copy, whose answers refer to options and jobs in a front end's words.
    ///
    /// Errors and warnings keep their terms, for [`Diagnostic::worded`].
    #[must_use]
    pub fn with_wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Lends a save the names and tables of its game. An executable keeps its own.
    pub fn with_game(&self, game: &Self) -> Result<Self> {
        Ok(self.lent(game)?)
    }

    /// The executable that a save was lent, by itself.
    pub fn lent_game(&self) -> Option<Self> {
        let name = format!("the game of {}", self.name());
        let origin = Arc::new(Origin::bare(name.clone(), name));
        let is_lent = self.game.is_save() && !self.needs_game();
        is_lent.then(|| Self { game: Arc::new(self.game.executable().clone()), origin, wording: self.wording })
    }

    pub(super) fn lent(&self, game: &Self) -> super::answer::Step<Self> {
        let lent = self.game().clone().with_game(Arc::clone(&game.game)).about(self.name())?;
        Ok(Self { game: Arc::new(lent), ..self.clone() })
    }

    /// Lends a save that has no game the one among `others` that it can belong to, if there is only one.
    pub(super) fn with_game_among(&self, others: &[Self]) -> Self {
        if !self.needs_game() {
            return self.clone();
        }
        let mut suitable =
            others.iter().filter(|other| !other.game.is_save() && other.game.edition() == self.game.edition());
        match suitable.next() {
            Some(first) if suitable.all(|other| other.game.bytes() == first.game.bytes()) => {
                self.with_game(first).expect("it is an executable of the save's edition")
            }
            _ => self.clone(),
        }
    }

    pub(super) fn format(&self) -> Format {
        self.game.identity().kind.into()
    }

    /// What a result says of the bytes that it was worked out from. A save's rules are its game's.
    pub(super) fn provenance(&self) -> String {
        let own = format!("The copy's SHA-256 is {}.", self.game.identity().sha256);
        match self.game_sha256() {
            Some(game) => format!("{own}\nIts game's SHA-256 is {game}."),
            None => own,
        }
    }

    /// That of the executable that a save borrows.
    pub(super) fn game_sha256(&self) -> Option<String> {
        self.game.is_save().then(|| self.game.executable().identity().sha256.clone())
    }

    pub(super) fn fighter(&self, text: &str) -> Step<Fighter> {
        self.game.fighter(text).about(self.name())
    }

    pub(super) fn rules(&self) -> Step<Rules> {
        Rules::of(&self.game).about(self.name())
    }

    /// For a job that uses the native rules, which a mod's code may not follow.
    pub(super) fn warn_of_other_rules(&self, warnings: &mut Warnings) {
        let doubt = match self.game.executable().identity().code {
            _ if self.game.executable().has_false_stamp() => "its combat code is changed, and does not match its stamp",
            CodeState::Changed => "its combat code is changed",
            CodeState::Unknown => "this is an unknown build",
            CodeState::Stock | CodeState::Stamped | CodeState::Absent => return,
        };
        let cause = format!("{doubt}, so the native rules may not be its rules");
        let help = message![Term::Verify, " tells, and ", Term::CpuAttack, " runs the copy's own code"];
        warnings.push(Diagnostic::warning(Code::ChangedCode, cause).with_help(help).about(self.name()));
    }

    /// Refuses a flag that this game does not have.
    pub(super) fn check_stance(&self, stance: Stance) -> Step<()> {
        if stance.double_damage && !self.rules()?.has_double_damage() {
            let help = message!["leave out ", Term::DoubleDamage];
            return Err(Diagnostic::error(Code::NotInCopy, "only the Extended Levels have double damage", help)
                .about(self.name()));
        }
        Ok(())
    }

    /// How the command lines that an answer quotes name this copy, unless the request has `given` that.
    pub(super) fn copy_arguments(&self, given: Option<&str>) -> String {
        given.map_or_else(|| command_line::copy(self.name(), None, None), str::to_owned)
    }
}
