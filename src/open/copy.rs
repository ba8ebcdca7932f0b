//! An opened copy.

use std::sync::Arc;

use crate::classic::{Rules, Stance};
use crate::command_line;
use crate::container::{DiskFile, Survey, Wrapping};
use crate::diagnostic::{About, Code, Diagnostic, Fallible, Term, Warnings, Wording, message};
use crate::game::{Fighter, Game};
use crate::release::CodeState;
use crate::text::printable;

/// A game or a save, and where it came from. Its methods are the jobs. It is cheap to clone and to share.
#[derive(Clone, Debug)]
pub struct GameCopy {
    pub(crate) game: Arc<Game>,
    pub(crate) origin: Arc<Origin>,
    pub(crate) wording: Wording,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// The copy's name in messages.
    pub name: String,
    /// The name of the outermost file.
    pub file: String,
    pub can_be_replaced: bool,
    /// The copy's path inside the outermost file.
    pub inside: String,
    /// The containers around the copy, outermost first.
    pub wrappings: Vec<Wrapping>,
    /// The bytes of each container.
    pub containers: Vec<Arc<Vec<u8>>>,
    pub disk: Option<DiskFile>,
}

impl Origin {
    /// The origin of a copy that is in no container.
    pub fn bare(name: String, file: String) -> Self {
        Self { name, file, ..Self::default() }
    }
}

impl GameCopy {
    /// The copy's bytes and records, for use with the rest of the library.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The copy's name in messages.
    pub fn name(&self) -> &str {
        &self.origin.name
    }

    /// The copy's path inside the file that it came in, if any.
    pub fn inside(&self) -> Option<&str> {
        Some(self.origin.inside.as_str()).filter(|inside| !inside.is_empty())
    }

    /// Whether the copy is a save with no game attached.
    pub fn needs_game(&self) -> bool {
        self.game.executable().is_save()
    }

    /// The bytes of the outermost file that the copy came in.
    pub fn file_bytes(&self) -> &[u8] {
        self.origin.containers.first().map_or(self.game.bytes(), |file| file)
    }

    /// A few words that say what the copy is.
    pub fn title(&self) -> String {
        match self.origin.disk.as_ref().is_some_and(|disk| disk.is_save_slot) {
            true => format!("a save of {}, on a save disk", self.game.edition().title()),
            false => self.game.identity().title(),
        }
    }

    /// The Amiga floppy that the copy is on, if any.
    pub(crate) fn floppy(&self) -> Option<Survey> {
        self.origin.disk.as_ref().and_then(Survey::of)
    }

    /// Makes this copy's answers use a front end's own names for options and jobs.
    ///
    /// Errors and warnings keep their terms, for [`Diagnostic::worded`].
    #[must_use]
    pub fn with_wording(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Marks this copy as having no file that a patch in place could replace.
    #[must_use]
    pub fn without_a_file(self) -> Self {
        Self { origin: Arc::new(Origin { can_be_replaced: false, ..(*self.origin).clone() }), ..self }
    }

    /// The executable that is attached to a save, as a copy of its own.
    pub fn lent_game(&self) -> Option<Self> {
        let name = format!("the game of {}", self.name());
        let origin = Arc::new(Origin::bare(name.clone(), name));
        let is_lent = self.game.is_save() && !self.needs_game();
        is_lent.then(|| Self { game: Arc::new(self.game.executable().clone()), origin, wording: self.wording })
    }

    pub(crate) fn with_executable(&self, game: &Self) -> Fallible<Self> {
        let save = self.game().clone().with_game(Arc::clone(&game.game)).about(self.name())?;
        Ok(Self { game: Arc::new(save), ..self.clone() })
    }

    /// If this is a save with no game, attaches the matching executable among `others`, provided that it is unique.
    pub(crate) fn with_game_among(&self, others: &[Self]) -> Self {
        if !self.needs_game() {
            return self.clone();
        }
        let mut suitable =
            others.iter().filter(|other| !other.game.is_save() && other.game.edition() == self.game.edition());
        match suitable.next() {
            Some(first) if suitable.all(|other| other.game.bytes() == first.game.bytes()) => {
                self.with_executable(first).expect("it is an executable of the save's edition")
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

    /// This copy as if opened from a new file called `name`. That file is `disk` if given, otherwise the bare game.
    pub(crate) fn written_as(&self, name: &str, disk: Option<DiskFile>) -> Self {
        let name = printable(name);
        let mut origin = Origin { can_be_replaced: true, ..Origin::bare(name.clone(), name) };
        let mut game = Arc::clone(&self.game);
        if let Some(disk) = disk {
            if disk.is_damaged() {
                game = Arc::new(self.game().clone().into_damaged());
            }
            origin.inside = disk.path.clone();
            let (wrapping, file) = disk.container();
            origin.wrappings.push(wrapping);
            origin.containers.push(Arc::clone(file));
            origin.disk = Some(disk);
        }
        Self { game, origin: Arc::new(origin), wording: self.wording }
    }

    /// The sentences that give a result's source hashes. A save's rules come from its game, so that hash is given too.
    pub(crate) fn provenance(&self) -> String {
        let own = format!("The copy's SHA-256 is {}.", self.game.identity().sha256);
        match self.game_sha256() {
            Some(game) => format!("{own}\nIts game's SHA-256 is {game}."),
            None => own,
        }
    }

    /// For a save, the SHA-256 of its game.
    pub(crate) fn game_sha256(&self) -> Option<String> {
        self.game.is_save().then(|| self.game.executable().identity().sha256.clone())
    }

    pub(crate) fn fighter(&self, text: &str) -> Fallible<Fighter> {
        self.game.fighter(text).about(self.name())
    }

    pub(crate) fn rules(&self) -> Fallible<Rules> {
        Rules::of(&self.game).about(self.name())
    }

    /// Warns if the copy's code may differ from the native rules. Called by jobs that use those rules.
    pub(crate) fn warn_of_other_rules(&self, warnings: &mut Warnings) {
        let doubt = match self.game.executable().identity().code {
            _ if self.game.executable().has_false_stamp() => {
                "this copy's combat code does not match the stamp that lists its installed rules"
            }
            CodeState::Changed => "this copy's combat code is changed",
            CodeState::Unknown => "this is an unknown build",
            CodeState::Stock | CodeState::Stamped | CodeState::Absent => return,
        };
        let cause = format!("{doubt}, so wych's native rules may not match it");
        let help =
            message![Term::Verify, " checks whether they match, and ", Term::CpuAttack, " runs the copy's own code"];
        warnings.push(Diagnostic::warning(Code::ChangedCode, cause).with_help(help).about(self.name()));
    }

    /// Refuses a flag that this game does not have.
    pub(crate) fn check_stance(&self, stance: Stance) -> Fallible<()> {
        if stance.double_damage && !self.rules()?.armour().edition().has_double_damage() {
            let help = message!["leave out ", Term::DoubleDamage];
            return Err(Diagnostic::error(Code::NotInCopy, "only the Extended Levels have double damage", help)
                .about(self.name()));
        }
        Ok(())
    }

    /// The arguments that name this copy in an answer's command lines: `given`, or else the copy's name.
    pub(crate) fn copy_arguments(&self, given: Option<&str>) -> String {
        given.map_or_else(|| command_line::copy(self.name(), None, None), str::to_owned)
    }
}

impl GameCopy {
    /// Warns if the copy's code for turns, wounds, arrows or spells is changed, so the native rules may not match it.
    pub(crate) fn warn_of_changed_harm_code(&self, warnings: &mut Warnings) {
        if self.game.has_changed_harm_code() {
            let cause = "this copy's code for turns, wounds, arrows or spells is changed, so wych's native rules may not match it";
            warnings.push(
                Diagnostic::warning(Code::ChangedCode, cause)
                    .with_help(message![Term::Verify, " checks whether they match"])
                    .about(self.name()),
            );
        }
    }
}
