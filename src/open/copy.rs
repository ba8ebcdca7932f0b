//! An opened copy.

use std::sync::Arc;

use crate::classic::{Rules, Stance};
use crate::command_line;
use crate::container::{DiskFile, Wrapping};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, Wording, message};
use crate::game::{Fighter, Game};
use crate::release::{CodeState, sha256};
use crate::text::printable;

/// A game or a save, and where it came from. Its methods are the jobs. It is cheap to clone and to share.
#[derive(Clone, Debug)]
pub struct GameCopy {
    pub(crate) game: Arc<Game>,
    pub(crate) origin: Arc<Origin>,
    pub(crate) wording: Wording,
}

#[derive(Clone, Debug)]
pub(crate) struct Origin {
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

    /// This copy, for a front end that has no file of it to replace.
    #[must_use]
    pub fn without_a_file(self) -> Self {
        Self { origin: Arc::new(Origin { can_be_replaced: false, ..(*self.origin).clone() }), ..self }
    }

    /// The executable that a save was lent, by itself.
    pub fn lent_game(&self) -> Option<Self> {
        let name = format!("the game of {}", self.name());
        let origin = Arc::new(Origin::bare(name.clone(), name));
        let is_lent = self.game.is_save() && !self.needs_game();
        is_lent.then(|| Self { game: Arc::new(self.game.executable().clone()), origin, wording: self.wording })
    }

    pub(crate) fn lent(&self, game: &Self) -> Fallible<Self> {
        let lent = self.game().clone().with_game(Arc::clone(&game.game)).about(self.name())?;
        Ok(Self { game: Arc::new(lent), ..self.clone() })
    }

    /// Lends a save that has no game the one among `others` that it can belong to, if there is only one.
    pub(crate) fn with_game_among(&self, others: &[Self]) -> Self {
        if !self.needs_game() {
            return self.clone();
        }
        let mut suitable =
            others.iter().filter(|other| !other.game.is_save() && other.game.edition() == self.game.edition());
        match suitable.next() {
            Some(first) if suitable.all(|other| other.game.bytes() == first.game.bytes()) => {
                self.lent(first).expect("it is an executable of the save's edition")
            }
            _ => self.clone(),
        }
    }

    /// What messages call this kind of copy.
    pub(crate) fn kind(&self) -> &'static str {
        if self.game.is_save() { "save" } else { "executable" }
    }

    /// This copy after edits: the executable or save alone, in no container.
    pub(crate) fn edited_as(&self, game: Game) -> Self {
        let origin = Origin::bare(format!("{} (edited)", self.name()), self.origin.file.clone());
        Self { game: Arc::new(game), origin: Arc::new(origin), wording: self.wording }
    }

    /// The copy that opening a new file of this name would give. The file is `disk` if there is one, and else the game.
    pub(crate) fn written_as(&self, name: &str, disk: Option<DiskFile>) -> Self {
        let name = printable(name);
        let mut origin = Origin { can_be_replaced: true, ..Origin::bare(name.clone(), name) };
        let mut game = Arc::clone(&self.game);
        if let Some(disk) = disk {
            if disk.is_damaged() {
                game = Arc::new(self.game().clone().into_damaged());
            }
            origin.inside = disk.path().to_owned();
            origin.wrappings.push(disk.wrapping());
            origin.containers.push(disk.shared_image());
            origin.disk = Some(disk);
        }
        Self { game, origin: Arc::new(origin), wording: self.wording }
    }

    /// What a result says of the bytes that it was worked out from. A save's rules are its game's.
    pub(crate) fn provenance(&self) -> String {
        let own = format!("The copy's SHA-256 is {}.", self.game.identity().sha256);
        match self.game_sha256() {
            Some(game) => format!("{own}\nIts game's SHA-256 is {game}."),
            None => own,
        }
    }

    /// That of the executable that a save borrows.
    pub(crate) fn game_sha256(&self) -> Option<String> {
        self.game.is_save().then(|| self.game.executable().identity().sha256.clone())
    }

    pub(crate) fn fighter(&self, text: &str) -> Fallible<Fighter> {
        self.game.fighter(text).about(self.name())
    }

    pub(crate) fn rules(&self) -> Fallible<Rules> {
        Rules::of(&self.game).about(self.name())
    }

    /// For a job that uses the native rules, which a mod's code may not follow.
    pub(crate) fn warn_of_other_rules(&self, warnings: &mut Warnings) {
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
    pub(crate) fn check_stance(&self, stance: Stance) -> Fallible<()> {
        if stance.double_damage && !self.rules()?.has_double_damage() {
            let help = message!["leave out ", Term::DoubleDamage];
            return Err(Diagnostic::error(Code::NotInCopy, "only the Extended Levels have double damage", help)
                .about(self.name()));
        }
        Ok(())
    }

    /// How the command lines that an answer quotes name this copy, unless the request has `given` that.
    pub(crate) fn copy_arguments(&self, given: Option<&str>) -> String {
        given.map_or_else(|| command_line::copy(self.name(), None, None), str::to_owned)
    }
}

impl GameCopy {
    /// For a job that uses the native rules of the rest of combat, which a mod's code may not follow.
    pub(crate) fn warn_of_other_harm(&self, warnings: &mut Warnings) {
        if self.game.has_changed_harm_code() {
            let cause =
                "its code for turns, wounds, arrows or spells is changed, so the native rules may not be its rules";
            warnings.push(
                Diagnostic::warning(Code::ChangedCode, cause)
                    .with_help(message![Term::Verify, " tells"])
                    .about(self.name()),
            );
        }
    }
}
